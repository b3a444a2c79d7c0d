"""The distance from one or more starts to every square."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from chessroute.model.board import Board, clipped, square_on, start_on, whole
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, has_costs, needs_whole_board, rays_on, refuse_costs
from chessroute.model.ray import Rays, backwards, longest_move
from chessroute.model.result import Result
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Square, SquareLike, wrapped
from chessroute.model.window import Window
from chessroute.routing.search.distances import Distances, require_searchable, search
from chessroute.routing.search.terrain import terrain_of
from chessroute.routing.solve import search_whole_board, window_for_map

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_RADIUS = 10


@dataclass(frozen=True, eq=False)
class DistanceMap(Result):
    """The fewest moves, or with costs the least cost, from the nearest start to each square.

    `array[y, x]`, which is read-only, is for the square `corner + (x, y)`, with -1 for no route.
    """

    piece: Piece
    board: Board
    starts: tuple[Square, ...]
    max_moves: int | None
    corner: Square
    array: "NDArray[np.signedinteger]" = field(repr=False)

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
        square = self._mapped(square_on(self.board, square))
        moves = int(self.array[square.y - self.corner.y, square.x - self.corner.x])
        return None if moves < 0 else moves

    def route_from(self, square: SquareLike) -> Route | NoRoute:
        """A shortest route that the piece can play from the square to whichever start is then nearest.

        With costs, or for a piece that cannot take its moves back, it may differ from the map's number.
        """
        square = self._mapped(start_on(self.board, square))
        if (cost := self._to_starts.get(square)) is None:
            within = "" if self.max_moves is None else f" within {plural(self.max_moves, 'move')}"
            message = f"no series of moves leads from {square} to a start{within}"
            only = self.starts[0] if len(self.starts) == 1 else None
            return NoRoute(
                "too_far" if within else "unreachable", message, self.piece, self.board, square, only
            )
        legs, (x, y) = self._to_starts.legs_from(square), square
        for ((dx, dy),), times in legs:
            x, y = x + dx * times, y + dy * times
        paid = cost if needs_whole_board(self.piece, self.board) else None
        return Route(self.piece, self.board, square, wrapped(x, y, self.board.joins), legs, _cost=paid)

    @cached_property
    def _to_starts(self) -> Distances:
        """The distances to the starts: the map's own where they serve, or else those of one more search."""
        if needs_whole_board(self.piece, self.board):
            area = (self.board.width or 0) * (self.board.height or 0)
            return search_whole_board(
                self.piece, self.board, self.starts, area, max_moves=self.max_moves, backward=True
            )
        rays, window = backwards(rays_on(self.piece, self.board)), self.window
        if window == whole(self.board) and _same_moves(rays, backwards(rays)):
            return Distances(window, terrain_of(rays, self.board, window), self.array.ravel().data)
        return _search_for(
            rays, self.board, window, self.starts, self.max_moves, max(MAX_SQUARES, window.area)
        )

    def _mapped(self, square: Square) -> Square:
        window = self.window
        if not window.holds(square):
            cause = f"{square} is outside the map, {window.corner} to {window.far_corner}"
            raise InputError(cause, Remedy("raise {}", Option("radius")))
        return square

    def _json_fields(self) -> dict[str, object]:
        # Numbers in a list are written one by one, so that those too large for JavaScript become text.
        is_large = self.array.itemsize > 4 and self.array.max() >= 2**53
        return super()._json_fields() | {"array": self.array.tolist() if is_large else self.array}

    @property
    def headline(self) -> str:
        starts = " ".join(map(str, self.starts)) if len(self.starts) <= 8 else f"{len(self.starts)} squares"
        return f"{self.piece} from {starts}"

    def __str__(self) -> str:
        y, x = divmod(int((self.array == self.array.max()).argmax()), self.window.width)
        farthest = Square(self.corner.x + x, self.corner.y + y)
        within = "" if self.max_moves is None else f" within {plural(self.max_moves, 'move')}"
        most = int(self.array[y, x])
        away = f"a cost of {most}" if has_costs(self.piece, self.board) else plural(most, "move")
        return (
            f"{self.headline}: {int((self.array >= 0).sum())} of {self.array.size} squares{within};"
            f" {farthest} is farthest, at {away}"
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
    if max_moves is not None:
        refuse_costs(piece, board, "a limit on a map's moves")
    rays = rays_on(piece, board)
    shown = whole(board)
    if shown is None and radius is None:
        farthest = _farthest(rays, max_moves)
        radius = DEFAULT_RADIUS if farthest is None else farthest
    if shown is None or radius is not None:
        shown = clipped(Window.around(starts, radius or 0), board)
    try:
        require_searchable(shown, max_squares)
    except LimitError as error:
        raise LimitError(error.message, Remedy("{} maps fewer", Option("radius"))) from None

    found = (
        search_whole_board(piece, board, starts, max_squares, max_moves=max_moves)
        if needs_whole_board(piece, board)
        else _search_for(rays, board, shown, starts, max_moves, max_squares)
    )
    searched, array = found.window, found.array
    if searched != shown:
        x, y = shown.x - searched.x, shown.y - searched.y
        array = array[y : y + shown.height, x : x + shown.width].copy()
    return DistanceMap(piece, board, tuple(starts), max_moves, shown.corner, array)


def _search_for(
    rays: Rays, board: Board, shown: Window, starts: Sequence[Square], max_moves: int | None, max_squares: int
) -> Distances:
    """A search that is wide enough to be right about the squares that are shown."""
    window = window_for_map(rays, board, shown, starts, _farthest(rays, max_moves), max_squares)
    return search(rays, board, window, starts, max_moves=max_moves, max_squares=max_squares)


def _farthest(rays: Rays, max_moves: int | None) -> int | None:
    """The most that so many moves change either coordinate; None if there is no limit."""
    longest = longest_move(rays)
    return None if max_moves is None or longest is None else max_moves * longest


def _same_moves(first: Rays, second: Rays) -> bool:
    ones, others = (
        {ray._replace(gates=tuple(sorted(ray.gates))) for ray in rays} for rays in (first, second)
    )
    return ones == others
