"""The ways out of a structure, which are pawn moves and captures, and what is known of each.

An exit has up to three parts, and is good for its mover where all the parts that apply are. The first is the
move itself. The others are replies that no table of the next structure holds: en passant, and taking a new
piece.
"""

from chessroute.endings.pawns.bits import (
    BIT,
    BLACK,
    EVERY,
    NEAR,
    SQUARE,
    WHITE,
    ahead,
    all_if,
    beside,
    is_passed,
    lowest,
    pawn_attacks,
)
from chessroute.endings.pawns.claims import ARRIVE, WinClaim, advance_of, last_rank
from chessroute.endings.pawns.evident import mark_mobility, unanswered
from chessroute.endings.pawns.loops import Int64, Int64Array, rows
from chessroute.endings.pawns.structures import (
    HELD,
    HOPELESS,
    PROMOTION_SHIFT,
    TAG,
    TRAVELLER_SHIFT,
    WON,
    WORK,
    Structures,
    promotion_in,
    slot_of,
    traveller_in,
)
from chessroute.kernels.kernel import kernel

PARTS = 3
SLOT, TURN, KING_TAKES, WHITE_KINGS, BLACK_KINGS = range(3, 8)
"""The columns of a part, after the key of the structure that it leads to: that one's slot, and who moves
there; the square on which a king takes, or -1; and the squares of each king with which the part applies. A
part that is not there applies with none."""
START, TARGET, PROMISE, EN_PASSANT = range(8, 12)
"""Of the first part: the move, with no start for a king; its place in the order of search; and, after White's
double step, the black king's squares with which the pawn can be taken in passing."""
COLUMNS = 12

GOOD, ALIVE, UNSEEN = 0, 1, 2
WEIGHING_ROWS = UNSEEN + PARTS + 2
"""The tables that `weigh` fills. The last two are its scratch."""

_PASSED_PAWN, _PAWN_TAKES, _KING_TAKES, _PROMOTION = 40, 80, 90, 100
"""The PROMISE of each kind of exit. A pawn's quiet move adds the rank that it gets to."""


@kernel
def list_exits(
    claim: WinClaim, structures: Structures, key: Int64Array, exits: Int64Array, order: Int64Array
) -> Int64:
    """Fills in both sides' exits, and returns their count. `order` has the most promising first."""
    count = 0
    for side in range(2):
        own, other = key[side], key[1 - side]
        empty, pawns = claim.squares & ~own & ~other, own
        while pawns:
            start = lowest(pawns)
            pawns &= pawns - 1
            targets = ahead(BIT[start], side) & empty
            if advance_of(claim, side, start) == 1:
                targets |= ahead(targets, side) & empty
            targets |= pawn_attacks(BIT[start], side) & other
            while targets:
                _pawn_move(claim, structures, key, side, start, lowest(targets), exits[count])
                targets &= targets - 1
                count += 1
        prey = other & ~pawn_attacks(other, 1 - side)
        while prey:
            at, parts = lowest(prey), exits[count]
            prey &= prey - 1
            _lead(claim, structures, parts[0], side, own, other ^ BIT[at], _moved(key[TAG], at, -1), at)
            parts[0, START] = -1
            parts[0, TARGET] = at
            parts[0, PROMISE] = _KING_TAKES
            parts[0, EN_PASSANT] = 0
            parts[1, WHITE_KINGS] = parts[2, WHITE_KINGS] = 0
            count += 1
    for number in range(count):
        place = number
        while place and exits[order[place - 1], 0, PROMISE] < exits[number, 0, PROMISE]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = number
    structures.counters[WORK] += 2 * count
    return count


@kernel
def is_hopeless(claim: WinClaim, white: Int64, tag: Int64) -> bool:
    """Whether White has nothing left to win with."""
    if claim.kind != ARRIVE:
        return bool(white == 0 and promotion_in(tag) < 0)
    traveller, target = traveller_in(tag), claim.target
    return bool(traveller >= 0 and abs((traveller & 7) - (target & 7)) > (target >> 3) - (traveller >> 3))


@kernel
def _moved(tag: Int64, start: Int64, target: Int64) -> Int64:
    """The tag once the man on `start` has moved. If he is taken, `target` is -1: he goes off the board."""
    if traveller_in(tag) != start:
        return tag
    return tag + (((target if target >= 0 else 64) - start) << TRAVELLER_SHIFT)


@kernel
def _lead(
    claim: WinClaim,
    structures: Structures,
    part: Int64Array,
    side: Int64,
    own: Int64,
    other: Int64,
    tag: Int64,
    king_takes: Int64,
) -> None:
    """Fills in a part for a move by `side` that leaves these pawns."""
    part[side], part[1 - side], part[TAG] = own, other, tag
    white, black = part[WHITE], part[BLACK]
    part[SLOT] = HOPELESS if is_hopeless(claim, white, tag) else slot_of(structures, white, black, tag)
    part[TURN], part[KING_TAKES] = 1 - side, king_takes
    if king_takes < 0:
        part[WHITE_KINGS + side], part[BLACK_KINGS - side] = ~pawn_attacks(other, 1 - side), EVERY
    else:
        part[WHITE_KINGS + side], part[BLACK_KINGS - side] = NEAR[king_takes], ~NEAR[king_takes]


