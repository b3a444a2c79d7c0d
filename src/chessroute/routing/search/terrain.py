"""What a search sees: a window of the board with its walls, and the rays that fit in it."""

from typing import TYPE_CHECKING, NamedTuple

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board
from chessroute.model.ray import Rays
from chessroute.model.window import Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Terrain(NamedTuple):
    """A window's walls and rays, counted from its corner so that every number fits a machine word."""

    width: int
    height: int
    walls: bytes | bytearray
    """Laid out as in `BitGrid`."""
    rays: Rays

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


def _walls_in(board: Board, window: Window) -> bytes | bytearray:
    stride, blocked = (window.width + 7) // 8, board.blocked
    if isinstance(blocked, BitGrid):
        if window == (0, 0, board.width, board.height):
            return blocked.bits
        rows = (
            int.from_bytes(blocked.bits[y * blocked.stride : (y + 1) * blocked.stride], "little")
            for y in range(window.y, window.y + window.height)
        )
        columns = (1 << window.width) - 1
        return b"".join((row >> window.x & columns).to_bytes(stride, "little") for row in rows)
    walls = bytearray(stride * window.height)
    for square in blocked:
        x, y = square.x - window.x, square.y - window.y
        if 0 <= x < window.width and 0 <= y < window.height:
            walls[y * stride + (x >> 3)] |= 1 << (x & 7)
    return walls
