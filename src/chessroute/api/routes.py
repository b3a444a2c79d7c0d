"""One piece from one square to another.

Game programs ask millions of times, and reading the arguments in full costs more than a formula or a near
search does. So `route` and `distance` first try the usual kinds of argument directly.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from chessroute.model.board import CHESSBOARD, Board, BoardLike, parse_board, square_on, start_on
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import parse_integer
from chessroute.model.piece import Piece, PieceLike
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Offset, Spelling, Square, SquareLike
from chessroute.routing.solve import OPEN_BOARD_DISTANCES, shortest_distance, shortest_route

_CHESSBOARD_NAMES = {Spelling().name((x, y)): (x, y) for x in range(8) for y in range(8)}


def route(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    count: bool = False,
    mod: int | None = None,
    exactly: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> Route | NoRoute:
    """A route with the fewest moves or the least cost, or a walk of `exactly` so many moves.

    With `count` or `mod`, it carries the number of such routes.
    """
    if type(board) is Board and board._finders and exactly is mod is None and not count:
        finders = board._finders
        finder = (type(piece) is str and finders.get(piece)) or finders.get(Piece.parse(piece).name)
        if finder and max_squares is MAX_SQUARES and (listed := finder.find(start, target, board)):
            return listed  # type: ignore[no-any-return]
    query, max_squares = _parsed(piece, start, target, board), square_limit(max_squares)
    mod = None if mod is None else parse_integer(mod, "mod", least=1)
    if exactly is None:
        found = shortest_route(*query, max_squares)
    else:
        from chessroute.routing.walks.find import exact_walk

        found = exact_walk(*query, parse_integer(exactly, "exactly", least=0), max_squares)
    if not count and mod is None:
        return found
    if isinstance(found, NoRoute):
        return replace(found, count=0)
    if exactly is None:
        from chessroute.routing.counting.routes import count_like

        return replace(found, count=count_like(found, mod, max_squares))
    from chessroute.routing.walks.count import count_walks

    return replace(found, count=count_walks(found, mod, max_squares))


def distance(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    max_squares: int = MAX_SQUARES,
) -> int | None:
    """The fewest moves, or with costs the least cost; None if there is no route."""
    if type(board) is Board and board._finders and max_squares is MAX_SQUARES:
        finders = board._finders
        finder = (type(piece) is str and finders.get(piece)) or finders.get(Piece.parse(piece).name)
        if finder and (moves := finder.find(start, target, None)):
            return moves  # type: ignore[no-any-return]
    if type(piece) is str and type(board) is Board and max_squares is MAX_SQUARES and not board.blocked:
        formula = OPEN_BOARD_DISTANCES.get(piece)
        if (
            formula
            and not (board.wrap or board.costs)
            and (first := _plain_square(start, board))
            and (last := _plain_square(target, board))
        ):
            return formula(first, last, board)
    return shortest_distance(*_parsed(piece, start, target, board), square_limit(max_squares))


def _plain_square(value: Any, board: Board) -> Offset | None:
    """The square, if it is on a finite board and is a tuple of two `int`s or a name from a1 to h8."""
    if type(value) is str:
        value = _CHESSBOARD_NAMES.get(value)
    if isinstance(value, tuple) and len(value) == 2:
        x, y = value
        if type(x) is type(y) is int and 0 <= x < (board.width or 0) and 0 <= y < (board.height or 0):
            return value
    return None


def all_routes(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    exactly: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> Iterator[Route]:
    """Every shortest route, or every walk of `exactly` so many moves, each found only when asked for."""
    from chessroute.routing.counting.routes import routes_like
    from chessroute.routing.walks.find import walks_like

    found = route(piece, start, target, board=board, exactly=exactly, max_squares=max_squares)
    if isinstance(found, NoRoute):
        return iter(())
    return (routes_like if exactly is None else walks_like)(found, square_limit(max_squares))


def count_routes(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    mod: int | None = None,
    exactly: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> int:
    """The number of shortest routes, or of walks of `exactly` so many moves; modulo `mod` if it is given."""
    found = route(
        piece, start, target, board=board, count=True, mod=mod, exactly=exactly, max_squares=max_squares
    )
    return found.count or 0


def _parsed(
    piece: PieceLike, start: SquareLike, target: SquareLike, board: BoardLike
) -> tuple[Piece, Board, Square, Square]:
    board = parse_board(board)
    return Piece.parse(piece), board, start_on(board, start), square_on(board, target)


def square_limit(max_squares: int) -> int:
    return max_squares if max_squares is MAX_SQUARES else parse_integer(max_squares, "max_squares", least=1)
