"""Boards: a size, or none, the blocked squares, any costs, and the edges that are joined."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from chessroute.model.bitgrid import BitGrid, packed_rows
from chessroute.model.costs import Costs
from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import parse_integer, parse_power, refuse_rounded
from chessroute.model.square import Offset, Square, SquareLike, parse_square, parse_squares, split_squares
from chessroute.model.window import Window

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_SIDE = r"([0-9]+(?:(?:\^|\*\*)[0-9]+|[⁰¹²³⁴-⁹]+)|-?[0-9]+)"
_SIZE = re.compile(rf"{_SIDE}(?:\s*[x×]\s*{_SIDE})?|infinite", re.IGNORECASE)
WRAPS = ("x", "y", "both")

# Listed walls are packed too, if that takes little memory, or no more than the list does.
_FEW_SQUARES, _SQUARES_A_WALL = 2**24, 1000
_MANY_WALLS = 1000


class WallBits(NamedTuple):
    """A board's walls, laid out as in `BitGrid`. With no walls the stride is 0, and one row serves."""

    bits: bytes
    stride: int
    width: int
    height: int


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """`width` files by `height` ranks; both are None on the infinite board.

    A blocked square stops a rider, and a leaper jumps it. With `cut_corners=False`, each
    diagonal step needs both squares beside it open. `y_down` only turns the pictures over.
    `wrap` is "x" to join the first file to the last, "y" the first rank to the last, or "both".
    """

    width: int | None
    height: int | None
    blocked: Set[Square] = field(hash=False)
    cut_corners: bool
    y_down: bool = field(compare=False)
    wrap: str | None = None
    costs: Costs | None = field(default=None, hash=False)
    _finders: ClassVar[Mapping[str, Any]] = {}
    """A board that has been searched has its own: by a piece's name, what finds its routes here."""
    _is_from_array: ClassVar[bool] = False

    def __init__(
        self,
        width: int,
        height: int,
        *,
        blocked: Iterable[SquareLike] = (),
        cut_corners: bool = True,
        wrap: str | None = None,
    ) -> None:
        sides = (parse_integer(side, "a board's side", least=1) for side in (width, height))
        self._fill(*sides, blocked=blocked, cut_corners=cut_corners)
        vars(self)["wrap"] = _checked_wrap(wrap)

    @classmethod
    def infinite(cls, *, blocked: Iterable[SquareLike] = (), cut_corners: bool = True) -> "Board":
        """The board with no edge in any direction."""
        board = cls.__new__(cls)
        board._fill(None, None, blocked=blocked, cut_corners=cut_corners)
        return board

    @classmethod
    def from_mask(cls, mask: "ArrayLike", *, cut_corners: bool = True, wrap: str | None = None) -> "Board":
        """A copy of `mask[y, x]`, in which True or 1 is blocked."""
        import numpy as np

        cells = _checked_mask(mask)
        height, width = cells.shape
        rows = np.packbits(cells, axis=1, bitorder="little")
        blocked = BitGrid(rows.tobytes(), rows.shape[1]) or frozenset[Square]()
        board = cls(width, height, cut_corners=cut_corners, wrap=wrap)
        return changed(board, blocked=blocked, y_down=True, _is_from_array=True)

    @classmethod
    def from_costs(cls, costs: "ArrayLike", *, cut_corners: bool = True, wrap: str | None = None) -> "Board":
        """A copy of `costs[y, x]`: whole numbers from 1, in which 0, less, or infinity is blocked."""
        import numpy as np

        cells = _rows_of(costs, "table of costs")
        packed = Costs.of_array(cells)
        walls = np.asarray(packed.cells).reshape(cells.shape) == 0
        return changed(cls.from_mask(walls, cut_corners=cut_corners, wrap=wrap), costs=packed)

    def _fill(self, *sides: int | None, blocked: Iterable[SquareLike], cut_corners: bool) -> None:
        width, height = sides
        vars(self).update(width=width, height=height, cut_corners=bool(cut_corners), y_down=False)
        vars(self).update(blocked=_squares_on(self, blocked))
        if len(self.blocked) > _MANY_WALLS:
            # A small part of the time that making this board takes, but a pause in its first route.
            wall_bits(self)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}

    def __contains__(self, square: Any) -> bool:
        if self.width is None or self.height is None:
            return True
        x, y = square
        return bool(0 <= x < self.width and 0 <= y < self.height)

    def __str__(self) -> str:
        return "infinite" if self.width is None else f"{self.width}x{self.height}"

    def __repr__(self) -> str:
        sides = [] if self.width is None else [str(self.width), str(self.height)]
        blocked = [f"blocked=<{len(self.blocked)} squares>"] if self.blocked else []
        corners = [] if self.cut_corners else ["cut_corners=False"]
        wrap = [f"wrap={self.wrap!r}"] if self.wrap else []
        costs = [f"costs=<{self.costs.lowest} to {self.costs.highest}>"] if self.costs else []
        return f"Board{'' if sides else '.infinite'}({', '.join(sides + blocked + corners + wrap + costs)})"

    @property
    def joins(self) -> Offset | None:
        """The files and the ranks after which the board comes round, or 0; None if no edge is joined."""
        if self.wrap is None or self.width is None or self.height is None:
            return None
        return self.width * (self.wrap != "y"), self.height * (self.wrap != "x")

    def cost_of(self, square: tuple[int, int]) -> int:
        """What it costs to land on an open square."""
        return self.costs.cells[square[1] * (self.width or 0) + square[0]] if self.costs else 1

    def is_open(self, square: tuple[int, int]) -> bool:
        """Whether a piece may stand there."""
        return square in self and square not in self.blocked


