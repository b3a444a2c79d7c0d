"""The compiled loops of `tile_search`.

`reached` holds where the last moves ended, by tile. `lists` are tiles: those of the next wave, of this wave,
of a ride's stack, and of the handful taken from it. `words` are their squares, but the first is scratch.
`passable[tile, gating]` is where those gates are open, and `gated[gating]` is the wave's squares that are so.
"""

from typing import Any

import numpy as np

from chessroute.kernels.kernel import kernel
from chessroute.kernels.words import ALL, NONE, ONE, bit_count, copy_eight, fill_cells, rotated
from chessroute.routing.search.route_kernel import at_least

HANDFUL = 256
"""Tiles that a ride takes on at a time: enough for vector code, and few enough to stay in the cache."""

_PARTS_A_SLICE = 50_000_000


@kernel
def mark_passable(free: Any, parts: Any, passable: Any) -> None:
    """Strike out the squares from which a part of a gating leads to one that is not free."""
    for first in range(0, len(free), 4 * HANDFUL):
        for part in range(len(parts)):
            shift, mask, turn = parts[part, 0], np.uint64(parts[part, 1]), np.uint64(parts[part, 2])
            for tile in range(max(first, -shift), min(first + 4 * HANDFUL, len(free) - max(shift, 0))):
                there = free[np.uint64(tile + shift)]
                passable[np.uint64(tile), np.uint64(parts[part, 3])] &= rotated(there, NONE - turn) | ~mask


@kernel
def _leap(size: int, parts: Any, lists: Any, words: Any, gated: Any, reached: Any) -> int:
    """Make every leap from the wave. Returns the length of `reached`'s list."""
    next_tiles, tiles, moved, count = lists[0], lists[1], words[0], 0
    for part in range(len(parts)):
        shift, mask, turn = parts[part, 0], np.uint64(parts[part, 1]), np.uint64(parts[part, 2])
        keep = NONE - ONE if part and parts[part - 1, 0] == shift else NONE
        wave = words[1] if parts[part, 3] < 0 else gated[parts[part, 3]]
        # One part of many tiles at a time makes a loop that the compiler turns into vector code.
        for index in range(size):
            moved[index] = moved[index] & keep | rotated(wave[index] & mask, turn)
        if part + 1 == len(parts) or parts[part + 1, 0] != shift:
            for index in range(size):
                count = _add(reached, next_tiles, count, np.uint32(tiles[index] + shift), moved[index])
    return count


@kernel
def _add(into: Any, listed: Any, count: int, tile: Any, word: Any) -> int:
    """Add squares to a tile, and list the tile if it had none. A branch here could not be predicted."""
    before = into[tile]
    into[tile] = before | word
    listed[np.uint32(count)] = tile
    return count + int((before == NONE) & (word != NONE))


@kernel
def _filled(word: Any, free: Any, mask: Any, turn: Any) -> Any:
    """The squares, with all that they ride to by steps from `mask`: by one step, then two, then four."""
    free &= rotated(mask, turn)
    for _ in range(3):
        word |= free & rotated(word, turn)
        free &= rotated(free, turn)
        turn += turn
    return word


@kernel
def _ride(
    size: int,
    fan: Any,
    parts: Any,
    lists: Any,
    words: Any,
    unseen: Any,
    passable: Any,
    reached: Any,
    count: int,
) -> tuple[int, int]:
    """Ride one way from the wave. Returns the new length of `reached`'s list, and the tiles crossed.

    A ride passes unseen squares only, since a seen square's own ride covers the rest. That keeps it linear.
    """
    next_tiles, wave_tiles, stack_tiles, tiles = lists
    free, wave, stack_words, riding, origins = words
    inside, inside_turn = np.uint64(fan[2]), np.uint64(fan[3])
    for index in range(size):
        stack_tiles[index], stack_words[index] = wave_tiles[index], wave[index]
    top, crossed = size, 0
    while top:
        taken = min(top, HANDFUL)
        top, crossed = top - taken, crossed + taken
        top_tiles, top_words = stack_tiles[top:], stack_words[top:]
        for index in range(taken):
            tiles[index], free[index] = top_tiles[index], unseen[top_tiles[index]]
            origins[index] = passable[tiles[index], fan[4]] if fan[4] >= 0 else ALL
        for index in range(taken):
            riding[index] = _filled(top_words[index], free[index], inside & origins[index], inside_turn)
        for index in range(taken):
            count = _add(reached, next_tiles, count, tiles[index], riding[index] & free[index])
        for part in range(fan[0], fan[1]):
            shift, mask, turn = parts[part, 0], np.uint64(parts[part, 1]), np.uint64(parts[part, 2])
            for index in range(taken):
                tile = np.uint32(tiles[index] + shift)
                word = rotated(riding[index] & origins[index] & mask, turn) & unseen[tile]
                stack_tiles[np.uint64(top)], stack_words[np.uint64(top)] = tile, word
                top += int(word != NONE)
    return count, crossed


@kernel
def advance(
    unseen: Any,
    reached: Any,
    passable: Any,
    gated: Any,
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
    aim: Any,
) -> tuple[int, int, int]:
    """Run waves a while. Returns the next wave's size (0 at the end), its distance, and the squares done.

    `aim` is the tiles in a row, a piece's bounds, and a budget of moves or 0. A tile is left out once the
    moves made, with the least that lead from it to the goal's tile, are over the budget.
    """
    columns, bounds, budget = aim
    goal_x, goal_y = goal_tile % columns, goal_tile // columns
    next_tiles, wave_tiles, wave = lists[0], lists[1], words[1]
    work = squares = 0
    while size and work < _PARTS_A_SLICE:
        # Leaps land anywhere. Sifting them once a tile, here, is quicker than once a part.
        listed, size = size, 0
        for index in range(listed):
            tile = wave_tiles[np.uint64(size)] = next_tiles[index]
            word = wave[np.uint64(size)] = reached[tile] & unseen[tile]
            reached[tile] = NONE
            if budget:
                y = np.int64(tile // np.uint32(columns))
                if moves + at_least(bounds, 0, 8 * (tile - y * columns - goal_x), 8 * (y - goal_y)) > budget:
                    continue
            unseen[tile] &= ~word
            size += word != NONE
        for index in range(size):
            fill_cells(distances, 64 * (wave_tiles[index] - first_tile), wave[index], moves)
            squares += bit_count(wave[index])
        if moves == max_moves or goal_bit & ~unseen[goal_tile]:
            return 0, moves, squares
        for gating in range(len(gated)):
            for index in range(size):
                gated[gating, index] = wave[index] & passable[wave_tiles[index], gating]
        count = _leap(size, parts[: fans[0, 1]], lists, words, gated, reached)
        for fan in range(1, len(fans)):
            count, crossed = _ride(size, fans[fan], parts, lists, words, unseen, passable, reached, count)
            work += 8 * crossed
        work += (size + 8) * len(parts)
        size, moves = count, moves + 1
    return size, moves, squares


@kernel
def into_rows(distances: Any, band: Any, width: int, height: int) -> None:
    """Turn tiles of distances into rows, in place. The rows never overtake the tiles still to be read."""
    for first_row in range(0, height, 8):
        for first in range(0, len(band), 8):
            copy_eight(distances, first_row // 8 * len(band) + first, band, first)
        for rank in range(min(8, height - first_row)):
            # What the last tile spills past the end of a row is overwritten by the next row.
            for tile in range((width + 7) // 8):
                copy_eight(band, 64 * tile + 8 * rank, distances, (first_row + rank) * width + 8 * tile)
