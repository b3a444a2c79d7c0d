"""The search over structures, which visits only those that can still change the answer.

A visit guesses that no unseen exit is good for its mover, solves the kings' play on that guess, and traces
how the winner would win and how the defender would hold. It then visits the exits that could refute either,
and guesses again when one does. What it records at the end is worked out afresh from what the exits are
proved to be worth, so a poor guess costs only time.

A position in doubt first counts against White. Only if that leaves something open is the visit made again,
with doubts counted for him; what then differs is in doubt itself.

The visits are kept on a stack of arrays, so that the search can pause at any step and go on later.
"""

from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns.bits import BLACK, EVERY, NEAR, SQUARE, WHITE, all_if, pawn_attacks
from chessroute.endings.pawns.claims import ARRIVE, SURE_MATE, WinClaim
from chessroute.endings.pawns.evident import entered, mark_mobility
from chessroute.endings.pawns.exits import (
    ALIVE,
    BLACK_KINGS,
    COLUMNS,
    GOOD,
    PARTS,
    SLOT,
    TURN,
    UNSEEN,
    WEIGHING_ROWS,
    WHITE_KINGS,
    carry_over,
    list_exits,
    weigh,
)
from chessroute.endings.pawns.kings import (
    EXIT,
    KNOWN,
    LEGAL,
    LOSABLE,
    NEED,
    REACH,
    VISIT_TABLES,
    Scratch,
    settle,
    trace_attack,
    trace_defence,
    trace_delay,
)
from chessroute.endings.pawns.loops import Int64, Int64Array, any_set, rows
from chessroute.endings.pawns.structures import (
    ABSENT,
    DEPTH,
    HELD,
    REQUEST,
    SPARE,
    TAG,
    USED,
    WON,
    WORK,
    Structures,
    promotion_in,
    slot_of,
)
from chessroute.kernels.kernel import kernel
from chessroute.model.limits import MAX_PROOF_PAWNS

DONE, PAUSED, WANTS_QUEEN = range(3)
"""Why the search has stopped. The counter REQUEST then holds the slot of the promotion to be played out."""

VISITED, PHASE, EXITS, CURSOR, DOUBTS_WIN, GUESSES, ALLOWED, LAST_WAVE = range(8)
"""The notes of a visit.

VISITED     the structure's slot
PHASE       what the visit does next
EXITS       how many exits the structure has
CURSOR      the next of them to be checked
DOUBTS_WIN  EVERY if doubts count for White, and otherwise 0
GUESSES     how many have been made
ALLOWED     how many exits, from the first, White may use
LAST_WAVE   the number of the last wave of the guess
"""
OPENING, BEGINNING, GUESSING, CHECKING, REPEATING = range(5)
"""The phases. A visit to SPARE ends by repeating its guess, since deeper visits overwrite the waves."""

MOST_EXITS = 5 * MAX_PROOF_PAWNS
_NARROW_GUESSES = 3
"""After so many narrow defences have been refuted, it is quicker to follow every defence at once."""


class Visits(NamedTuple):
    """The visits that are under way, by depth."""

    notes: Int64Array
    tables: Int64Array
    exits: Int64Array
    order: Int64Array


def new_visits() -> Visits:
    # A pawn moves five times at most before it promotes, and is taken once.
    depth = 7 * MAX_PROOF_PAWNS + 2
    shapes = (LAST_WAVE + 1,), (VISIT_TABLES, 2, 64), (MOST_EXITS, PARTS, COLUMNS), (MOST_EXITS,)
    return Visits(*(np.zeros((depth, *shape), np.int64) for shape in shapes))


def new_scratch() -> Scratch:
    shapes = (64 * 64, 2, 64), (82,), (3, 64), (2, 2, 64), (WEIGHING_ROWS, 64)
    return Scratch(*(np.zeros(shape, np.int64) for shape in shapes))


