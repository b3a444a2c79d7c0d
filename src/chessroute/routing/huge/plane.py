"""A leaper's distance on the open plane, by a search whose size does not depend on the distance.

Nearly all moves of a long route are copies of two, u and v. Squares that differ by such copies are
one residue, and the search runs over the residues. Each other move costs what it falls short by.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from chessroute.model.square import Offset
from chessroute.routing.huge.arrange import Bulk, arrange
from chessroute.routing.huge.course import Course, Crossing
from chessroute.routing.huge.question import FEW_STEPS, STEPS_TO_STORE, Budget, Question
from chessroute.routing.huge.vectors import cross, dot, hull, lattice_size, minus, total


class Basis(NamedTuple):
    u: Offset
    v: Offset

    @property
    def area(self) -> int:
        return cross(self.u, self.v)

    def parts(self, offset: Offset) -> Offset:
        """The copies of u and of v that add up to the offset, times `area`."""
        return cross(offset, self.v), cross(self.u, offset)


class _Way(NamedTuple):
    moves: int
    start: Offset
    end: Offset
    others: Counter[Offset]


def basis_for(leaps: Collection[Offset], heading: Offset) -> Basis:
    """The ends of the edge of the leaps' hull that the heading points through."""
    corners = hull([(0, 0), *leaps])
    for basis in map(Basis, corners, corners[1:] + corners[:1]):
        if basis.area > 0 and min(basis.parts(heading)) >= 0:
            return basis
    # All leaps lie on one line. Any v off that line will do, as no route can hold a copy of it.
    u = max(leaps, key=lambda leap: dot(leap, heading))
    return Basis(u, (-u[1], u[0]))


def cross_plane(
    question: Question, course: Course, starts: Mapping[Offset, int], ends: Mapping[Offset, int]
) -> Crossing | None:
    """The best crossing from a start to an end, each with moves of its own; None if there can be none."""
    basis = basis_for(course.leaps, minus(question.target, question.start))
    others = [leap for leap in course.leaps if leap not in basis]
    residues = basis.area // (lattice_size((ray.dx, ray.dy) for ray in question.rays)[0] or 1)
    # Where the residues alone are too many, a short search may still be lucky.
    fits = residues * (len(others) + STEPS_TO_STORE) <= question.max_steps
    budget = Budget(question.max_steps if fits else FEW_STEPS)
    scarce = None
    while way := _cheapest(basis, others, starts, ends, scarce, budget):
        rest = minus(minus(way.end, way.start), total(way.others))
        copies = [part // basis.area for part in basis.parts(rest)]
        if min(copies) >= 0:
            bulks = [Bulk(Counter([move]), times) for move, times in zip(basis, copies, strict=True)]
            return Crossing(way.moves, way.start, way.end, arrange(course, way.start, way.others, *bulks))
        if scarce is not None:
            return Crossing(way.moves, way.start, way.end, None, too_near=True)
        scarce = copies.index(min(copies))
    return None


def _cheapest(
    basis: Basis,
    others: list[Offset],
    starts: Mapping[Offset, int],
    ends: Mapping[Offset, int],
    scarce: int | None,
    budget: Budget,
) -> _Way | None:
    """Dijkstra's search, in which the copies of u and v may be negative, but for the `scarce` one (0 is u).

    Costs are in moves times `area`. `used` counts the scarce move as `parts` does, and a residue is
    worth another visit only if less is used than before.
    """
    area = basis.area

    def measured(offset: Offset) -> tuple[int, int, int, int]:
        a, b = parts = basis.parts(offset)
        return a + b, 0 if scarce is None else parts[scarce], a % area, b % area

    steps = [(*measured(move), move) for move in others]
    goals = defaultdict(list)
    for end, moves in ends.items():
        gain, allowed, a, b = measured(end)
        goals[a, b].append((moves * area + gain, allowed, end))
    least_to_finish = min(goal[0] for alike in goals.values() for goal in alike)
    # Entry i is a move and the entry before it, or a start and -1.
    trail = [(start, -1) for start in starts]
    heap = [
        (starts[start] * area - gain, used, 0, a, b, index)
        for index, start in enumerate(starts)
        for gain, used, a, b in [measured(start)]
    ]
    heapify(heap)
    least_used: dict[Offset, int] = {}
    queued: dict[Offset, tuple[int, int]] = {}
    best: tuple[int, int, Offset] | None = None
    # A whole route costs a multiple of the area, so a better one is better by that much.
    while heap and (best is None or heap[0][0] + least_to_finish <= best[0] - area):
        cost, used, depth, a, b, index = heappop(heap)
        if used >= least_used.get((a, b), inf):
            continue
        least_used[a, b] = used
        for to_finish, allowed, end in goals.get((a, b), ()):
            if used <= allowed and (best is None or cost + to_finish < best[0]):
                best = (cost + to_finish, index, end)
        stored = len(trail)
        for gain, use, step_a, step_b, move in steps:
            residue = ((a + step_a) % area, (b + step_b) % area)
            label, rival = (cost + area - gain, used + use), queued.get(residue)
            if rival is None or label[0] < rival[0] or label[1] < rival[1]:
                queued[residue] = label if rival is None else min(label, rival, key=_by_use)
                heappush(heap, (*label, depth + 1, *residue, len(trail)))
                trail.append((move, index))
        budget.spend(len(steps) + STEPS_TO_STORE * (len(trail) - stored))
    return best and _Way(best[0] // area, *_unwound(trail, best[1], best[2]))


def _by_use(label: tuple[int, int]) -> tuple[int, int]:
    return label[1], label[0]


def _unwound(
    trail: list[tuple[Offset, int]], index: int, end: Offset
) -> tuple[Offset, Offset, Counter[Offset]]:
    moves: Counter[Offset] = Counter()
    offset, index = trail[index]
    while index >= 0:
        moves[offset] += 1
        offset, index = trail[index]
    return offset, end, moves
