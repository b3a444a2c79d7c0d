"""What a search sees: a window of the board with its walls, and the rays that fit in it."""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

from chessroute.model.bitgrid import packed_rows
from chessroute.model.board import Board, wall_bits
from chessroute.model.ray import Rays
from chessroute.model.window import Window
from chessroute.routing.search.ray_table import RayTable, table_of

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

    @property
    def table(self) -> RayTable:
        return table_of(self.rays)

    @property
    def wall_stride(self) -> int:
        return (self.width + 7) // 8

    def wall_rows(self) -> "NDArray[np.uint8]":
        import numpy as np

        rows = np.frombuffer(self.walls, np.uint8).reshape(self.height, self.wall_stride)
        # Numba would compile once for read-only arrays and again for writable ones.
        rows.flags.writeable = False
        return rows


def terrain_of(rays: Rays, board: Board, window: Window) -> Terrain:
    longest = max(window.width, window.height)
    fitting = tuple(
        ray._replace(
            reach=min(ray.reach, longest),
            run_up=min(ray.run_up, longest),
            rank=None if ray.rank is None else ray.rank - window.y,
        )
        if not ray.is_leap
        else ray
        for ray in rays
        if abs(ray.dx) < window.width
        and abs(ray.dy) < window.height
        and (ray.rank is None or 0 <= ray.rank - window.y < window.height)
    )
    return Terrain(window.width, window.height, _walls_in(board, window), fitting)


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