@kernel
def prove(
    claim: WinClaim, structures: Structures, visits: Visits, scratch: Scratch, work_limit: Int64
) -> Int64:
    """Goes on with the visits until the first has decided all that it needs, or work or room runs out.

    A visit to the slot SPARE records nothing, and ends with exact waves for the positions that it needs.
    """
    counters = structures.counters
    while counters[DEPTH] >= 0:
        if counters[WORK] >= work_limit or counters[USED] >= len(structures.keys):
            return PAUSED
        depth = counters[DEPTH]
        notes, visit, exits = visits.notes[depth], visits.tables[depth], visits.exits[depth]
        order = visits.order[depth]
        key = structures.keys[notes[VISITED]]
        known = structures.tables[notes[VISITED]]
        if notes[PHASE] == OPENING:
            if claim.guide and notes[VISITED] != SPARE:
                _inherit(claim, structures, notes[VISITED])
            if not _narrow_need(known, visit):
                counters[DEPTH] -= 1
            elif promotion_in(key[TAG]) >= 0:
                counters[REQUEST] = notes[VISITED]
                return WANTS_QUEEN
            else:
                notes[EXITS] = list_exits(claim, structures, key, exits, order)
                notes[DOUBTS_WIN], notes[PHASE] = 0, BEGINNING
                _mark_legal(claim, key, visit)
        elif notes[PHASE] == BEGINNING:
            _gather_exits(claim, structures, notes, visit, exits, order, scratch.found)
            notes[GUESSES], notes[PHASE] = 0, GUESSING
        elif notes[PHASE] != CHECKING:
            _guess(structures, notes, visit, scratch)
            counters[DEPTH] -= notes[PHASE] == REPEATING
            notes[CURSOR], notes[PHASE] = 0, CHECKING
        elif notes[CURSOR] < notes[EXITS]:
            parts = exits[order[notes[CURSOR]]]
            number = _check(claim, structures, notes, visit, parts, scratch.found)
            if number >= 0:
                part, following = parts[number], visits.notes[depth + 1]
                part[SLOT] = entered(claim, structures, part[WHITE], part[BLACK], part[TAG])
                carry_over(part, scratch.found[UNSEEN + number], visits.tables[depth + 1, NEED])
                following[VISITED], following[PHASE], following[ALLOWED] = part[SLOT], OPENING, MOST_EXITS
                counters[DEPTH] += 1
                counters[WORK] += 4
        elif notes[VISITED] == SPARE:
            notes[PHASE] = REPEATING
        else:
            _record(claim, structures, notes, visit, exits, scratch)
            if _narrow_need(known, visit):
                notes[DOUBTS_WIN], notes[PHASE] = EVERY, BEGINNING
            else:
                counters[DEPTH] -= 1
    return DONE


@kernel
def _inherit(claim: WinClaim, structures: Structures, slot: Int64) -> None:
    """Takes over what the claim's guide has proved of the structure."""
    key, known, waves = structures.keys[slot], structures.tables[slot], structures.waves
    if promotion_in(key[TAG]) < 0:
        guides_slot = slot_of(structures, key[WHITE], key[BLACK], claim.guide)
        guide = structures.tables[guides_slot]
        waves[slot] = max(waves[slot], waves[guides_slot] & claim.inherits_won)
        for side in range(2):
            won = known[side, WON]
            held = known[side, HELD]
            was_won = guide[side, WON]
            was_held = guide[side, HELD]
            for i in rows():
                won[i] |= was_won[i] & ~was_held[i] & claim.inherits_won
                held[i] |= was_held[i] & ~was_won[i] & claim.inherits_held


@kernel
def _narrow_need(known: Int64Array, visit: Int64Array) -> bool:
    """Drops what is decided from NEED, and says whether anything is left."""
    left = 0
    for side in range(2):
        need, decided, won, held = visit[NEED, side], visit[KNOWN, side], known[side, WON], known[side, HELD]
        for i in rows():
            decided[i] = won[i] | held[i]
            need[i] &= ~decided[i]
            left |= need[i]
    return any_set(left)


@kernel
def _mark_legal(claim: WinClaim, key: Int64Array, visit: Int64Array) -> None:
    """Fills LEGAL and LOSABLE. Black cannot lose where he has no move, unless it is mate and that wins."""
    white, black = key[WHITE], key[BLACK]
    empty, checks = claim.squares & ~white & ~black, pawn_attacks(white, WHITE)
    mates, sheltered = checks if claim.kind != ARRIVE else checks & 0, empty & ~pawn_attacks(black, BLACK)
    legal, losable = visit[LEGAL], visit[LOSABLE]
    mark_mobility(claim, white, black, losable[BLACK])
    for i in rows():
        legal[WHITE, i] = losable[WHITE, i] = empty & ~checks & ~NEAR[i] & all_if(empty, SQUARE[i])
        legal[BLACK, i] = empty & ~NEAR[i] & all_if(sheltered, SQUARE[i])
        losable[BLACK, i] = (losable[BLACK, i] | mates) & legal[BLACK, i]


@kernel
def _gather_exits(
    claim: WinClaim,
    structures: Structures,
    notes: Int64Array,
    visit: Int64Array,
    exits: Int64Array,
    order: Int64Array,
    found: Int64Array,
) -> None:
    """Fills EXIT with the positions from which an exit is already known to be good for its mover."""
    for i in rows():
        visit[EXIT, WHITE, i] = visit[EXIT, BLACK, i] = 0
    for number in range(notes[EXITS]):
        parts = exits[order[number]]
        side = 1 - parts[0, TURN]
        if parts[0, SLOT] != ABSENT and (side == BLACK or number < notes[ALLOWED]):
            doubt = notes[DOUBTS_WIN] ^ -side
            weigh(claim, structures, parts, doubt, doubt, found)
            usable, good = visit[EXIT, side], found[GOOD]
            for i in rows():
                usable[i] |= good[i]


