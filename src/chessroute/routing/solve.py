"""The one place that picks a method: a formula, a search of a window, or a bound that is met.

The searches are imported where they are needed, so that a command which a formula answers starts quickly.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, clipped, whole
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs
from chessroute.model.limits import MAX_COUNT_TERMS, MAX_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.piece import Piece, needs_whole_board, rays_on
from chessroute.model.ray import Rays, backwards, longest_move, without_corner_cutting
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Offset, Square
from chessroute.model.window import Window
from chessroute.routing.formulas.bishop import bishop_count
from chessroute.routing.formulas.choice import FORMULAS, Formula, formula_for
from chessroute.routing.loading import load_for_a_game
from chessroute.routing.no_route import unreachable, wrong_color
from chessroute.routing.search.ray_table import RayTable, table_of

if TYPE_CHECKING:
    from chessroute.routing.search.distances import Distances

Method: TypeAlias = Formula | Window | None
"""A formula, a window to search, or None for the bounds of `huge`."""

OPEN_BOARD_DISTANCES = {formula.name: formula.distance for formula in FORMULAS}

# One answer from a bound costs about as much as searching this many squares.
_SQUARES_AN_ANSWER = 10_000
# With more blocked squares than one in this many, bounds that ignore them are seldom met.
_SPARSE = 20_000
_NEAR = 32
"""Ends no more than so many files and ranks apart are searched for first, on a board of any size."""
_NEAR_SQUARES = 256 * 256
# Shorter routes are counted square by square in less time than NumPy takes to load.
_MOVES_FOR_POLYNOMIALS = 64


def shortest_route(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> Route | NoRoute:
    """A cheapest route, which without costs has the fewest moves, or the reason why there is none."""
    load_for_a_game(board)
    found = _way(piece, board, start, target, max_squares, True)
    if isinstance(found, Route):
        return found
    if isinstance(found, NoRoute):
        return NoRoute(found.reason, found.message, piece, board, start, target)
    return Route(piece, board, start, target, cast(Legs, found))


def shortest_distance(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> int | None:
    load_for_a_game(board)
    if not (board.blocked or needs_whole_board(piece, board)) and (formula := formula_for(piece.rays)):
        return formula.distance(start, target, board)
    found = _way(piece, board, start, target, max_squares, False)
    if isinstance(found, int):
        return found
    return None if isinstance(found, NoRoute) else sum(leg.moves for leg in cast(Legs, found))


def search_whole_board(
    piece: Piece,
    board: Board,
    starts: Sequence[Square],
    max_squares: int,
    *,
    backward: bool = False,
    **options: Any,
) -> "Distances":
    """The least costs from the nearest start, or with `backward` to it. The options are those of `search`."""
    from chessroute.routing.search.distances import search

    rays = backwards(rays_on(piece, board)) if backward else rays_on(piece, board)
    window = searchable(piece, board, max_squares)
    return search(rays, board, window, starts, max_squares=max_squares, backward=backward, **options)


def searchable(piece: Piece, board: Board, max_squares: int) -> Window:
    """The whole board, which must be within the limit."""
    from chessroute.routing.search.distances import require_searchable

    what = "weights" if piece.is_weighted else "costs" if board.costs else "joined edges"
    cause, window = f"{what} take a search of the whole board", whole(board)
    if window is None:
        raise LimitError(f"{cause}, and this one is infinite", Remedy("use a finite {}", Option("board")))
    try:
        require_searchable(window, max_squares)
    except LimitError as error:
        raise LimitError(f"{cause}, and {error.message.cause}", *error.message.remedies) from None
    return window


def method_for(piece: Piece, board: Board, max_squares: int, answers: int = 1) -> Method:
    """The method for the distances from one square to so many others."""
    if needs_whole_board(piece, board):
        return searchable(piece, board, max_squares)
    formula = None if board.blocked else formula_for(piece.rays)
    return formula or _window_to_search(board, max_squares, answers)


def method_for_all(route: Route, max_squares: int) -> Method:
    """The method for finding every route as short as this one. A rider's are always searched."""
    longest = longest_move(route.piece.rays)
    if longest is not None:
        method = method_for(route.piece, route.board, max_squares)
        reach = Window.around([route.start], route.moves * longest)
        return clipped(reach, route.board) if isinstance(method, Window) else method
    if window := whole(route.board):
        return window
    cause = "on the infinite board this rider's shortest routes may be without number"
    raise LimitError(cause, Remedy("set {}", Option("board")))


def formula_for_count(route: Route, mod: int | None) -> Callable[[], int] | None:
    """What may count the routes as short as this one, without visiting their squares."""
    board, formula = route.board, formula_for(route.piece.rays)
    if formula and formula.name == "pawn":
        return lambda: 1
    if board.blocked or route.moves < 2:
        return None
    if formula and formula.name == "bishop":
        return lambda: bishop_count(route.start, route.target, board, route.moves)
    # In full, a polynomial has about a term for each move, and each term a digit for each.
    if route.moves >= _MOVES_FOR_POLYNOMIALS and (mod or route.moves**2 <= MAX_COUNT_TERMS):
        from chessroute.routing.counting.leapers import count_leaps
        from chessroute.routing.huge.moves import is_leaper, usable

        if is_leaper(usable(route.piece.rays, board), board):
            return lambda: count_leaps(route, mod)
    return None