@kernel
def _pawn_move(
    claim: WinClaim,
    structures: Structures,
    key: Int64Array,
    side: Int64,
    start: Int64,
    target: Int64,
    parts: Int64Array,
) -> None:
    """Fills in the parts of a pawn's move: itself, then taking the new piece or each capture en passant."""
    own, other, enemy = key[side] ^ BIT[start], key[1 - side] & ~BIT[target], 1 - side
    tag, path, move = _moved(_moved(key[TAG], target, -1), start, target), BIT[target], parts[0]
    promise = advance_of(claim, side, target) + (_PASSED_PAWN if is_passed(target, side, other) else 0)
    move[START], move[TARGET], move[EN_PASSANT] = start, target, 0
    move[PROMISE] = _PAWN_TAKES if other != key[enemy] else promise
    parts[1, WHITE_KINGS] = parts[2, WHITE_KINGS] = 0
    if path & last_rank(claim, side):
        move[PROMISE] = _PROMOTION
        _lead(claim, structures, move, side, own, other, tag | (target + 1) << PROMOTION_SHIFT, -1)
        has_arrived = claim.kind == ARRIVE and side == WHITE and traveller_in(key[TAG]) == claim.target
        if not (pawn_attacks(own, side) & path or has_arrived):
            _lead(claim, structures, parts[1], enemy, other, own, _moved(tag, target, -1), target)
            if side == BLACK:
                parts[1, BLACK_KINGS] &= unanswered(claim, other)
            elif claim.kind == ARRIVE and traveller_in(tag) < 0:
                parts[1, WHITE_KINGS] &= ~BIT[claim.target]
    else:
        _lead(claim, structures, move, side, own | path, other, tag, -1)
    if abs(target - start) == 16:
        crossed, takers, number = (start + target) >> 1, beside(path) & other, 1
        path |= BIT[crossed]
        while takers:
            taker = lowest(takers)
            takers &= takers - 1
            after = _moved(_moved(tag, target, -1), taker, crossed)
            _lead(claim, structures, parts[number], enemy, other ^ BIT[taker] ^ BIT[crossed], own, after, -1)
            move[EN_PASSANT] = parts[number, BLACK_KINGS] if side == WHITE else 0
            number += 1
    move[WHITE_KINGS] &= ~path
    move[BLACK_KINGS] &= ~path


@kernel
def weigh(
    claim: WinClaim,
    structures: Structures,
    parts: Int64Array,
    good_doubt: Int64,
    alive_doubt: Int64,
    found: Int64Array,
) -> None:
    """Finds where the exit is GOOD for its mover, where it may be (ALIVE), and where each part is UNSEEN.

    A doubt counts in the mover's favour in either table if that table's argument is EVERY.
    """
    good, alive, wins, holds = found[GOOD], found[ALIVE], found[-2], found[-1]
    kings, others = parts[0, WHITE_KINGS], parts[0, BLACK_KINGS]
    for i in rows():
        good[i] = alive[i] = others & all_if(kings, SQUARE[i])
    helps, hurts = (wins, holds) if parts[0, TURN] == BLACK else (holds, wins)
    for number in range(PARTS):
        part, unseen = parts[number], found[UNSEEN + number]
        kings, others = part[WHITE_KINGS], part[BLACK_KINGS]
        if kings == 0:
            break
        structures.counters[WORK] += 2
        _look_up(structures.tables[part[SLOT], part[TURN], WON], part[TURN], part[KING_TAKES], wins)
        _look_up(structures.tables[part[SLOT], part[TURN], HELD], part[TURN], part[KING_TAKES], holds)
        if number == 0 and parts[0, EN_PASSANT]:
            # Where Black's only move is to take in passing, the table's stalemate does not count.
            mark_mobility(claim, part[WHITE], part[BLACK], unseen)
            passing = parts[0, EN_PASSANT]
            for i in rows():
                wins[i] |= passing & ~unseen[i]
                holds[i] &= ~passing | unseen[i]
        for i in rows():
            idle = ~(others & all_if(kings, SQUARE[i]))
            good[i] &= idle | helps[i] & (~hurts[i] | good_doubt)
            alive[i] &= idle | ~hurts[i] | helps[i] & alive_doubt
            unseen[i] = ~(idle | helps[i] | hurts[i])


@kernel
def _look_up(table: Int64Array, turn: Int64, king_takes: Int64, seen: Int64Array) -> None:
    """A table of the next structure, by where the kings stand before the move."""
    if king_takes < 0:
        for i in rows():
            seen[i] = table[i]
    elif turn == BLACK:
        word = table[king_takes]
        for i in rows():
            seen[i] = word
    else:
        for i in rows():
            seen[i] = all_if(table[i], king_takes)


@kernel
def carry_over(part: Int64Array, positions: Int64Array, need: Int64Array) -> None:
    """The positions of the next structure to which the part leads from these."""
    at, after = part[KING_TAKES], need[part[TURN]]
    for i in rows():
        need[WHITE, i] = need[BLACK, i] = 0
    for king in range(64):
        if positions[king]:
            if at < 0:
                after[king] = positions[king]
            elif part[TURN] == BLACK:
                after[at] |= positions[king]
            else:
                after[king] = BIT[at]
