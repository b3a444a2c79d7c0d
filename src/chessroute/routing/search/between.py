"""A cheapest route between two squares, in time and memory that follow the route and not the board."""

from functools import lru_cache
from typing import cast

from chessroute.model.board import Board, wall_bits
from chessroute.model.piece import Piece, needs_whole_board
from chessroute.model.route import Route, route_through
from chessroute.model.square import Offset, Square
from chessroute.routing.loading import ALWAYS_PLAIN, UNNOTICED_SECONDS, route_kernel_pays
from chessroute.routing.search.bit_search import Waves, layout_of, seconds_a_wave
from chessroute.routing.search.ray_table import RayTable
from chessroute.routing.search.route_finder import RouteFinder, get_ready, is_ready
from chessroute.routing.search.route_kernel import DEAREST_MOVE
from chessroute.routing.search.terrain import walls_as_integer

_FAR = 64
"""Before a search over more files and ranks than this, each end is looked at alone."""
_MOST_PLAIN_SECONDS = 0.2
"""For one window. Every wave is kept, so this bounds the memory too."""
_STEPS_ROUND_A_LEAPER, _STEPS_ROUND_A_RIDER = 4, 24
_PLAIN_SECONDS_A_CHEAPEST_ROUTE = 0.002
_QUICK_TO_MAP = 20_000
"""In plain Python, a map of fewer squares is set up in less time than a search from both ends takes."""

_new = tuple.__new__


def route_between(
    piece: Piece, table: RayTable, board: Board, start: Square, target: Square, area: int, listed: bool
) -> Route | int | None:
    """The route if it is to be listed, or else its cost; 0 if there is no route.

    The caller can fall back on a map of `area` squares. The answer is None where that should be quicker.
    """
    # A kernel's coordinates have 31 bits.
    suits_kernel = area > ALWAYS_PLAIN and (board.width or 0) + (board.height or 0) < 2**31
    walls = wall_bits(board) if suits_kernel else None
    if needs_whole_board(piece, board):
        if not walls or table.prices(board.costs)[1] > DEAREST_MOVE:
            return None
        if not is_ready() and not route_kernel_pays(_PLAIN_SECONDS_A_CHEAPEST_ROUTE):
            if area < _QUICK_TO_MAP:
                return None
            plain = RouteFinder(piece, table, board, walls, area, fast=False)
            return cast("Route | int | None", plain.find(start, target, board if listed else None))
        get_ready()
    elif not (walls and is_ready()):
        squares = _by_windows(table, board, start, target, area, may_load=bool(walls))
        if squares is not None:
            return len(squares) and (route_through(piece, board, squares) if listed else len(squares) - 1)
        if not (walls and is_ready()):
            return None
    finders = vars(board).setdefault("_finders", {})
    if piece.name not in finders or finders[piece.name].area != area:
        finders[piece.name] = RouteFinder(piece, table, board, walls, area, fast=True)
    return cast("Route | int | None", finders[piece.name].between(start, target, board if listed else None))


