"""A leaper's shortest routes on an open board, counted without visiting their squares.

Nearly all the moves of a long route lie on one face of the moves' convex hull. The few others, the strays,
are counted one by one. The ways to make up the rest are a coefficient of a power of the face's polynomial.
"""

from bisect import bisect
from collections.abc import Iterator
from math import comb, gcd
from typing import NamedTuple

from chessroute.model.errors import LimitError
from chessroute.model.route import Route
from chessroute.model.square import Offset
from chessroute.routing.huge.leapers.plane import basis_for, least_shortfalls
from chessroute.routing.huge.moves import leaps_of, usable
from chessroute.routing.huge.query import Budget, TooMuchWorkError
from chessroute.routing.vectors import minus

# About a second's work.
_MOST_STEPS = 2 * 10**6


class _Strays(NamedTuple):
    """The series of strays that add up to one offset."""

    ways: int
    travel: Offset
    """The most ground that one of them covers along each axis, to and fro."""


class _Face:
    """The moves that gain most ground towards the target, and the others."""

    def __init__(self, route: Route) -> None:
        self.route, self.way = route, minus(route.target, route.start)
        leaps = leaps_of(usable(route.piece.rays, route.board), route.board)
        self.basis = basis_for(self.way, leaps)
        self.moves = [leap for leap in leaps if not self.shortfall(leap, 1)]
        self.strays = sorted((self.shortfall(leap, 1), leap) for leap in leaps if leap not in self.moves)
        self.leaps = list(leaps)
        # Exponents count from the corner that the target is nearer to, which keeps the polynomial short.
        copies = self.basis.parts(self.way)
        self._side = int(copies[1] < copies[0])
        self._unit = gcd(*(self.basis.parts(move)[self._side] for move in self.moves)) or 1

    def shortfall(self, offset: Offset, moves: int) -> int:
        """How much less ground the offset gains than so many moves of the face would."""
        return moves * self.basis.area - sum(self.basis.parts(offset))

    def exponent(self, offset: Offset) -> int:
        return self.basis.parts(offset)[self._side] // self._unit

    def makes_up(self, offset: Offset, moves: int) -> bool:
        """Whether so many moves of the face may add up to the offset."""
        copies = self.basis.parts(offset)
        return not self.shortfall(offset, moves) and min(copies) >= 0 and not copies[self._side] % self._unit

    def travel(self, offset: Offset, axis: int) -> int:
        """The most ground that moves of the face cover along an axis, if they add up to the offset."""
        copies = zip(self.basis.parts(offset), self.basis, strict=True)
        return sum(part * abs(move[axis]) for part, move in copies) // self.basis.area


def count_leaps(route: Route, mod: int | None) -> int:
    """How many routes are as short as this one. `LimitError` says in a clause why that cannot be told."""
    face = _Face(route)
    try:
        layers = [
            {rest: strays for rest, strays in layer.items() if face.makes_up(rest, route.moves - number)}
            for number, layer in enumerate(_layers_of_strays(face))
        ]
    except TooMuchWorkError:
        raise LimitError("the leaps are too long for their formula") from None
    if all(_keeps_to_the_board(face, *each) for layer in layers for each in layer.items()):
        return _on_the_plane(face, layers, mod) if mod else _in_full(face, layers)
    for along, across in ((0, 1), (1, 0)):
        is_level = len({move[along] for move in face.moves}) == 1 and len(layers) == 1
        if mod and is_level and {move[across] for move in face.moves} in ({-1, 1}, {-1, 0, 1}):
            return _between_walls(face, across, mod)
    raise LimitError("their formula does not hold where the board's edges are in the way")


def _layers_of_strays(face: _Face) -> Iterator[dict[Offset, _Strays]]:
    """The series of no strays, of one, of two and so on, by the offset that is left to the target."""
    basis, moves, budget = face.basis, face.route.moves, Budget(_MOST_STEPS)
    least = least_shortfalls(basis, face.leaps, face.shortfall(face.way, moves), budget)
    layer = {face.way: _Strays(1, (0, 0))}
    while layer:
        yield layer
        before, layer = layer, {}
        for (x, y), (ways, (across, up)) in before.items() if moves else ():
            spare = face.shortfall((x, y), moves)
            strays = face.strays[: bisect(face.strays, (spare + 1,))]
            budget.spend(len(strays))
            for shortfall, (dx, dy) in strays:
                rest = (x - dx, y - dy)
                if shortfall + least.get(basis.residue(rest), spare) <= spare:
                    known, most = layer.get(rest, (0, (0, 0)))
                    travel = (max(most[0], across + abs(dx)), max(most[1], up + abs(dy)))
                    layer[rest] = _Strays(known + ways, travel)
        moves -= 1


def _keeps_to_the_board(face: _Face, rest: Offset, strays: _Strays) -> bool:
    """Whether these routes stay on the board, even if all their moves the wrong way come first, or last."""
    route = face.route
    for axis, side in enumerate((route.board.width, route.board.height)):
        low, high = sorted((route.start[axis], route.target[axis]))
        wrong_way = (strays.travel[axis] + face.travel(rest, axis) - (high - low)) // 2
        if side is not None and wrong_way > min(low, side - 1 - high):
            return False
    return True


def _in_full(face: _Face, layers: list[dict[Offset, _Strays]]) -> int:
    """For each number of strays: the places for them, times their series, times those of the face's moves."""
    moves, base, count = face.route.moves, [face.exponent(move) for move in face.moves], 0
    for number, layer in enumerate(layers):
        # A power P = F^n has F P' = n F' P, which gives each of its coefficients from those before.
        n, row = moves - number, [1]
        for k in range(1, max(map(face.exponent, layer), default=0) + 1):
            row.append(sum((term * (n + 1) - k) * row[k - term] for term in base if 0 < term <= k) // k)
        count += comb(moves, number) * sum(
            each.ways * row[face.exponent(rest)] for rest, each in layer.items()
        )
    return count


def _on_the_plane(face: _Face, layers: list[dict[Offset, _Strays]], mod: int) -> int:
    """`_in_full` modulo a number, by which nothing can be divided."""
    from chessroute.routing.counting.polynomials import coefficient, power, times

    moves, base = face.route.moves, [face.exponent(move) for move in face.moves]
    wanted = [face.exponent(rest) for layer in layers for rest in layer]
    # Lower terms than this are never multiplied up to one that is wanted.
    lowest = max(min(wanted) - len(layers) * max(base), 0)
    row, count = power(base, moves - len(layers) + 1, mod, max(wanted) + 1)[lowest:], 0
    for number, layer in reversed(list(enumerate(layers))):
        ways = (each.ways * coefficient(row, face.exponent(rest) - lowest) for rest, each in layer.items())
        count += comb(moves, number) * sum(ways)
        row = times(row, base, mod)
    return count % mod


def _between_walls(face: _Face, axis: int, mod: int) -> int:
    """Moves that go one lane to either side: the ways to the target, less those to its image in a wall."""
    from chessroute.routing.counting.polynomials import coefficient, power

    route = face.route
    period = 2 * ((route.board.width, route.board.height)[axis] or 0) + 2
    row = power([move[axis] + 1 for move in face.moves], route.moves, mod, period, cyclic=True)
    ends = (route.target[axis], -2 - route.target[axis])
    real, mirrored = (coefficient(row, (route.moves + end - route.start[axis]) % period) for end in ends)
    return (real - mirrored) % mod
