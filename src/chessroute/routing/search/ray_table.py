"""A piece's rays as the searches read them, worked out once for each piece."""

from functools import cached_property, lru_cache
from math import atan2, lcm
from typing import Any

from chessroute.model.costs import Costs
from chessroute.model.ray import Ray, Rays, backwards, longest_move
from chessroute.model.square import Offset, wrapped
from chessroute.routing.no_route import Obstructions
from chessroute.routing.vectors import speed_limits

ANY_RANK = -(2**40)
MOVE_SHIFT = 30
"""In a bound, a cost of one is 1 << MOVE_SHIFT."""

ENDLESS = 2**31
"""More than the side of any window, and little enough for a machine word."""
_LONGEST_BOUNDED = 2**10


class RayTable:
    def __init__(self, rays: Rays, joins: Offset | None = None) -> None:
        # Short steps are tried first, so that a king does not zigzag where it could go straight.
        self.rays = tuple(sorted(rays, key=lambda ray: abs(ray.dx) + abs(ray.dy)))
        self.leaps = sum(ray.is_one_step for ray in rays)
        self._joins, self._weights = joins, sorted(ray.weight for ray in rays) or [1]
        # To go once round the board is as good as a move that is made for nothing.
        x, y = joins or (0, 0)
        laps = (Ray(*lap) for lap in ((x, 0), (-x, 0), (0, y), (0, -y)) if any(lap))
        self.obstructions = Obstructions((*rays, *laps))
        self.hops = any(ray.run_up for ray in rays)
        self.step = max((max(abs(ray.dx), abs(ray.dy)) for ray in rays), default=1)
        """The most that one step changes either coordinate."""
        self.longest = longest_move(rays)
        """The same for one move; None if there is no limit."""
        are_short = self.step <= 3 and all(ray.is_one_step and ray.rank is None for ray in rays)
        self.short_step = self.step if are_short else 0
        """The step, if every move is a leap within the 7x7 squares round its start."""

    @cached_property
    def backward(self) -> "RayTable":
        return table_of(backwards(self.rays), self._joins)

    def prices(self, costs: Costs | None) -> tuple[int, int]:
        """The least and the most that a move may cost."""
        lowest, highest = (costs.lowest, costs.highest) if costs else (1, 1)
        return self._weights[0] * lowest, self._weights[-1] * highest

    def rows(self, *, fast: bool) -> tuple[Any, Any]:
        """What a kernel reads: the rays, and their gates.

        A ray is its step, weight, reach, run-up and rank, and the range of its gates. Given a `short_step`,
        its last number is the squares that bar it, with a byte for each rank.
        """
        return self._arrays if fast else self._lists

    @cached_property
    def _lists(self) -> tuple[list[tuple[int, ...]], list[Offset]]:
        rows: list[tuple[int, ...]] = []
        gates: list[Offset] = []
        for ray in self.rays:
            if max(map(abs, step := self._within_a_lap(ray[:2]))) < ENDLESS:
                lengths = min(ray.reach, ENDLESS), min(ray.run_up, ENDLESS)
                squares = {ray[:2], *ray.gates} if self.short_step else ()
                barring = sum(1 << 8 * (y + self.step) + x + self.step for x, y in squares)
                rank = ANY_RANK if ray.rank is None else wrapped(0, ray.rank, self._joins).y
                rows.append(
                    (*step, ray.weight, *lengths, rank, len(gates), len(gates) + len(ray.gates), barring)
                )
                gates += map(self._within_a_lap, ray.gates)
        return rows, gates

    def _within_a_lap(self, offset: Offset) -> Offset:
        x, y = wrapped(abs(offset[0]), abs(offset[1]), self._joins)
        return -x if offset[0] < 0 else x, -y if offset[1] < 0 else y

    @cached_property
    def _arrays(self) -> tuple[Any, Any]:
        import numpy as np

        rows, gates = self._lists
        return np.array(rows, np.int64).reshape(-1, 9), np.array(gates, np.int64).reshape(-1, 2)

    def rows_both_ways(self, *, fast: bool) -> tuple[Any, ...]:
        """The rays forward and backward, and then their gates."""
        return self._stacked if fast else tuple(zip(self._lists, self.backward._lists, strict=True))

    @cached_property
    def _stacked(self) -> tuple[Any, ...]:
        import numpy as np

        return tuple(np.stack(each) for each in zip(self._arrays, self.backward._arrays, strict=True))

    @cached_property
    def bounds(self) -> tuple[int, ...]:
        """Four pairs (a, b) such that no move changes ax + by by more than its weight.

        They are 0 for moves that may be very long. Along a joined axis, nothing is known.
        """
        bounds = set()
        if self.longest and self.longest <= _LONGEST_BOUNDED:
            # The way that each ray goes for one and the same weight.
            weight = lcm(*self._weights)
            lengths = ((ray, (ray.run_up + ray.reach) * weight // ray.weight) for ray in self.rays)
            ends = {(ray.dx * steps * way, ray.dy * steps * way) for ray, steps in lengths for way in (1, -1)}
            # A little short of the whole, so that rounding cannot carry a move past it.
            allowed = weight * ((1 << MOVE_SHIFT) - 2 * self.longest)
            for a, b, speed in speed_limits(ends):
                is_edge = sum(a * x + b * y == speed for x, y in ends) > 1
                is_of_use = not (a * self._joins[0] or b * self._joins[1]) if self._joins else is_edge
                if speed and (a, b) > (0, 0) and is_of_use:
                    bounds.add((a * allowed // speed, b * allowed // speed))
        # Any four give a true bound. A spread of them gives a good one.
        chosen = sorted(bounds, key=lambda bound: atan2(*bound))[:: -(-len(bounds) // 4) or 1]
        return (*(part for bound in chosen for part in bound), *[0, 0] * (4 - len(chosen)))


table_of = lru_cache(maxsize=256)(RayTable)
