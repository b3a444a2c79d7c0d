"""Putting a leaper's moves in an order that keeps to the board. Nothing here needs proof: it is checked."""

from collections import Counter
from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from chessroute.model.legs import Leg, Legs, legs_of
from chessroute.model.square import Offset
from chessroute.routing.huge.leapers.playback import Playback
from chessroute.routing.vectors import plus, total

_LONGEST_ROUND = 100_000
# How many sixths of each bulk go before the loose moves. The plainest routes come first.
_SPLITS = ((6, 6), (0, 0), (6, 0), (3, 3), (6, 3), (0, 3), (3, 0), (3, 6), (2, 4), (5, 1))


class Bulk(NamedTuple):
    """One round of moves, in no order yet, to be played `times` over."""

    counts: Counter[Offset]
    times: int

    @property
    def shift(self) -> Offset:
        return total(self.counts)

    def rounds(self, number: int) -> Counter[Offset]:
        return Counter({move: count * number for move, count in self.counts.items()})


def arrange(
    playback: Playback, start: Offset, loose: Counter[Offset], first: Bulk, second: Bulk
) -> Legs | None:
    """Legal legs that use just these moves, if one of a few layouts has any."""
    for few, *bulks in _groupings(loose, first, second):
        for outer_sixths, inner_sixths in _SPLITS:
            for outer, inner in (bulks, bulks[::-1]):
                outer_times, inner_times = outer.times * outer_sixths // 6, inner.times * inner_sixths // 6
                layout = (
                    Bulk(outer.counts, outer_times),
                    Bulk(inner.counts, inner_times),
                    few,
                    Bulk(inner.counts, inner.times - inner_times),
                    Bulk(outer.counts, outer.times - outer_times),
                )
                if (legs := _played(playback, start, layout)) is not None:
                    return legs
    return None


def _groupings(loose: Counter[Offset], first: Bulk, second: Bulk) -> Iterator[tuple[Bulk, Bulk, Bulk]]:
    """The moves as they come; then regrouped so that no part heads against another in x or in y."""
    yield Bulk(loose, 1), first, second
    for axis in (0, 1):
        if first.shift[axis] * second.shift[axis] < 0:
            spare, first, second = _bundled(first, second, axis)
            loose = loose + spare
    bulks = [first, second]
    for axis in (0, 1):
        for index, bulk in enumerate(bulks):
            if total(loose)[axis] * bulk.shift[axis] < 0:
                taken = min(bulk.times, -(total(loose)[axis] // bulk.shift[axis]))
                loose, bulks[index] = loose + bulk.rounds(taken), Bulk(bulk.counts, bulk.times - taken)
    if loose.total() + first.counts.total() + second.counts.total() <= _LONGEST_ROUND:
        yield Bulk(loose, 1), bulks[0], bulks[1]


def _bundled(first: Bulk, second: Bulk, axis: int) -> tuple[Counter[Offset], Bulk, Bulk]:
    """Spare moves, as many rounds as can be made that cancel along the axis, and the bulk left over."""
    common = gcd(first.shift[axis], second.shift[axis])
    firsts, seconds = abs(second.shift[axis]) // common, abs(first.shift[axis]) // common
    times = first.times // firsts
    if second.times // seconds < times:
        return _bundled(second, first, axis)
    bundle = Bulk(first.rounds(firsts) + second.rounds(seconds), times)
    return first.rounds(first.times % firsts), bundle, Bulk(second.counts, second.times - times * seconds)


def _played(playback: Playback, here: Offset, layout: tuple[Bulk, ...]) -> Legs | None:
    legs: list[Leg] = []
    for bulk in layout:
        if not bulk.times:
            continue
        order = playback.ordered(here, bulk.counts, bulk.times)
        if order is None:
            return None
        legs += legs_of(order) if bulk.times == 1 else [Leg(tuple(order), bulk.times)]
        here = plus(here, bulk.shift, bulk.times)
    return tuple(legs)
