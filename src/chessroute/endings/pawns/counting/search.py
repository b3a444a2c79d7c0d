"""Whether White wins one position within so many moves: a search to a fixed depth.

Its *value* is a number of White's moves. If that is no more than was allowed, so many are enough to win.
If it is more, a win needs at least so many.
"""

from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns.bits import BIT, BLACK, SQUARED_DISTANCE, WHITE, is_passed, pawn_attacks
from chessroute.endings.pawns.claims import ARRIVE, WinClaim, advance_of
from chessroute.endings.pawns.counting.bounds import NO_WIN, at_least, at_most
from chessroute.endings.pawns.counting.moves import (
    CAPTURES,
    MAN_SHIFT,
    MOST_MOVES,
    MOVE,
    PASSED_SHIFT,
    PIECES_SHIFT,
    PROMOTES,
    REST,
    SCORE,
    TAKES_TRAVELLER,
    UNDERPROMOTES,
    is_checked,
    king_of,
    list_moves,
    turn_of,
)
from chessroute.endings.pawns.kings import guarded_square, nearest
from chessroute.endings.pawns.loops import Int64, Int64Array
from chessroute.endings.pawns.structures import HELD, TRAVELLER_SHIFT, WON, WORK, Structures, hashed, slot_of
from chessroute.kernels.kernel import kernel

LONGEST = 100
"""The most moves that are counted."""
UNKNOWN = -1
_ALLOWED, _COUNT, _NEXT, _VALUE = range(4)
"""A ply's notes: the moves allowed, its count of legal moves, the one being tried, and the value so far."""
_BOUNDS = 3
_SKIP = -(2**40)


class CountStack(NamedTuple):
    """`moves` and `plies` are by depth, and the position asked about is `moves[0, 0]`."""

    memory: Int64Array
    """Positions, each with the moves that it needs at least and, above 16 bits, NO_WIN less those that do."""
    moves: Int64Array
    plies: Int64Array
    history: Int64Array
    """By start and target: how often a move has won, which orders the moves."""
    dangers: Int64Array


def new_stack(entries: int) -> CountStack:
    plies = 2 * LONGEST + 4
    shapes = (entries, 4), (plies, MOST_MOVES, 5), (plies, 4), (64 * 64,), (LONGEST + 1,)
    return CountStack(*(np.zeros(shape, np.int64) for shape in shapes))


@kernel
def count_moves(
    claim: WinClaim, structures: Structures, stack: CountStack, allowed: Int64, work_limit: Int64
) -> Int64:
    """The value of the position, or UNKNOWN if the work runs out."""
    moves, plies, depth = stack.moves, stack.plies, 0
    plies[0, _NEXT] = 0
    while structures.counters[WORK] < work_limit:
        row = moves[depth, plies[depth, _NEXT]]
        value = _open(claim, structures, stack, row, allowed, moves[depth + 1], plies[depth + 1])
        if value == UNKNOWN:
            depth += 1
        while depth:
            ply, row = plies[depth], moves[depth - 1, plies[depth - 1, _NEXT]]
            is_whites = turn_of(row[REST]) == WHITE
            allowed = ply[_ALLOWED] - is_whites
            if value != UNKNOWN:
                ply[_VALUE] = _better(ply[_VALUE], value, is_whites)
                if is_whites and value <= allowed:
                    stack.history[moves[depth, ply[_NEXT], MOVE] & 4095] += allowed * allowed
            if (ply[_VALUE] <= ply[_ALLOWED]) != is_whites and _pick(moves[depth], ply):
                break
            value = ply[_VALUE]
            _remember(stack.memory, row, value, ply[_ALLOWED])
            depth -= 1
        if depth == 0:
            return value
    return UNKNOWN


@kernel
def _better(value: Int64, after: Int64, is_whites: bool) -> Int64:
    return min(value, after + 1) if is_whites else max(value, after)


@kernel
def _pick(moves: Int64Array, ply: Int64Array) -> bool:
    """Turns to the most promising move that is left, if any is."""
    best, score = 0, _SKIP
    for number in range(ply[_COUNT]):
        if moves[number, SCORE] > score:
            best, score = number, moves[number, SCORE]
    ply[_NEXT], moves[best, SCORE] = best, _SKIP
    return bool(score > _SKIP)


@kernel
def _place(memory: Int64Array, row: Int64Array) -> Int64:
    """Where the position is, or else the complement of the place that it would take from a lesser one."""
    first = hashed(row[WHITE], row[BLACK], row[REST]) & (len(memory) - 2)
    for place in range(first, first + 2):
        if (
            memory[place, REST] == row[REST]
            and memory[place, WHITE] == row[WHITE]
            and memory[place, BLACK] == row[BLACK]
        ):
            return place
    return ~(first + (memory[first + 1, _BOUNDS] & 0xFFFF < memory[first, _BOUNDS] & 0xFFFF))


@kernel
def _recall(memory: Int64Array, row: Int64Array) -> tuple[Int64, Int64]:
    """The moves that the position is known to need at least, and those that are known to be enough."""
    place = _place(memory, row)
    bounds = memory[place, _BOUNDS] if place >= 0 else place & 0
    return bounds & 0xFFFF, NO_WIN - (bounds >> 16)


@kernel
def _remember(memory: Int64Array, row: Int64Array, value: Int64, allowed: Int64) -> None:
    (least, most), place = _recall(memory, row), _place(memory, row)
    place = max(place, ~place)
    least, most = (least, min(most, value)) if value <= allowed else (max(least, value), most)
    memory[place, WHITE], memory[place, BLACK], memory[place, REST] = row[WHITE], row[BLACK], row[REST]
    memory[place, _BOUNDS] = least | (NO_WIN - most) << 16


