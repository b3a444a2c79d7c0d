"""One diagram in SVG: square by square, or as an overview where the window is too large for that."""

from collections.abc import Iterator
from typing import NamedTuple

from chessroute.model.costs import Costs
from chessroute.model.square import Square
from chessroute.render.axes import Axis, axes_of
from chessroute.render.picture import Diagram, fits_square_by_square
from chessroute.render.svg import palette
from chessroute.render.svg.shapes import (
    Point,
    arrow,
    badge,
    box,
    element,
    man_shape,
    moved,
    points,
    star,
    text,
    text_width,
    tinted_square,
)

PRINT_SCALE = 0.6
"""Drawn small and then enlarged, a board keeps its coordinates large enough to read."""

_LARGEST_CELL, _SMALLEST_CELL, _LARGEST_BOARD = 56, 18, 900
_OVERVIEW_SIDE, _THINNEST_OVERVIEW, _OVERVIEW_MARK = 720, 48, 26
_AXIS_SIZE, _AXIS_ROOM, _CAPTION_SIZE, _CAPTION_ROOM = 13, 22, 15, 26
_CROWD = 60
"""More arrows than this are drawn thinner."""


class Drawing(NamedTuple):
    markup: str
    width: float
    height: float


class _Layout(NamedTuple):
    """Where a diagram's squares are, in pixels."""

    diagram: Diagram
    files: Axis
    ranks: Axis
    width: float
    height: float

    @property
    def cell(self) -> float:
        return self.width / self.diagram.window.width

    def centre(self, square: Square) -> Point:
        window = self.diagram.window
        x = (2 * self.files.place(square.x) + 1) / (2 * window.width)
        y = (2 * self.ranks.place(square.y) + 1) / (2 * window.height)
        return x * self.width, y * self.height


def draw_diagram(diagram: Diagram, scale: float) -> Drawing:
    """The board with its caption and coordinates. `scale` shrinks one that shares a picture with others."""
    window, longest = diagram.window, max(diagram.window[2:])
    detailed = fits_square_by_square(window)
    if detailed:
        cell = max(_SMALLEST_CELL, int(scale * min(_LARGEST_CELL, _LARGEST_BOARD / longest)))
        width, height = float(cell * window.width), float(cell * window.height)
    else:
        width, height = (
            max(_THINNEST_OVERVIEW, scale * _OVERVIEW_SIDE * (side / longest)) for side in window[2:]
        )
    layout = _Layout(diagram, *axes_of(diagram), width, height)
    if detailed:
        # A nested svg cuts off the arrows that leave the window.
        layers = "".join([*_squares(layout), *_contents(layout), _cost_numbers(layout)])
        board = element("svg", layers, width=width, height=height, overflow="hidden")
    else:
        board = "".join(_overview(layout))
    board += box((0, 0), width, height, fill="none", stroke=palette.FAINT_INK, stroke_width=1)
    board += _joined_edges(layout)

    labels, left, right = _axis_labels(layout, detailed) if diagram.axes else ("", 0.0, 0.0)
    top = _CAPTION_ROOM if diagram.caption else 0
    caption = text(diagram.caption, (left, top / 2 - 3), _CAPTION_SIZE, anchor="start") if top else ""
    return Drawing(
        caption + moved(board + labels, left, top),
        left + max(width + right, text_width(diagram.caption, _CAPTION_SIZE)),
        top + height + _AXIS_ROOM * diagram.axes,
    )


def printed_diagram(diagram: Diagram, **attributes: str) -> str:
    """An `svg` element for a page of HTML, which gives it its size."""
    markup, width, height = draw_diagram(diagram, PRINT_SCALE)
    return element("svg", markup, viewBox=f"0 -1 {width + 3:g} {height + 1:g}", **attributes)


