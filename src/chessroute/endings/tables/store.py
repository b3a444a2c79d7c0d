"""Getting a slice's table: from memory, from the cache, or by solving it and all that it leads to."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from chessroute.endings.tables import cache
from chessroute.endings.tables.placements import Placements
from chessroute.endings.tables.retrograde import solve_slice
from chessroute.endings.tables.slices import Slice
from chessroute.endings.tables.table import SolvedSlice
from chessroute.files.cache import Cache
from chessroute.kernels.choice import kernels_pay
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_BROWSER_ENDING_STATES, MAX_ENDING_MEN, MAX_TABLE_CACHE_BYTES
from chessroute.model.messages import Option, Remedy
from chessroute.notices import notify
from chessroute.progress import report

_LEAST_SIZE = 2**18
"""Setting up a table takes as long as solving this many positions, so a smaller one counts as this many."""
_PLAIN_SECONDS, _COMPILED_SECONDS = 2e-5, 1e-7
"""What a position takes without Numba, and with it."""
_BYTES_A_POSITION, _BYTES_TO_START = 3, 2 * 10**8
"""The memory for each position of the largest table, and for Python, NumPy and Numba."""
_LONG_SECONDS = 20
"""Work that should take longer is announced."""
_IS_IN_A_BROWSER = sys.platform == "emscripten"
_KEPT_BYTES = 2**28

_recent: dict[tuple[Path, Slice], SolvedSlice] = {}
"""Tables that all stores of this process share."""


class TooManyPositionsError(LimitError):
    """The tables that a question needs are past the limit. Nothing has been solved."""


class TableStore:
    """No table may have more than `max_states` positions, nor those of one question twice as many."""

    def __init__(self, max_states: int) -> None:
        self._max_states = min(max_states, MAX_BROWSER_ENDING_STATES) if _IS_IN_A_BROWSER else max_states
        self._cache = Cache("endings", MAX_TABLE_CACHE_BYTES)
        self._tables: dict[Slice, SolvedSlice] = {}
        if sum(table.stored_bytes for table in list(_recent.values())) > _KEPT_BYTES:
            _recent.clear()

    def table(self, part: Slice) -> SolvedSlice:
        """The slice must not be hopeless."""
        if self._find(part) is None:
            self.build([part])
        return self._tables[part]

    def unsolved_size(self, roots: Iterable[Slice]) -> int:
        """The positions that `build` would have to solve."""
        return sum(map(_size, self._unsolved(roots)))

    def build(self, roots: Iterable[Slice]) -> None:
        """Solve whatever the slices need, or refuse before any is solved."""
        unsolved = self._unsolved(roots)
        if not unsolved:
            return
        done, total = 0, sum(map(_size, unsolved))
        plain_seconds = _PLAIN_SECONDS * sum(part.size + 2**10 for part in unsolved)
        fast = kernels_pay(plain_seconds)
        if (seconds := _COMPILED_SECONDS * total if fast else plain_seconds) > _LONG_SECONDS:
            _announce(seconds, max(part.size for part in unsolved))
        for part in unsolved:
            code_bytes = max((self._tables[each].code_bytes for each in _successors(part)), default=1)
            tick = partial(_report, done, _size(part), total)
            table = solve_slice(part, self._tables.__getitem__, code_bytes, fast, tick)
            self._tables[part] = _recent[self._cache.folder, part] = table
            cache.save(self._cache, table)
            done += _size(part)

    def _find(self, part: Slice) -> SolvedSlice | None:
        if part not in self._tables:
            table = _recent.get((self._cache.folder, part)) or cache.load(self._cache, part)
            if table is None:
                return None
            self._tables[part] = _recent[self._cache.folder, part] = table
        return self._tables[part]

    def _unsolved(self, roots: Iterable[Slice]) -> list[Slice]:
        """The slices that play can get to and that are not at hand, each after those that it leads to.

        There may be too many to list, so the limit is checked as they come.
        """
        order: list[Slice] = []
        seen, total = set(), 0
        path: list[tuple[Slice | None, Iterator[Slice]]] = [(None, iter(roots))]
        while path:
            part = next(path[-1][1], None)
            if part is None:
                order += filter(None, [path.pop()[0]])
            elif part not in seen and not part.is_hopeless:
                seen.add(part)
                self._check_limits(part, total := total + _size(part))
                if self._find(part) is None:
                    path.append((part, iter(_successors(part))))
        return order

    def _check_limits(self, part: Slice, total: int) -> None:
        if len(part.pieces) + len(part.pawns) > MAX_ENDING_MEN:
            raise TooManyPositionsError(f"the ending is past the limit of {MAX_ENDING_MEN} men")
        if part.size > self._max_states:
            raise _too_many(f"a table of {part.size:,} positions", self._max_states)
        if total > 2 * max(self._max_states, _LEAST_SIZE):
            raise _too_many(f"tables of {total:,} positions or more in all", 2 * self._max_states)


def _too_many(what: str, limit: int) -> TooManyPositionsError:
    return TooManyPositionsError(
        f"the ending needs {what}, past the limit of {limit:,}", Remedy("{} raises it", Option("max_states"))
    )


def _announce(seconds: float, largest: int) -> None:
    time = f"{round(seconds, -1):.0f} seconds" if seconds < 100 else f"{seconds / 60:,.0f} minutes"
    memory = (_BYTES_TO_START + _BYTES_A_POSITION * largest) / 10**9
    notify(f"solving this ending for the first time will take about {time}, and {memory:.1f} GB of memory")


def _size(part: Slice) -> int:
    return max(part.size, _LEAST_SIZE)


def _report(done: int, size: int, total: int, share: float) -> None:
    report("solving the ending", done + int(share * size), total)


@lru_cache(maxsize=2**14)
def _successors(part: Slice) -> tuple[Slice, ...]:
    """The slices that one move leads to, where White may still win. En passant goes with a double step."""
    white = Placements.of(part)
    exits = [*white.exits(), *replace(white, white_moves=False).exits()]
    exits += [
        reply
        for each in exits
        if each.crossed is not None
        for reply in each.after.exits()
        if reply.is_en_passant
    ]
    parts = (each.after.seating(part.goal).slice for each in exits if each.may_go_on(part.goal))
    return tuple(each for each in dict.fromkeys(parts) if not each.is_hopeless)
