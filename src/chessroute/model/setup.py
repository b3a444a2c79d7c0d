"""Setups: men on a board of any size, and their notation."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from chessroute.model.board import CHESSBOARD, Board, changed, square_on, with_blocked
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_SETUP_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import parse_integer, plural
from chessroute.model.piece import Piece, PieceLike, refuse_costs
from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.model.ray import Rays, for_black
from chessroute.model.square import Square
from chessroute.model.step import Color, Step
from chessroute.model.window import Window

Definitions: TypeAlias = Mapping[str, PieceLike] | Iterable[str] | None
"""Fairy letters, as `{"A": "BN"}`, `["A=BN"]` or `"A=BN"`."""

_REST_OF_FEN = re.compile(r"(?<=[^/\s])\s+[wb](\s+[-A-Za-z]+\s+(-|[a-z][0-9])(\s+[0-9]+){0,2})?$")
_WORD = re.compile(r"[^\s,;]+")
_LISTED_MAN = re.compile(r"([A-Za-z])([A-Za-z]+[0-9]+)")
_LONGEST_TEXT = 10 * MAX_SETUP_SQUARES


class Chessman(NamedTuple):
    """A piece of one colour. `letter` is the capital that stands for it."""

    piece: Piece
    color: Color
    letter: str

    @classmethod
    def of(cls, piece: PieceLike, color: Color = "white") -> "Chessman":
        """A man of this piece. An orthodox one has its own letter, and any other a letter that is free."""
        piece = _unweighted(piece)
        own = [letter for letter, name in ORTHODOX_LETTERS.items() if name == piece.name]
        free = [sign for sign in piece.name.upper() if sign.isalpha() and sign not in ORTHODOX_LETTERS]
        return cls(piece, color, [*own, *free, "X"][0])

    @property
    def symbol(self) -> str:
        return self.letter if self.color == "white" else self.letter.lower()

    @property
    def is_orthodox(self) -> bool:
        """Whether his letter stands for the piece that it does in chess."""
        return ORTHODOX_LETTERS.get(self.letter) == self.piece.name

    def rays(self, height: int, *, capturing: bool) -> Rays:
        rays = self.piece.capture_rays if capturing else self.piece.rays
        return rays if self.color == "white" else for_black(rays, height)

    def __str__(self) -> str:
        return f"{self.color} {self.piece}"


@dataclass(frozen=True)
class Setup:
    """Men on the open squares of a finite board. `str` gives it in the notation that FEN extends."""

    board: Board
    men: Mapping[Square, Chessman] = field(hash=False)

    @property
    def width(self) -> int:
        return self.board.width or 0

    @property
    def height(self) -> int:
        return self.board.height or 0

    @property
    def window(self) -> Window:
        """The whole board, with its missing squares."""
        return Window(0, 0, self.width, self.height)

    def squares_of(self, color: Color) -> list[Square]:
        return [square for square, man in self.men.items() if man.color == color]

    def only(self, color: Color) -> "Setup":
        """The setup without the other side's men."""
        return Setup(self.board, {square: man for square, man in self.men.items() if man.color == color})

    def after(self, step: Step) -> "Setup":
        """The setup once the step is played. Whatever stood on its target is gone."""
        men = dict(self.men)
        man = men.pop(step.start)
        men[step.target] = Chessman.of(step.promotion, man.color) if step.promotion else man
        return Setup(self.board, men)

    def with_colors_swapped(self) -> "Setup":
        men = {
            square: man._replace(color="black" if man.color == "white" else "white")
            for square, man in self.men.items()
        }
        return Setup(self.board, men)

    def __str__(self) -> str:
        signs = dict.fromkeys(self.board.blocked, "#") | {at: man.symbol for at, man in self.men.items()}
        rows = (
            "".join(signs.get(Square(x, y), ".") for x in range(self.width))
            for y in reversed(range(self.height))
        )
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows)) + "/" * (self.height == 1)


def parse_setup(text: object, board: Board | None = None, define: Definitions = None) -> Setup:
    """A diagram such as `n.n/.../N.N`, or a list such as `Nb1,qd5` on `board`, which is 8x8 by default."""
    if not isinstance(text, str) or not _WORD.search(text):
        raise InputError(f"{quoted(text)} is not a setup; write a list such as Nb1,qd5, or n.n/.../N.N")
    if len(text) > _LONGEST_TEXT:
        raise _too_many_squares()
    pieces = parse_letters(define)
    if "/" in text:
        drawn, symbols = _read_diagram(text)
        board = drawn if board is None else _overlaid(drawn, board)
    else:
        board = setup_board(board or CHESSBOARD)
        symbols = _read_list(text, board)
    for square in symbols:
        if square in board.blocked:
            raise InputError(f"{symbols[square]}{square} stands on a missing square")
    return Setup(board, {square: man_for(symbols[square], pieces, "the setup") for square in sorted(symbols)})


