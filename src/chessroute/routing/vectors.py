"""Arithmetic on offsets."""

from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from math import gcd

from chessroute.model.square import Offset


def plus(a: Offset, b: Offset, times: int = 1) -> Offset:
    return a[0] + times * b[0], a[1] + times * b[1]


def minus(a: Offset, b: Offset) -> Offset:
    return a[0] - b[0], a[1] - b[1]


def cross(a: Offset, b: Offset) -> int:
    return a[0] * b[1] - a[1] * b[0]


def dot(a: Offset, b: Offset) -> int:
    return a[0] * b[0] + a[1] * b[1]


def total(counts: Mapping[Offset, int]) -> Offset:
    """The sum of so many copies of each offset."""
    return sum(x * n for (x, _), n in counts.items()), sum(y * n for (_, y), n in counts.items())


def lattice_size(offsets: Iterable[Offset]) -> tuple[int, int]:
    """The area of a cell of the lattice that the offsets span, and the divisor common to their parts.

    A further offset changes one of the two unless it lies in the lattice.
    """
    offsets = list(offsets)
    area = gcd(*(cross(a, b) for a, b in combinations(offsets, 2)))
    return area, gcd(*(part for offset in offsets for part in offset))


def hull(points: Iterable[Offset]) -> list[Offset]:
    """The corners of the convex hull, anticlockwise."""
    ordered, corners = sorted(set(points)), []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Offset] = []
        for point in sweep:
            while len(chain) > 1 and cross(minus(chain[-1], chain[-2]), minus(point, chain[-2])) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners


def speed_limits(moves: Iterable[Offset]) -> list[tuple[int, int, int]]:
    """Triples (a, b, speed) such that no move raises ax + by by more than the speed.

    There is one for each edge of the moves' convex hull and for each axis.
    """
    corners = hull([(0, 0), *moves]) or [(0, 0)]
    edges = (minus(second, first) for first, second in pairwise([*corners, corners[0]]))
    normals = {(dy, -dx) for dx, dy in edges} | {(1, 0), (0, 1), (-1, 0), (0, -1)}
    return [(a, b, max(a * x + b * y for x, y in corners)) for a, b in normals]