def _squares(layout: _Layout) -> Iterator[str]:
    diagram, cell = layout.diagram, layout.cell
    farthest = 1 if diagram.heat is None else max(int(diagram.heat.max()), 1)
    by_colour: dict[str, list[str]] = {}
    for square in diagram.window.squares():
        colour = palette.LIGHT_SQUARE if sum(square) % 2 else palette.DARK_SQUARE
        if square in diagram.board.blocked:
            colour = palette.WALL
        elif diagram.heat is None and diagram.board.costs:
            colour = palette.LIGHT_SQUARE
        elif (moves := diagram.heat_at(square)) >= 0:
            colour = palette.heat_colour(moves / farthest)
        x, y = layout.centre(square)
        by_colour.setdefault(colour, []).append(
            f"M{points([(x - cell / 2, y - cell / 2)])}h{cell:g}v{cell:g}h-{cell:g}z"
        )
    for colour, outlines in by_colour.items():
        yield element("path", d="".join(outlines), fill=colour, shape_rendering="crispEdges")
    if diagram.heat is None and diagram.board.costs:
        yield from _cost_shades(layout, diagram.board.costs)
    for square in diagram.window.squares():
        if square in diagram.tints:
            yield tinted_square(diagram.tints[square], layout.centre(square), cell)
        if (moves := diagram.heat_at(square)) >= 0 and square not in diagram.men:
            ink = palette.INK if moves / farthest < 0.6 else palette.PAPER
            size = cell * min(0.5, 1.5 / len(str(farthest)))
            yield text(str(moves), layout.centre(square), size, fill=ink)


def _cost_shades(layout: _Layout, costs: Costs) -> Iterator[str]:
    board, cell = layout.diagram.board, layout.cell
    for square in filter(board.is_open, layout.diagram.window.squares()):
        shade = palette.cost_shade(board.cost_of(square), costs.lowest, costs.highest)
        x, y = layout.centre(square)
        style = {"fill": palette.DEAR_GROUND, "stroke": palette.DARK_SQUARE}
        yield box((x - cell / 2, y - cell / 2), cell, cell, **style, fill_opacity=shade)


def _cost_numbers(layout: _Layout) -> str:
    """Each square's cost in its corner, with a halo so that it can be read over an arrow."""
    diagram, board, cell = layout.diagram, layout.diagram.board, layout.cell
    if diagram.heat is not None or not board.costs:
        return ""
    size, numbers = cell * min(0.28, 1.6 / len(str(board.costs.highest))), []
    for square in filter(board.is_open, diagram.window.squares()):
        x, y = layout.centre(square)
        numbers.append(
            text(str(board.cost_of(square)), (x - cell * 0.42, y - cell * 0.3), size, anchor="start")
        )
    return element(
        "g", "".join(numbers), stroke=palette.LIGHT_SQUARE, stroke_width=size / 5, paint_order="stroke"
    )


def _joined_edges(layout: _Layout) -> str:
    """A dashed line along each edge of the window that is a joined edge of the board."""
    (files, ranks), lines = layout.diagram.board.joins or (0, 0), ""
    for end, share in ((0, 0), (-1, 1)):
        if files and layout.files.coordinates[end] in (0, files - 1):
            lines += f"M{share * layout.width:g},0v{layout.height:g}"
        if ranks and layout.ranks.coordinates[end] in (0, ranks - 1):
            lines += f"M0,{share * layout.height:g}h{layout.width:g}"
    return lines and element("path", d=lines, stroke=palette.JOIN, stroke_width=3, stroke_dasharray="7 5")


def _contents(layout: _Layout) -> Iterator[str]:
    diagram, cell, shown = layout.diagram, layout.cell, layout.diagram.window.holds
    for square in sorted(filter(shown, diagram.stars)):
        yield star(layout.centre(square), cell)
    for square in filter(shown, diagram.men):
        yield man_shape(diagram.men[square], layout.centre(square), cell)
    for square in filter(shown, diagram.ghosts):
        (x, y), shift = layout.centre(square), cell * 0.27 * (square in diagram.men)
        ghost = man_shape(diagram.ghosts[square], (x + shift, y - shift), cell * 0.9 - 1.3 * shift)
        yield element("g", ghost, opacity=0.7 if shift else 0.45)
    radius, width = max(cell * 0.24, 8), cell * (0.1 if len(diagram.arrows) <= _CROWD else 0.05)
    for start, end, series in diagram.arrows:
        gaps = (_clearance(diagram, start, cell, radius), _clearance(diagram, end, cell, radius))
        ends = _within_sight(layout.centre(start), layout.centre(end))
        yield arrow(*ends, width, palette.series_colour(series), gaps=gaps)
    arriving = {each.target: each.series for each in reversed(diagram.arrows)}
    for square in filter(shown, diagram.labels):
        label, (x, y) = diagram.labels[square], layout.centre(square)
        colour = palette.series_colour(arriving.get(square, 0))
        if square in diagram.men or square in diagram.stars:
            yield badge(label, (x + cell * 0.3, y - cell * 0.3), radius * 0.72, colour)
        else:
            yield badge(label, (x, y), radius * (1.3 if len(label) > 2 else 1), colour)


