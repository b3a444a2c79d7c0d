"""`Ray.walk` as a kernel, for both the searches that go a square at a time.

A square is `y << 32 | x`. Its *label* grows by the cost of each move, and a square that has not been seen
holds more than any label. `frame` is the part of the board that has cells: its left, bottom, right and top,
and then the numbers that put (x, y) at `zero + x * across + y * up`.
"""

from typing import Any

from chessroute.kernels.kernel import kernel, unsigned
from chessroute.routing.search.ground import Ground, come_round, cost_at, is_shut
from chessroute.routing.search.ray_table import ANY_RANK, ENDLESS

FILE = 2**32 - 1
FULL, LEFT_THE_FRAME = 2**50, 2**60
"""Given in place of the steps taken."""


@kernel
def land(
    rays: Any,
    gates: Any,
    ground: Ground,
    frame: Any,
    cells: Any,
    swept: Any,
    backward: bool,
    here: int,
    found: Any,
    tail: int,
) -> tuple[int, int]:
    """Make every move from a square. Label each end that this brings nearer, and add it to `found`.

    Returns the new length of `found`, and the steps taken. A `backward` move pays for the square it leaves.
    A ride stops at a square whose own ride is no dearer, since that covers the rest. So does an endless
    run-up, at its first step alone, as cells are slow to read. Given room in `swept`, an endless ride or
    run-up also stops where another has been, which must have been no dearer.
    """
    left, bottom, right, top, zero, across, up = frame
    walls, _, stride, width, height, has_costs, joins_x, joins_y = ground
    from_x, from_y, work = here & FILE, here >> 32, 0
    origin = zero + from_x * across + from_y * up
    spent, own_cost = cells[origin], cost_at(ground, from_y * width + from_x) if backward else 0
    for ray in range(len(rays)):
        dx, dy, weight, reach, run_up, rank, first_gate, end_gate, _ = rays[ray]
        x, y, at, paid, hurdle_ahead = from_x, from_y, origin, spent + weight * own_cost, run_up > 0
        steps_left = 0 if rank != ANY_RANK and rank != y else run_up if hurdle_ahead else reach
        # On a ring one cannon does not cover another's landings, since each stops before its own square.
        is_marked = (
            len(swept) > 0 and steps_left == ENDLESS and not (joins_x | joins_y and run_up and reach > 1)
        )
        may_stop = not run_up or (run_up == ENDLESS and not is_marked)
        while steps_left:
            if is_marked:
                mark = at * len(rays) + ray
                if swept[unsigned(mark >> 3)] >> (mark & 7) & 1:
                    break
                swept[unsigned(mark >> 3)] |= 1 << (mark & 7)
            x, y, at, steps_left, work = x + dx, y + dy, at + dx * across + dy * up, steps_left - 1, work + 1
            if not (left <= x < right and bottom <= y < top):
                x, y = come_round(ground, x, y)
                if not (0 <= x < width and 0 <= y < height):
                    break
                if not (left <= x < right and bottom <= y < top):
                    return tail, LEFT_THE_FRAME
                at = zero + x * across + y * up
            price = weight * cost_at(ground, y * width + x) if has_costs else weight
            label = paid if backward else paid + price
            if (may_stop and cells[unsigned(at)] <= label - price) or (joins_x | joins_y and at == origin):
                break
            may_stop = not run_up
            if first_gate < end_gate and is_shut(gates, first_gate, end_gate, ground, x - dx, y - dy):
                break
            if walls[unsigned(y * stride + (x >> 3))] >> (x & 7) & 1:
                if not hurdle_ahead:
                    break
                hurdle_ahead, is_marked, steps_left = False, False, reach
            elif not hurdle_ahead and cells[unsigned(at)] > label:
                if tail == len(found):
                    return tail, FULL
                cells[unsigned(at)], found[unsigned(tail)] = label, y << 32 | x
                tail += 1
    return tail, work