BoardLike: TypeAlias = Board | str | int


def changed(board: Board, **fields: Any) -> Board:
    """A copy with other values, which the caller has checked."""
    copy = Board.__new__(Board)
    vars(copy).update(vars(board), **fields)
    vars(copy).pop("_finders", None)
    if fields.keys() & {"width", "height", "blocked"}:
        vars(copy).pop("_wall_bits", None)
    return copy


def wall_bits(board: Board) -> WallBits | None:
    """None if the board is too large for that. They are worked out once, and kept with the board."""
    kept: dict[str, WallBits | None] = board.__dict__
    if "_wall_bits" not in kept:
        kept["_wall_bits"] = _packed_walls(board)
    return kept["_wall_bits"]


def _packed_walls(board: Board) -> WallBits | None:
    window, blocked = whole(board), board.blocked
    if window and isinstance(blocked, BitGrid):
        return WallBits(blocked.bits, blocked.stride, window.width, window.height)
    if not window or (window.area if blocked else window.width) > max(
        _FEW_SQUARES, _SQUARES_A_WALL * len(blocked)
    ):
        return None
    stride = (window.width + 7) // 8
    if not blocked:
        return WallBits(bytes(stride), 0, window.width, window.height)
    return WallBits(bytes(packed_rows(blocked, window, stride)), stride, window.width, window.height)


def with_blocked(board: Board, squares: Iterable[SquareLike]) -> Board:
    """A copy with these squares blocked as well."""
    added = _squares_on(board, squares)
    if not added or not isinstance(board.blocked, BitGrid):
        return changed(board, blocked=frozenset(board.blocked) | added) if added else board
    return changed(board, blocked=board.blocked.with_squares(added))


def with_wrap(board: Board, wrap: object) -> Board:
    """A copy with these edges joined; with None, the board itself."""
    if wrap is not None and board.width is None:
        raise InputError("the infinite board has no edges to join")
    return board if wrap is None else changed(board, wrap=_checked_wrap(wrap))


def _checked_wrap(wrap: object) -> str | None:
    if wrap is None or (isinstance(wrap, str) and wrap in WRAPS):
        return wrap
    raise InputError(f"wrap must be x, y or both, not {quoted(wrap)}")