@kernel
def _solve(
    known: Int64Array,
    visit: Int64Array,
    scratch: Scratch,
    wins: Int64Array,
    escapes: Int64Array,
    doubt: Int64,
    trusted: Int64,
) -> Int64:
    """Fills the waves, given White's exits that win and Black's that hold. Returns the last wave's number.

    The wins that are already known are in the first wave if they are `trusted`.
    """
    first, losable = scratch.waves[0], scratch.pairs[0]
    for side in range(2):
        won, held, seed, left = known[side, WON], known[side, HELD], first[side], losable[side]
        for i in rows():
            seed[i] = won[i] & (~held[i] | doubt) & visit[LEGAL, side, i] & trusted
            left[i] = visit[LOSABLE, side, i] & ~held[i]
    for i in rows():
        first[WHITE, i] |= wins[i] & losable[WHITE, i]
        losable[BLACK, i] &= ~escapes[i]
    return settle(scratch, visit[LEGAL], losable)


@kernel
def _guess(structures: Structures, notes: Int64Array, visit: Int64Array, scratch: Scratch) -> None:
    """Solves the kings' play as if EXIT had all the good exits, and fills REACH with what that relies on."""
    slot, is_narrow = notes[VISITED], notes[GUESSES] < _NARROW_GUESSES
    exits, doubt = visit[EXIT], notes[DOUBTS_WIN]
    last = _solve(structures.tables[slot], visit, scratch, exits[WHITE], exits[BLACK], doubt, doubt | EVERY)
    work = trace_defence(scratch, visit, last, structures.keys[slot], is_narrow)
    structures.counters[WORK] += 4 + work + 2 * last + 2 * trace_attack(scratch, visit, last)
    if slot == SPARE:
        trace_delay(scratch, visit, last)
    notes[GUESSES], notes[LAST_WAVE] = notes[GUESSES] + 1, last


@kernel
def _check(
    claim: WinClaim,
    structures: Structures,
    notes: Int64Array,
    visit: Int64Array,
    parts: Int64Array,
    found: Int64Array,
) -> Int64:
    """Tests the guess against the exit at the cursor. Returns a part that must be visited first, or -1."""
    side = 1 - parts[0, TURN]
    reach, usable, doubt = visit[REACH, side], visit[EXIT, side], notes[DOUBTS_WIN] ^ -side
    kings, others, met = parts[0, WHITE_KINGS], parts[0, BLACK_KINGS], 0
    for i in rows():
        met |= reach[i] & others & all_if(kings, SQUARE[i])
    if any_set(met) and (side == BLACK or notes[CURSOR] < notes[ALLOWED]):
        weigh(claim, structures, parts, doubt, doubt, found)
        good, alive, refuted = found[GOOD], found[ALIVE], 0
        for i in rows():
            refuted |= good[i] & reach[i] & ~usable[i]
        if any_set(refuted):
            for i in rows():
                usable[i] |= good[i]
            notes[PHASE] = GUESSING
            return -1
        for number in range(PARTS):
            unseen, wanted = found[UNSEEN + number], 0
            if parts[number, WHITE_KINGS] == 0:
                break
            for i in rows():
                unseen[i] &= alive[i] & reach[i]
                wanted |= unseen[i]
            if any_set(wanted):
                return number
    notes[CURSOR] += 1
    return -1


@kernel
def _record(
    claim: WinClaim,
    structures: Structures,
    notes: Int64Array,
    visit: Int64Array,
    exits: Int64Array,
    scratch: Scratch,
) -> None:
    """Writes down all that the exits prove: what White wins at the least, and what he misses at the most."""
    sure = visit[EXIT]
    possible = visit[REACH]
    least = scratch.pairs[1]
    known = structures.tables[notes[VISITED]]
    never, always = notes[DOUBTS_WIN] & 0, notes[DOUBTS_WIN] | EVERY
    for i in rows():
        sure[WHITE, i] = sure[BLACK, i] = possible[WHITE, i] = possible[BLACK, i] = 0
    for number in range(notes[EXITS]):
        side = 1 - exits[number, 0, TURN]
        weigh(claim, structures, exits[number], never, always, scratch.found)
        for i in rows():
            sure[side, i] |= scratch.found[GOOD, i]
            possible[side, i] |= scratch.found[ALIVE, i]
    # Every sure mate comes from an exit, so it is found afresh, and the waves are then its true distance.
    trusted = always if claim.kind != SURE_MATE else never
    fewer = _solve(known, visit, scratch, sure[WHITE], possible[BLACK], never, trusted)
    structures.waves[notes[VISITED]] = (structures.waves[notes[VISITED]] & trusted) + fewer
    for i in rows():
        least[WHITE, i], least[BLACK, i] = scratch.waves[fewer, WHITE, i], scratch.waves[fewer, BLACK, i]
    more = _solve(known, visit, scratch, possible[WHITE], sure[BLACK], always, always)
    structures.counters[WORK] += 8 + 2 * (fewer + more)
    for side in range(2):
        won, held, most = known[side, WON], known[side, HELD], scratch.waves[more, side]
        for i in rows():
            doubts = visit[NEED, side, i] & most[i] & ~least[side, i] & notes[DOUBTS_WIN]
            won[i] |= least[side, i] | doubts
            held[i] |= visit[LEGAL, side, i] & ~most[i] | doubts
