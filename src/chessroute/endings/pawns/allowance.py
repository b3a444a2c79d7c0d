"""How much work a proof may take. It is counted and not timed, so a question always gets the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from chessroute.endings.pawns.loops import runs_compiled
from chessroute.progress import report

_UNITS_A_SECOND = 10**7
_UNITS_BETWEEN_REPORTS = 3 * 10**6
_PLAIN_COST = 30
"""Without Numba each unit is charged so many times. It takes longer still, but some reach must be left."""
_FIRST_TURN_SECONDS = 0.01


class OutOfWorkError(Exception):
    """The allowance is spent. What was proved on the way is kept."""


class Allowance:
    """The work that is left, in seconds that are about those of one core with Numba."""

    def __init__(self, seconds: float = 3) -> None:
        self._spent = 0
        self.grant(seconds)

    def grant(self, seconds: float) -> None:
        """Sets what is left."""
        self._start, self._granted = self._spent, int(seconds * _UNITS_A_SECOND)
        self._limit = self._start + self._granted

    def forfeit(self) -> None:
        """Gives up what is left of the innermost `at_most`, or of the whole."""
        self._spent = max(self._spent, self._limit)

    @property
    def is_spent(self) -> bool:
        return self._spent >= self._limit

    @property
    def seconds_left(self) -> float:
        return max(0, self._limit - self._spent) / _UNITS_A_SECOND

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """The block may spend only so much, and ends quietly when it has."""
        limit = self._limit
        self._limit = min(limit, self._spent + int(seconds * _UNITS_A_SECOND))
        try:
            yield
        except OutOfWorkError:
            pass
        finally:
            self._limit = limit

    def turns(self) -> Iterator[float]:
        """Ever longer turns, in seconds, for tasks that share what is left. There is always a first."""
        seconds = _FIRST_TURN_SECONDS
        yield seconds
        while not self.is_spent:
            seconds *= 2
            yield seconds

    def next_portion(self) -> int:
        """The units that a loop may use before it must pause. Raises `OutOfWorkError` if there are none."""
        if self.is_spent:
            raise OutOfWorkError
        return min(self._limit - self._spent, _UNITS_BETWEEN_REPORTS) // _cost() + 1

    def charge(self, in_loops: int = 0, in_python: int = 0) -> None:
        """Only the units that were spent in loops cost more without Numba."""
        self._spent += in_loops * _cost() + in_python
        report("proving the ending", min(self._spent - self._start, self._granted), self._granted or None)


def _cost() -> int:
    return 1 if runs_compiled() else _PLAIN_COST
