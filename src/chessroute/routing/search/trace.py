"""Reading a route back out of a search's distances. The loop runs as plain Python or compiled."""

from array import array
from typing import Any

from chessroute.kernels.choice import kernels_pay, runnable
from chessroute.kernels.kernel import kernel
from chessroute.model.legs import Leg, Legs
from chessroute.model.square import Offset
from chessroute.routing.search.ground import Ground, come_round, cost_at, is_shut
from chessroute.routing.search.ray_table import ANY_RANK
from chessroute.routing.search.terrain import Terrain

_PLAIN_SECONDS_A_STEP = 3e-7
_RUNS_A_SLICE = 4096


def trace(terrain: Terrain, cells: memoryview, end: Offset) -> Legs:
    """The legs from the nearest start to `end`, which the search has reached."""
    (x, y), table = end, terrain.table
    moves = min(cells[y * terrain.width + x] // table.prices(terrain.costs)[0], len(cells))
    fast = kernels_pay(moves * sum(terrain.steps) * _PLAIN_SECONDS_A_STEP)
    runs, once = (
        array("q", [0]) * min(moves, _RUNS_A_SLICE),
        (max(terrain.steps, default=0) + 1) * len(table.rays),
    )
    # Read-only, as a map's are, so that one compilation serves both.
    tables = (*table.backward.rows(fast=fast), terrain.ground, cells.toreadonly(), terrain.backward)
    codes: list[int] = []
    while cells[y * terrain.width + x]:
        size, x, y = runnable(_walk_back, fast=fast)(*tables, x, y, runs, once)
        codes += runs[:size]

    # A maze has millions of runs but few kinds of run, so each kind becomes a leg only once.
    legs = {}
    for code in set(codes):
        times, move = divmod(code, once)
        steps, index = divmod(move, len(table.rays))
        ray = table.rays[index]
        legs[code] = Leg(((ray.dx * steps, ray.dy * steps),), times)
    return tuple(map(legs.__getitem__, reversed(codes)))


@kernel
def _walk_back(
    rays: Any, gates: Any, ground: Ground, cells: Any, backward: bool, x: int, y: int, runs: Any, once: int
) -> tuple[int, int, int]:
    """Fill `runs` from the last move on towards the first. Returns how many there are, and where they begin.

    A run is times * `once` + steps * number of rays + ray.
    """
    walls, _, stride, width, height, has_costs, _, _ = ground
    size, ray, last_move = 0, 0, -1
    while cells[y * width + x]:
        dx, dy, weight, reach, run_up, rank, first_gate, end_gate, _ = rays[ray]
        hurdle_ahead, found = run_up > 0, False
        steps_left = 0 if rank != ANY_RANK and y != rank else run_up if hurdle_ahead else reach
        from_x, from_y, steps, here = x, y, 0, y * width + x
        while steps_left and not found:
            from_x, from_y, steps, steps_left = from_x + dx, from_y + dy, steps + 1, steps_left - 1
            if not (0 <= from_x < width and 0 <= from_y < height):
                from_x, from_y = come_round(ground, from_x, from_y)
            there = from_y * width + from_x
            if not (0 <= from_x < width and 0 <= from_y < height) or there == here:
                break
            if first_gate < end_gate and is_shut(
                gates, first_gate, end_gate, ground, from_x - dx, from_y - dy
            ):
                break
            if walls[from_y * stride + (from_x >> 3)] >> (from_x & 7) & 1:
                if not hurdle_ahead:
                    break
                hurdle_ahead, steps_left = False, reach
            elif not hurdle_ahead:
                price = weight * cost_at(ground, there if backward else here) if has_costs else weight
                found = cells[here] - price == cells[there] >= 0
        if not found:
            ray += 1
            continue
        move = steps * len(rays) + ray
        if move != last_move:
            if size == len(runs):
                break
            runs[size], last_move = move, move
            size += 1
        runs[size - 1] += once
        x, y, ray = from_x, from_y, 0
    return size, x, y