def _clearance(diagram: Diagram, square: Square, cell: float, radius: float) -> float:
    if square in diagram.men or square in diagram.stars:
        return cell * 0.33
    if square in diagram.ghosts:
        return cell * 0.2
    return radius * (1.4 if len(diagram.labels[square]) > 2 else 1.1) if square in diagram.labels else 0


def _within_sight(start: Point, end: Point) -> tuple[Point, Point]:
    """An arrow's ends, with a very long one cut short: a renderer's numbers cannot hold 10^18 squares."""
    near, far = sorted((start, end), key=lambda point: abs(point[0]) + abs(point[1]))
    length = max(abs(far[0] - near[0]), abs(far[1] - near[1]))
    if length < 10 * _LARGEST_BOARD:
        return start, end
    share = 10 * _LARGEST_BOARD / length
    far = (near[0] + (far[0] - near[0]) * share, near[1] + (far[1] - near[1]) * share)
    return (near, far) if near == start else (far, near)


def _overview(layout: _Layout) -> Iterator[str]:
    diagram = layout.diagram
    if diagram.heat is None and not diagram.board.blocked and not diagram.board.costs:
        yield box((0, 0), layout.width, layout.height, fill=palette.OPEN_GROUND)
    else:
        from chessroute.render.svg.raster import raster_uri

        size = {"width": layout.width, "height": layout.height}
        sharp = (
            {"image_rendering": "optimizeSpeed", "style": "image-rendering:pixelated"}
            if layout.cell >= 2
            else {}
        )
        yield element("image", "", href=raster_uri(diagram), **size, preserveAspectRatio="none", **sharp)
    if lines := "".join(f"M{points(map(layout.centre, each[:2]))}" for each in diagram.arrows):
        for colour, width in ((palette.PAPER, 4), (palette.series_colour(0), 2)):
            path = element(
                "path", d=lines, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
            )
            cut_off = element("svg", path, width=layout.width, height=layout.height, overflow="hidden")
            yield cut_off if diagram.board.wrap else path
    for square, tint in diagram.tints.items():
        if tint == "target":
            yield tinted_square(tint, layout.centre(square), _OVERVIEW_MARK / 2)
    for square, man in diagram.men.items():
        yield man_shape(man, layout.centre(square), _OVERVIEW_MARK)


def _axis_labels(layout: _Layout, detailed: bool) -> tuple[str, float, float]:
    """The labels, and the room that they need on the left and on the right."""
    files, ranks, cell = layout.files, layout.ranks, layout.cell
    if detailed:
        file_names = {x: files.short_name(x) for x in files.coordinates}
        rank_names = {y: ranks.short_name(y) for y in ranks.coordinates}
        widest = max(text_width(name, _AXIS_SIZE) for name in file_names.values())
        every = next((step for step in (1, 2) if widest + 3 <= step * cell), 5)
        below = [
            (name, (files.place(x) + 0.5) * cell, "middle")
            for x, name in file_names.items()
            if x % every == 0
        ]
        beside = [(name, (ranks.place(y) + 0.5) * cell) for y, name in rank_names.items()]
        room = 7.0
    else:
        first, last = (_abridged(files.name(files.coordinates[end])) for end in (0, -1))
        below = [(first, 0, "start"), (last, layout.width, "end")]
        if text_width(first + last, _AXIS_SIZE) > layout.width:
            below = [(f"{first} to {last}", 0, "start")]
        ends = ((0, _AXIS_SIZE / 2), (-1, layout.height - _AXIS_SIZE / 2))
        beside = [(_abridged(ranks.name(ranks.coordinates[end])), y) for end, y in ends]
        room = _OVERVIEW_MARK / 2
    ink, baseline = palette.FAINT_INK, layout.height + room + _AXIS_SIZE / 2
    labels = [text(name, (x, baseline), _AXIS_SIZE, anchor=anchor, fill=ink) for name, x, anchor in below]
    labels += [text(name, (-room, y), _AXIS_SIZE, anchor="end", fill=ink) for name, y in beside]
    overhang = max([0, *(text_width(name, _AXIS_SIZE) - layout.width for name, _, _ in below)])
    return "".join(labels), room + max(text_width(name, _AXIS_SIZE) for name, _ in beside), overhang


def _abridged(name: str) -> str:
    return name if len(name) <= 20 else f"{name[:6]}…{name[-6:]}"
