"""Search a square at a time, for any rays: best first between two squares, or breadth first for a map."""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from struct import Struct
from typing import Any, NamedTuple

from chessroute.kernels.kernel import runnable
from chessroute.model.board import WallBits
from chessroute.model.legs import ListedSquares
from chessroute.model.limits import MAX_RAYS
from chessroute.model.square import Offset, Square
from chessroute.progress import report
from chessroute.routing.search import square_kernels as kernels
from chessroute.routing.search.ray_table import RayTable, table_of
from chessroute.routing.search.square_kernels import FEW_ENTRIES
from chessroute.routing.search.terrain import Terrain

_UNSEEN = 2**32 - 1
_SQUARES_A_SLICE = {False: 20_000, True: 2_000_000}

_NEAR = 64
"""Ends less far apart seldom need more than a few entries, so little is lost by trying them unchecked."""
_SMALL_SIDE = 128
_FIRST_MARGIN = 256
_FIRST_CELLS, _MOST_CELLS_KEPT = 2**22, 2**24
_MOST_ENTRIES = 2**21
"""A fraction of a second's work, in which Ctrl-C is not heard."""
_SQUARES_AN_ENTRY = 10
"""An entry takes about as long as the tiles take over so many squares."""

_pairs, _new, _SQUARE = Struct("ii").iter_unpack, tuple.__new__, repeat(Square)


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
    while True:
        head, tail = advance(*table.rows(fast=fast), ground, cells, tried, queue, waiting, bounds)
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


@cache
def _kept_square(packed: int) -> Square:
    """Making a route's squares takes longer than finding it, so those of small boards are made only once."""
    return Square(packed & 2**32 - 1, packed >> 32)


class _Room(NamedTuple):
    """What a search for a route works in. It is used again, as fresh pages cost more than a search."""

    cells: Any
    entries: Any
    route: memoryview

    @classmethod
    def of(cls, cells: int) -> "_Room":
        length = FEW_ENTRIES + MAX_RAYS + min(cells // _SQUARES_AN_ENTRY, _MOST_ENTRIES)
        entries = _zeros(len(kernels.ROWS) * length, "q", True).reshape(-1, length)
        return cls(_zeros(cells, "i", True), entries, entries[kernels.ROUTE].data)


_spare_rooms: list[_Room] = []
_find_route: Any = None


def is_ready() -> bool:
    """Whether a `RouteFinder` has nothing left to load or compile."""
    return _find_route is not None


def get_ready() -> None:
    """Load or compile the kernel. Only after a yes from `kernels_pay`."""
    global _find_route
    if _find_route is None:
        find = runnable(kernels.find_route, fast=True)
        find(*RouteFinder(table_of(()), WallBits(b"\0", 0, 1, 1), 1).tables, *_Room.of(0)[:2], 0, 0, 0, 0)
        _find_route = find


class RouteFinder:
    """One piece's routes on one board. It gives up where a map of `area` squares would be quicker.

    An answer is a route's `ListedSquares` if it is to be listed, or else its moves; 0 if there is none.
    """

    def __init__(self, table: RayTable, walls: WallBits, area: int) -> None:
        import numpy as np

        rays, gates, numbers = table.for_routes
        self.area, self.tables = area, (rays, gates, np.array([*numbers, *walls[1:]], np.int64), walls.bits)
        self._width, self._height, self._obstructions = walls.width, walls.height, table.obstructions
        self._has_bounds, self._is_small = any(numbers[:2]), max(walls[2:]) <= _SMALL_SIDE

    def near(self, start: Any, target: Any, listed: bool) -> Any:
        """For ends that nobody has checked. Unless it finds a route at once, its answer is falsy."""
        if isinstance(start, tuple) and isinstance(target, tuple) and len(start) == len(target) == 2:
            (x1, y1), (x2, y2), width, height = start, target, self._width, self._height
            if (
                type(x1) is type(y1) is type(x2) is type(y2) is int
                and 0 <= x1 < width
                and 0 <= y1 < height
                and 0 <= x2 < width
                and 0 <= y2 < height
                and -_NEAR < x2 - x1 < _NEAR
                and -_NEAR < y2 - y1 < _NEAR
                and not (self._obstructions.are_possible and self._obstructions.bar((x2 - x1, y2 - y1)))
            ):
                return self._search(y1 << 32 | x1, y2 << 32 | x2, 0, listed)
        return None

    def between(self, start: Square, target: Square, listed: bool) -> Any:
        """For two different open squares. The answer is None if it gives up."""
        more = self.area // _SQUARES_AN_ENTRY
        if not self._has_bounds and max(abs(target.x - start.x), abs(target.y - start.y)) ** 2 > more:
            # It would cover about so many squares. A few entries still show whether an end is shut in.
            more = 0
        return self._search(start.y << 32 | start.x, target.y << 32 | target.x, more, listed)

    def _search(self, start: int, target: int, more_entries: int, listed: bool) -> Any:
        try:
            room = _spare_rooms.pop()
        except IndexError:
            room = _Room.of(_FIRST_CELLS)
        (rays, gates, numbers, walls), margin = self.tables, _FIRST_MARGIN
        while True:
            cells, entries, route = room
            moves = _find_route(
                rays, gates, numbers, walls, cells, entries, start, target, margin, more_entries
            )
            if moves > 0:
                found = moves
                if listed and self._is_small:
                    found = ListedSquares(map(_kept_square, route[: moves + 1]))
                elif listed:
                    found = ListedSquares(map(_new, _SQUARE, _pairs(route[: moves + 1])))
            elif moves == kernels.FRAME_TOO_SMALL:
                margin *= 4
                continue
            elif moves == kernels.FRAME_TOO_LARGE and len(cells) < 4 * self.area:
                room = _Room.of(4 * len(cells))
                continue
            else:
                found = 0 if moves == kernels.NO_ROUTE else None
            if len(cells) <= _MOST_CELLS_KEPT:
                _spare_rooms.append(room)
            return found
