"""Puts questions about one structure to the compiled search, and serves it what it stops to ask for."""

import weakref
from functools import partial
from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns import proof
from chessroute.endings.pawns.allowance import Allowance, OutOfWorkError
from chessroute.endings.pawns.bits import BLACK, EVERY, WHITE
from chessroute.endings.pawns.claims import ARRIVE, SURE_MATE, WinClaim, kind_in, stages_for
from chessroute.endings.pawns.evident import entered, mark_arrivals, mark_runaways
from chessroute.endings.pawns.exits import START, TARGET, TURN, is_hopeless
from chessroute.endings.pawns.kings import NEED
from chessroute.endings.pawns.loops import Int64Array, run, run_plain
from chessroute.endings.pawns.placing import Placed, legal_placements, mirrored, mirrored_table, open_squares
from chessroute.endings.pawns.queen import QueenStructure, QueenTables
from chessroute.endings.pawns.structures import (
    DEPTH,
    HELD,
    HOPELESS,
    REQUEST,
    SPARE,
    TAG,
    TRAVELLER_SHIFT,
    USED,
    WON,
    WORK,
    enlarged,
    new_structures,
    promotion_in,
    slot_of,
    traveller_in,
)
from chessroute.endings.state import COLORS
from chessroute.model.board import Board
from chessroute.model.limits import MAX_PROOF_SECONDS, MAX_PROOF_STRUCTURES

_CALL_WORK = 300
"""What Python spends on starting the search."""
_MOST_GROWTH = 8
"""An allowance above the usual gets more room for structures too, up to so many times."""


class WayToWin(NamedTuple):
    """How White wins within a structure, with only some of his exits."""

    waves: Int64Array
    """By a number of king's steps and the side to move: where he gets to a winning exit within so many."""
    exits: list[tuple[int, int]]
    """The start and the target of each. A king's capture has -1 as its start."""


