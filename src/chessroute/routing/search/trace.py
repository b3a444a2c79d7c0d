"""Reading a route back out of a search's distances. The loop runs as plain Python or compiled."""

from array import array
from typing import Any

from chessroute.kernels.choice import kernels_pay, runnable
from chessroute.kernels.kernel import kernel
from chessroute.model.legs import Leg, Legs
from chessroute.model.square import Offset
from chessroute.routing.search.ray_table import ANY_RANK
from chessroute.routing.search.terrain import Terrain

_PLAIN_SECONDS_A_STEP = 3e-7


def trace(terrain: Terrain, cells: memoryview, end: Offset) -> Legs:
    """The legs from the nearest start to `end`, which the search has reached."""
    moves = cells[end[1] * terrain.width + end[0]]
    table, shape = terrain.table, (terrain.width, terrain.height)
    steps_a_move = len(table.rays) * (table.longest or max(shape)) // table.step
    fast, runs = kernels_pay(moves * steps_a_move * _PLAIN_SECONDS_A_STEP), array("q", [0]) * moves
    # Read-only, as a map's are, so that one compilation serves both.
    ground = (cells.toreadonly(), terrain.walls, *shape)
    size = runnable(_walk_back, fast=fast)(*ground, *table.backward.rows(fast=fast), *end, runs)
    codes = runs[:size][::-1].tolist()

    # A maze has millions of runs but few kinds of run, so each kind becomes a leg only once.
    legs = {}
    for code in set(codes):
        rest, index = divmod(code, len(table.rays))
        times, steps = divmod(rest, max(shape))
        ray = table.rays[index]
        legs[code] = Leg(((ray.dx * steps, ray.dy * steps),), times)
    return tuple(map(legs.__getitem__, codes))


@kernel
def _walk_back(
    cells: Any,
    walls: Any,
    width: int,
    height: int,
    rays: Any,
    gates: Any,
    x: int,
    y: int,
    runs: Any,
) -> int:
    """Fill `runs` from the last move to the first, and return how many there are.

    A run is (times * longest side + steps) * number of rays + ray.
    """
    wall_stride, once = (width + 7) >> 3, max(width, height) * len(rays)
    size, ray, last_move = 0, 0, -1
    wanted = cells[y * width + x] - 1
    while wanted >= 0:
        dx, dy, reach, run_up, rank, first_gate, end_gate, _ = rays[ray]
        hurdle_ahead, found = run_up > 0, False
        steps_left = 0 if rank != ANY_RANK and y != rank else run_up if hurdle_ahead else reach
        from_x, from_y, steps = x, y, 0
        while steps_left and not found and 0 <= from_x + dx < width and 0 <= from_y + dy < height:
            shut = 0
            for gate in range(first_gate, end_gate):
                gate_x, gate_y = from_x + gates[gate][0], from_y + gates[gate][1]
                shut |= walls[gate_y * wall_stride + (gate_x >> 3)] >> (gate_x & 7) & 1
            from_x, from_y, steps, steps_left = from_x + dx, from_y + dy, steps + 1, steps_left - 1
            is_wall = walls[from_y * wall_stride + (from_x >> 3)] >> (from_x & 7) & 1
            if shut or (is_wall and not hurdle_ahead):
                break
            if is_wall:
                hurdle_ahead, steps_left = False, reach
            else:
                found = not hurdle_ahead and cells[from_y * width + from_x] == wanted
        if not found:
            ray += 1
            continue
        move = steps * len(rays) + ray
        if move != last_move:
            runs[size], last_move = move, move
            size += 1
        runs[size - 1] += once
        x, y, wanted, ray = from_x, from_y, wanted - 1, 0
    return size
