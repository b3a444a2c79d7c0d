"""Search a square at a time, for any rays: best first between two squares, or breadth first for a map."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

from chessroute.kernels.choice import runnable, unchecked
from chessroute.model.board import Board, WallBits
from chessroute.model.limits import MAX_RAYS
from chessroute.model.piece import Piece
from chessroute.model.route import route_through
from chessroute.model.square import Offset, Square
from chessroute.progress import report
from chessroute.routing.search import square_kernels as kernels
from chessroute.routing.search.ray_table import RayTable, table_of
from chessroute.routing.search.square_kernels import FEW_ENTRIES, ONLY_IF_NEAR, SMALL_SIDE
from chessroute.routing.search.terrain import Terrain

_UNSEEN = 2**32 - 1
_SQUARES_A_SLICE = {False: 20_000, True: 2_000_000}

_FIRST_MARGIN = 256
_FIRST_CELLS, _MOST_CELLS_KEPT = 2**22, 2**24
_MOST_ENTRIES = 2**21
"""A fraction of a second's work, in which Ctrl-C is not heard."""
_SQUARES_AN_ENTRY = 10
"""An entry takes about as long as the tiles take over so many squares."""
_NARROWING, _ENTRIES_A_MAP = 5, 10_000
"""Given bounds, the tiles search about one square in so many, and setting them up counts for more."""

_pairs, _new, _SQUARE = Struct("ii").iter_unpack, tuple.__new__, repeat(Square)
_PAIRS = frozenset({tuple, Square, list})