def _by_windows(
    table: RayTable, board: Board, start: Square, target: Square, area: int, may_load: bool
) -> list[Square] | None:
    """Search ever wider windows in plain Python, until the answer is proved or there is a quicker way."""
    (x1, y1), (x2, y2) = start, target
    gap, centre = abs(x2 - x1) + abs(y2 - y1), ((x1 + x2) >> 1, (y1 + y2) >> 1)
    spare = _STEPS_ROUND_A_LEAPER * table.longest if table.longest else _STEPS_ROUND_A_RIDER * table.step
    if gap > _FAR and _is_shut_in(table, board, start, target, max(gap // 4, spare + _FAR // 2)):
        return []
    side = gap + spare
    while True:
        # Few sizes, so that their layouts are kept; and these fill whole bytes.
        side = (side + 6) // 8 * 8 + 1
        size, each_wave = _window_size(table, side, board.width, board.height)
        seconds = each_wave * (side // table.longest if table.longest else gap // 4 + 4)
        if may_load and route_kernel_pays(seconds):
            get_ready()
            return None
        if size[0] * size[1] > area or seconds > _MOST_PLAIN_SECONDS:
            return None
        most = _MOST_PLAIN_SECONDS / each_wave
        found = _in_window(table, board, start, target, centre, size, most)
        if found is not None or size == (board.width, board.height):
            return found
        # It may be the target that is shut in, or whose rides end sooner.
        found = _in_window(table.backward, board, target, start, centre, size, most)
        if found is not None:
            return found[::-1]
        side *= 2


@lru_cache(maxsize=256)
def _window_size(table: RayTable, side: int, width: int | None, height: int | None) -> tuple[Offset, float]:
    """What fits on the board of a window with this side, and the seconds that a wave takes there."""
    width, height = min(side, width or side), min(side, height or side)
    return (width, height), seconds_a_wave(table, width * height)


def _is_shut_in(table: RayTable, board: Board, start: Square, target: Square, side: int) -> bool:
    """Whether either of two far ends is walled in, within a window of this side round itself."""
    size, each_wave = _window_size(table, side, board.width, board.height)
    most = UNNOTICED_SECONDS / each_wave
    if most < _FAR // 2:
        return side > _FAR and _is_shut_in(table, board, start, target, side // 2)
    return side > 2 * table.step and [] in (
        _in_window(table, board, start, target, start, size, most),
        _in_window(table.backward, board, target, start, target, size, most),
    )


def _in_window(
    table: RayTable,
    board: Board,
    start: Square,
    target: Square,
    centre: Offset,
    size: Offset,
    most_waves: float,
) -> list[Square] | None:
    """The answer, if a search of the window round the centre proves it. The window holds the start."""
    width, height = size
    left, bottom = centre[0] - (width - 1 >> 1), centre[1] - (height - 1 >> 1)
    if board.width and board.height:
        left = 0 if left < 0 else left if left + width < board.width else board.width - width
        bottom = 0 if bottom < 0 else bottom if bottom + height < board.height else board.height - height
    layout = layout_of(table, width, height)
    stride, x, y = layout.stride, target[0] - left, target[1] - bottom
    moves = Waves(layout, walls_as_integer(board, (left, bottom, width, height), layout.row_bytes), bottom)
    goal, waves = 1 << y * stride + x if 0 <= x < width and 0 <= y < height else 0, []
    for wave in moves.spread(1 << (start[1] - bottom) * stride + start[0] - left):
        waves.append(wave)
        if wave & goal:
            break
        if len(waves) > most_waves:
            return None
    is_there, shorter = wave & goal, len(waves) - 2

    if not is_there or not _holds_all(table, start, target, shorter, min(width, height)):
        # A route that leaves does so before its last move, by the rim that is not the board's edge.
        step, is_endless = table.step, board.width is None
        x1, y1 = step * (is_endless or left > 0), step * (is_endless or bottom > 0)
        x2, y2 = (
            width - step * (left + width != board.width),
            height - step * (bottom + height != board.height),
        )
        inside = layout.rectangle(x1, y1, x2 - x1, y2 - y1) if x1 < x2 and y1 < y2 else 0
        if moves.passed(waves[:shorter] if is_there else waves) & ~inside:
            return None
    if not is_there:
        return []
    bits = moves.way_back(waves, y * stride + x)
    return [_new(Square, (left + bit % stride, bottom + bit // stride)) for bit in reversed(bits)]


def _holds_all(table: RayTable, start: Square, target: Square, moves: int, side: int) -> bool:
    """Whether a window of this side, centred on the ends, holds a route that short if there is one."""
    if table.longest:
        return moves * table.longest < side
    # Two rides meet where their lines cross, or on one line, within a common multiple of their steps.
    gap = abs(target[0] - start[0]) + abs(target[1] - start[1])
    return moves < 2 or (moves == 2 and not table.hops and gap + 2 * (gap + 1) * table.step**2 < side)
