"""Play within one structure, where only the kings move: who wins, and by which positions."""

from typing import NamedTuple

from chessroute.endings.pawns.bits import (
    BIT,
    BLACK,
    NEAR,
    SQUARED_DISTANCE,
    WHITE,
    around,
    is_passed,
    lowest,
    step_rows,
)
from chessroute.endings.pawns.loops import Int64, Int64Array, any_set, rows
from chessroute.kernels.kernel import kernel

NEED, REACH, EXIT, LEGAL, LOSABLE, KNOWN = range(6)
"""The tables of a visit to a structure, each for both sides to move.

NEED     the positions that are asked about
REACH    those that can come up if the guess is right, so that an exit from one could refute it
EXIT     those from which an exit is good for the side to move
LEGAL    those in which the kings stand legally
LOSABLE  those that White may yet win
KNOWN    those that were decided before the visit
"""
VISIT_TABLES = 6
_FAR: Int64 = 999


class Scratch(NamedTuple):
    """Working space. `waves[n]` has what White wins within n steps of his king, for each side to move."""

    waves: Int64Array
    padded: Int64Array
    spare: Int64Array
    pairs: Int64Array
    found: Int64Array


@kernel
def settle(scratch: Scratch, legal: Int64Array, losable: Int64Array) -> Int64:
    """Spreads the wins of `waves[0]` over the positions in `losable`. Returns the number of the last wave."""
    waves, stepped, number = scratch.waves, scratch.spare[0], 0
    legal_white, open_white, open_black = legal[WHITE], losable[WHITE], losable[BLACK]
    while True:
        white, black = waves[number, WHITE], waves[number, BLACK]
        for i in rows():
            black[i] |= open_black[i] & ~around(legal_white[i] & ~white[i])
        step_rows(black, scratch.padded, stepped)
        next_white, next_black, fresh = waves[number + 1, WHITE], waves[number + 1, BLACK], 0
        for i in rows():
            gained = stepped[i] & open_white[i] & ~white[i]
            next_white[i], next_black[i] = white[i] | gained, black[i]
            fresh |= gained
        if not any_set(fresh):
            return number
        number += 1


@kernel
def trace_attack(scratch: Scratch, visit: Int64Array, last: Int64) -> Int64:
    """Black's part of REACH: where he can get to while White wins by the shortest way. Returns the work."""
    waves, stepped, front, white = scratch.waves, scratch.spare[0], scratch.spare[1], scratch.spare[2]
    black, legal, known = visit[REACH, BLACK], visit[LEGAL, WHITE], visit[KNOWN]
    asked = 0
    for i in rows():
        white[i] = visit[NEED, WHITE, i] & waves[last, WHITE, i]
        black[i] = visit[NEED, BLACK, i] & waves[last, BLACK, i]
        asked |= white[i] | black[i]
    if not any_set(asked):
        return 0
    for number in range(last, 0, -1):
        now, before, lost = waves[number, WHITE], waves[number - 1, WHITE], waves[number - 1, BLACK]
        for i in rows():
            front[i] = (white[i] | around(black[i]) & legal[i]) & now[i] & ~before[i]
        step_rows(front, scratch.padded, stepped)
        for i in rows():
            black[i] |= stepped[i] & lost[i] & ~known[BLACK, i]
    return last


@kernel
def trace_defence(
    scratch: Scratch, visit: Int64Array, last: Int64, key: Int64Array, is_narrow: bool
) -> Int64:
    """White's part of REACH: where he can get to while Black holds. Returns the work.

    A narrow defence has one answer to each move, so that there is less to prove if it is sound.
    """
    stepped, front, seen = scratch.spare[0], scratch.spare[1], scratch.spare[2]
    white, legal, known, won = visit[REACH, WHITE], visit[LEGAL], visit[KNOWN], scratch.waves[last]
    for i in rows():
        white[i] = front[i] = visit[NEED, WHITE, i] & ~won[WHITE, i]
        seen[i] = known[BLACK, i] | visit[EXIT, BLACK, i] | won[BLACK, i] | ~legal[BLACK, i]
    work = 0
    while True:
        step_rows(front, scratch.padded, stepped)
        fresh = 0
        for i in rows():
            asked = (stepped[i] | visit[NEED, BLACK, i]) & ~seen[i]
            safe = legal[WHITE, i] & ~won[WHITE, i]
            unanswered = asked & ~around(safe & (white[i] | known[WHITE, i]))
            seen[i] |= asked
            stepped[i], front[i] = unanswered, around(unanswered) & safe
            fresh |= front[i]
        work += 2
        if not any_set(fresh):
            return work
        if is_narrow:
            for king in range(64):
                if front[king]:
                    front[king] = _chosen(key[WHITE], key[BLACK], king, stepped[king], front[king])
                    work += 1
        for i in rows():
            white[i] |= front[i]


@kernel
def trace_delay(scratch: Scratch, visit: Int64Array, last: Int64) -> None:
    """Adds to White's REACH where an exit would win sooner than `waves` say, against the longest defence."""
    waves, stepped, front, legal = scratch.waves, scratch.spare[0], scratch.spare[1], visit[LEGAL]
    for i in rows():
        front[i] = 0
    for number in range(last, 0, -1):
        step_rows(front, scratch.padded, stepped)
        for i in rows():
            black = stepped[i] & legal[BLACK, i] | visit[NEED, BLACK, i]
            white = around(black) & legal[WHITE, i] | visit[NEED, WHITE, i]
            front[i] = white & ~waves[number - 1, WHITE, i]
            visit[REACH, WHITE, i] |= front[i]


@kernel
def nearest(squares: Int64, king: Int64) -> Int64:
    """The nearest of the squares, or the king's own if there is none."""
    best, least = king, _FAR
    while squares:
        square = lowest(squares)
        squares &= squares - 1
        if SQUARED_DISTANCE[king, square] < least:
            best, least = square, SQUARED_DISTANCE[king, square]
    return best


@kernel
def guarded_square(white: Int64, black: Int64, king: Int64) -> Int64:
    """What Black must look after: the square before White's best passed pawn, or else his nearest prey."""
    post = nearest(black, king)
    while white:
        pawn = lowest(white)
        white &= white - 1
        if is_passed(pawn, WHITE, black):
            post = pawn + 8
    return post


@kernel
def _chosen(white: Int64, black: Int64, king: Int64, starts: Int64, safe: Int64) -> Int64:
    """A safe step for Black from each start, towards the white king and what that threatens."""
    post, chosen = guarded_square(white, black, king), safe & 0
    while starts:
        start = lowest(starts)
        steps, best, least = NEAR[start] & ~BIT[start] & safe, start, _FAR
        starts &= starts - 1
        if steps and not steps & chosen:
            while steps:
                step = lowest(steps)
                steps &= steps - 1
                cost = SQUARED_DISTANCE[step, king] + SQUARED_DISTANCE[step, post]
                if cost < least:
                    best, least = step, cost
            chosen |= BIT[best]
    return chosen
