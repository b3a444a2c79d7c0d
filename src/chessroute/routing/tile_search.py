"""Breadth-first search 64 squares at a time, for plain leaps and unlimited rides. It needs Numba.

The board is cut into 8x8 tiles, each one machine word with a bit a square, and a wave is a list of
the tiles that it touches. One step carries a tile's squares into at most four tiles, and each of
those parts is a mask and a rotation. A margin of tiles with no open square lies round the board.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from chessroute.model.progress import report
from chessroute.model.ray import Ray, Rays
from chessroute.model.square import Offset
from chessroute.routing.jit import kernel
from chessroute.routing.terrain import Terrain

_PARTS_A_SLICE = 50_000_000
# Tiles that a ride takes on at a time: enough for vector code, and few enough to stay in the cache.
_HANDFUL = 256
_ONE, _NONE, _WORD = np.uint64(1), np.uint64(0), np.uint64(63)


class _Part(NamedTuple):
    """The squares in `mask` go `shift` tiles on, with their bits rotated left by `turn`."""

    shift: int
    mask: int
    turn: int


def search_tiles(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int
) -> NDArray[np.int32]:
    """The distances as one flat array, with -1 where there is none."""
    width, height = terrain.width, terrain.height
    columns = terrain.wall_stride + max((-(-abs(ray.dx) // 8) for ray in terrain.rays), default=0)
    margin = max((-(-abs(ray.dy) // 8) for ray in terrain.rays), default=0) + 1
    open_tiles = _open_tiles(terrain, columns, margin)
    unseen, reached, first_tile = open_tiles.copy(), np.zeros_like(open_tiles), margin * columns
    # A ride's stack grows by at most four handfuls for each tile that it goes on, and holds no square twice.
    stack = min(width * height, len(unseen) + 4 * _HANDFUL * (columns + len(unseen) // columns))
    room = max(len(unseen), _HANDFUL) + 1
    lists = tuple(np.empty(length, np.uint32) for length in (room, room, stack + 1, _HANDFUL))
    words = tuple(np.empty(length, np.uint64) for length in (room, room, stack + 1, _HANDFUL))
    # Tile by tile until the end: a wave then touches far fewer pages of memory than it would row by row.
    distances = np.empty(64 * columns * -(-height // 8), np.int32)

    size = 0
    for start in starts:
        tile, bit = divmod(64 * first_tile + _index(start, columns), 64)
        lists[0][size] = tile
        size += not reached[tile]
        reached[tile] |= np.uint64(1 << bit)
    goal = 0 if target is None else 64 * first_tile + _index(target, columns)
    goal_tile, goal_bit = goal // 64, open_tiles[goal // 64] & np.uint64(1 << goal % 64)
    arrays = (unseen, reached, lists, words, distances, *_tables(terrain.rays, columns))
    moves = done = 0
    while size:
        size, moves, squares = _advance(*arrays, first_tile, size, moves, max_moves, goal_tile, goal_bit)
        done += squares
        report("searching", done, width * height)
    open_tiles ^= unseen
    _into_rows(distances, open_tiles[first_tile:], np.empty(64 * columns, np.int32), width, height)
    return distances[: width * height]


def _index(square: Offset, columns: int) -> int:
    x, y = square
    return 64 * (y // 8 * columns + x // 8) + y % 8 * 8 + x % 8


def _open_tiles(terrain: Terrain, columns: int, margin: int) -> NDArray[np.uint64]:
    rows = -(-terrain.height // 8)
    tiles = np.zeros((rows + 2 * margin, columns, 8), np.uint8)
    open_rows = ~terrain.wall_rows()
    open_rows[:, -1] &= 255 >> (-terrain.width % 8)
    for row in range(8):
        every_eighth = open_rows[row::8]
        tiles[margin : margin + len(every_eighth), : terrain.wall_stride, row] = every_eighth
    return tiles.view("<u8").ravel()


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
    return (
        np.array([[each % 2**64 for each in row] for row in rows], np.uint64)
        .view(np.int64)
        .reshape(-1, length)
    )


def _parts_of(ray: Ray, columns: int) -> Iterator[_Part]:
    def split(step: int) -> list[tuple[int, list[int]]]:
        return [(tiles, list(lanes)) for tiles, lanes in groupby(range(8), lambda lane: (lane + step) // 8)]

    for (across, files), (up, ranks) in product(split(ray.dx), split(ray.dy)):
        mask = sum(1 << (8 * rank + file) for rank in ranks for file in files)
        yield _Part(up * columns + across, mask, (8 * ray.dy + ray.dx - 8 * across) % 64)


@kernel
def _rotated(word: Any, turn: Any) -> Any:
    return word << (turn & _WORD) | word >> ((_NONE - turn) & _WORD)


@kernel
def _leap(size: int, parts: Any, lists: Any, words: Any, unseen: Any, reached: Any) -> int:
    """Make every leap from the wave. Returns the length of `reached`'s list."""
    next_tiles, tiles, moved, wave = lists[0], lists[1], words[0], words[1]
    count = 0
    for part in range(len(parts)):
        shift, mask, turn = parts[part, 0], np.uint64(parts[part, 1]), np.uint64(parts[part, 2])
        keep = _NONE - _ONE if part and parts[part - 1, 0] == shift else _NONE
        # One part of many tiles at a time makes a loop that the compiler turns into vector code.
        for index in range(size):
            moved[index] = moved[index] & keep | _rotated(wave[index] & mask, turn)
        if part + 1 == len(parts) or parts[part + 1, 0] != shift:
            for index in range(size):
                tile = np.uint32(tiles[index] + shift)
                count = _add(reached, next_tiles, count, tile, moved[index] & unseen[tile])
    return count


