"""Breadth-first search with a queue, for any rays. The same loop runs as plain Python or compiled.

The board is one flat array. Each row ends in a margin as wide as the longest step, and the array
ends in a like margin of rows, which negative indices reach too. So no step needs a bounds check.
"""

from array import array
from collections.abc import Sequence
from typing import Any

from chessroute.kernels.kernel import kernel, runnable
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.search.terrain import Terrain

UNSEEN, WALL, EDGE = -1, -2, -3

# For fewer squares than this, loading NumPy would cost more than it saves.
_FEW = 100_000
_SQUARES_A_SLICE = {False: 50_000, True: 2_000_000}
# The cells for the eight squares of each possible byte of walls.
_NIBBLES = [array("i", [UNSEEN - (bits >> bit & 1) for bit in range(4)]).tobytes() for bits in range(16)]
_CELLS_OF_BYTE = [low + high for high in _NIBBLES for low in _NIBBLES]


def search_queue(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int, *, fast: bool
) -> tuple[Any, int]:
    """The distances, negative where there is none, and the length of a row of them."""
    stride = terrain.width + max((abs(ray.dx) for ray in terrain.rays), default=0)
    cells = _empty_cells(terrain, stride)
    size, area = len(cells), terrain.width * terrain.height
    leaps, rays, gates, hoppers = _tables(terrain, stride)
    # The last cell is always an edge, so it serves as a target that is never reached.
    goal = size - 1 if target is None else target[1] * stride + target[0]
    arrays: list[Any]
    if fast:
        import numpy as np

        queue = np.empty(area, np.int32 if size < 2**31 else np.int64)
        arrays = [np.frombuffer(cells, np.int32), queue, np.zeros(size * hoppers // 8 + 1, np.uint8)]
        arrays += [np.array(each, np.int64) for each in (leaps, np.reshape(rays, (-1, 8)), gates)]
    else:
        arrays = [cells, array("i", [0]) * area, bytearray(size * hoppers // 8 + 1), leaps, rays, gates]
    advance, queue = runnable(_advance, fast=fast), arrays[1]

    for waiting, (x, y) in enumerate(starts):
        queue[waiting] = y * stride + x
        cells[y * stride + x] = 0
    waiting, done, most = len(starts), 0, _SQUARES_A_SLICE[fast] * 8 // max(len(terrain.rays), 8)
    while True:
        head, tail = advance(*arrays, waiting, most, goal, max_moves)  # type: ignore[call-arg]
        if head < most:
            break
        # Moving the queue back keeps its unused pages out of memory.
        waiting, done = tail - head, done + head
        queue[:waiting] = queue[head:tail]
        report("searching", done, area)
    return (_without_margins(cells, terrain, stride), terrain.width) if area > _FEW else (cells, stride)


def _empty_cells(terrain: Terrain, stride: int) -> "array[int]":
    width, height, walls = terrain.width, terrain.height, terrain.walls
    margin = max((abs(ray.dy) for ray in terrain.rays), default=0) + 1
    cells = array("i", [EDGE]) * (stride * (height + margin))
    if width * height > _FEW:
        import numpy as np

        inside = np.frombuffer(cells, np.int32).reshape(-1, stride)[:height, :width]
        is_wall = np.unpackbits(terrain.wall_rows(), axis=1, count=width, bitorder="little")
        np.subtract(UNSEEN, is_wall.view(np.int8), out=inside)
        return cells
    rows = array("i", b"".join(map(_CELLS_OF_BYTE.__getitem__, walls)))
    row_length = 8 * terrain.wall_stride
    for y in range(height):
        cells[y * stride : y * stride + width] = rows[y * row_length : y * row_length + width]
    return cells


def _without_margins(cells: "array[int]", terrain: Terrain, stride: int) -> memoryview:
    """The rows closed up in place, with -1 for walls too, so that a map needs no second array."""
    import numpy as np

    flat, width = np.frombuffer(cells, np.int32), terrain.width
    inside, batch = flat.reshape(-1, stride)[: terrain.height, :width], 1 + _FEW // width
    for y in range(0, terrain.height, batch):
        rows = np.maximum(inside[y : y + batch], UNSEEN)
        flat[y * width : y * width + rows.size] = rows.ravel()
    return memoryview(cells)[: inside.size]


def _tables(terrain: Terrain, stride: int) -> tuple[list[int], list[tuple[int, ...]], list[int], int]:
    """The rays as flat steps: the plain leaps, a row for each other ray, their gates, and how many hop."""
    leaps, hoppers = [], 0
    rays: list[tuple[int, ...]] = []
    gates: list[int] = []
    for ray in terrain.rays:
        step = ray.dy * stride + ray.dx
        if ray.is_leap:
            leaps.append(step)
            continue
        # The cells that the ray may start from.
        lowest = (ray.rank or 0) * stride
        beyond = terrain.height * stride if ray.rank is None else lowest + stride
        runs_to_the_edge = ray.run_up >= max(terrain.width, terrain.height)
        first_gate = len(gates)
        gates += [y * stride + x for x, y in ray.gates]
        hopper = hoppers if runs_to_the_edge else -1
        rays.append((step, ray.reach, ray.run_up, lowest, beyond, first_gate, len(gates), hopper))
        hoppers += runs_to_the_edge
    return leaps, rays, gates, hoppers


@kernel
def _advance(
    cells: Any,
    queue: Any,
    tried: Any,
    leaps: Any,
    rays: Any,
    gates: Any,
    tail: int,
    most: int,
    goal: int,
    max_moves: int,
) -> tuple[int, int]:
    """Make all moves from up to `most` squares of the queue, and return its new head and tail.

    Each ray passes each square at most once, which keeps the search linear. A ride stops at a
    nearer square, whose own ride covers the rest. An unlimited run-up stops where one has been `tried`.
    """
    head = 0
    while head < tail and head < most and cells[goal] < 0:
        here = queue[head]
        moves = cells[here] + 1
        if moves > max_moves:
            break
        head += 1
        for step in leaps:
            there = here + step
            if cells[there] == UNSEEN:
                cells[there] = moves
                queue[tail] = there
                tail += 1
        for ray in range(len(rays)):
            step, reach, run_up, lowest, beyond, first_gate, end_gate, hopper = rays[ray]
            there = here
            hurdle_ahead = run_up > 0
            steps_left = run_up if hurdle_ahead else reach
            while steps_left and lowest <= here < beyond:
                gate = first_gate
                while gate < end_gate and cells[there + gates[gate]] != WALL:
                    gate += 1
                if gate < end_gate:
                    break
                if hurdle_ahead and hopper >= 0:
                    mark = hopper * len(cells) + there
                    if tried[mark >> 3] >> (mark & 7) & 1:
                        break
                    tried[mark >> 3] |= 1 << (mark & 7)
                there += step
                steps_left -= 1
                cell = cells[there]
                if hurdle_ahead and cell == WALL:
                    hurdle_ahead, steps_left = False, reach
                elif cell < UNSEEN or (0 <= cell < moves and not run_up):
                    break
                elif cell == UNSEEN and not hurdle_ahead:
                    cells[there] = moves
                    queue[tail] = there
                    tail += 1
    return head, tail
