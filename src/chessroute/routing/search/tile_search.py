"""Breadth-first search 64 squares at a time, for plain leaps and unlimited rides. It needs Numba.

The board is cut into 8x8 tiles, each one machine word with a bit a square, and a wave is a list of
the tiles that it touches. One step carries a tile's squares into at most four tiles, and each of
those parts is a mask and a rotation. A margin of tiles with no open square lies round the board.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chessroute.kernels.kernel import runnable
from chessroute.model.ray import Ray, Rays
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.search import narrowing
from chessroute.routing.search.terrain import Terrain
from chessroute.routing.search.tile_kernels import HANDFUL, advance, into_rows

# On a board narrower than this, the band would be too much of the whole to be worth a search of its own.
_NARROWEST_FOR_A_BAND = 1500


def search_tiles(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int, *, route_only: bool
) -> NDArray[np.int32]:
    """The distances as one flat array, with -1 where there is none."""
    tiles, blocks = _Tiles(terrain), None
    is_large = min(terrain.width, terrain.height) >= _NARROWEST_FOR_A_BAND
    if route_only and target and is_large and all(ray.reach == 1 for ray in terrain.rays):
        (start,) = starts
        moves = tiles.search(starts, target, max_moves, narrowing.band(terrain, start, target))
        blocks = None if moves is None else narrowing.within(moves, terrain, start, target)
    tiles.search(starts, target, max_moves, blocks)
    return tiles.finish()


class _Tiles:
    """One board in tiles, which may be searched several times."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._rows = -(-terrain.height // 8)
        self._columns = terrain.wall_stride + max((-(-abs(ray.dx) // 8) for ray in terrain.rays), default=0)
        self._margin = max((-(-abs(ray.dy) // 8) for ray in terrain.rays), default=0) + 1
        self._first_tile = self._margin * self._columns
        self._open = self._open_tiles()
        # Tile by tile until the end: a wave then touches far fewer pages of memory than it would row by row.
        self._distances = _aligned(64 * self._columns * self._rows)

    def search(
        self,
        starts: Sequence[Offset],
        target: Offset | None,
        max_moves: int,
        blocks: NDArray[np.bool_] | None,
    ) -> int | None:
        """The moves to the target, if it is reached without leaving the blocks."""
        allowed = self._open if blocks is None else self._open_within(blocks)
        unseen, reached = allowed.copy(), np.zeros_like(allowed)
        self._distances.view(np.uint8).fill(255)  # Every distance is -1; bytes are filled quickest.
        area = self._terrain.width * self._terrain.height
        # A ride's stack grows by at most four handfuls for each tile it goes on, and holds no square twice.
        stack = min(area, len(unseen) + 4 * HANDFUL * (self._columns + self._rows)) + 1
        lengths = (*[max(len(unseen), HANDFUL) + 1] * 2, stack, HANDFUL)
        lists, words = (
            tuple(np.empty(length, kind) for length in lengths) for kind in (np.uint32, np.uint64)
        )

        size = moves = done = 0
        for tile, bit in map(self._place, starts):
            lists[0][size] = tile
            size += not reached[tile]
            reached[tile] |= bit
        goal_tile, goal_bit = (0, np.uint64(0)) if target is None else self._place(target)
        goal_bit &= allowed[goal_tile]
        arrays = (unseen, reached, lists, words, self._distances, *_tables(self._terrain.rays, self._columns))
        while size:
            size, moves, squares = runnable(advance, fast=True)(
                *arrays, self._first_tile, size, moves, max_moves, goal_tile, goal_bit
            )
            done += squares
            report("searching", done, area)
        return moves if goal_bit & ~unseen[goal_tile] else None

    def finish(self) -> NDArray[np.int32]:
        """The last search's distances, row by row."""
        width, height = self._terrain.width, self._terrain.height
        spare = _aligned(64 * self._columns)
        runnable(into_rows, fast=True)(self._distances, spare, width, height)
        return self._distances[: width * height]

    def _place(self, square: Offset) -> tuple[int, np.uint64]:
        x, y = square
        return self._first_tile + y // 8 * self._columns + x // 8, np.uint64(1 << (y % 8 * 8 + x % 8))

    def _open_tiles(self) -> NDArray[np.uint64]:
        tiles = np.zeros((self._rows + 2 * self._margin, self._columns, 8), np.uint8)
        board = tiles[self._margin :, : self._terrain.wall_stride]
        open_rows = ~self._terrain.wall_rows()
        open_rows[:, -1] &= 255 >> (-self._terrain.width % 8)
        for row in range(8):
            every_eighth = open_rows[row::8]
            board[: len(every_eighth), :, row] = every_eighth
        return tiles.view("<u8").ravel()

    def _open_within(self, blocks: NDArray[np.bool_]) -> NDArray[np.uint64]:
        tiles, side, columns = self._open.copy(), narrowing.BLOCK // 8, self._terrain.wall_stride
        board = tiles.reshape(-1, self._columns)[self._margin : -self._margin, :columns]
        board *= blocks.repeat(side, axis=0).repeat(side, axis=1)[: self._rows, :columns]
        return tiles


def _aligned(length: int) -> NDArray[np.int32]:
    """An empty array that begins on a line of the cache, so that no vector of it straddles two."""
    room = np.empty(length + 16, np.int32)
    return room[-room.ctypes.data % 64 // 4 :][:length]


class _Part(NamedTuple):
    """The squares in `mask` go `shift` tiles on, with their bits rotated left by `turn`."""

    shift: int
    mask: int
    turn: int


@lru_cache(maxsize=64)
def _tables(rays: Rays, columns: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """All the parts, and for each fan of them: its first part, its end, and the mask and turn within a tile.

    Fan 0 has the parts of every leap, by their shift. Each ride has a fan of the parts that leave the tile.
    """
    parts = sorted(part for ray in rays if ray.reach == 1 for part in _parts_of(ray, columns))
    fans = [(0, len(parts), 0, 0)]
    for ray in rays:
        if ray.reach > 1:
            own = list(_parts_of(ray, columns))
            inside = next((part for part in own if part.shift == 0), _Part(0, 0, 0))
            leaving = [part for part in own if part.shift]
            fans.append((len(parts), len(parts) + len(leaving), inside.mask, inside.turn))
            parts += leaving
    return _signed(parts, 3), _signed(fans, 4)


def _signed(rows: Iterable[tuple[int, ...]], length: int) -> NDArray[np.int64]:
    words = np.array([[each % 2**64 for each in row] for row in rows], np.uint64)
    return words.view(np.int64).reshape(-1, length)


def _parts_of(ray: Ray, columns: int) -> Iterator[_Part]:
    def split(step: int) -> list[tuple[int, list[int]]]:
        return [(tiles, list(lanes)) for tiles, lanes in groupby(range(8), lambda lane: (lane + step) // 8)]

    for (across, files), (up, ranks) in product(split(ray.dx), split(ray.dy)):
        mask = sum(1 << (8 * rank + file) for rank in ranks for file in files)
        yield _Part(up * columns + across, mask, (8 * ray.dy + ray.dx - 8 * across) % 64)