def setup_board(board: Board) -> Board:
    """The board, if men can be set up on it."""
    if board.width is None or board.height is None:
        raise InputError("a setup needs a board with edges, such as 8x8")
    if board.width * board.height > MAX_SETUP_SQUARES:
        raise _too_many_squares()
    if not board.cut_corners:
        raise InputError("men in a setup move as in chess, so its board cannot have cut_corners=False")
    if board.costs or board.wrap:
        raise InputError(f"a setup's board cannot have {'costs' if board.costs else 'joined edges'}")
    return changed(board, blocked=frozenset(board.blocked))


def _unweighted(text: PieceLike) -> Piece:
    piece = Piece.parse(text)
    refuse_costs(piece, CHESSBOARD, "a puzzle or an ending")
    return piece


def parse_letters(define: Definitions) -> dict[str, Piece]:
    """The piece for each capital: the orthodox six, and those defined."""
    if not isinstance(define, Iterable | None):
        raise InputError(f"{quoted(define)} does not define a letter; write A=BN")
    if isinstance(define, Mapping):
        pairs = list(define.items())
    else:
        pairs = [_split_definition(each) for each in ([define] if isinstance(define, str) else define or ())]
    defined: dict[str, Piece] = {}
    for letter, text in pairs:
        if not isinstance(letter, str) or not re.fullmatch("[A-Za-z]", letter):
            raise InputError(f"{quoted(letter)} cannot name a piece; use one letter from A to Z, as in A=BN")
        piece = _unweighted(text)
        if defined.setdefault(letter.upper(), piece) != piece:
            raise InputError(f"the letter {letter.upper()} is defined twice")
    return {letter: Piece.parse(name) for letter, name in ORTHODOX_LETTERS.items()} | defined


def _split_definition(text: object) -> tuple[str, str]:
    if not isinstance(text, str) or "=" not in text:
        raise InputError(f"{quoted(text)} does not define a letter; write A=BN")
    letter, _, piece = text.partition("=")
    return letter.strip(), piece


def man_for(symbol: str, pieces: Mapping[str, Piece], place: str) -> Chessman:
    """The man that a letter stands for: White's if it is a capital. An error says that it is in `place`."""
    letter = symbol.upper()
    if letter not in pieces:
        raise InputError(
            f"unknown letter {quoted(symbol)} in {place}",
            Remedy("name it, as in {}", Option("define", f"{letter}=BN")),
        )
    return Chessman(pieces[letter], "white" if symbol == letter else "black", letter)


def _read_diagram(text: str) -> tuple[Board, dict[Square, str]]:
    # A closing slash is how a board of one rank is told from a list.
    written = [row.strip() for row in _REST_OF_FEN.sub("", text.strip()).removesuffix("/").split("/")]
    rows = [_spelt_out(row, len(written)) for row in written]
    for number, row in enumerate(rows):
        if not row:
            raise InputError(f"row {number + 1} of the setup is empty")
        if len(row) != len(rows[0]):
            raise InputError(
                f"the setup's rows differ in length: row {number + 1}, {quoted(written[number])},"
                f" has {plural(len(row), 'square')}, but row 1 has {len(rows[0])}"
            )
    signs = {Square(x, y): sign for y, row in enumerate(reversed(rows)) for x, sign in enumerate(row)}
    board = Board(len(rows[0]), len(rows), blocked=[at for at, sign in signs.items() if sign == "#"])
    return board, {square: sign for square, sign in signs.items() if sign not in ".#"}


def _spelt_out(row: str, height: int) -> str:
    """The row with one sign for each square."""
    if stray := re.search(r"[^A-Za-z0-9.#]|(?<![0-9])0", row := row.replace("…", "...")):
        raise InputError(
            f"{quoted(stray[0])} has no meaning in the row {quoted(row)}; write a letter for a man,"
            " a dot or a count for empty squares, and # for a missing one"
        )
    runs = [
        (".", parse_integer(part, "a count of empty squares")) if part.isdigit() else (part, 1)
        for part in re.findall(r"[0-9]+|.", row)
    ]
    if sum(length for _, length in runs) * height > MAX_SETUP_SQUARES:
        raise _too_many_squares()
    return "".join(sign * length for sign, length in runs)


def _overlaid(drawn: Board, board: Board) -> Board:
    if (drawn.width, drawn.height) != (board.width, board.height):
        raise InputError(f"the setup is drawn as {drawn}, but the board is {board}")
    return with_blocked(setup_board(board), drawn.blocked)


def _read_list(text: str, board: Board) -> dict[Square, str]:
    symbols: dict[Square, str] = {}
    for word in _WORD.findall(text):
        man = _LISTED_MAN.fullmatch(word)
        if man is None:
            raise InputError(
                f"{quoted(word)} is not a man on a square; write a letter and a square, such as Nb1 or Pe2,"
                " or a diagram with / between its rows"
            )
        square = square_on(board, man[2])
        if square in symbols:
            raise InputError(f"two men stand on {square}")
        symbols[square] = man[1]
    return symbols


def _too_many_squares() -> LimitError:
    return LimitError(f"the setup is past the limit of {MAX_SETUP_SQUARES:,} squares")
