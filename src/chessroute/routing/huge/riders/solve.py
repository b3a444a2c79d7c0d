"""Routes for any piece, where the two ends are within three moves once each has got into the open."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from math import gcd

from chessroute.model.board import Board
from chessroute.model.legs import Legs, legs_through
from chessroute.model.ray import Rays, backwards
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.huge.query import FEW_STEPS, STEPS_TO_STORE, Answer, HugeQuery
from chessroute.routing.sightlines import Sightlines
from chessroute.routing.vectors import cross, dot, minus, plus

_TRIED_STOPS = 8
_LONG_RIDE = 16
_BRIDGE_STEPS = 2 * FEW_STEPS


def bridged_route(query: HugeQuery) -> Legs | None:
    """A route of one or two moves if there is any; otherwise one of three, if it is soon found."""
    return _Meeting(query).bridge()


def flooded_route(query: HugeQuery) -> Answer | None:
    """A route that joins a search from each end in up to three moves, or proof that an end is shut in."""
    return _Meeting(query).flood()


class _Flood:
    """Breadth-first search from one end, for as long as each wave is small enough to list."""

    def __init__(self, rays: Rays, board: Board, end: Offset) -> None:
        self.rides = lru_cache(maxsize=4096)(Sightlines(board, rays).rides)
        self.wave, self.moves = [end], 0
        self.parents: dict[Offset, Offset | None] = {end: None}
        self._steps_left = 2 * FEW_STEPS
        # A ride much longer than any wall has got into the open, where there is no end to the squares.
        self._longest_ride = len(board.blocked) + _LONG_RIDE

    def advance(self) -> bool:
        rides = []
        for square in self.wave:
            for step, counts in self.rides(square):
                rides.append((square, step, counts))
                self._steps_left -= counts.stop - counts.start + STEPS_TO_STORE
                if self._steps_left < 0 or counts.stop - counts.start > self._longest_ride:
                    return False
        reached = {plus(square, step, count): square for square, step, counts in rides for count in counts}
        self.wave, self.moves = [square for square in reached if square not in self.parents], self.moves + 1
        self.parents |= {square: reached[square] for square in self.wave}
        report("searching", len(self.parents))
        return True

    def way_back(self, square: Offset | None) -> Iterator[Offset]:
        while square is not None:
            yield square
            square = self.parents[square]


class _Meeting:
    """A flood from each end."""

    def __init__(self, query: HugeQuery) -> None:
        self._query = query
        self._out = _Flood(query.rays, query.board, query.start)
        self._in = _Flood(backwards(query.rays), query.board, query.target)

    def bridge(self) -> Legs | None:
        """Join the floods' last waves by one or two moves. Failing those, any way of three is shortest."""
        query = self._query
        pairs, rays = len(self._out.wave) * len(self._in.wave), len(query.rays)
        for moves, stops_between in enumerate((self._by_one, self._by_two, self._by_three), 1):
            query.at_least = max(query.at_least, self._out.moves + moves + self._in.moves)
            most = _BRIDGE_STEPS // rays**moves + 1
            for first, last in islice(product(self._out.wave, self._in.wave), most):
                if (stops := stops_between(first, last)) is not None:
                    return self._route([first, *stops, last])
            if pairs > most:
                break
        return None

    def flood(self) -> Answer | None:
        """Advance the smaller wave while either can, then bridge what is left."""
        query, floods = self._query, [self._out, self._in]
        while floods:
            flood = min(floods, key=lambda each: len(each.wave))
            other = self._in if flood is self._out else self._out
            if not flood.advance():
                floods.remove(flood)
            elif not flood.wave:
                return query.shut_in(query.start if flood is self._out else query.target)
            elif met := next((square for square in flood.wave if square in other.parents), None):
                return self._route([met])
            query.at_least = max(query.at_least, self._out.moves + 1 + self._in.moves)
        return self.bridge()

    def _route(self, middle: list[Offset]) -> Legs:
        before, after = [*self._out.way_back(middle[0])][:0:-1], [*self._in.way_back(middle[-1])][1:]
        return legs_through([*before, *middle, *after])

    def _by_one(self, first: Offset, last: Offset) -> list[Offset] | None:
        gap = minus(last, first)
        for step, counts in self._out.rides(first):
            count = dot(gap, step) // dot(step, step)
            if count in counts and plus(first, step, count) == last:
                return []
        return None

    def _by_two(self, first: Offset, last: Offset) -> list[Offset] | None:
        for out, back in product(self._out.rides(first), self._in.rides(last)):
            if count := _steps_to_meet(minus(last, first), *out, *back):
                return [plus(first, out[0], count)]
        return None

    def _by_three(self, first: Offset, last: Offset) -> list[Offset] | None:
        """The stops of a way of three moves, if one begins or ends with one of the few that are tried."""
        for stop in _some_stops(self._out, first):
            if stops := self._by_two(stop, last):
                return [stop, *stops]
        for stop in _some_stops(self._in, last):
            if stops := self._by_two(first, stop):
                return [*stops, stop]
        return None


def _some_stops(flood: _Flood, square: Offset) -> Iterator[Offset]:
    for step, counts in flood.rides(square):
        tried = [counts.start + 2**power + odd - 1 for power in range(_TRIED_STOPS) for odd in (0, 1)]
        yield from (plus(square, step, count) for count in dict.fromkeys(tried) if count in counts)


def _steps_to_meet(gap: Offset, out: Offset, outs: range, back: Offset, backs: range) -> int | None:
    """An i in `outs` for which some j in `backs` has i * out - j * back == gap."""
    if area := cross(out, back):
        (i, i_rest), (j, j_rest) = divmod(cross(gap, back), area), divmod(cross(gap, out), area)
        return i if i in outs and j in backs and not i_rest and not j_rest else None
    # Along one line: i * a - j * b == c, with a > 0.
    a, b, c = dot(out, out), dot(back, out), dot(gap, out)
    common = gcd(a, b)
    if cross(gap, out) or c % common:
        return None
    low, high = sorted((c + backs[0] * b, c + backs[-1] * b))
    least, period = max(outs.start, -(-low // a)), abs(b) // common
    i = least + (c // common * pow(a // common, -1, period) - least) % period
    return i if i in outs and i * a <= high else None
