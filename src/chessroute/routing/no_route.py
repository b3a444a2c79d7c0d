"""The reasons for no route that every method gives."""

from math import gcd

from chessroute.model.errors import LimitError
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute
from chessroute.model.square import Offset, Square
from chessroute.routing.vectors import cross, dot, lattice_size, minus


class InexactError(LimitError):
    """The distance is past a limit, but no route has fewer moves than `at_least`."""

    at_least: int


def wrong_color(rays: Rays, start: Square, target: Square) -> NoRoute | None:
    """No route, if every move keeps its colour and the two squares differ in theirs."""
    if sum(start + target) % 2 and not any((ray.dx + ray.dy) % 2 for ray in rays):
        return NoRoute("wrong_color", f"the piece keeps to one colour, and {target} is of the other")
    return None


class Obstructions:
    """The reasons why no moves of these rays add up to some offsets, in any order and on any board."""

    def __init__(self, rays: Rays) -> None:
        self._rays, self._steps = rays, [(ray.dx, ray.dy) for ray in rays]
        self._lattice = lattice_size(self._steps)
        ways = (way for x, y in self._steps for way in ((x, y), (-y, x), (y, -x)))
        self._one_ways = [way for way in ways if all(dot(way, step) >= 0 for step in self._steps)]
        self.are_possible = self._lattice != (1, 1) or bool(self._one_ways)

    def bar(self, gap: Offset) -> bool:
        return self._misses(gap) or any(dot(way, gap) < 0 for way in self._one_ways)

    def between(self, start: Square, target: Square) -> NoRoute | None:
        """For two different squares."""
        if not self._steps:
            return unreachable("the piece has no move on this board")
        if not self.bar(gap := minus(target, start)):
            return None
        if self._misses(gap):
            other_color = wrong_color(self._rays, start, target)
            return (
                other_color
                if other_color is not None
                else unreachable(
                    f"the moves that fit on the board keep to a grid through {start} that misses {target}"
                )
            )
        return unreachable(f"{target} lies to a side of {start} that none of the piece's moves heads for")

    def _misses(self, gap: Offset) -> bool:
        """Whether the offset lies outside the lattice that the steps span, and so would refine it."""
        area, divisor = self._lattice
        return (gcd(area, *[cross(step, gap) for step in self._steps]), gcd(divisor, *gap)) != self._lattice


def unreachable(message: str) -> NoRoute:
    return NoRoute("unreachable", message)
