"""A piece's rays on one board, as the rows of small numbers that `settle` reads."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, TypeAlias

from chessroute.model.board import Board
from chessroute.model.ray import UNLIMITED, Ray, Rays, jumps
from chessroute.model.square import Offset, wrapped
from chessroute.model.window import Window
from chessroute.routing.cheapest.settle import RATE_BITS, Aim
from chessroute.routing.sightlines import fitting_steps
from chessroute.routing.vectors import speed_limits

_Rows: TypeAlias = list[tuple[int, ...]]

# A lower rate is a bound all the same, and this one keeps every sum within 64 bits.
_HIGHEST_RATE = 2**28


@dataclass(frozen=True)
class Tables:
    fitting: Rays
    """The rays that have a move on the board, leaps first. `rays` has a row for each."""
    leaps: list[int]
    rays: _Rows
    gates: _Rows
    rates: _Rows
    shape: tuple[int, int, int, int]
    """The board's sides, and the margins from which a leap may cross an edge."""
    lanes: int
    """The rays whose sweeps are marked."""
    most_moves: int
    first_is_cheapest: bool
    """Whether all moves to a square cost the same, and are made in order, so that none betters the first."""

    def aim(self, start: Offset, goal: Offset | None) -> Aim:
        """The goal, with the two pairs of rates that say most about the way from the start."""
        x, y = goal or (-1, -1)
        rates = sorted(self.rates, key=lambda pair: pair[0] * abs(x - start[0]) + pair[1] * abs(y - start[1]))
        (a, b), (c, d) = [(0, 0), (0, 0), *rates][-2:]
        return x, y, a, b, c, d

    @cached_property
    def arrays(self) -> tuple[Any, ...]:
        import numpy as np

        tables = ((self.leaps, (-1,)), (self.rays, (-1, 12)), (self.gates, (-1, 2)))
        return tuple(np.array(rows, np.int64).reshape(shape) for rows, shape in tables)


def tables_for(rays: Rays, board: Board, window: Window, *, aimed: bool, backward: bool) -> Tables:
    """An `aimed` search may pass over squares that are not on the way to its goal."""
    lowest = board.costs.lowest if board.costs else 1
    return _tables(rays, window, board.joins, lowest * aimed, backward)


@lru_cache(maxsize=64)
def _tables(rays: Rays, window: Window, joins: Offset | None, lowest: int, backward: bool) -> Tables:
    _, _, width, height = window
    joins_x, joins_y = joins or (0, 0)

    def shortened(x: int, y: int) -> Offset:
        """The same step, the short way round."""
        x, y = wrapped(x + joins_x // 2, y + joins_y // 2, joins)
        return x - joins_x // 2, y - joins_y // 2

    longest_of = {ray: fitting_steps(ray, window, joins) for ray in rays}
    usable = (
        ray for ray in rays if longest_of[ray] and (ray.rank is None or joins_y or 0 <= ray.rank < height)
    )
    fitting = tuple(sorted(usable, key=lambda ray: not _is_one_step(ray)))
    rows: _Rows = []
    gates: _Rows = []
    lanes = 0
    for ray in fitting:
        (dx, dy), longest, first_gate = shortened(ray.dx, ray.dy), longest_of[ray], len(gates)
        gates += [shortened(*gate) for gate in ray.gates]
        # An earlier sweep is no cheaper where the square that it leaves is paid for. Nor does a cannon's
        # cover a later one on a ring, where each stops before its own square.
        is_on_ring = ray.run_up and ray.reach > 1 and ray.steps_round(joins) < UNLIMITED
        room = fitting_steps(ray._replace(reach=UNLIMITED), window, joins)
        is_unlimited = (ray.run_up or ray.reach) >= room
        is_marked = is_unlimited and longest > 1 and not backward and not is_on_ring
        rank = -1 if ray.rank is None else ray.rank % height
        limits = (min(ray.reach, longest), min(ray.run_up, longest), rank, first_gate, len(gates))
        rows.append((dx, dy, ray.weight, *limits, lanes if is_marked else -1, longest, joins_x, joins_y))
        lanes += is_marked
    steps = [row[:2] for ray, row in zip(fitting, rows, strict=True) if _is_one_step(ray)]
    leaps = [dy * width + dx for dx, dy in steps]
    margin_x, margin_y = (max((abs(step[axis]) for step in steps), default=0) for axis in (0, 1))
    is_aimed = lowest and not joins and all(longest_of[ray] == 1 for ray in fitting)
    rates = _rates(fitting, lowest) if is_aimed else []
    shape = (width, height, margin_x, margin_y)
    is_even = len({ray.weight for ray in fitting}) == 1 and not (backward or rates)
    return Tables(fitting, leaps, rows, gates, rates, shape, lanes, sum(longest_of.values()), is_even)


def _is_one_step(ray: Ray) -> bool:
    return ray._replace(gates=()).is_leap


def _rates(rays: Rays, lowest: int) -> _Rows:
    """The best pairs (a, b) such that no step costs less than a times its files plus b times its ranks."""
    scale = lcm(*(ray.weight for ray in rays))
    for_one_cost = [
        (x * abs(ray.dx) * scale // ray.weight, y * abs(ray.dy) * scale // ray.weight)
        for ray in rays
        for x, y in jumps(1, 1)
    ]
    rates = {
        tuple(min((part * scale * lowest << RATE_BITS) // speed, _HIGHEST_RATE) for part in (a, b))
        for a, b, speed in speed_limits(for_one_cost)
        if min(a, b) >= 0 and speed
    }
    return [one for one in rates if sum(one[0] <= a and one[1] <= b for a, b in rates) == 1]
