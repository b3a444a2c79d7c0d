"""The exact length of a win under `promote` or a square, found by asking for ever more moves."""

import numpy as np

from chessroute.endings.pawns.allowance import OutOfWorkError
from chessroute.endings.pawns.counting.moves import as_three_words
from chessroute.endings.pawns.counting.search import LONGEST, UNKNOWN, count_moves, new_stack
from chessroute.endings.pawns.loops import run, runs_compiled
from chessroute.endings.pawns.placing import place
from chessroute.endings.pawns.structures import OVERFLOW, WORK
from chessroute.endings.pawns.wins import WinProver
from chessroute.endings.state import EndingState
from chessroute.model.step import Color

_REMEMBERED_POSITIONS = 2**21
_CALL_WORK = 300


class MoveCounter:
    """Counts one side's moves. What it has found out is kept when it raises `OutOfWorkError`."""

    def __init__(self, prover: WinProver, color: Color) -> None:
        self._search, self._claim, self._color = prover.search, prover.stages[color][0].claim, color
        self._stack = new_stack(_REMEMBERED_POSITIONS if runs_compiled() else _REMEMBERED_POSITIONS // 32)
        self._least: dict[EndingState, int] = {}

    def moves(self, state: EndingState) -> int:
        """The fewest moves that force the win."""
        while (least := self._least.get(state, 0)) <= LONGEST:
            if (value := self._value(state, least)) <= least:
                return least
            self._least[state] = value
        raise OutOfWorkError

    def wins_within(self, state: EndingState, moves: int) -> bool:
        return self._value(state, moves) <= moves

    def _value(self, state: EndingState, allowed: int) -> int:
        allowance, structures, value = self._search.allowance, self._search.structures, UNKNOWN
        self._stack.moves[0, 0] = *as_three_words(place(state, self._color)), 0, 0
        while value == UNKNOWN:
            structures.counters[[WORK, OVERFLOW]] = 0
            portion = np.int64(allowance.next_portion())
            value = run(count_moves, self._claim, structures, self._stack, np.int64(allowed), portion)
            allowance.charge(int(structures.counters[WORK]), _CALL_WORK)
            if structures.counters[OVERFLOW]:
                raise OutOfWorkError
        return int(value)
