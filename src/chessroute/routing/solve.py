"""The one place that picks a method for a route: a formula, a certified bound, or a full search."""

from contextlib import suppress

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, whole
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.routing.formulas.choice import Formula, formula_for
from chessroute.routing.no_route import unreachable, wrong_color
from chessroute.routing.search.distances import search

# Up to this many squares, a full search is about as quick as anything cleverer.
_SMALL_BOARD = 10_000
# With more blocked squares than one in this many, bounds that ignore them are seldom met.
_SPARSE = 20_000


def shortest_route(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> Route | NoRoute:
    found = _legs(rays_on(piece, board), board, start, target, max_squares)
    if isinstance(found, NoRoute):
        return NoRoute(found.reason, found.message, piece, board, start, target)
    return Route(piece, board, start, target, found)


def shortest_distance(
    piece: Piece, board: Board, start: Square, target: Square, max_squares: int = MAX_SQUARES
) -> int | None:
    if formula := exact_formula(piece, board):
        return formula.distance(start, target, board)
    return shortest_route(piece, board, start, target, max_squares).moves


def exact_formula(piece: Piece, board: Board) -> Formula | None:
    return None if board.blocked else formula_for(piece.rays)


def window_to_search(board: Board, max_squares: int) -> Window | None:
    """The whole board, if searching all of it is the first thing to try."""
    window = whole(board)
    if window is None or isinstance(board.blocked, BitGrid):
        return window
    worth_it = window.area <= max(_SMALL_BOARD, _SPARSE * len(board.blocked))
    return window if worth_it and window.area <= max_squares else None


def _legs(rays: Rays, board: Board, start: Square, target: Square, max_squares: int) -> Legs | NoRoute:
    if start == target:
        return ()
    if target in board.blocked:
        return NoRoute("target_blocked", f"the target {target} is blocked")
    if (other_color := wrong_color(rays, start, target)) is not None:
        return other_color

    formula = formula_for(rays)
    if formula and (not board.blocked or formula.name == "pawn"):
        if formula.distance(start, target, board) is None or _file_is_blocked(board, start, target):
            return _unreachable(start, target)
        return formula.legs(start, target, board)

    window = window_to_search(board, max_squares)
    if window is None:
        from chessroute.routing.huge import huge_route

        window = whole(board)
        if window is None or window.area > max_squares:
            return huge_route(rays, board, start, target, max_squares)
        with suppress(LimitError):
            # A window that is not much smaller than the board saves nothing.
            return huge_route(rays, board, start, target, window.area // 2)
    distances = search(rays, board, window, [start], target=target, max_squares=max_squares, route_only=True)
    return _unreachable(start, target) if distances.get(target) is None else distances.legs_to(target)


def _file_is_blocked(board: Board, start: Square, target: Square) -> bool:
    """A pawn has no way round, so its formula holds among blocked squares too."""
    if isinstance(board.blocked, BitGrid):
        return any((start.x, y) in board.blocked for y in range(start.y, target.y))
    return any(x == start.x and start.y < y < target.y for x, y in board.blocked)


def _unreachable(start: Square, target: Square) -> NoRoute:
    return unreachable(f"no series of moves leads from {start} to {target}")
