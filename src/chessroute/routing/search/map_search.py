"""A map that is made a square at a time: for any rays, with any costs, weights and joins."""

from array import array
from collections.abc import Sequence

from chessroute.kernels.choice import runnable
from chessroute.kernels.room import zeros
from chessroute.model.costs import checked_cost, too_costly
from chessroute.model.limits import MAX_COST
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.search.heap import HEADS, USED
from chessroute.routing.search.map_kernel import FINISHED, PAUSED, finish, settle
from chessroute.routing.search.terrain import Terrain

_MOVES_A_SLICE = {False: 200_000, True: 20_000_000}
_SHORT_SLICE = 2**17
_UNSEEN = {"i": 2**31 - 1, "q": 2**63 - 1}


def search_squares(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int | None, *, fast: bool
) -> memoryview:
    """The distances as one flat array, with -1 for none. It has 32 bits a square unless the costs need 64."""
    dearest = checked_cost(terrain.table.prices(terrain.costs)[1], "a move's cost")
    for code, unseen in _UNSEEN.items():
        last = min(unseen - 1 - dearest, MAX_COST) if max_moves is None else max_moves - 1
        cells = array(code, [unseen]) * (terrain.width * terrain.height)
        if _settle_all(terrain, cells, starts, target, last, fast=fast) or max_moves is not None:
            runnable(finish, fast=fast)(cells, unseen)
            return memoryview(cells)
    raise too_costly("a route's cost")


def _settle_all(
    terrain: Terrain,
    cells: "array[int]",
    starts: Sequence[Offset],
    target: Offset | None,
    last: int,
    *,
    fast: bool,
) -> bool:
    """Search in slices, between which the heap can grow. False if the costs pass the last one allowed."""
    table, width = terrain.table, terrain.width
    rays, (cheapest, dearest) = table.rays, table.prices(terrain.costs)
    backward = terrain.backward and terrain.costs is not None and cheapest < dearest
    # If all moves to a square cost the same, and are made in order, none betters the first.
    open_from = cells[0] if len({ray.weight for ray in rays}) == 1 and not backward else 0
    # Sweeps that pay for the square that they leave are not made in order of cost.
    is_marked = (table.hops or (table.leaps < len(rays) and cheapest < dearest)) and not backward
    swept = zeros(is_marked * (len(cells) * len(rays) // 8 + 1), "B", fast=fast)
    moves = sum(terrain.steps)
    queue, room = zeros(len(cells) + moves + 1, "q", fast=fast), (2 * moves + 2) * (cheapest < dearest)
    heads, entries = array("i", [0]) * HEADS, array("i")
    for place, (x, y) in enumerate(starts):
        queue[place], cells[y * width + x] = y << 32 | x, 0

    only_leaps = table.leaps == len(rays) and table.step < len(cells)
    leaps = array("q", [ray.dy * width + ray.dx for ray in rays if only_leaps])
    goal = -1 if target is None else target[1] * width + target[0]
    tables = (*table.rows(fast=fast), leaps, table.step if only_leaps else 0)
    status, settled, waiting, now = PAUSED, 0, len(starts), 0
    while status == PAUSED:
        if 2 * (heads[USED] + room) > len(entries):
            entries.frombytes(bytes(entries.itemsize * (len(entries) + 8 * room)))
        # A short slice keeps the queue in the cache, unless there is much to move after it.
        most = min(_MOVES_A_SLICE[fast] // max(len(rays), 8), _SHORT_SLICE + waiting)
        arrays, bounds = (
            (cells, swept, queue, heads, entries),
            (most, last, goal, open_from, room, int(backward)),
        )
        status, done, head, tail, now = runnable(settle, fast=fast)(
            tables, terrain.ground, arrays, bounds, waiting, now
        )
        # Moving the queue back keeps its unused pages out of memory.
        waiting, settled = tail - head, settled + done
        queue[:waiting] = queue[head:tail]
        report("searching", settled, len(cells))
    return status == FINISHED
