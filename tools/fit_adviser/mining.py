"""Finding the manoeuvres that were played in games.

In a manoeuvre, a piece that is not attacked makes two to four moves, none a capture or a check, with at
most one other own move between two of them. It ends at least two moves from where it began, and stays
there for three own moves.
"""

import chess
import numpy as np

from chessroute.adviser.network.squares import BITS, quiet_moves
from tools.fit_adviser.games import Plies

NOWHERE = -1

_MOST_MOVES, _RESTING_MOVES = 4, 3
_PROMPT, _SLOW = 2, 4
"""A man's next move comes within so many own moves."""
_FIRST_PLY = 18
"""Before move 10, the players follow their books."""


class Miner:
    """Each array has an entry for each ply."""

    def __init__(self, plies: Plies) -> None:
        self._plies, boards = plies, plies.boards
        self.kinds = boards.kinds_on(plies.homes)
        self._empty, in_check = ~boards.occupied, boards.in_check()
        steps = quiet_moves(self.kinds, BITS[plies.homes], self._empty)
        self.is_step = steps & BITS[plies.targets] != 0
        """Neither a capture nor castling."""
        self._is_quiet = self.is_step & ~np.roll(in_check, -1)
        self._is_free = ~in_check & (boards.their_attacks() & BITS[plies.homes] == 0)
        self._stays, self._moves_on = self._fates()

    def _fates(self) -> tuple[np.ndarray, np.ndarray]:
        """In how many plies the man that moved is gone from its square, and whether by a quiet move."""
        plies, horizon = self._plies, 2 * _SLOW
        stays, moves_on = np.full(len(plies), horizon + 1), np.zeros(len(plies), bool)
        for later in range(horizon, 0, -1):
            is_over = np.roll(plies.numbers, -later) != plies.numbers + later
            is_reply = later % 2 == 1
            is_gone = np.roll(plies.targets ^ 56 if is_reply else plies.homes, -later) == plies.targets
            stays[is_gone | is_over] = later
            is_onward = ~is_over & np.roll(self._is_quiet, -later) & (not is_reply)
            moves_on = np.where(is_gone | is_over, is_onward, moves_on)
        return stays, moves_on

    def _next_moves(self, pause: int) -> np.ndarray:
        """The ply of the man's next move, if both are quiet and it comes in time; or else the same ply."""
        goes_on = self._is_quiet & self._moves_on & (self._stays <= 2 * pause)
        return np.arange(len(goes_on)) + self._stays * goes_on

    def _last_moves(self, pause: int) -> np.ndarray:
        last = following = self._next_moves(pause)
        for _ in range(_MOST_MOVES - 2):
            last = following[last]
        return last

    def _far_ends(self, last: np.ndarray) -> np.ndarray:
        homes, ends = BITS[self._plies.homes], self._plies.targets[last]
        near = homes | quiet_moves(self.kinds, homes, self._empty)
        return np.where(self._is_quiet & (BITS[ends] & near == 0), ends, NOWHERE)

    def manoeuvre_ends(self) -> np.ndarray:
        """Where the manoeuvre that each move begins ends, or `NOWHERE`.

        A pawn's advance counts too. It need not rest, as its aim is to be exchanged or promoted.
        """
        last = self._last_moves(_PROMPT)
        rests = (self._stays[last] > 2 * _RESTING_MOVES) | (self.kinds == chess.PAWN)
        return np.where(self._is_free & rests, self._far_ends(last), NOWHERE)

    def journey_ends(self) -> np.ndarray:
        """The same for any run of quiet moves, though it be slow, forced or unfinished."""
        return self._far_ends(self._last_moves(_SLOW))

    def whole_manoeuvres(self) -> np.ndarray:
        """The plies from move 10 on that begin a piece's manoeuvre, other than the tail of a longer run."""
        may_begin = self._is_free & (self._plies.numbers >= _FIRST_PLY) & (self.kinds != chess.PAWN)
        begins, following = may_begin & (self.manoeuvre_ends() != NOWHERE), self._next_moves(_PROMPT)
        begins[following[may_begin & (following != np.arange(len(following)))]] = False
        return np.flatnonzero(begins)
