"""The one place that picks a method: a formula, a search of a window, or a bound that is met.

The searches are imported where they are needed, so that a command which a formula answers starts quickly.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, clipped, whole
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import Rays, longest_move
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.routing.formulas.bishop import bishop_count
from chessroute.routing.formulas.choice import FORMULAS, Formula, formula_for
from chessroute.routing.no_route import unreachable, wrong_color

if TYPE_CHECKING:
    from chessroute.routing.cheapest.search import Cheapest

Method: TypeAlias = Formula | Window | None
"""A formula, a window to search, or None for the bounds of `huge`."""

OPEN_BOARD_DISTANCES = {formula.name: formula.distance for formula in FORMULAS}

# One answer from a bound costs about as much as searching this many squares.
_SQUARES_AN_ANSWER = 10_000
# With more blocked squares than one in this many, bounds that ignore them are seldom met.
_SPARSE = 20_000
# Shorter routes are counted square by square in less time than NumPy takes to load.
_MOVES_FOR_POLYNOMIALS = 64


def shortest_route(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> Route | NoRoute:
    """A cheapest route, which without costs has the fewest moves, or the reason why there is none."""
    if needs_whole_board(piece, board):
        return _cheapest_route(piece, board, start, target, max_squares)
    found = _legs(rays_on(piece, board), board, start, target, max_squares)
    if isinstance(found, NoRoute):
        return NoRoute(found.reason, found.message, piece, board, start, target)
    return Route(piece, board, start, target, found)


def shortest_distance(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> int | None:
    if needs_whole_board(piece, board):
        return search_whole_board(piece, board, [start], max_squares, target=target, route_only=True).get(
            target
        )
    if not board.blocked and (formula := formula_for(piece.rays)):
        return formula.distance(start, target, board)
    return shortest_route(piece, board, start, target, max_squares).moves


def needs_whole_board(piece: Piece, board: Board) -> bool:
    """Whether there are costs, weights or joined edges, which only `search_whole_board` takes."""
    return piece.is_weighted or board.costs is not None or board.wrap is not None


def search_whole_board(
    piece: Piece, board: Board, starts: Sequence[Square], max_squares: int, **options: Any
) -> "Cheapest":
    """The least costs from the starts. The options are those of `search_cheapest`."""
    from chessroute.routing.cheapest.search import search_cheapest

    return search_cheapest(
        rays_on(piece, board), board, searchable(piece, board, max_squares), starts, **options
    )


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
    if mod and route.moves >= _MOVES_FOR_POLYNOMIALS:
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
    if window is None or isinstance(board.blocked, BitGrid):
        return window
    worth_it = max(_SQUARES_AN_ANSWER * answers, _SPARSE * len(board.blocked))
    return window if window.area <= min(worth_it, max_squares) else None


def _cheapest_route(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int
) -> Route | NoRoute:
    keeps_colours = not any(side % 2 for side in board.joins or ())
    failure = wrong_color(piece.rays, start, target) if keeps_colours else None
    if target in board.blocked:
        failure = _target_blocked(target)
    if failure is None:
        found = search_whole_board(piece, board, [start], max_squares, target=target, route_only=True)
        if (cost := found.get(target)) is not None:
            return Route(piece, board, start, target, found.legs_to(target), _cost=cost)
        failure = _unreachable(start, target)
    return NoRoute(failure.reason, failure.message, piece, board, start, target)


def _legs(rays: Rays, board: Board, start: Square, target: Square, max_squares: int) -> Legs | NoRoute:
    if start == target:
        return ()
    if target in board.blocked:
        return _target_blocked(target)
    if (other_color := wrong_color(rays, start, target)) is not None:
        return other_color

    formula = formula_for(rays)
    if formula and (not board.blocked or formula.name == "pawn"):
        if formula.distance(start, target, board) is None or _file_is_blocked(board, start, target):
            return _unreachable(start, target)
        return formula.legs(start, target, board)

    window = _window_to_search(board, max_squares)
    if window is None:
        from chessroute.routing.huge import huge_route

        window = whole(board)
        if window is None or window.area > max_squares:
            return huge_route(rays, board, start, target, max_squares)
        with suppress(LimitError):
            # A window that is not much smaller than the board saves nothing.
            return huge_route(rays, board, start, target, window.area // 2)
    from chessroute.routing.search.distances import search

    distances = search(rays, board, window, [start], target=target, max_squares=max_squares, route_only=True)
    return _unreachable(start, target) if distances.get(target) is None else distances.legs_to(target)


def _file_is_blocked(board: Board, start: Square, target: Square) -> bool:
    """Whether a wall stands in a pawn's way. It has no way round, so its formula holds among walls too."""
    if isinstance(board.blocked, BitGrid):
        return any((start.x, y) in board.blocked for y in range(start.y, target.y))
    return any(x == start.x and start.y < y < target.y for x, y in board.blocked)


def _target_blocked(target: Square) -> NoRoute:
    return NoRoute("target_blocked", f"the target {target} is blocked")


def _unreachable(start: Square, target: Square) -> NoRoute:
    return unreachable(f"no series of moves leads from {start} to {target}")
