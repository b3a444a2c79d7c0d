"""The distance from one or more starts to every square."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from chessroute.model.board import Board, clipped, square_on, whole
from chessroute.model.errors import InputError, LimitError
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import longest_move
from chessroute.model.result import Result
from chessroute.model.square import Square, SquareLike
from chessroute.model.window import Window
from chessroute.routing.search.distances import require_searchable, search
from chessroute.routing.solve import window_for_map

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_RADIUS = 10


@dataclass(frozen=True, eq=False)
class DistanceMap(Result):
    """The fewest moves from the nearest start to each square.

    `array[y, x]`, which is read-only, is for the square `corner + (x, y)`, with -1 for no route.
    """

    piece: Piece
    board: Board
    starts: tuple[Square, ...]
    max_moves: int | None
    corner: Square
    array: "NDArray[np.int32]" = field(repr=False)

    def __post_init__(self) -> None:
        self.array.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return DistanceMap, tuple(getattr(self, each.name) for each in fields(self))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, DistanceMap)
            and Result._json_fields(self) == Result._json_fields(other)
            and self.window == other.window
            and bool((self.array == other.array).all())
        )

    def __hash__(self) -> int:
        return hash((self.piece, self.starts, self.window))

    @property
    def window(self) -> Window:
        return Window(*self.corner, self.array.shape[1], self.array.shape[0])

    def __getitem__(self, square: SquareLike) -> int | None:
        """The distance to (x, y); None if there is no route, or none within `max_moves`."""
        square, window = square_on(self.board, square), self.window
        if not window.holds(square):
            raise InputError(
                f"{square} is outside the map, {window.corner} to {window.far_corner}; raise radius"
            )
        moves = int(self.array[square.y - window.y, square.x - window.x])
        return None if moves < 0 else moves

    def _json_fields(self) -> dict[str, object]:
        return super()._json_fields() | {"array": self.array}

    @property
    def headline(self) -> str:
        starts = " ".join(map(str, self.starts)) if len(self.starts) <= 8 else f"{len(self.starts)} squares"
        return f"{self.piece} from {starts}"

    def __str__(self) -> str:
        y, x = divmod(int((self.array == self.array.max()).argmax()), self.window.width)
        farthest = Square(self.corner.x + x, self.corner.y + y)
        within = "" if self.max_moves is None else f" within {plural(self.max_moves, 'move')}"
        return (
            f"{self.headline}: {int((self.array >= 0).sum())} of {self.array.size} squares{within};"
            f" {farthest} is farthest, at {plural(int(self.array[y, x]), 'move')}"
        )


def map_distances(
    piece: Piece,
    board: Board,
    starts: Sequence[Square],
    *,
    max_moves: int | None,
    radius: int | None,
    max_squares: int,
) -> DistanceMap:
    """A map of the whole board, or of the squares within `radius` of the starts. Routes may leave it."""
    rays = rays_on(piece, board)
    longest = longest_move(rays)
    farthest = None if max_moves is None or longest is None else max_moves * longest
    shown = whole(board)
    if shown is None and radius is None:
        radius = DEFAULT_RADIUS if farthest is None else farthest
    if shown is None or radius is not None:
        shown = clipped(Window.around(starts, radius or 0), board)
    try:
        require_searchable(shown, max_squares)
    except LimitError as error:
        raise LimitError(error.message, Remedy("{} maps fewer", Option("radius"))) from None

    searched = window_for_map(rays, board, shown, starts, farthest, max_squares)
    array = search(rays, board, searched, starts, max_moves=max_moves, max_squares=max_squares).array
    if searched != shown:
        x, y = shown.x - searched.x, shown.y - searched.y
        array = array[y : y + shown.height, x : x + shown.width].copy()
    return DistanceMap(piece, board, tuple(starts), max_moves, shown.corner, array)
