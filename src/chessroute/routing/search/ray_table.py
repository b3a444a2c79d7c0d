"""A piece's rays as the searches read them, worked out once for each piece."""

from functools import cached_property, lru_cache
from math import atan2
from typing import Any

from chessroute.model.ray import Rays, backwards, longest_move
from chessroute.model.square import Offset
from chessroute.routing.no_route import Obstructions
from chessroute.routing.vectors import speed_limits

ANY_RANK = -(2**40)
MOVE_SHIFT = 30
"""In a bound, one move is 1 << MOVE_SHIFT."""

_LONGEST = 2**31
"""More than the side of any window, and little enough for a machine word."""
_LONGEST_BOUNDED = 2**10


class RayTable:
    def __init__(self, rays: Rays) -> None:
        # Short steps are tried first, so that a king does not zigzag where it could go straight.
        self.rays = tuple(sorted(rays, key=lambda ray: abs(ray.dx) + abs(ray.dy)))
        self.leaps = sum(ray.is_one_step for ray in rays)
        self.obstructions = Obstructions(rays)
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
        return table_of(backwards(self.rays))

    def rows(self, *, fast: bool) -> tuple[Any, Any]:
        """What a kernel reads: the rays, and their gates. See `square_kernels.land`."""
        return self._arrays if fast else self._lists

    @cached_property
    def _lists(self) -> tuple[list[tuple[int, ...]], list[Offset]]:
        rows: list[tuple[int, ...]] = []
        gates: list[Offset] = []
        for ray in self.rays:
            if max(abs(ray.dx), abs(ray.dy)) < _LONGEST:
                lengths = min(ray.reach, _LONGEST), min(ray.run_up, _LONGEST)
                squares = {ray[:2], *ray.gates} if self.short_step else ()
                barring = sum(1 << 8 * (y + self.step) + x + self.step for x, y in squares)
                rank = ANY_RANK if ray.rank is None else ray.rank
                rows.append(
                    (ray.dx, ray.dy, *lengths, rank, len(gates), len(gates) + len(ray.gates), barring)
                )
                gates += ray.gates
        return rows, gates

    @cached_property
    def _arrays(self) -> tuple[Any, Any]:
        import numpy as np

        rows, gates = self._lists
        return np.array(rows, np.int64).reshape(-1, 8), np.array(gates, np.int64).reshape(-1, 2)

    @cached_property
    def for_routes(self) -> tuple[Any, ...]:
        """What `square_kernels.find_route` reads: the rays each way, their gates, and some numbers.

        Those are four bounds, the parity and `short_step`. A bound is (a, b) such that no move changes
        ax + by by more than one move. The parity is 1 if every move changes the colour.
        Moves that may be very long have neither.
        """
        import numpy as np

        bounds, parity = set(), 0
        if self.longest and self.longest <= _LONGEST_BOUNDED:
            ends = [(ray.dx * (steps := ray.run_up + ray.reach), ray.dy * steps) for ray in self.rays]
            # A little short of a whole move, so that rounding cannot carry a move past it.
            move = (1 << MOVE_SHIFT) - 2 * self.longest
            for a, b, speed in speed_limits([*ends, *((-x, -y) for x, y in ends)]):
                touching = {
                    (x, y) for end in ends for x, y in (end, (-end[0], -end[1])) if a * x + b * y == speed
                }
                if speed and (a, b) > (0, 0) and len(touching) > 1:
                    bounds.add((a * move // speed, b * move // speed))
            parity = all(ray.is_one_step and (ray.dx + ray.dy) % 2 for ray in self.rays)
        rays, gates = (np.stack(each) for each in zip(self._arrays, self.backward._arrays, strict=True))
        # Any four give a true bound. A spread of them gives a good one.
        chosen = sorted(bounds, key=lambda bound: atan2(*bound))[:: -(-len(bounds) // 4) or 1]
        numbers = [part for bound in chosen for part in bound] + [0, 0] * (4 - len(chosen))
        return rays, gates, [*numbers, int(parity and bool(bounds)), self.short_step]


table_of = lru_cache(maxsize=256)(RayTable)
