"""A leaper's distance on the open plane, by a search whose size does not depend on the distance.

Nearly all moves of a long route are copies of two, u and v. Squares that differ by such copies are
one residue, and the search runs over the residues. Each other move costs what it falls short by.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from heapq import heappop, heappush
from itertools import takewhile
from math import inf
from typing import NamedTuple, TypeAlias

from chessroute.model.square import Offset
from chessroute.routing.huge.leapers.arrange import Bulk, arrange
from chessroute.routing.huge.leapers.playback import Crossing, Playback
from chessroute.routing.huge.query import FEW_STEPS, STEPS_TO_STORE, Budget, HugeQuery
from chessroute.routing.vectors import cross, dot, hull, lattice_size, minus, total

_Trail: TypeAlias = list[tuple[Offset, int]]
"""Each entry is a move and the index of the entry before it, or else a start and -1."""


class Basis(NamedTuple):
    """The two moves that make up most of a long route."""

    u: Offset
    v: Offset

    @property
    def area(self) -> int:
        return cross(self.u, self.v)

    def parts(self, offset: Offset) -> Offset:
        """The copies of u and of v that add up to the offset, times `area`."""
        return cross(offset, self.v), cross(self.u, offset)

    def residue(self, offset: Offset) -> Offset:
        """What offsets share if they differ by copies of u and v."""
        a, b = self.parts(offset)
        return a % self.area, b % self.area


class _Way(NamedTuple):
    moves: int
    start: Offset
    end: Offset
    others: Counter[Offset]


class Plane:
    """Finds the fewest moves across a wide board, were it free of edges and obstacles."""

    def __init__(self, query: HugeQuery, playback: Playback) -> None:
        self._playback = playback
        self._goes_every_way = all(edge.area > 0 for edge in _edges(playback.leaps))
        heading = minus(query.target, query.start)
        self._basis = basis_for(heading, playback.leaps)
        self._others = [leap for leap in playback.leaps if leap not in self._basis]
        residues = self._basis.area // (lattice_size((ray.dx, ray.dy) for ray in query.rays)[0] or 1)
        # Where the residues alone are too many, a short search may still be lucky.
        fits = residues * (len(self._others) + 2 * STEPS_TO_STORE) <= query.max_steps
        self._max_steps = query.max_steps if fits else FEW_STEPS
        query.at_least = max(query.at_least, -(-sum(self._basis.parts(heading)) // self._basis.area))

    def best_crossing(self, starts: Mapping[Offset, int], ends: Mapping[Offset, int]) -> Crossing | None:
        """The best crossing from a start to an end, each with moves of its own; None if there can be none."""
        basis, scarce, budget = self._basis, set[Offset](), Budget(self._max_steps)
        while way := _Residues(basis, scarce, budget).cheapest(self._others, starts, ends):
            rest = minus(minus(way.end, way.start), total(way.others))
            copies = {move: part // basis.area for move, part in zip(basis, basis.parts(rest), strict=True)}
            if min(copies.values()) >= 0:
                bulks = [Bulk(Counter([move]), times) for move, times in copies.items()]
                return Crossing(*way[:3], arrange(self._playback, way.start, way.others, *bulks))
            if scarce and not self._goes_every_way:
                # With both moves scarce and no route, the search might never end.
                return Crossing(*way[:3], None, too_near=True)
            if scarce:
                # The ends are near enough for one search to hold both, which is quicker if this drags on.
                budget = Budget(self._max_steps // 10)
            scarce.add(min(copies, key=copies.__getitem__))
        return None


def _edges(leaps: Collection[Offset]) -> list[Basis]:
    corners = hull([(0, 0), *leaps])
    return list(map(Basis, corners, corners[1:] + corners[:1]))


def basis_for(heading: Offset, leaps: Collection[Offset]) -> Basis:
    """The edge of the leaps' hull that the heading points through."""
    for edge in _edges(leaps):
        if edge.area > 0 and min(edge.parts(heading)) >= 0:
            return edge
    # All leaps lie on one line. Any v off that line will do, as no route can hold a copy of it.
    u = max(leaps, key=lambda leap: dot(leap, heading))
    return Basis(u, (-u[1], u[0]))


