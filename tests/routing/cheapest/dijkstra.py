"""A plain Dijkstra over costs, weights and joined edges. It shares no code with the solvers.

A term is a function from a square and a field to the set of squares one move away.
"""

import heapq
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from tests.plain import DIAGONAL, STRAIGHT, around


@dataclass(frozen=True, eq=False)
class Field:
    costs: list
    wrap: str | None = None
    cut_corners: bool = True

    def step(self, square, dx, dy):
        """The square at that offset, or None off the board."""
        width, height, x, y = len(self.costs[0]), len(self.costs), square[0] + dx, square[1] + dy
        x, y = x % width if self.wrap in ("x", "both") else x, y % height if self.wrap in ("y", "both") else y
        return (x, y) if 0 <= x < width and 0 <= y < height else None

    def cost(self, square):
        return self.costs[square[1]][square[0]] if square else 0

    def line(self, start, dx, dy, most):
        """The squares that way, walls included, up to the edge, the start, a shut corner or the most."""
        squares, here = [], start
        while len(squares) != most and (there := self.step(here, dx, dy)) not in (None, start):
            beside = (self.step(here, *side) for side in ((dx, 0), (0, dy)))
            if not self.cut_corners and abs(dx) == abs(dy) == 1 and not all(map(self.cost, beside)):
                break
            squares.append(here := there)
        return squares

    def open_squares(self):
        return [(x, y) for y, row in enumerate(self.costs) for x, cost in enumerate(row) if cost]


def rider(directions, most=None, hops=0):
    def moves(start, field):
        found = set()
        for direction in directions:
            line = field.line(start, *direction, None if hops else most)
            walls = [-1, *(index for index, square in enumerate(line) if not field.cost(square)), len(line)]
            if len(walls) > hops + 1:
                found.update(line[walls[hops] + 1 : walls[hops + 1]][:most])
        return found

    return moves


def horse(start, field):
    free = [(dx, dy) for dx, dy in around(2, 1) if field.cost(field.step(start, int(dx / 2), int(dy / 2)))]
    return rider(free, 1)(start, field)


def pawn(start, field):
    return rider([(0, 1)], 2 if start[1] == 1 else 1)(start, field)


TERMS = {
    "king": rider(STRAIGHT | DIAGONAL, 1),
    "wazir": rider(STRAIGHT, 1),
    "ferz": rider(DIAGONAL, 1),
    "knight": rider(around(2, 1), 1),
    "leaper:2,9": rider(around(2, 9), 1),
    "rook": rider(STRAIGHT),
    "bishop": rider(DIAGONAL),
    "nightrider": rider(around(2, 1)),
    "R3": rider(STRAIGHT, 3),
    "fRblB": rider({(0, 1), (-1, -1)}),
    "fNrW": rider({(1, 2), (-1, 2), (1, 0)}, 1),
    "grasshopper": rider(STRAIGHT | DIAGONAL, 1, hops=1),
    "pR": rider(STRAIGHT, hops=1),
    "horse": horse,
    "pawn": pawn,
}


@lru_cache(maxsize=4096)
def _ends(name, square, field):
    return [(end, field.cost(end)) for end in TERMS[name](square, field)]


def moves_from(weights, field, square):
    """The price of each move, for a piece given as its terms' weights."""
    prices = {}
    for name in sorted(weights, key=weights.get, reverse=True):
        prices |= {end: weights[name] * cost for end, cost in _ends(name, square, field)}
    return prices


def dijkstra(weights, field, *starts):
    """For each square that can be reached: its least cost, and the number of routes that cost so little."""
    found, ways, heap = {}, Counter((0, start) for start in set(starts)), [(0, start) for start in starts]
    heapq.heapify(heap)
    while heap:
        cost, square = heapq.heappop(heap)
        if square not in found:
            found[square] = (cost, ways[cost, square])
            for end, price in moves_from(weights, field, square).items():
                ways[cost + price, end] += ways[cost, square]
                heapq.heappush(heap, (cost + price, end))
    return found


def price_of(weights, field, squares):
    """Raises KeyError at an illegal move."""
    return sum(moves_from(weights, field, a)[b] for a, b in zip(squares, squares[1:], strict=False))  # noqa: RUF007
