"""The least cost of getting to each square of a whole board, and the routes that achieve it."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from chessroute.kernels.choice import kernels_pay, runnable
from chessroute.model.board import Board
from chessroute.model.costs import checked_cost, too_costly
from chessroute.model.legs import Legs, legs_of
from chessroute.model.limits import MAX_COST
from chessroute.model.ray import Ray, Rays, backwards
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.progress import report
from chessroute.routing.cheapest import settle
from chessroute.routing.cheapest.tables import Tables, tables_for
from chessroute.routing.search.terrain import wall_mask

if TYPE_CHECKING:
    from numpy.typing import NDArray

_PLAIN_SECONDS_A_RAY = 4e-7
_MOVES_A_SLICE = {False: 200_000, True: 20_000_000}
_FIRST_ENTRIES = 256
_UNSEEN = {"i": 2**31 - 1, "q": 2**63 - 1}


@dataclass(frozen=True)
class Cheapest:
    """What a search found. Past its target's cost, a square's may be wrong."""

    window: Window
    _board: Board
    _rays: Rays
    _backward: bool
    _cells: "array[int]"
    _costs: Any

    def get(self, square: tuple[int, int]) -> int | None:
        cost = self._cells[square[1] * self.window.width + square[0]]
        return cost if 0 <= cost < _UNSEEN[self._cells.typecode] else None

    @property
    def array(self) -> "NDArray[Any]":
        """`[y, x]`, with -1 for none. It has 32 bits a square unless the costs need 64."""
        import numpy as np

        rows = np.asarray(self._cells).reshape(self.window.height, self.window.width)
        rows[rows == _UNSEEN[self._cells.typecode]] = -1
        return rows

    def tobytes(self) -> bytes:
        """The bytes of `array`, made without NumPy."""
        code = self._cells.typecode
        return array(code, [-1 if cost == _UNSEEN[code] else cost for cost in self._cells]).tobytes()

    def legs_to(self, square: tuple[int, int]) -> Legs:
        """A cheapest route from a start to a square that was reached."""
        return legs_of([(-x, -y) for x, y in self._way_back(square)][::-1])

    def legs_from(self, square: tuple[int, int]) -> Legs:
        """After a backward search, a cheapest route to a start."""
        return legs_of(self._way_back(square))

    def _way_back(self, square: Offset) -> Iterator[Offset]:
        while self.get(square):
            square, offset = next(self.nearer(square))
            yield offset

    def nearer(self, square: Offset) -> Iterator[tuple[Offset, Offset]]:
        """The squares one move before this on its cheapest routes, each with the offset to it."""
        board, cells, costs, width = self._board, self._cells, self._costs, self.window.width
        (x, y), height = square, self.window.height
        spent, price = cells[y * width + x], costs[y * width + x]
        for ray, dx, dy, weight, is_leap in self._rays_back:
            # Most moves are leaps well inside the board, and these need no walk.
            ends: Iterable[Offset] = ((x + dx, y + dy),)
            if not (is_leap and 0 <= x + dx < width and 0 <= y + dy < height):
                ends = ray.walk(square, board, board.blocked, board.joins)
            for end in ends:
                there = end[1] * width + end[0]
                if spent - weight * (costs[there] if self._backward else price) == cells[there] >= 0:
                    steps = 1 if is_leap else ray.steps_between(square, end, board.joins)
                    yield end, (steps * dx, steps * dy)

    @cached_property
    def _rays_back(self) -> list[tuple[Ray, int, int, int, bool]]:
        # Short steps are tried first, so that a king does not zigzag where it could go straight.
        rays = sorted((ray.reversed() for ray in self._rays), key=lambda ray: abs(ray.dx) + abs(ray.dy))
        return [(ray, ray.dx, ray.dy, ray.weight, ray.is_leap) for ray in rays]


def search_cheapest(
    rays: Rays,
    board: Board,
    window: Window,
    starts: Sequence[Offset],
    *,
    target: Offset | None = None,
    max_moves: int | None = None,
    route_only: bool = False,
    backward: bool = False,
) -> Cheapest:
    """The least costs from the nearest start, or with `backward` to it. The window is the whole board.

    With `route_only`, only one route from one start to the target need be right.
    `max_moves` is only for moves that all cost 1.
    """
    rays = backwards(rays) if backward else rays
    tables = tables_for(rays, board, window, aimed=route_only and target is not None, backward=backward)
    highest = board.costs.highest if board.costs else 1
    dearest = checked_cost(highest * max((ray.weight for ray in tables.fitting), default=1), "a move's cost")
    costs = board.costs.cells if board.costs else b"\1" * window.area
    fast = kernels_pay(window.area * len(tables.rays) * _PLAIN_SECONDS_A_RAY)
    # 32 bits a square are quicker, and nearly always enough.
    for code, unseen in _UNSEEN.items():
        last = min(unseen - 1 - dearest, MAX_COST)
        is_cut_short = False
        if max_moves is not None and max_moves <= last:
            last, is_cut_short = max_moves - 1, True
        cells = _empty_cells(code, board, window, fast=fast)
        question = (tables.aim(starts[0], target), backward, unseen * tables.first_is_cheapest, last)
        if _settle_all(cells, costs, tables, starts, question, fast=fast) or is_cut_short:
            return Cheapest(window, board, tables.fitting, backward, cells, costs)
    raise too_costly("a route's cost")


def _empty_cells(code: str, board: Board, window: Window, *, fast: bool) -> "array[int]":
    cells = array(code, [_UNSEEN[code]]) * window.area
    if fast and board.blocked:
        import numpy as np

        # A wall's -1 has every bit set.
        np.asarray(cells)[:] |= -wall_mask(board, window).view(np.int8).ravel()
    else:
        for x, y in board.blocked:
            cells[y * window.width + x] = settle.WALL
    return cells


def _settle_all(
    cells: "array[int]",
    costs: Any,
    tables: Tables,
    starts: Sequence[Offset],
    question: tuple[settle.Aim, bool, int, int],
    *,
    fast: bool,
) -> bool:
    """Search in slices, between which the queue can grow. False if the costs pass the last one allowed."""
    heads, entries = array("i", [settle.END]) * (settle.BUCKETS + 1), array("i")
    now = settle.least_left(question[0], *starts[0])
    spare = _add_entries(heads, entries, len(starts) + tables.most_moves + _FIRST_ENTRIES)
    for x, y in starts:
        cells[y * tables.shape[0] + x], spare = 0, spare - 1
        settle.queue(heads, entries, y * tables.shape[0] + x, now, now)
    swept = bytearray(tables.lanes * len(cells) // 8 + 1)
    rules = tables.arrays if fast else (tables.leaps, tables.rays, tables.gates)
    advance: Any = runnable(settle.settle, fast=fast)
    most = _MOVES_A_SLICE[fast] // max(len(tables.rays), 1)
    status, settled = settle.PAUSED, 0
    while status == settle.PAUSED:
        if spare <= tables.most_moves:
            spare += _add_entries(heads, entries, len(entries) // 2)
        arrays = (
            _as_arrays(cells, costs, heads, entries, swept) if fast else (cells, costs, heads, entries, swept)
        )
        status, done, now, spare = advance(
            *arrays, *rules, tables.shape, *question, now, spare, tables.most_moves, most
        )
        del arrays
        settled += done
        report("searching", settled, len(cells))
    return status == settle.FINISHED


def _as_arrays(*buffers: Any) -> tuple[Any, ...]:
    import numpy as np

    return tuple(np.asarray(memoryview(each)) for each in buffers)


def _add_entries(heads: "array[int]", entries: "array[int]", number: int) -> int:
    """Put so many new entries, each linked to the next, at the head of the spare ones."""
    first = len(entries)
    entries.extend(range(first + 2, first + 2 * number + 2))
    entries[-2], heads[settle.BUCKETS] = heads[settle.BUCKETS], first
    return number