def least_shortfalls(basis: Basis, leaps: list[Offset], most: int, budget: Budget) -> dict[Offset, int]:
    """For each residue, the least that leaps which add up to it fall short by, if that is `most` at most."""
    labels = _Residues(basis, set(), budget).labels(leaps, {(0, 0): 0})
    return {residue: cost for cost, _, _, residue, _ in takewhile(lambda label: label[0] <= most, labels)}


class _Residues:
    """Dijkstra's search, in which the copies of u and v may be negative unless the move is `scarce`.

    Costs are in moves times the area. A label holds the parts of the scarce moves that its way has
    used up, and is dropped if one with the same residue has cost no more and used no more.
    """

    def __init__(self, basis: Basis, scarce: Set[Offset], budget: Budget) -> None:
        self._basis, self._scarce, self._budget = basis, scarce, budget
        self._trail: _Trail = []

    def cheapest(
        self, others: list[Offset], starts: Mapping[Offset, int], ends: Mapping[Offset, int]
    ) -> _Way | None:
        area, goals = self._basis.area, defaultdict(list)
        for end, moves in ends.items():
            gain, spare_u, spare_v, residue = self._measured(end)
            goals[residue].append((moves * area + gain, spare_u, spare_v, end))
        least_to_finish = min(goal[0] for alike in goals.values() for goal in alike)
        best: tuple[int, int, Offset] | None = None
        for cost, used_u, used_v, residue, index in self.labels(others, starts):
            for to_finish, spare_u, spare_v, end in goals.get(residue, ()):
                if used_u <= spare_u and used_v <= spare_v and (not best or cost + to_finish < best[0]):
                    best = (cost + to_finish, index, end)
            # A whole route costs a multiple of the area, so a better one is better by that much.
            if best and cost + least_to_finish > best[0] - area:
                break
        return best and self._way(*best)

    def _measured(self, offset: Offset) -> tuple[int, int, int, Offset]:
        """The gain, the parts of u and v where those are scarce, and the residue."""
        basis, (a, b) = self._basis, self._basis.parts(offset)
        return a + b, a * (basis.u in self._scarce), b * (basis.v in self._scarce), basis.residue(offset)

    def labels(
        self, others: list[Offset], starts: Mapping[Offset, int]
    ) -> Iterator[tuple[int, int, int, Offset, int]]:
        """The labels that are kept, cheapest first: cost, u used, v used, residue, and place in the trail."""
        area, trail = self._basis.area, self._trail
        steps = [(move, *self._measured(move)) for move in others]
        heap: list[tuple[int, int, int, int, Offset]] = []
        for start, moves in starts.items():
            gain, used_u, used_v, residue = self._measured(start)
            heappush(heap, (moves * area - gain, used_u, used_v, len(trail), residue))
            trail.append((start, -1))
        kept: dict[Offset, list[Offset]] = defaultdict(list)
        last_queued: dict[Offset, tuple[int, int, int]] = {}
        while heap:
            cost, used_u, used_v, index, (a, b) = heappop(heap)
            if any(u <= used_u and v <= used_v for u, v in reversed(kept[a, b])):
                continue
            kept[a, b].append((used_u, used_v))
            yield cost, used_u, used_v, (a, b), index
            stored = len(trail)
            for move, gain, use_u, use_v, (step_a, step_b) in steps:
                residue = ((a + step_a) % area, (b + step_b) % area)
                label = (cost + area - gain, used_u + use_u, used_v + use_v)
                rival = last_queued.get(residue, (inf, inf, inf))
                if label[0] < rival[0] or label[1] < rival[1] or label[2] < rival[2]:
                    last_queued[residue] = label
                    heappush(heap, (*label, len(trail), residue))
                    trail.append((move, index))
            self._budget.spend(len(steps) + len(kept[a, b]) // 2 + STEPS_TO_STORE * (len(trail) - stored))

    def _way(self, cost: int, index: int, end: Offset) -> _Way:
        others: Counter[Offset] = Counter()
        offset, index = self._trail[index]
        while index >= 0:
            others[offset] += 1
            offset, index = self._trail[index]
        return _Way(cost // self._basis.area, offset, end, others)
