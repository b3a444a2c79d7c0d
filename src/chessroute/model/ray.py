"""The one rule of movement. A piece is a table of rays, which every search and check reads."""

from collections.abc import Container, Iterable, Iterator
from math import gcd, lcm
from typing import NamedTuple

from chessroute.model.numbers import TOO_LARGE
from chessroute.model.square import Offset, Square, wrapped

UNLIMITED = 10 * TOO_LARGE
"""More steps than lie between any two squares."""


class Ray(NamedTuple):
    """Moves in one direction: one to `reach` steps of (`dx`, `dy`), stopped by an occupied square."""

    dx: int
    dy: int
    reach: int = 1
    run_up: int = 0
    """For a hopper, the most steps to the hurdle that it must cross. `reach` counts on from there."""
    gates: tuple[Offset, ...] = ()
    """Squares that must be empty for each step, as offsets from where that step begins."""
    rank: int | None = None
    """The only y from which the move may start, as for a pawn's double step."""
    weight: int = 1
    """A move costs this much times the cost of the square where it lands."""

    @property
    def is_plain(self) -> bool:
        """Whether only the squares on the ray itself decide, wherever it starts."""
        return not self.run_up and not self.gates and self.rank is None

    @property
    def is_leap(self) -> bool:
        """Whether it is one plain step, which only an occupied end can stop."""
        return self.reach == 1 and self.is_plain

    @property
    def is_one_step(self) -> bool:
        """Whether it is a leap, be it plain, lame or tied to a rank."""
        return self.reach == 1 and not self.run_up

    def reversed(self) -> "Ray":
        """The ray that takes each of this ray's moves back."""
        reach, run_up = (self.run_up, self.reach) if self.run_up else (self.reach, 0)
        gates = tuple((x - self.dx, y - self.dy) for x, y in self.gates)
        rank = None if self.rank is None else self.rank + self.dy
        return Ray(-self.dx, -self.dy, reach, run_up, gates, rank, self.weight)

    def steps_in(self, offset: Offset) -> int:
        """How many steps add up to `offset`, whatever the reach; 0 if it is not in this direction."""
        steps = offset[0] // self.dx if self.dx else offset[1] // self.dy
        return steps if steps > 0 and (steps * self.dx, steps * self.dy) == offset else 0

    def starts_on(self, y: int, joins: Offset | None) -> bool:
        return self.rank is None or y == wrapped(0, self.rank, joins).y

    def steps_round(self, joins: Offset | None) -> int:
        """The steps that lead round the board to where they began; `UNLIMITED` if none do."""
        parts = [(step, side) for step, side in zip(self[:2], joins or (0, 0), strict=True) if step]
        if not all(side for _, side in parts):
            return UNLIMITED
        return lcm(*(side // gcd(step, side) for step, side in parts))

    def steps_between(self, start: Offset, end: Offset, joins: Offset | None) -> int:
        """`steps_in`, on a board whose edges may be joined. No move goes all the way round."""
        way, step = (end[0] - start[0], end[1] - start[1]), (self.dx, self.dy)
        if joins is None:
            return self.steps_in(way)
        # An axis that is not joined settles the matter. On a joined one, the steps that suit it come round.
        tries: Iterable[int] = [way[axis] // step[axis] for axis in (0, 1) if step[axis] and not joins[axis]]
        if not tries:
            axis = int(not self.dx)
            shared = gcd(step[axis], joins[axis])
            lap = joins[axis] // shared
            first = way[axis] // shared * pow(step[axis] // shared, -1, lap) % lap
            tries = range(first, min(self.steps_round(joins), self.run_up + self.reach + 1), lap)
        for steps in tries:
            if steps > 0 and wrapped(start[0] + steps * self.dx, start[1] + steps * self.dy, joins) == end:
                return steps
        return 0

    def walk(
        self, start: Offset, area: Container[Offset], occupied: Container[Offset], joins: Offset | None = None
    ) -> Iterator[Square]:
        """The squares of `area` that the ray gets to, nearest first.

        Only the last can be occupied: a piece could capture there, but not merely move there.
        `joins` are a board's. A ray that goes round stops before its own square.
        """
        if self.rank is not None and not self.starts_on(start[1], joins):
            return
        x, y = start
        hurdle_ahead = bool(self.run_up)
        steps_left = self.run_up or self.reach
        while steps_left:
            if self.gates and any(wrapped(x + gx, y + gy, joins) in occupied for gx, gy in self.gates):
                return
            x, y, steps_left = x + self.dx, y + self.dy, steps_left - 1
            square = wrapped(x, y, joins) if joins else Square(x, y)
            if square not in area or (joins and square == start):
                return
            if not hurdle_ahead:
                yield square
            if square in occupied:
                if not hurdle_ahead:
                    return
                hurdle_ahead, steps_left = False, self.reach


Rays = tuple[Ray, ...]


def landings(
    rays: Rays,
    start: Offset,
    area: Container[Offset],
    blocked: Container[Offset],
    joins: Offset | None = None,
) -> Iterator[Square]:
    """The open squares of `area` that are one move from `start`. Two rays may give the same one."""
    return (end for ray in rays for end in ray.walk(start, area, blocked, joins) if end not in blocked)


def jump(index: int, a: int = 2, b: int = 1) -> Offset:
    """Jump 0 to 7 of the (a, b) leaper. The index's three bits negate x, negate y, and swap a with b."""
    x, y = (b, a) if index & 4 else (a, b)
    return (-x if index & 1 else x, -y if index & 2 else y)


def jumps(a: int, b: int) -> list[Offset]:
    """The distinct jumps of the (a, b) leaper: eight, or four on a line or a diagonal."""
    return list(dict.fromkeys(jump(index, a, b) for index in range(8)))


def merged(rays: Iterable[Ray]) -> Rays:
    """The table for these rays, in which a ray absorbs a shorter one that is otherwise the same."""
    longest: dict[Ray, int] = {}
    for ray in rays:
        kind = ray._replace(reach=1)
        longest[kind] = max(ray.reach, longest.get(kind, 0))
    return tuple(kind._replace(reach=reach) for kind, reach in longest.items())


def backwards(rays: Rays) -> Rays:
    return tuple(ray.reversed() for ray in rays)


def longest_move(rays: Rays) -> int | None:
    """The most that one move changes either coordinate; None if there is no limit."""
    if any(UNLIMITED in (ray.reach, ray.run_up) for ray in rays):
        return None
    return max(((ray.run_up + ray.reach) * max(abs(ray.dx), abs(ray.dy)) for ray in rays), default=0)


def without_corner_cutting(rays: Rays) -> Rays:
    """The rays, with the two squares beside each (1, 1) step as gates."""
    return tuple(
        ray._replace(gates=((ray.dx, 0), (0, ray.dy))) if abs(ray.dx) == abs(ray.dy) == 1 else ray
        for ray in rays
    )


def for_black(rays: Rays, height: int) -> Rays:
    """The rays turned half round, for the side that faces the other way on a board of this height."""
    return tuple(
        ray._replace(
            dx=-ray.dx,
            dy=-ray.dy,
            gates=tuple((-x, -y) for x, y in ray.gates),
            rank=None if ray.rank is None else height - 1 - ray.rank,
        )
        for ray in rays
    )
