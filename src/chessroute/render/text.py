"""Pictures for the terminal."""

from itertools import zip_longest

from chessroute.model.printable import printable
from chessroute.model.square import Square
from chessroute.render.axes import axes_of
from chessroute.render.picture import Diagram, Man, Picture, Tint, fits_square_by_square

_LINE_WIDTH, _GAP = 100, 4
_TINT_SIGNS: dict[Tint, str] = {"reach": "+", "target": "@", "unsafe": "x"}
# Backgrounds from the 256-colour palette, all light enough for black text.
_LIGHT, _DARK, _WALL = 230, 180, 240
_TINT_COLOURS: dict[Tint, int] = {"reach": 217, "target": 114, "unsafe": 210}
_HEAT_COLOURS = (227, 191, 155, 120, 85, 80, 75, 111, 147)


def picture_text(picture: Picture, *, colour: bool = False) -> str:
    """The diagrams that are small enough, side by side as far as the line allows."""
    rows: list[list[tuple[list[str], int]]] = []
    for diagram in picture.diagrams:
        if fits_square_by_square(diagram.window):
            lines, width = _lines_of(diagram, colour)
            if not rows or sum(each + _GAP for _, each in rows[-1]) + width > _LINE_WIDTH:
                rows.append([])
            rows[-1].append((lines, width))
    return "\n\n".join(map(_side_by_side, rows))


def _side_by_side(blocks: list[tuple[list[str], int]]) -> str:
    gap = " " * _GAP
    return "\n".join(
        gap.join(line or " " * width for line, (_, width) in zip(lines, blocks, strict=True)).rstrip()
        for lines in zip_longest(*(lines for lines, _ in blocks))
    )


def _lines_of(diagram: Diagram, colour: bool) -> tuple[list[str], int]:
    """Lines that are all equally wide on the screen, and that width."""
    files, ranks = axes_of(diagram)
    signs = {square: _sign(diagram, square) for square in diagram.window.squares()}
    file_names = [files.short_name(x) if diagram.axes else "" for x in files.coordinates]
    align = "^" if diagram.ghosts else ">"
    rank_names = [f"{ranks.short_name(y)} " if diagram.axes else "" for y in ranks.coordinates]
    cell, margin = max(map(len, [*signs.values(), *file_names])), max(map(len, rank_names))
    # A painted square needs a space on each side of its sign to look square.
    pad = " " * colour
    board_width = margin + (1 + cell + colour) * len(file_names)
    caption = printable(diagram.caption)
    width = max(board_width, len(caption))
    farthest = 0 if diagram.heat is None else int(diagram.heat.max())

    lines = [caption.ljust(width)] if caption else []
    for y, rank_name in zip(ranks.coordinates, rank_names, strict=True):
        line = rank_name.rjust(margin)
        for x in files.coordinates:
            text = f" {signs[Square(x, y)]:{align}{cell}}{pad}"
            if colour:
                background = _background(diagram, Square(x, y), farthest)
                text = f"\x1b[38;5;16;48;5;{background}m{text.replace('.', ' ')}\x1b[0m"
            line += text
        lines.append(line + " " * (width - board_width))
    if diagram.axes:
        lines.append(
            (" " * margin + "".join(f" {name:{align}{cell}}{pad}" for name in file_names)).ljust(width)
        )
    return lines, width


def _letter(man: Man) -> str:
    return man.initial if man.color == "white" else man.initial.lower()


def _sign(diagram: Diagram, square: Square) -> str:
    man, ghost = diagram.men.get(square), diagram.ghosts.get(square)
    if ghost:
        return f"{_letter(man)}>{_letter(ghost)}" if man else f"({_letter(ghost)})"
    if man:
        return _letter(man)
    if diagram.ghosts and any(arrow.target == square for arrow in diagram.arrows):
        return "+"
    if square in diagram.labels:
        return diagram.labels[square]
    if square in diagram.stars:
        return "*"
    if square in diagram.board.blocked:
        return "#"
    if (moves := diagram.heat_at(square)) >= 0:
        return str(moves)
    return _TINT_SIGNS[diagram.tints[square]] if square in diagram.tints else "."


def _background(diagram: Diagram, square: Square, farthest: int) -> int:
    if square in diagram.board.blocked:
        return _WALL
    if square in diagram.tints:
        return _TINT_COLOURS[diagram.tints[square]]
    if (moves := diagram.heat_at(square)) >= 0:
        return _HEAT_COLOURS[moves * (len(_HEAT_COLOURS) - 1) // max(farthest, 1)]
    return _LIGHT if sum(square) % 2 else _DARK