@kernel
def _add(into: Any, listed: Any, count: int, tile: Any, word: Any) -> int:
    """There is no branch here, as the processor could not predict one."""
    before = into[tile]
    into[tile] = before | word
    listed[np.uint32(count)] = tile
    return count + int((before == _NONE) & (word != _NONE))


@kernel
def _filled(word: Any, free: Any, mask: Any, turn: Any) -> Any:
    """The squares, with all that they ride to within the tile, by one step, then two, then four."""
    free &= _rotated(mask, turn)
    for _ in range(3):
        word |= free & _rotated(word, turn)
        free &= _rotated(free, turn)
        turn += turn
    return word


@kernel
def _ride(
    size: int, fan: Any, parts: Any, lists: Any, words: Any, unseen: Any, reached: Any, count: int
) -> tuple[int, int]:
    """Ride one way from the wave. Returns the new length of `reached`'s list, and the tiles crossed.

    A ride passes unseen squares only, since a seen square's own ride covers the rest. That keeps it linear.
    """
    next_tiles, wave_tiles, stack_tiles, tiles = lists
    free, wave, stack_words, riding = words
    inside, inside_turn = np.uint64(fan[2]), np.uint64(fan[3])
    for index in range(size):
        stack_tiles[index], stack_words[index] = wave_tiles[index], wave[index]
    top, crossed = size, 0
    while top:
        taken = min(top, _HANDFUL)
        top, crossed = top - taken, crossed + taken
        top_tiles, top_words = stack_tiles[top:], stack_words[top:]
        for index in range(taken):
            tiles[index], free[index] = top_tiles[index], unseen[top_tiles[index]]
        for index in range(taken):
            riding[index] = _filled(top_words[index], free[index], inside, inside_turn)
        for index in range(taken):
            count = _add(reached, next_tiles, count, tiles[index], riding[index] & free[index])
        for part in range(fan[0], fan[1]):
            shift, mask, turn = parts[part, 0], np.uint64(parts[part, 1]), np.uint64(parts[part, 2])
            for index in range(taken):
                tile = np.uint32(tiles[index] + shift)
                word = _rotated(riding[index] & mask, turn) & unseen[tile]
                stack_tiles[np.uint64(top)], stack_words[np.uint64(top)] = tile, word
                top += int(word != _NONE)
    return count, crossed


@kernel
def _advance(
    unseen: Any,
    reached: Any,
    lists: Any,
    words: Any,
    distances: Any,
    parts: Any,
    fans: Any,
    first_tile: int,
    size: int,
    moves: int,
    max_moves: int,
    goal_tile: int,
    goal_bit: Any,
) -> tuple[int, int, int]:
    """Run waves a while. Returns the next wave's size (0 at the end), its distance, and the squares done."""
    next_tiles, wave_tiles, wave = lists[0], lists[1], words[1]
    work = squares = 0
    while size and work < _PARTS_A_SLICE:
        for index in range(size):
            tile = wave_tiles[index] = next_tiles[index]
            word = wave[index] = reached[tile]
            reached[tile] = _NONE
            unseen[tile] &= ~word
            corner = np.uint64(64 * (tile - first_tile))
            while word:
                distances[corner + np.uint64(trailing_zeros(word))] = moves
                word &= word - _ONE
                squares += 1
        if moves == max_moves or goal_bit & ~unseen[goal_tile]:
            return 0, moves, squares
        count = _leap(size, parts[: fans[0, 1]], lists, words, unseen, reached)
        for fan in range(1, len(fans)):
            count, crossed = _ride(size, fans[fan], parts, lists, words, unseen, reached, count)
            work += 8 * crossed
        work += (size + 8) * len(parts)
        size, moves = count, moves + 1
    return size, moves, squares


@kernel
def _into_rows(distances: Any, seen: Any, band: Any, width: int, height: int) -> None:
    """Rearrange in place, eight rows at a time. The rows never overtake the tiles still to be read."""
    for first_row in range(0, height, 8):
        first_tile = first_row // 8 * len(band) // 64
        tiles = distances[64 * first_tile :]
        for tile in range(len(band) // 64):
            word = seen[first_tile + tile]
            for bit in range(64):
                index = np.uint64(64 * tile + bit)
                band[index] = tiles[index] | np.int32(word >> np.uint64(bit) & _ONE) - 1
        for rank in range(min(8, height - first_row)):
            row, lanes = distances[(first_row + rank) * width :], band[8 * rank :]
            for tile in range(width // 8):
                for file in range(8):
                    row[np.uint64(8 * tile + file)] = lanes[np.uint64(64 * tile + file)]
            for x in range(width - width % 8, width):
                row[np.uint64(x)] = lanes[np.uint64(8 * x - 7 * (x % 8))]