@kernel
def _may_end(claim: WinClaim, row: Int64Array) -> bool:
    """Whether the move that was made may have ended the game by the goal's own rules."""
    is_there = claim.kind == ARRIVE and (row[REST] >> MAN_SHIFT) & 63 == claim.target
    return bool(row[MOVE] & (PROMOTES | TAKES_TRAVELLER) or (is_there and turn_of(row[REST]) == BLACK))


@kernel
def _verdict(claim: WinClaim, row: Int64Array, replies: Int64Array, count: Int64) -> Int64:
    """The value if the game is over, and otherwise UNKNOWN."""
    side, flags, is_safe = turn_of(row[REST]), 0, True
    if _may_end(claim, row):
        for number in range(count):
            flags |= replies[number, MOVE]
            is_safe &= (replies[number, MOVE] ^ row[MOVE]) >> 6 & 63 != 0
        if row[MOVE] & TAKES_TRAVELLER:
            return NO_WIN
        if claim.kind == ARRIVE:
            if (
                side == BLACK
                and (row[REST] >> MAN_SHIFT) & 63 == claim.target
                and not flags & TAKES_TRAVELLER
            ):
                return 0
            if row[MOVE] & PROMOTES and is_safe:
                return NO_WIN
        elif flags & PROMOTES or (is_safe and side == WHITE):
            return NO_WIN
        elif is_safe and count:
            return 0
    if count:
        return UNKNOWN
    return 0 if side == BLACK and claim.kind != ARRIVE and is_checked(claim, row, side) else NO_WIN


@kernel
def _is_held(claim: WinClaim, structures: Structures, row: Int64Array) -> bool:
    """Whether the tables have proved that White does not win."""
    rest, tag = row[REST], claim.number
    if rest >> PIECES_SHIFT or (rest >> PASSED_SHIFT) & 15:
        return False
    if claim.kind == ARRIVE and (rest >> MAN_SHIFT) & 63 != king_of(rest, WHITE):
        tag |= (((rest >> MAN_SHIFT) & 63) + 1) << TRAVELLER_SHIFT
    known = structures.tables[slot_of(structures, row[WHITE], row[BLACK], tag), turn_of(rest)]
    king = king_of(rest, WHITE)
    return bool(known[HELD, king] & ~known[WON, king] & BIT[king_of(rest, BLACK)])


@kernel
def _open(
    claim: WinClaim,
    structures: Structures,
    stack: CountStack,
    row: Int64Array,
    allowed: Int64,
    moves: Int64Array,
    ply: Int64Array,
) -> Int64:
    """The value if it can be seen at once. Otherwise UNKNOWN, and the moves are ready to be tried."""
    rest, is_whites = row[REST], turn_of(row[REST]) == WHITE
    structures.counters[WORK] += 1
    if not _may_end(claim, row):
        least = max(at_least(claim, row, allowed, stack.dangers), is_whites)
        if least > allowed:
            return least
        if is_whites and claim.kind != ARRIVE and not rest >> PIECES_SHIFT:
            most = at_most(claim, row, allowed)
            if most <= allowed:
                return most
        if _is_held(claim, structures, row):
            _remember(stack.memory, row, allowed & 0 | NO_WIN, allowed)
            return NO_WIN
    count = list_moves(claim, row, moves, structures.counters)
    structures.counters[WORK] += 1 + count // 2
    value = _verdict(claim, row, moves, count)
    if value != UNKNOWN:
        return value
    if is_whites and allowed == 0:
        return 1
    ply[_ALLOWED], ply[_COUNT], ply[_VALUE] = allowed, count, NO_WIN if is_whites else 0
    _rate(claim, stack, row, moves, count)
    for number in range(count):
        after = moves[number]
        if not _may_end(claim, after):
            least, most = _recall(stack.memory, after)
            if least > allowed - is_whites or most <= allowed - is_whites:
                after[SCORE] = _SKIP
                ply[_VALUE] = _better(ply[_VALUE], most if most <= allowed - is_whites else least, is_whites)
            elif is_whites:
                after[SCORE] += (most < NO_WIN) << 34
            else:
                after[SCORE] += least << 34
    return UNKNOWN


@kernel
def _rate(claim: WinClaim, stack: CountStack, row: Int64Array, moves: Int64Array, count: Int64) -> None:
    """Promotions come first, then captures, passed pawns, and the king's steps towards what matters."""
    side, white, black, king = turn_of(row[REST]), row[WHITE], row[BLACK], king_of(row[REST], WHITE)
    if claim.kind == ARRIVE:
        aim = claim.target
    elif side == WHITE:
        aim = nearest(black & ~pawn_attacks(black, BLACK), king)
    else:
        aim = guarded_square(white, black, king)
    for number in range(count):
        move = moves[number, MOVE]
        start, target = move & 63, (move >> 6) & 63
        is_pawn, score = row[side] & BIT[start], 0
        if move & (PROMOTES | CAPTURES) and not move & UNDERPROMOTES:
            score = 2**32 + (move & PROMOTES)
        elif is_pawn and is_passed(target, side, row[1 - side]) and not move & UNDERPROMOTES:
            is_loose = SQUARED_DISTANCE[target, king_of(row[REST], 1 - side)] <= 2
            score = 0 if is_loose else 2**31 + advance_of(claim, side, target)
        elif not is_pawn:
            score = 300 - SQUARED_DISTANCE[target, aim] - side * SQUARED_DISTANCE[target, king]
        if side == WHITE and score < 2**31:
            score += min(stack.history[move & 4095], 2**30)
        moves[number, SCORE] = score
