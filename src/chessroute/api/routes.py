"""One piece from one square to another."""

from collections.abc import Iterator
from dataclasses import replace

from chessroute.model.board import CHESSBOARD, Board, BoardLike, parse_board, square_on, start_on
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import parse_integer
from chessroute.model.piece import Piece, PieceLike
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Square, SquareLike
from chessroute.routing.solve import shortest_distance, shortest_route

# Game programs ask about the same 8x8 board millions of times, and reading the arguments costs
# more than the formula does. There are 4,096 pairs a spelling, so the size is capped.
_known_distances: dict[tuple[object, object, object], int | None] = {}
_MOST_KNOWN = 2**16


def route(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    count: bool = False,
    mod: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> Route | NoRoute:
    """A route with the fewest moves. With `count` or `mod`, it carries the number of such routes."""
    query = _parsed(piece, start, target, board, max_squares)
    mod = None if mod is None else parse_integer(mod, "mod", least=1)
    found = shortest_route(*query)
    if not count and mod is None:
        return found
    from chessroute.routing.counting.routes import count_like

    return replace(found, count=count_like(found, mod, query[-1]) if isinstance(found, Route) else 0)


def distance(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    max_squares: int = MAX_SQUARES,
) -> int | None:
    """The fewest moves, or None if there is no route."""
    if board is not CHESSBOARD or max_squares is not MAX_SQUARES:
        return shortest_distance(*_parsed(piece, start, target, board, max_squares))
    try:
        return _known_distances[piece, start, target]
    except (KeyError, TypeError):
        pass
    moves = shortest_distance(*_parsed(piece, start, target, board, max_squares))
    if (
        len(_known_distances) < _MOST_KNOWN
        and isinstance(start, str | tuple)
        and isinstance(target, str | tuple)
    ):
        _known_distances[piece, start, target] = moves
    return moves


def all_routes(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    max_squares: int = MAX_SQUARES,
) -> Iterator[Route]:
    """Every shortest route, each found only when it is asked for."""
    from chessroute.routing.counting.routes import routes_like

    query = _parsed(piece, start, target, board, max_squares)
    found = shortest_route(*query)
    return routes_like(found, query[-1]) if isinstance(found, Route) else iter(())


def count_routes(
    piece: PieceLike,
    start: SquareLike,
    target: SquareLike,
    *,
    board: BoardLike = CHESSBOARD,
    mod: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> int:
    """The exact number of shortest routes, modulo `mod` if it is given; 0 if there is none."""
    return route(piece, start, target, board=board, count=True, mod=mod, max_squares=max_squares).count or 0


def _parsed(
    piece: PieceLike, start: SquareLike, target: SquareLike, board: BoardLike, max_squares: int
) -> tuple[Piece, Board, Square, Square, int]:
    board = parse_board(board)
    return (
        Piece.parse(piece),
        board,
        start_on(board, start),
        square_on(board, target),
        square_limit(max_squares),
    )


def square_limit(max_squares: int) -> int:
    return max_squares if max_squares is MAX_SQUARES else parse_integer(max_squares, "max_squares", least=1)
