"""Breadth-first search 64 squares at a time, for leaps and rides. It needs Numba.

The board is cut into 8x8 tiles, each one machine word with a bit a square, and a wave is a list of
the tiles that it touches. One step carries a tile's squares into at most four tiles, and each of
those parts is a mask and a rotation. A margin of tiles with no open square lies round the board.
A *gating* is a set of gates. The squares from which they are all open make one more mask on a step.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.kernels.choice import runnable
from chessroute.kernels.words import ALL
from chessroute.model.ray import Ray, Rays
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.search.route_kernel import at_least
from chessroute.routing.search.terrain import Terrain
from chessroute.routing.search.tile_kernels import HANDFUL, advance, into_rows, mark_passable

_Numbers: TypeAlias = NDArray[np.int64]

_MOST_GATINGS = 32
"""Each takes a bit a square."""
_LONGEST_SHORT_RIDE = 8
_DETOURS = (1 / 16, 1 / 8, 1 / 4)
"""A route is first sought among those so much longer than its bound. Each try costs a quarter of the next."""


def suits_tiles(terrain: Terrain) -> bool:
    rays = _as_steps(terrain.rays, max(terrain.width, terrain.height))
    return rays is not None and len({ray.gates for ray in rays}) <= _MOST_GATINGS


@lru_cache(maxsize=64)
def _as_steps(rays: Rays, longest: int) -> Rays | None:
    """The same moves as leaps and unlimited rides, if they can be. A short ride is a few lame leaps."""
    steps = []
    for ray in rays:
        is_endless = (ray.reach + 1) * max(abs(ray.dx), abs(ray.dy)) >= longest
        if ray.run_up or ray.rank is not None or (not is_endless and ray.reach > _LONGEST_SHORT_RIDE):
            return None
        gates = set(ray.gates)
        for times in range(1, 2 if is_endless else ray.reach + 1):
            x, y = times * ray.dx, times * ray.dy
            steps.append(Ray(x, y, ray.reach if is_endless else 1, gates=tuple(sorted(gates))))
            gates |= {(x + across, y + up) for across, up in ((0, 0), *ray.gates)}
    return tuple(steps)


def search_tiles(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int, *, route_only: bool
) -> NDArray[np.int32]:
    """The distances as one flat array, with -1 where there is none."""
    width, height, area = terrain.width, terrain.height, terrain.width * terrain.height
    rays = _as_steps(terrain.rays, max(width, height)) or ()
    rows = -(-height // 8)
    columns = terrain.wall_stride + max((-(-abs(ray.dx) // 8) for ray in rays), default=0)
    margin = max((-(-abs(ray.dy) // 8) for ray in rays), default=0) + 1
    parts, fans, to_gates, gatings = _tables(rays, columns)
    unseen = _open_tiles(terrain, rows, columns, margin)
    reached, passable = np.zeros_like(unseen), np.full((len(unseen), gatings), ALL)
    gated = np.empty((gatings if fans[0, 1] else 0, len(unseen)), np.uint64)
    runnable(mark_passable, fast=True)(unseen, to_gates, passable)
    # Tile by tile until the end: a wave then touches far fewer pages of memory than it would row by row.
    distances = _aligned(64 * columns * rows)
    distances.view(np.uint8).fill(255)  # Every distance is -1; bytes are filled quickest.
    # A ride's stack grows by at most four handfuls for each tile it goes on, and holds no square twice.
    stack = min(area, len(unseen) + 4 * HANDFUL * (columns + rows)) + 1
    lengths = (*[max(len(unseen), HANDFUL) + 1] * 2, stack, HANDFUL)
    lists = tuple(np.empty(length, np.uint32) for length in lengths)
    words = tuple(np.empty(length, np.uint64) for length in (*lengths, HANDFUL))

    def place(square: Offset) -> tuple[int, np.uint64]:
        x, y = square
        return (margin + y // 8) * columns + x // 8, np.uint64(1 << (y % 8 * 8 + x % 8))

    goal_tile, goal_bit = (0, np.uint64(0)) if target is None else place(target)
    goal_bit &= unseen[goal_tile]
    arrays = (unseen, reached, passable, gated, lists, words, distances, parts, fans)

    def reaches_goal(last: int, bounds: tuple[int, ...], budget: int) -> bool:
        size = moves = done = 0
        for tile, bit in map(place, starts):
            lists[0][size] = tile
            size += not reached[tile]
            reached[tile] |= bit
        while size:
            size, moves, squares = runnable(advance, fast=True)(
                *arrays, margin * columns, size, moves, last, goal_tile, goal_bit, (columns, bounds, budget)
            )
            done += squares
            report("searching", done, area)
        return bool(goal_bit & ~unseen[goal_tile])

    bounds = terrain.table.bounds if route_only else (0,) * 8
    least = at_least(bounds, 0, target[0] - starts[0][0], target[1] - starts[0][1]) if target else 0
    within_a_tile = max(at_least(bounds, 0, 7, rise) for rise in (7, -7))
    free = unseen.copy() if least else unseen
    for most in (int(least * (1 + detour)) for detour in _DETOURS if least):
        if reaches_goal(min(most, max_moves), bounds, most + within_a_tile):
            break
        distances.reshape(-1, 64)[(unseen != free)[margin * columns :][: rows * columns]] = -1
        unseen[:] = free
    else:
        reaches_goal(max_moves, bounds, 0)
    runnable(into_rows, fast=True)(distances, _aligned(64 * columns), width, height)
    return distances[:area]


def _open_tiles(terrain: Terrain, rows: int, columns: int, margin: int) -> NDArray[np.uint64]:
    tiles = np.zeros((rows + 2 * margin, columns, 8), np.uint8)
    board = tiles[margin:, : terrain.wall_stride]
    open_rows = ~terrain.wall_rows()
    open_rows[:, -1] &= 255 >> (-terrain.width % 8)
    for row in range(8):
        every_eighth = open_rows[row::8]
        board[: len(every_eighth), :, row] = every_eighth
    return tiles.view("<u8").ravel()


def _aligned(length: int) -> NDArray[np.int32]:
    """An empty array that begins on a line of the cache, so that no vector of it straddles two."""
    room = np.empty(length + 16, np.int32)
    return room[-room.ctypes.data % 64 // 4 :][:length]


class _Part(NamedTuple):
    """The squares in `mask` go `shift` tiles on, with their bits rotated left by `turn`."""

    shift: int
    mask: int
    turn: int
    gating: int = -1


@lru_cache(maxsize=64)
def _tables(rays: Rays, columns: int) -> tuple[_Numbers, _Numbers, _Numbers, int]:
    """The parts of the steps; the fans of them; the parts that lead to the gates; and how many gatings.

    A fan is its first part, its end, the mask and turn within a tile, and its gating. Fan 0 has the parts of
    every leap, by their shift. Each ride has a fan of the parts that leave the tile.
    """
    gatings = {gates: number for number, gates in enumerate(sorted({ray.gates for ray in rays} - {()}))}
    parts_of = {ray: list(_parts_of(ray[:2], columns, gatings.get(ray.gates, -1))) for ray in rays}
    parts = sorted(part for ray, own in parts_of.items() if ray.reach == 1 for part in own)
    fans = [(0, len(parts), 0, 0, -1)]
    for ray, own in parts_of.items():
        if ray.reach > 1:
            inside = next((part for part in own if part.shift == 0), _Part(0, 0, 0))
            leaving = [part for part in own if part.shift]
            fans.append((len(parts), len(parts) + len(leaving), inside.mask, inside.turn, own[0].gating))
            parts += leaving
    to_gates = (
        part
        for gates, number in gatings.items()
        for gate in gates
        for part in _parts_of(gate, columns, number)
    )
    return _signed(parts, 4), _signed(fans, 5), _signed(to_gates, 4), len(gatings)


def _signed(rows: Iterable[tuple[int, ...]], length: int) -> _Numbers:
    words = np.array([[each % 2**64 for each in row] for row in rows], np.uint64)
    return words.view(np.int64).reshape(-1, length)


def _parts_of(offset: Offset, columns: int, gating: int) -> Iterator[_Part]:
    def split(step: int) -> list[tuple[int, list[int]]]:
        return [(tiles, list(lanes)) for tiles, lanes in groupby(range(8), lambda lane: (lane + step) // 8)]

    dx, dy = offset
    for (across, files), (up, ranks) in product(split(dx), split(dy)):
        mask = sum(1 << (8 * rank + file) for rank in ranks for file in files)
        yield _Part(up * columns + across, mask, (8 * dy + dx - 8 * across) % 64, gating)
