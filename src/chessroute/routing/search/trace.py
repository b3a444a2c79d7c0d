"""Reading a route back out of a search's distances. The loop runs as plain Python or compiled."""

from typing import Any

from chessroute.kernels.choice import kernels_pay
from chessroute.kernels.kernel import kernel, runnable
from chessroute.model.legs import Leg, Legs
from chessroute.model.square import Offset
from chessroute.routing.search.terrain import Terrain

_PLAIN_SECONDS_A_STEP = 3e-7


def trace(terrain: Terrain, cells: Any, end: Offset) -> Legs:
    """The legs from the nearest start to `end`, which the search has reached."""
    moves = int(cells[end[1] * terrain.width + end[0]])
    rays: Any = []
    gates: Any = []
    forward = terrain.table.rays
    for ray in forward:
        back = ray.reversed()
        rank = -1 if back.rank is None else back.rank % (2 * terrain.height)
        rays.append(
            (back.dx, back.dy, back.reach, back.run_up, rank, len(gates), len(gates) + len(ray.gates))
        )
        gates += back.gates
    shape = (terrain.width, terrain.height)
    if kernels_pay(moves * sum(ray.run_up + ray.reach for ray in forward) * _PLAIN_SECONDS_A_STEP):
        import numpy as np

        runs = np.empty(moves, np.int64)
        tables = np.array(rays, np.int64).reshape(-1, 7), np.array(gates, np.int64).reshape(-1, 2)
        walls = terrain.wall_rows().ravel()
        # Read-only, as a map's are, so that one compilation serves both.
        distances = np.frombuffer(memoryview(cells).toreadonly(), np.int32)
        size = runnable(_walk_back, fast=True)(distances, walls, *shape, *tables, *end, runs)
        codes = runs[:size][::-1].tolist()
    else:
        codes = [0] * moves
        codes = codes[: _walk_back(cells, terrain.walls, *shape, rays, gates, *end, codes)][::-1]

    # A maze has millions of runs but few kinds of run, so each kind becomes a leg only once.
    legs = {}
    for code in set(codes):
        rest, index = divmod(code, len(rays))
        times, steps = divmod(rest, max(terrain.width, terrain.height))
        ray = forward[index]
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
        dx, dy, reach, run_up, rank, first_gate, end_gate = rays[ray]
        hurdle_ahead, found = run_up > 0, False
        steps_left = 0 if rank >= 0 and y != rank else run_up if hurdle_ahead else reach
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
