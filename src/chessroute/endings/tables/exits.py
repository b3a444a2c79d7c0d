"""What captures and pawn moves are worth, from the goal's rules and the tables that they lead to."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import ForceGoal, wins_and_ends
from chessroute.endings.tables.placements import Exit, Placements
from chessroute.endings.tables.slices import Slice
from chessroute.endings.tables.table import Codes, SolvedSlice, codes_at
from chessroute.model.square import Square

ExitScores: TypeAlias = NDArray[np.unsignedinteger[Any]]
"""How good moves are for the side that makes them, so that the best is the largest and 0 is none.

Black's score is the number of moves that White then needs, and the top of the range if White cannot win.
White's score is the negative of the code after the move. Unsigned numbers wrap round, which puts
each in order.
"""

_LARGEST_KEPT = 2**26
"""A table of more bytes is unpacked again for each use, as a promotion leads to four of them."""


class ExitScorer:
    """Scores exits in numbers of the given type, which must have room for the longest of them."""

    def __init__(self, goal: ForceGoal, solved: Callable[[Slice], SolvedSlice], dtype: np.dtype[Any]) -> None:
        self._goal, self._solved, self._dtype = goal, solved, dtype
        self._unpacked: dict[tuple[Slice, bool], Codes] = {}

    def best(self, placements: Placements, exits: Iterable[Exit]) -> ExitScores:
        """The score of the best legal exit in each position."""
        best: ExitScores = np.zeros((1,) * len(placements.units), self._dtype)
        for each in exits:
            codes = self._codes_after(each)
            scores = (-codes if placements.white_moves else codes - 1) * each.after.is_legal()
            if scores.any():
                best = np.maximum(best, scores * np.asarray(each.is_possible()).view(np.uint8))
        return best

    def _codes_after(self, move: Exit) -> Codes:
        goes_on = move.may_go_on(self._goal)
        if not goes_on and not move.before.white_moves:
            return np.zeros((1,) * len(move.after.units), self._dtype)
        wins, ends = wins_and_ends(self._goal, move.kind, move.after)
        at_once = np.array(wins & move.before.white_moves, self._dtype, ndmin=len(move.after.units))
        if not goes_on:
            return at_once
        codes = self._codes(move.after)
        return codes if ends is False else np.where(ends, at_once, codes)

    def _codes(self, placements: Placements) -> Codes:
        seat = placements.seating(self._goal)
        if seat.slice.is_hopeless:
            return np.zeros((1,) * len(placements.units), self._dtype)
        codes = codes_at(placements, seat, self._whole(seat.slice, placements.white_moves))
        codes = codes.astype(self._dtype, copy=False)
        return codes if placements.passed is None else self._with_en_passant(placements, codes)

    def _whole(self, part: Slice, white_moves: bool) -> Codes:
        if (codes := self._unpacked.get((part, white_moves))) is None:
            codes = self._solved(part).codes(white_moves)
            if codes.nbytes <= _LARGEST_KEPT:
                self._unpacked[part, white_moves] = codes
        return codes

    def _with_en_passant(self, placements: Placements, codes: Codes) -> Codes:
        """Tables hold no right to take en passant, so that one further move is weighed here."""
        exits = [each for each in placements.exits() if each.is_en_passant]
        if not exits:
            return codes
        taking = self.best(placements, exits)
        if placements.white_moves:
            return -np.maximum(-codes, np.where(taking > 0, taking - 1, 0))
        has_other_move = replace(placements, passed=None).can_move()
        changed = np.maximum(taking, (codes - 1) * has_other_move) + 1
        has_arrived = isinstance(self._goal, Square) and placements.has_arrived(self._goal)
        return np.where((taking == 0) | has_arrived, codes, changed)
