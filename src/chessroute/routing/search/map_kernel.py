"""A search of a whole window, for any rays. A square's cell holds the least cost that is known for it.

Where all moves cost the same, it is breadth first. Otherwise it is Dijkstra's: the squares that are found
wait in a heap, which gives them back to the queue in order of cost.
"""

from typing import Any

from chessroute.kernels.kernel import kernel, unsigned
from chessroute.routing.search.ground import Ground, cost_at, is_shut
from chessroute.routing.search.heap import USED, put, take_cheapest
from chessroute.routing.search.landing import FILE, land
from chessroute.routing.search.ray_table import ANY_RANK

PAUSED, FINISHED, PAST_LAST = range(3)
_NONE = -1
"""A finished map has this where there is no route. A wall gets it early, so that leaps try it only once."""


@kernel
def settle(tables: Any, ground: Ground, arrays: Any, bounds: Any, tail: int, now: int) -> tuple[int, ...]:
    """Make all moves from each square in turn. Returns a status, the squares done, the queue's ends, `now`.

    `tables` are the rays and their gates; if every ray is one step, those steps along the cells, which are
    quicker to try; and the margin from which they may cross a join. `bounds` are the most squares to take,
    the last cost to take, the cell at which to stop or -1, the least cost that may yet be bettered, the
    entries that one square may need or 0 if the heap is not used, and whether moves go backward.
    """
    most, last, goal, open_from, room, _ = bounds
    if room | ground.cost_bytes | ground.joins_x | ground.joins_y:
        return _settle(tables, ground, arrays, bounds, tail, now)
    # Shown that these are 0, the compiler makes a second copy of the loops, with none of the checks for them.
    walls, costs, stride, width, height, _, _, _ = ground
    bare = Ground(walls, costs, stride, width, height, 0, 0, 0)
    return _settle(tables, bare, arrays, (most, last, goal, open_from, 0, 0), tail, now)


@kernel
def _settle(tables: Any, ground: Ground, arrays: Any, bounds: Any, tail: int, now: int) -> tuple[int, ...]:
    (rays, gates, leaps, margin), (cells, swept, queue, heads, entries) = tables, arrays
    most, last, goal, open_from, room, backward = bounds
    walls, _, stride, width, height, has_costs, joins_x, joins_y = ground
    frame, head, area = (0, 0, width, height, 0, 1, width), 0, len(cells)
    for done in range(most):
        if room and heads[USED] + room >= len(entries):
            return PAUSED, done, head, tail, now
        if head == tail:
            head, (tail, now) = 0, take_cheapest(heads, entries, cells, width, queue, now) if room else (0, 0)
            if not tail:
                return FINISHED, done, head, tail, now
        square, head = queue[unsigned(head)], head + 1
        x, y = square & FILE, square >> 32
        here = y * width + x
        spent = cells[unsigned(here)]
        if goal >= 0 and cells[goal] <= min(max(open_from - 1, spent), last):
            return FINISHED, done, head, tail, now
        if spent > last:
            return PAST_LAST, done, head, tail, now
        if not len(leaps) or (joins_x | joins_y and min(x, y, width - 1 - x, height - 1 - y) < margin):
            end, _ = land(rays, gates, ground, frame, cells, swept, backward > 0, square, queue, tail)
            if not room:
                tail = end
            for new in range(tail, end):
                there = (queue[unsigned(new)] >> 32) * width + (queue[unsigned(new)] & FILE)
                put(heads, entries, there, cells[unsigned(there)], now)
            continue
        for leap in range(len(leaps)):
            there = here + leaps[leap]
            if not (0 <= there < area and cells[unsigned(there)] >= open_from):
                continue
            price = cost_at(ground, here if backward else there) if has_costs else 1
            cost = spent + rays[leap][2] * price
            if room and cost >= cells[unsigned(there)]:
                continue
            dx, dy, _, _, _, rank, first_gate, end_gate, _ = rays[leap]
            if not 0 <= x + dx < width or (rank != ANY_RANK and rank != y):
                continue
            if walls[unsigned((y + dy) * stride + (x + dx >> 3))] >> (x + dx & 7) & 1:
                cells[unsigned(there)] = _NONE
            elif first_gate == end_gate or not is_shut(gates, first_gate, end_gate, ground, x, y):
                cells[unsigned(there)] = cost
                if room:
                    put(heads, entries, there, cost, now)
                else:
                    queue[unsigned(tail)], tail = y + dy << 32 | x + dx, tail + 1
    return PAUSED, most, head, tail, now


@kernel
def finish(cells: Any, unseen: int) -> None:
    for at in range(len(cells)):
        cells[at] = _NONE if cells[at] == unseen else cells[at]
