"""Routes in run-length form, and their squares, worked out on demand."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple, overload

from chessroute.model.square import Offset, Square, wrapped


class Leg(NamedTuple):
    """The moves in `offsets`, played in turn, `times` over."""

    offsets: tuple[Offset, ...]
    times: int

    @property
    def moves(self) -> int:
        return len(self.offsets) * self.times


Legs = tuple[Leg, ...]


def legs_of(offsets: Iterable[Offset]) -> Legs:
    """One leg for each run of equal moves."""
    return tuple([Leg((offset,), len([*run])) for offset, run in groupby(offsets)])


def legs_through(squares: Iterable[tuple[int, int]]) -> Legs:
    return legs_of((x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(squares))


def tidied(legs: Iterable[Leg]) -> Legs:
    """The same moves with no empty leg, and with like neighbours joined."""
    kept: list[Leg] = []
    for leg in legs:
        if kept and kept[-1].offsets == leg.offsets:
            kept[-1] = Leg(leg.offsets, kept[-1].times + leg.times)
        elif leg.moves:
            kept.append(leg)
    return tuple(kept)


def _add(first: Offset, second: Offset) -> Offset:
    return first[0] + second[0], first[1] + second[1]


class Squares(Sequence[Square]):
    """The squares of a route. Any index is immediate; `len` works only below 2**63, as Python's must."""

    _joins: Offset | None = None

    def __init__(self, start: Square, legs: Legs, joins: Offset | None = None) -> None:
        self._start, self._legs, self._joins = start, legs, joins

    @cached_property
    def _first_moves(self) -> list[int]:
        return list(accumulate((leg.moves for leg in self._legs), initial=0))

    @cached_property
    def _rounds(self) -> list[tuple[Offset, list[Offset]]]:
        """For each leg, where it begins, and the running sums over one round of its offsets."""
        rounds, here = [], (self._start.x, self._start.y)
        for leg in self._legs:
            sums = list(accumulate(leg.offsets, _add, initial=(0, 0)))
            rounds.append((here, sums))
            here = (here[0] + leg.times * sums[-1][0], here[1] + leg.times * sums[-1][1])
        return [*rounds, (here, [(0, 0), (0, 0)])]

    @property
    def _size(self) -> int:
        return self._first_moves[-1] + 1

    def __len__(self) -> int:
        return self._size

    def __bool__(self) -> bool:
        return True

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> list[Square]: ...
    def __getitem__(self, index: int | slice) -> Square | list[Square]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._size)[index]]
        if not -self._size <= index < self._size:
            raise IndexError(f"the route has {self._size} squares")
        index = int(index) % self._size
        leg = bisect_right(self._first_moves, index) - 1
        (x, y), sums = self._rounds[leg]
        rounds, rest = divmod(index - self._first_moves[leg], len(sums) - 1)
        x, y = x + rounds * sums[-1][0] + sums[rest][0], y + rounds * sums[-1][1] + sums[rest][1]
        return wrapped(x, y, self._joins)

    def __iter__(self) -> Iterator[Square]:
        return map(Square._make, self.pairs())

    def pairs(self) -> Iterator[Offset]:
        """The squares as plain tuples, which are quicker to make."""
        (x, y), joins = self._start, self._joins
        yield x, y
        for offsets, times in self._legs:
            for _ in range(times):
                for dx, dy in offsets:
                    x, y = x + dx, y + dy
                    yield wrapped(x, y, joins) if joins else (x, y)

    def __reversed__(self) -> Iterator[Square]:
        return (self[index] for index in reversed(range(self._size)))

    def __eq__(self, other: object) -> bool:
        """Two routes are compared by their legs, and a list or tuple square by square."""
        if isinstance(other, Squares):
            return (self._start, self._legs, self._joins) == (other._start, other._legs, other._joins)
        if isinstance(other, list | tuple):
            return self._size == len(other) and list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self._start, self._legs))

    def __repr__(self) -> str:
        if self._size <= 12:
            return repr(list(self))
        return f"[{self[0]!r}, {self[1]!r}, ..., {self[-1]!r}]"


class ListedSquares(tuple[Square, ...], Squares):
    """Squares that a search has listed already. Here it is the legs that are worked out on demand."""

    # The first keeps it as quick to make as a tuple. The others keep it like any route's squares.
    __init__ = tuple.__init__
    __eq__, __hash__, __repr__ = Squares.__eq__, Squares.__hash__, Squares.__repr__
    __ne__ = object.__ne__

    @property
    def _start(self) -> Square:  # type: ignore[override]
        return tuple.__getitem__(self, 0)

    @cached_property
    def _legs(self) -> Legs:  # type: ignore[override]
        return legs_through(self)

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        return list(found) if isinstance(index, slice) else found
