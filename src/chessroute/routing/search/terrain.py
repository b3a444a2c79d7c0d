"""What a search sees: a window of the board with its walls, and the rays that fit in it."""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

from chessroute.model.bitgrid import packed_rows
from chessroute.model.board import Board, WallBits, wall_bits
from chessroute.model.costs import Costs
from chessroute.model.ray import UNLIMITED, Rays
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.routing.search.ground import Ground, ground_of
from chessroute.routing.search.ray_table import RayTable, table_of
from chessroute.routing.sightlines import fitting_steps

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Terrain(NamedTuple):
    """A window's walls and rays, counted from its corner so that every number fits a machine word."""

    width: int
    height: int
    walls: bytes
    """Laid out as in `BitGrid`."""
    rays: Rays
    steps: tuple[int, ...]
    """The most that a move along each ray can take."""
    costs: Costs | None
    joins: Offset | None
    backward: bool
    """Whether the rays take moves back, so that each pays for the square that it leaves."""

    @property
    def table(self) -> RayTable:
        return table_of(self.rays, self.joins)

    @property
    def ground(self) -> Ground:
        return ground_of(
            WallBits(self.walls, self.wall_stride, self.width, self.height), self.costs, self.joins
        )

    @property
    def has_waves(self) -> bool:
        """Whether every move costs one and stays within the edges, so that a whole wave can move at once."""
        return not self.joins and self.table.prices(self.costs) == (1, 1)

    @property
    def wall_stride(self) -> int:
        return (self.width + 7) // 8

    def wall_rows(self) -> "NDArray[np.uint8]":
        import numpy as np

        rows = np.frombuffer(self.walls, np.uint8).reshape(self.height, self.wall_stride)
        # Numba would compile once for read-only arrays and again for writable ones.
        rows.flags.writeable = False
        return rows


def terrain_of(rays: Rays, board: Board, window: Window, *, backward: bool = False) -> Terrain:
    """On a board with costs or joins, the window is all of it."""
    fitting = _fitting(rays, window, board.joins)
    return Terrain(*window[2:], _walls_in(board, window), *fitting, board.costs, board.joins, backward)


@lru_cache(maxsize=64)
def _fitting(rays: Rays, window: Window, joins: Offset | None) -> tuple[Rays, tuple[int, ...]]:
    """The rays that have a move there, and their steps. A limit that the window hides is no limit."""
    fitting = []
    for ray in rays:
        room = fitting_steps(ray._replace(reach=UNLIMITED), window, joins)
        reach, run_up = (UNLIMITED if each >= max(room, 2) else each for each in (ray.reach, ray.run_up))
        rank = None if ray.rank is None else ray.rank - window.y
        if room and (rank is None or joins or 0 <= rank < window.height):
            fitting.append(ray._replace(reach=reach, run_up=run_up, rank=rank))
    return tuple(fitting), tuple(fitting_steps(ray, window, joins) for ray in fitting)


def wall_mask(board: Board, window: Window) -> "NDArray[np.bool_]":
    """The window's blocked squares as `[y, x]`."""
    import numpy as np

    rows = terrain_of((), board, window).wall_rows()
    return np.unpackbits(rows, axis=1, count=window.width, bitorder="little").view(np.bool_)


def walls_as_integer(board: Board, window: tuple[int, int, int, int], row_bytes: int) -> int:
    """The window's walls, in rows of so many bytes, whose spare bits (seven at least) may hold anything."""
    if packed := wall_bits(board):
        return spaced_rows(packed.bits, packed.stride, window, row_bytes) if packed.stride else 0
    return int.from_bytes(_listed_walls(board, Window(*window), row_bytes), "little")


def spaced_rows(bits: bytes, stride: int, window: tuple[int, int, int, int], row_bytes: int) -> int:
    """`walls_as_integer`, from bits in rows of `stride` bytes."""
    x, y, width, height = window
    rows, between = _row_cutter(((x & 7) + width + 7) >> 3, stride, height, row_bytes)
    return int.from_bytes(between.join(rows(bits, y * stride + (x >> 3))), "little") >> (x & 7)


@lru_cache(maxsize=256)
def _row_cutter(
    length: int, stride: int, rows: int, row_bytes: int
) -> tuple[Callable[..., tuple[bytes, ...]], bytes]:
    return Struct(f"{stride - length}x".join([f"{length}s"] * rows)).unpack_from, bytes(row_bytes - length)


def _walls_in(board: Board, window: Window) -> bytes:
    stride, packed = (window.width + 7) // 8, wall_bits(board)
    if not packed or not packed.stride:
        return bytes(_listed_walls(board, window, stride))
    if window == (0, 0, board.width, board.height):
        return packed.bits
    firsts = range(window.y * packed.stride, (window.y + window.height) * packed.stride, packed.stride)
    low, high, columns = window.x >> 3, (window.x + window.width + 7) >> 3, (1 << window.width) - 1
    rows = (int.from_bytes(packed.bits[first + low : first + high], "little") for first in firsts)
    return b"".join((row >> (window.x & 7) & columns).to_bytes(stride, "little") for row in rows)


def _listed_walls(board: Board, window: Window, row_bytes: int) -> bytearray:
    blocked = board.blocked
    if len(blocked) > 4 * window.area:
        blocked = blocked & set(window.squares())
    return packed_rows(blocked, window, row_bytes)