def search_squares(
    terrain: Terrain, starts: Sequence[Offset], target: Offset | None, max_moves: int, *, fast: bool
) -> memoryview:
    """The distances as one flat array, with -1 where there is none."""
    width, area, table = terrain.width, terrain.width * terrain.height, terrain.table
    marks = area * len(table.rays) * table.hops
    cells = array("I", [_UNSEEN]) * area
    queue, tried = _zeros(area, "q", fast), _zeros(-(-marks // 8), "B", fast)
    for waiting, (x, y) in enumerate(starts):
        queue[waiting], cells[y * width + x] = y << 32 | x, 0
    ground = (terrain.walls, terrain.wall_stride, width, terrain.height)
    waiting, done, most = len(starts), 0, _SQUARES_A_SLICE[fast] * 8 // max(len(table.rays), 8)
    bounds = (most, max_moves, -1 if target is None else target[1] * width + target[0])
    advance = runnable(kernels.advance, fast=fast)
    only_leaps = all(ray.is_leap for ray in table.rays)
    leaps = array("q", [ray.dy * width + ray.dx for ray in table.rays if only_leaps])
    while True:
        head, tail = advance(*table.rows(fast=fast), leaps, ground, cells, tried, queue, waiting, bounds)
        if head < most:
            return memoryview(cells).cast("B").cast("i")
        # Moving the queue back keeps its unused pages out of memory.
        waiting, done = tail - head, done + head
        queue[:waiting] = queue[head:tail]
        report("searching", done, area)


def _zeros(length: int, kind: str, fast: bool) -> Any:
    """For a kernel, in pages that take no memory until they are touched."""
    if not fast:
        return array(kind, [0]) * length
    import mmap

    import numpy as np

    return np.frombuffer(
        mmap.mmap(-1, np.dtype(kind).itemsize * length + 1, access=mmap.ACCESS_COPY), kind, length
    )


class _Room(NamedTuple):
    """What a search for a route works in. It is used again, as fresh pages cost more than a search."""

    cells: Any
    entries: Any
    route: memoryview
    numbered_route: memoryview

    @classmethod
    def of(cls, cells: int) -> "_Room":
        length = FEW_ENTRIES + MAX_RAYS + min(cells // _SQUARES_AN_ENTRY, _MOST_ENTRIES)
        entries = _zeros(len(kernels.ROWS) * length, "q", True).reshape(-1, length)
        return cls(
            _zeros(cells, "i", True), entries, entries[kernels.ROUTE].data, entries[kernels.NUMBER].data
        )


_spare_rooms: list[_Room] = []
_small_squares: list[Square] = []
"""Making a route's squares takes longer than finding it, so those of small boards are made only once."""
_find_route: Any = None


def is_ready() -> bool:
    """Whether a `RouteFinder` has nothing left to load or compile."""
    return _find_route is not None


def get_ready() -> None:
    """Load or compile the kernel. Only after a yes from `kernels_pay`."""
    global _find_route
    if _find_route is None:
        _small_squares[:] = [_new(Square, (x, y)) for y in range(SMALL_SIDE) for x in range(SMALL_SIDE)]
        king = Piece.parse("king")
        tables = RouteFinder(king, table_of(king.rays), WallBits(b"\0", 0, 1, 1), 1).tables
        _find_route = unchecked(kernels.find_route, *tables, *_Room.of(0)[:2], 0, 0, 0, 0, 0, 0)


class RouteFinder:
    """One piece's routes on one board. It gives up where a map of `area` squares would be quicker.

    Given the board, it answers with a `Route`, and otherwise with the cost; with 0 if there is no route.
    Where moves differ in cost, `priced` is another kernel with its tables.
    """

    def __init__(self, piece: Piece, table: RayTable, walls: WallBits, area: int, priced: Any = None) -> None:
        import numpy as np

        rays, gates, numbers = table.for_routes
        tables: Any = rays, gates, np.array([*numbers, *walls[1:]], np.int64), walls.bits
        self._kernel, self.tables = priced or (_find_route, tables)
        self.area, self._is_priced, self._integers = area, bool(priced), {int, np.int32, np.int64}
        self._piece, self._bar = piece, table.obstructions.are_possible and table.obstructions.bar
        self._has_bounds, self._is_small = any(numbers[:2]), max(walls[2:]) <= SMALL_SIDE

    def between(self, start: Square, target: Square, board: Board | None) -> Any:
        """For two different open squares. The answer is None if it gives up."""
        more = self.area // _SQUARES_AN_ENTRY
        if self._has_bounds:
            more = more // _NARROWING + _ENTRIES_A_MAP
        elif max(abs(target.x - start.x), abs(target.y - start.y)) ** 2 > more:
            # It would cover about so many squares. A few entries still show whether an end is shut in.
            more = 0
        return self.find(start, target, board, more)

    def find(self, start: Any, target: Any, board: Board | None, more_entries: int = ONLY_IF_NEAR) -> Any:
        """The ends may be anything at all. Unless it finds a route, its answer is falsy."""
        if not (type(start) in _PAIRS and type(target) in _PAIRS and len(start) == len(target) == 2):
            return None
        (x1, y1), (x2, y2) = start, target
        if not type(x1) is type(y1) is type(x2) is type(y2) is int:
            if not self._integers.issuperset(map(type, (*start, *target))):
                return None
            x1, y1, x2, y2 = map(int, (*start, *target))
        if self._bar and self._bar((x2 - x1, y2 - y1)):
            return None
        try:
            room = _spare_rooms.pop()
        except IndexError:
            room = _Room.of(_FIRST_CELLS)
        (rays, gates, numbers, walls), margin = self.tables, _FIRST_MARGIN
        while True:
            cells, entries, route, numbered = room
            try:
                found = self._kernel(
                    rays, gates, numbers, walls, cells, entries, x1, y1, x2, y2, margin, more_entries
                )
            except OverflowError:
                found = kernels.NOT_A_SEARCH
            if found > 0:
                cost = self._is_priced and route[-1]
                if board is None:
                    found = cost or found
                elif self._is_small:
                    squares = itemgetter(*numbered[: found + 1].tolist())(_small_squares)
                    found = route_through(self._piece, board, squares, cost)
                else:
                    squares = [*map(_new, _SQUARE, _pairs(route[: found + 1]))]
                    found = route_through(self._piece, board, squares, cost)
            elif found == kernels.FRAME_TOO_SMALL:
                margin *= 4
                continue
            elif found == kernels.FRAME_TOO_LARGE and len(cells) < 4 * self.area:
                room = _Room.of(4 * len(cells))
                continue
            else:
                found = 0 if found == kernels.NO_ROUTE else None
            if len(cells) <= _MOST_CELLS_KEPT:
                _spare_rooms.append(room)
            return found
