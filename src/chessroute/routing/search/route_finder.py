"""One piece's routes on one board, each found by one call of `route_kernel`."""

from itertools import repeat
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

from chessroute.kernels.choice import unchecked
from chessroute.kernels.room import zeros
from chessroute.model.board import Board, WallBits
from chessroute.model.limits import MAX_RAYS
from chessroute.model.piece import Piece, has_costs
from chessroute.model.route import Route, route_through
from chessroute.model.square import Square
from chessroute.routing.played import legs_played
from chessroute.routing.search import route_kernel
from chessroute.routing.search.ground import ground_of
from chessroute.routing.search.ray_table import RayTable, table_of
from chessroute.routing.search.route_kernel import FEW_ENTRIES, ONLY_IF_NEAR, SMALL_SIDE

_FIRST_MARGIN = 256
_FIRST_CELLS, _MOST_CELLS_KEPT = {False: 2**16, True: 2**22}, 2**24
_MOST_STACK_BITS = 13
_MOST_ENTRIES = 2**21
"""A fraction of a second's work, in which Ctrl-C is not heard."""
_SQUARES_AN_ENTRY = 10
"""An entry takes about as long as the tiles take over so many squares."""
_NARROWING, _ENTRIES_A_MAP = 5, 10_000
"""Given bounds, the tiles search about one square in so many, and setting them up counts for more."""
_SLOWER_THAN_TILES = 3

_pairs, _new, _SQUARE = Struct("ii").iter_unpack, tuple.__new__, repeat(Square)
_PAIRS = frozenset({tuple, Square, list})


class _Room(NamedTuple):
    """What a search works in. It is used again, as fresh pages cost more than a search."""

    cells: Any
    entries: Any
    route: memoryview
    numbered_route: memoryview

    @classmethod
    def of(cls, cells: int, *, fast: bool) -> "_Room":
        more = min(cells // _SQUARES_AN_ENTRY, _MOST_ENTRIES) if fast else 0
        row = (2 << _MOST_STACK_BITS) + FEW_ENTRIES + MAX_RAYS + more
        entries = zeros(route_kernel.ROWS * row, "q", fast=fast)
        routes = (memoryview(entries)[each * row :] for each in (route_kernel.ROUTE, route_kernel.NUMBER))
        return cls(zeros(cells, "i", fast=fast), entries, *routes)


_spare_rooms: dict[bool, list[_Room]] = {False: [], True: []}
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
        king, walls = Piece.parse("king"), WallBits(b"\0", 0, 1, 1)
        tables = RouteFinder(king, table_of(king.rays), Board(1, 1), walls, 1, fast=True).tables
        _find_route = unchecked(route_kernel.find_route, *tables, *_Room.of(0, fast=True)[:2], *[0] * 6)


def _search_numbers(table: RayTable, board: Board, walls: WallBits) -> list[int]:
    """The bounds, the parity, the short step, the cheapest move, the stacks and the blur of `find_route`."""
    cheapest, dearest = table.prices(board.costs)
    bounds = [each * (board.costs.lowest if board.costs else 1) for each in table.bounds]
    if max(map(abs, bounds)) * (walls.width + walls.height) >= 2**62:
        bounds = [0] * len(bounds)
    changes_colour = all(ray.is_one_step and (ray.dx + ray.dy) % 2 for ray in table.rays)
    parity = int(changes_colour and any(bounds) and dearest == 1 and not board.wrap)
    # A move raises a key by four times its cost at most. Keys are blurred only by a small part of any move.
    bits = (4 * dearest).bit_length()
    blur = max(min(bits - _MOST_STACK_BITS, cheapest.bit_length() - 4), 0)
    return [*bounds, parity, table.short_step, cheapest, 1 << min(bits, _MOST_STACK_BITS), blur]


class RouteFinder:
    """It gives up where a map of `area` squares would be quicker. No move may cost over `DEAREST_MOVE`.

    Given the board, it answers with a `Route`, and otherwise with the cost; with 0 if there is no route.
    """

    def __init__(
        self, piece: Piece, table: RayTable, board: Board, walls: WallBits, area: int, *, fast: bool
    ) -> None:
        ground = ground_of(walls, board.costs, board.joins)
        numbers: Any = [*_search_numbers(table, board, walls), *ground[2:]]
        self._has_bounds = any(numbers[:2])
        self._integers: set[type] = {int}
        if fast:
            import numpy as np

            numbers, self._integers = np.array(numbers, np.int64), {int, np.int32, np.int64}
        self.area, self.tables = area, (*table.rows_both_ways(fast=fast), numbers, *ground[:2])
        self._fast, self._kernel = fast, _find_route if fast else route_kernel.find_route
        self._piece, self._bar = piece, table.obstructions.are_possible and table.obstructions.bar
        self._rooms, self._is_small = _spare_rooms[fast], fast and max(walls[2:]) <= SMALL_SIDE
        self._is_priced = has_costs(piece, board) or bool(board.wrap)

    def between(self, start: Square, target: Square, board: Board | None) -> Any:
        """For two different open squares. The answer is None if it gives up."""
        more = self.area // _SQUARES_AN_ENTRY
        if self._is_priced:
            more *= _SLOWER_THAN_TILES
        elif self._has_bounds:
            more = more // _NARROWING + _ENTRIES_A_MAP
        if not self._has_bounds and max(abs(target.x - start.x), abs(target.y - start.y)) ** 2 > more:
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
            room = self._rooms.pop()
        except IndexError:
            room = _Room.of(_FIRST_CELLS[self._fast], fast=self._fast)
        (rays, gates, numbers, walls, costs), margin = self.tables, _FIRST_MARGIN
        while True:
            cells, entries, route, numbered = room
            try:
                found = self._kernel(
                    rays, gates, numbers, walls, costs, cells, entries, x1, y1, x2, y2, margin, more_entries
                )
            except OverflowError:
                found = route_kernel.NOT_A_SEARCH
            if found > 0:
                if board is None:
                    found = route[found + 1]
                else:
                    if self._is_small:
                        squares = itemgetter(*numbered[: found + 1].tolist())(_small_squares)
                    else:
                        squares = [*map(_new, _SQUARE, _pairs(route[: found + 1]))]
                    if board.wrap:
                        legs = legs_played(self._piece, board, squares)
                        found = Route(
                            self._piece, board, squares[0], squares[-1], legs, _cost=route[found + 1]
                        )
                    else:
                        found = route_through(
                            self._piece, board, squares, self._is_priced and route[found + 1]
                        )
            elif found == route_kernel.FRAME_TOO_SMALL:
                margin *= 4
                continue
            elif found == route_kernel.FRAME_TOO_LARGE and len(cells) < 4 * self.area:
                room = _Room.of(4 * len(cells), fast=self._fast)
                continue
            else:
                found = 0 if found == route_kernel.NO_ROUTE else None
            if len(cells) <= _MOST_CELLS_KEPT:
                self._rooms.append(room)
            return found
