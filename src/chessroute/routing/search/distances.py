"""The distances over a window of the board, by whichever method is fastest there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from chessroute.kernels.choice import kernels_pay
from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.legs import Leg, Legs
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.ray import Rays
from chessroute.model.window import Window
from chessroute.routing.search.bit_search import search_bits
from chessroute.routing.search.map_search import search_squares
from chessroute.routing.search.route_finder import get_ready
from chessroute.routing.search.terrain import Terrain, terrain_of
from chessroute.routing.search.trace import trace

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_PLAIN_SECONDS_A_LEAP = 6e-8
_PLAIN_SECONDS_A_RIDE = 4e-7
_SLOWER_BY_SQUARES = 4
"""A maze has too many waves for integers, and plain Python then takes so many times as long. So do costs."""
_THINNEST_FOR_TILES = 6
# Distances are stored in 32 bits.
_MOST_SQUARES_EVER = 2**31 - 1


@dataclass(frozen=True)
class Distances:
    """What a search found. Given a target, other squares that are as far may be missing or wrong."""

    window: Window
    _terrain: Terrain
    cells: memoryview
    """Row by row, with -1 for none."""

    def get(self, square: tuple[int, int]) -> int | None:
        left, bottom, width, height = self.window
        x, y = square[0] - left, square[1] - bottom
        moves = self.cells[y * width + x] if 0 <= x < width and 0 <= y < height else -1
        return moves if moves >= 0 else None

    @property
    def array(self) -> "NDArray[np.signedinteger]":
        """`[y, x]` from the window's corner, with -1 for none."""
        import numpy as np

        return np.asarray(self.cells).reshape(-1, self.window.width)

    def tobytes(self) -> bytes:
        """The bytes of `array`, made without NumPy."""
        return bytes(self.cells)

    def legs_to(self, square: tuple[int, int]) -> Legs:
        """A shortest route from a start to a square that was reached."""
        end = (square[0] - self.window.x, square[1] - self.window.y)
        return trace(self._terrain, self.cells, end)

    def legs_from(self, square: tuple[int, int]) -> Legs:
        """`legs_to` played in reverse. After a search with backward rays, it is the way to a start."""
        return tuple([Leg(((-x, -y),), times) for ((x, y),), times in reversed(self.legs_to(square))])


def search(
    rays: Rays,
    board: Board,
    window: Window,
    starts: Iterable[tuple[int, int]],
    *,
    target: tuple[int, int] | None = None,
    max_moves: int | None = None,
    max_squares: int = MAX_SQUARES,
    route_only: bool = False,
    backward: bool = False,
) -> Distances:
    """Distances from the nearest start, for routes that stay in the window. Starts are open squares of it.

    With `route_only`, only the squares on shortest routes from one start to the target need be right.
    `max_moves` is only for moves that all cost 1. For `backward`, see `Terrain`.
    """
    require_searchable(window, max_squares)
    terrain = terrain_of(rays, board, window, backward=backward)
    origins = [(x - window.x, y - window.y) for x, y in dict.fromkeys(starts)]
    goal = (target[0] - window.x, target[1] - window.y) if target and window.holds(target) else None
    depth = window.area if max_moves is None else min(max_moves, window.area)
    seconds = plain_seconds(terrain.rays, window.area)
    fast = kernels_pay(seconds)
    if not fast and terrain.has_waves:
        cells = search_bits(terrain, origins, goal, depth, seconds * _SLOWER_BY_SQUARES / 2)
        if cells is not None:
            return Distances(window, terrain, cells)
    fast = fast or kernels_pay(seconds * _SLOWER_BY_SQUARES)
    if fast and board.blocked:
        # Near routes load nothing themselves, so that they never pause.
        get_ready()
    if fast and terrain.has_waves and min(window.width, window.height) >= _THINNEST_FOR_TILES:
        from chessroute.routing.search.tile_search import search_tiles, suits_tiles

        if suits_tiles(terrain):
            cells = search_tiles(terrain, origins, goal, depth, route_only=route_only).data
            return Distances(window, terrain, cells)
    cells = search_squares(terrain, origins, goal, None if max_moves is None else depth, fast=fast)
    return Distances(window, terrain, cells)


def plain_seconds(rays: Rays, squares: int) -> float:
    """About how long plain Python takes to search so many squares."""
    leaps = sum(ray.is_leap for ray in rays)
    return squares * (leaps * _PLAIN_SECONDS_A_LEAP + (len(rays) - leaps) * _PLAIN_SECONDS_A_RIDE)


def require_searchable(window: Window, max_squares: int) -> None:
    limit = min(max_squares, _MOST_SQUARES_EVER)
    if window.area > limit:
        size = f"{window.width}x{window.height}"
        raise LimitError(
            f"a search of {size} squares is past the limit of {limit:,}",
            Remedy("{} raises it", Option("max_squares")),
        )