class ProofSearch:
    """All that has been proved on one board, under any claim, and the search that adds to it."""

    def __init__(self, board: Board, allowance: Allowance) -> None:
        # Held weakly, since a cycle would keep every table in memory until Python's collector next ran.
        runs_through = partial(ProofSearch._runs_through, weakref.proxy(self))
        self.allowance, self.queens = allowance, QueenTables(allowance, runs_through)
        self._longest_way = 0
        self._mate_stages = {open_squares(board, color): stages_for("mate", board, color) for color in COLORS}
        growth = min(max(1, allowance.seconds_left / MAX_PROOF_SECONDS), _MOST_GROWTH)
        self._most_slots = int(MAX_PROOF_STRUCTURES * growth)
        self.structures = new_structures(self._most_slots)
        self._visits, self._scratch = proof.new_visits(), proof.new_scratch()

    def proved(self, claim: WinClaim, placed: Placed) -> tuple[Int64Array, Int64Array]:
        """Where White is proved to win so far, and where he is proved not to, with the same side to move."""
        won, held = self.structures.tables[self._slot(claim, placed), placed.turn]
        return won & ~held, held & ~won

    def decide(self, claim: WinClaim, placed: Placed, need: Int64Array) -> None:
        """Looks into these placements of the kings. Each ends up won, held or in doubt."""
        won, held = self.structures.tables[self._slot(claim, placed), placed.turn]
        if (need & ~won & ~held).any():
            self._make_room()
            key = _key(claim, placed)
            slot = run_plain(entered, claim, self.structures, *key)
            self._visit(claim, slot, placed.turn, need, proof.MOST_EXITS)

    def way_to_win(self, claim: WinClaim, placed: Placed) -> WayToWin | None:
        """The way that needs the fewest of White's exits, taken in their order; None if he does not win.

        The order depends on the pawns alone, and the waves are exact for this position. So after each step on
        the way, the next call finds fewer exits or fewer waves, though it knows nothing of this one.
        """
        key, notes, allowed = _key(claim, placed), self._visits.notes[0], 0
        while True:
            self.structures.keys[SPARE], self.structures.tables[SPARE] = key, 0
            if claim.kind == ARRIVE:
                arrivals = self.structures.tables[SPARE, BLACK, WON]
                mark_arrivals(claim, placed.white, placed.black, traveller_in(key[TAG]), arrivals)
            self._visit(claim, SPARE, placed.turn, placed.alone, allowed)
            waves = self._scratch.waves[: notes[proof.LAST_WAVE] + 1]
            moves = self._visits.exits[0, self._visits.order[0, : notes[proof.EXITS]], 0]
            whites = np.flatnonzero(moves[:, TURN] == BLACK)
            if placed.is_in(waves[-1, placed.turn]):
                self._longest_way = max(self._longest_way, len(waves) - 1)
                used = moves[whites[whites < allowed]]
                return WayToWin(waves.copy(), [(int(move[START]), int(move[TARGET])) for move in used])
            if not (whites >= allowed).any():
                return None
            allowed = int(whites[whites >= allowed][0]) + 1

    def most_quiet_moves(self, kind: int) -> int:
        """How many moves in a row, none a capture or a pawn's, any win so far under such a claim may need."""
        used = self.structures.counters[USED]
        waves = self.structures.waves[:used][kind_in(self.structures.keys[:used, TAG]) == kind]
        return max(int(waves.max(initial=0)), self._longest_way, self.queens.most_rounds)

    def _slot(self, claim: WinClaim, placed: Placed) -> int:
        key = _key(claim, placed)
        if is_hopeless(claim, placed.white, key[TAG]):
            return HOPELESS
        return int(run_plain(slot_of, self.structures, *key))

    def _make_room(self) -> None:
        """Sees to it that there is a slot for one more structure."""
        slots = len(self.structures.keys)
        if self.structures.counters[USED] == slots:
            if slots >= self._most_slots:
                self.allowance.forfeit()
                raise OutOfWorkError
            self.structures = enlarged(self.structures, min(8 * slots, self._most_slots))

    def _visit(self, claim: WinClaim, slot: int, turn: int, need: Int64Array, allowed: int) -> None:
        notes, asked, counters = self._visits.notes[0], self._visits.tables[0, NEED], self.structures.counters
        notes[[proof.VISITED, proof.PHASE, proof.ALLOWED]] = slot, proof.OPENING, allowed
        asked[turn], asked[1 - turn], counters[DEPTH] = need, 0, 0
        while True:
            self._make_room()
            counters[WORK], portion = 0, np.int64(self.allowance.next_portion())
            stop = run(proof.prove, claim, self.structures, self._visits, self._scratch, portion)
            self.allowance.charge(int(counters[WORK]), _CALL_WORK)
            if stop == proof.DONE:
                return
            if stop == proof.WANTS_QUEEN:
                # A queen's table may need a search of its own, which goes on top of this one's stack.
                visits, depth = self._visits, int(counters[DEPTH])
                self._visits = proof.Visits(*(stack[depth + 1 :] for stack in visits))
                try:
                    self._play_out(claim, int(counters[REQUEST]))
                finally:
                    self._visits, counters[DEPTH] = visits, depth

    def _runs_through(self, structure: QueenStructure) -> Int64Array:
        """Where White, to move, has a pawn that cannot be caught, and is sure to mate."""
        promote, sure, *_ = (stage.claim for stage in self._mate_stages[structure.squares])
        placed = Placed(structure.white, structure.black, (0, 0), WHITE, -1, -1, ())
        evident = np.zeros((2, 2, 64), np.int64)
        run_plain(mark_runaways, promote, structure.white, structure.black, evident)
        self.decide(sure, placed, evident[WHITE, WON] & legal_placements(placed, sure.squares))
        won: Int64Array = self.proved(sure, placed)[0] & evident[WHITE, WON]
        return won

    def _play_out(self, claim: WinClaim, slot: int) -> None:
        """Fills in what was left open of a promotion, from the new queen's table."""
        white, black, tag = self.structures.keys[slot]
        square, height = int(promotion_in(tag)), int(claim.height)
        if square >= 8:
            turn, own, other = BLACK, WON, HELD
            mates = self.queens.mates(QueenStructure(claim.squares, height, white, black), square)
        else:
            turn, own, other = WHITE, HELD, WON
            squares, white, black = (mirrored(each, height) for each in (claim.squares, black, white))
            mates = self.queens.mates(
                QueenStructure(squares, height, white, black), square + 8 * (height - 1)
            )
            mates = mirrored_table(mates, height)
        # Where the table shows no mate, SURE_MATE has failed, and any other claim is in doubt.
        known = self.structures.tables[slot, turn]
        unseen = ~(known[WON] | known[HELD])
        known[own] |= unseen & (mates if claim.kind == SURE_MATE else EVERY)
        known[other] |= unseen & ~mates


def _key(claim: WinClaim, placed: Placed) -> Int64Array:
    pawn = 0 if placed.traveller == placed.kings[WHITE] else placed.traveller + 1
    return np.array([placed.white, placed.black, claim.number | pawn << TRAVELLER_SHIFT], np.int64)