def whole(board: Board) -> Window | None:
    """All of the board's squares; None for the infinite board."""
    if board.width is None or board.height is None:
        return None
    return Window(0, 0, board.width, board.height)


def clipped(window: Window, board: Board) -> Window:
    """The part of the window that lies on the board."""
    if board.width is None or board.height is None:
        return window
    x, y = max(window.x, 0), max(window.y, 0)
    right, top = min(window.x + window.width, board.width), min(window.y + window.height, board.height)
    return Window(x, y, right - x, top - y)


def is_size(text: str) -> bool:
    return _SIZE.fullmatch(text.strip()) is not None


def parse_board(value: object) -> Board:
    """A board from `8x8`, `1000`, `10^18` or `infinite`."""
    if isinstance(value, Board):
        return value
    if isinstance(value, int):
        return Board(value, value)
    size = _SIZE.fullmatch(value.strip()) if isinstance(value, str) else None
    if size is None:
        refuse_rounded(quoted(value))
        raise InputError(f"{quoted(value)} is not a board; write a size such as 8x8 or 1000, or infinite")
    if size[1] is None:
        return Board.infinite()
    return Board(*(parse_power(side or size[1], "a board's side") for side in size.groups()))


def square_on(board: Board, value: Any, *, one_based: bool = False) -> Square:
    """`parse_square`, for a square that must lie on the board."""
    if type(value) is tuple and len(value) == 2:
        # The usual case, which a list of walls may hold a million times.
        x, y = value
        if type(x) is type(y) is int and 0 <= x < (board.width or 0) and 0 <= y < (board.height or 0):
            return tuple.__new__(Square, value)
    square = parse_square(value, one_based=one_based)
    if square not in board:
        typed = value.strip() if isinstance(value, str) else f"{square.x},{square.y}"
        raise _off_board(board, square, typed, one_based)
    return square


def parse_squares_on(board: Board, text: str, *, one_based: bool = False) -> list[Square]:
    """`parse_squares`, for squares that must lie on the board."""
    squares = parse_squares(text, one_based=one_based)
    if outside := [square for square in squares if square not in board]:
        raise _off_board(board, outside[0], str(outside[0]), one_based)
    return squares


def _off_board(board: Board, square: Square, name: str, one_based: bool) -> InputError:
    cause = f"{name} is off the {board} board"
    if min(square) < 0:
        return InputError(f"{cause}; coordinates count from {one_based:d}")
    return InputError(cause, Remedy("use {} for a larger one", Option("board")))


def start_on(board: Board, value: Any) -> Square:
    """`square_on`, for a square where a piece must stand."""
    square = square_on(board, value)
    if square in board.blocked:
        raise InputError(f"the start {square} is blocked")
    return square


def _squares_on(board: Board, squares: Iterable[SquareLike]) -> frozenset[Square]:
    if isinstance(squares, str):
        squares = split_squares(squares)
    if isinstance(squares, Mapping) or not isinstance(squares, Iterable):
        raise InputError(f"blocked must be a list of squares, not {quoted(squares)}")
    return frozenset(square_on(board, square) for square in squares)


def _rows_of(values: "ArrayLike", what: str) -> "NDArray[Any]":
    import numpy as np

    try:
        cells = np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of the {what} differ in length") from None
    if cells.ndim != 2 or not cells.size:
        raise InputError(f"a {what} needs rows and columns, but its shape is {cells.shape}")
    return cells


def _checked_mask(mask: "ArrayLike") -> "NDArray[Any]":
    import numpy as np

    cells = _rows_of(mask, "mask")
    if cells.dtype == np.bool_:
        return cells
    # Any other number may be a cost or a grey level, and guessing which are walls would be a misread.
    if cells.dtype.kind not in "iuf" or np.count_nonzero(cells) != np.count_nonzero(ones := cells == 1):
        raise InputError(
            "a mask holds only 0 and 1, or False and True; compare first, as in mask > 0,"
            " or use Board.from_costs"
        )
    return np.asarray(ones)


CHESSBOARD = Board(8, 8)
