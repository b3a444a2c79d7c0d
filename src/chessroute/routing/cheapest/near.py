"""A leaper's cheapest route between near squares, found by one call of a kernel in a window round them."""

from functools import cache
from typing import Any

import numpy as np

from chessroute.kernels.choice import unchecked
from chessroute.kernels.kernel import kernel, unsigned
from chessroute.model.board import Board, WallBits, wall_bits
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import Rays
from chessroute.model.window import Window
from chessroute.routing.cheapest.settle import (
    BUCKETS,
    END,
    FINISHED,
    WALL,
    is_shut,
    least_left,
    queue,
    settle,
)
from chessroute.routing.cheapest.tables import tables_for
from chessroute.routing.search.ray_table import table_of
from chessroute.routing.search.square_kernels import NOT_A_SEARCH, NUMBER, ROUTE, SMALL_SIDE
from chessroute.routing.search.square_search import RouteFinder, get_ready

_SIDE = 64
_LONGEST_STEP, _HEAVIEST = _SIDE // 8, 2**32
_ENTRIES = 1024
_UNSEEN = 2**62


def near_finder(piece: Piece, board: Board) -> RouteFinder | None:
    """None unless the piece makes short leaps alone, a cost fits a byte, and no edge is joined."""
    table, walls, costs = table_of(rays_on(piece, board)), wall_bits(board), board.costs
    if not walls or board.wrap or (costs and costs.cells.itemsize > 1) or table.step > _LONGEST_STEP:
        return None
    if not all(ray.is_one_step and ray.rank is None and ray.weight < _HEAVIEST for ray in table.rays):
        return None
    tables = _tables(table.rays, board, walls)
    return RouteFinder(piece, table, walls, 0, (loaded_kernel(), tables))


@cache
def loaded_kernel() -> Any:
    get_ready()
    tables = _tables(Piece.parse("king").rays, Board(1, 1), WallBits(b"\0", 0, 1, 1))
    return unchecked(_find_cheapest, *tables, np.zeros(1, np.int32), np.zeros((6, 1), np.int64), *[0] * 6)


def _tables(rays: Rays, board: Board, walls: WallBits) -> tuple[Any, ...]:
    tables = tables_for(rays, board, Window(0, 0, _SIDE, _SIDE), aimed=True, backward=False)
    leaps, rows, gates = tables.arrays
    numbers = np.array([*walls[1:], *tables.shape[2:], *tables.aim((0, 0), (1, 1))[2:]], np.int64)
    return (leaps, rows), gates, numbers, (walls.bits, board.costs.packed if board.costs else b"")


@kernel
def _find_cheapest(
    moves: Any, gates: Any, numbers: Any, ground: Any, _: Any, room: Any, x1: int, y1: int, x2: int, y2: int,
    _margin: int, _more_entries: int,
) -> int:  # fmt: skip
    """Called as `find_route` is, and it leaves the cost at the end of `room[ROUTE]`. It proves no failure.

    A route is the cheapest if no square on the window's rim could lie on a cheaper one.
    """
    (leaps, rays), (walls, costs) = moves, ground
    stride, width, height, step_x, step_y, a, b, c, d = numbers
    if min(x1, y1, x2, y2) < 0 or max(x1, x2) >= width or max(y1, y2) >= height:
        return NOT_A_SEARCH
    if not 0 < max(abs(x2 - x1), abs(y2 - y1)) < _SIDE - 2:
        return NOT_A_SEARCH
    left, bottom = (x1 + x2 - _SIDE >> 1) + 1, (y1 + y2 - _SIDE >> 1) + 1
    cells, prices, heads, entries = room[0][: _SIDE**2], room[1], room[2], room[3]
    for at in range(_SIDE**2):
        cells[at], prices[at] = WALL, 1
    for y in range(max(bottom, 0), min(bottom + _SIDE, height)):
        row, files = (y - bottom) * _SIDE - left, range(max(left, 0), min(left + _SIDE, width))
        for x in files:
            cells[unsigned(row + x)] = _UNSEEN | -(walls[unsigned(y * stride + (x >> 3))] >> (x & 7) & 1)
        if len(costs):
            for x in files:
                prices[unsigned(row + x)] = costs[unsigned(y * width + x)]
    start, here = (y1 - bottom) * _SIDE + x1 - left, (y2 - bottom) * _SIDE + x2 - left
    if cells[start] == WALL or cells[here] == WALL:
        return NOT_A_SEARCH
    for bucket in range(BUCKETS):
        heads[bucket] = END
    for entry in range(_ENTRIES):
        entries[2 * entry] = 2 * entry + 2
    aim, shape = (x2 - left, y2 - bottom, a, b, c, d), (_SIDE, _SIDE, step_x, step_y)
    cells[start], heads[BUCKETS], now = 0, 0, least_left(aim, x1 - left, y1 - bottom)
    queue(heads, entries, start, now, now)
    status = settle(
        cells, prices, heads, entries, cells[:0], leaps, rays, gates, shape, aim,
        False, 0, _UNSEEN, now, _ENTRIES - 1, len(rays), _SIDE**2,
    )[0]  # fmt: skip
    cost = cells[here]
    if status != FINISHED or cost == _UNSEEN:
        return NOT_A_SEARCH
    for y in range(_SIDE):
        is_rim = y < step_y or y >= _SIDE - step_y
        for file in range(_SIDE if is_rim else 2 * step_x):
            x = file if is_rim or file < step_x else _SIDE - 2 * step_x + file
            if 0 <= cells[y * _SIDE + x] < cost and cells[y * _SIDE + x] + least_left(aim, x, y) < cost:
                return NOT_A_SEARCH

    made, entries[0] = 0, here
    while here != start:
        for leap in range(len(leaps)):
            x, y, before = here % _SIDE - rays[leap][0], here // _SIDE - rays[leap][1], here - leaps[leap]
            if (
                0 <= min(x, y) <= max(x, y) < _SIDE
                and cells[here] - rays[leap][2] * prices[here] == cells[before] >= 0
                and not is_shut(cells, rays[leap], gates, shape, x, y)
            ):
                made += 1
                entries[made] = here = before
                break
    for place in range(made + 1):
        x, y = left + entries[made - place] % _SIDE, bottom + entries[made - place] // _SIDE
        room[ROUTE, place], room[NUMBER, place] = y << 32 | x, y * SMALL_SIDE + x
    room[ROUTE, -1] = cost
    return made