def window_for_map(
    rays: Rays, board: Board, shown: Window, starts: Sequence[Square], farthest: int | None, max_squares: int
) -> Window:
    """The smallest window known to hold a shortest route to each square that is shown."""
    everything = whole(board)
    if shown == everything:
        return shown
    windows = [everything] if everything else []
    if farthest is not None:
        reach = Window.around(starts, farthest)
        corners = (reach.corner, reach.far_corner, shown.corner, shown.far_corner)
        windows.append(clipped(Window.around(corners), board))
    if not _window_to_search(board, max_squares):
        from chessroute.routing.huge import proved_window

        try:
            windows.append(proved_window(rays, board, shown))
        except LimitError:
            if not windows:
                raise
    return min(windows, key=lambda window: window.area)


def _window_to_search(board: Board, max_squares: int, answers: int = 1) -> Window | None:
    """The whole board, if searching all of it is the first thing to try."""
    window = whole(board)
    return window if window and _suits_a_search(board, window.area, max_squares, answers) else None


def _suits_a_search(board: Board, area: int, max_squares: int, answers: int = 1) -> bool:
    """`area` is the board's, or 0 if it is infinite."""
    if type(board.blocked) is BitGrid:
        return True
    return 0 < area <= min(max(_SQUARES_AN_ANSWER * answers, _SPARSE * len(board.blocked)), max_squares)


@lru_cache(maxsize=256)
def _methods_of(piece: Piece, cut_corners: bool, joins: Offset | None) -> tuple[Formula | None, RayTable]:
    rays = piece.rays if cut_corners else without_corner_cutting(piece.rays)
    return formula_for(rays), table_of(rays, joins)


@cache
def _route_between() -> Callable[..., Route | int | None]:
    from chessroute.routing.search.between import route_between

    return route_between


def _way(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int, listed: bool
) -> Legs | Route | int | NoRoute:
    """A cheapest route, or just its legs. Unless it is to be listed, it may be just its cost."""
    if is_whole := needs_whole_board(piece, board):
        searchable(piece, board, max_squares)
    if start == target:
        return ()
    blocked = board.blocked
    if target in blocked:
        return _target_blocked(target)
    formula, table = _methods_of(piece, board.cut_corners or not blocked, board.joins)
    rays = table.rays
    if formula and not is_whole and (formula.name == "pawn" or not blocked):
        if formula.distance(start, target, board) is None or _file_is_blocked(board, start, target):
            other_color = wrong_color(rays, start, target)
            return _unreachable(start, target) if other_color is None else other_color
        return formula.legs(start, target, board)
    if table.obstructions.are_possible and (none := table.obstructions.between(start, target)) is not None:
        return none

    area = (board.width or 0) * (board.height or 0)
    is_searched = is_whole or _suits_a_search(board, area, max_squares)
    if not is_searched or area > max_squares:
        is_near = max(abs(target.x - start.x), abs(target.y - start.y)) <= _NEAR
        area = min(_NEAR_SQUARES, max_squares) if is_near else 0
    if area and (found := _route_between()(piece, table, board, start, target, area, listed)) is not None:
        return found or _unreachable(start, target)

    window = whole(board)
    if not is_searched or window is None:
        from chessroute.routing.huge import huge_route

        if window is None or window.area > max_squares:
            return huge_route(rays, board, start, target, max_squares)
        with suppress(LimitError):
            # A window that is not much smaller than the board saves nothing.
            return huge_route(rays, board, start, target, window.area // 2)
    from chessroute.routing.search.distances import search

    distances = search(rays, board, window, [start], target=target, max_squares=max_squares, route_only=True)
    if (cost := distances.get(target)) is None:
        return _unreachable(start, target)
    if not listed:
        return cost
    return Route(piece, board, start, target, distances.legs_to(target), _cost=cost if is_whole else None)


def _file_is_blocked(board: Board, start: Square, target: Square) -> bool:
    """Whether a wall stands in a pawn's way. It has no way round, so its formula holds among walls too."""
    if isinstance(board.blocked, BitGrid) or target.y - start.y < len(board.blocked):
        return any((start.x, y) in board.blocked for y in range(start.y, target.y))
    return any(x == start.x and start.y < y < target.y for x, y in board.blocked)


def _target_blocked(target: Square) -> NoRoute:
    return NoRoute("target_blocked", f"the target {target} is blocked")


def _unreachable(start: Square, target: Square) -> NoRoute:
    return unreachable(f"no series of moves leads from {start} to {target}")
