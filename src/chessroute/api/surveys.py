"""One piece over many squares: maps, pairs, checks and statistics."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from chessroute.api.routes import square_limit
from chessroute.model.board import CHESSBOARD, Board, BoardLike, parse_board, start_on
from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import parse_integer
from chessroute.model.piece import Piece, PieceLike
from chessroute.model.square import Square, SquareLike, parse_square, parse_squares
from chessroute.routing.check import RouteCheck, judge_route
from chessroute.routing.distance_map import DistanceMap, map_distances
from chessroute.routing.piece_report import PieceReport, report_on

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def distance_map(
    piece: PieceLike,
    *starts: SquareLike,
    board: BoardLike = CHESSBOARD,
    max_moves: int | None = None,
    radius: int | None = None,
    max_squares: int = MAX_SQUARES,
) -> DistanceMap:
    """The fewest moves from the nearest start to every square, or to those within `radius` of the starts."""
    board = parse_board(board)
    if not starts:
        raise InputError("a map needs at least one start")
    return map_distances(
        Piece.parse(piece),
        board,
        [_one_start(board, start) for start in starts],
        max_moves=None if max_moves is None else parse_integer(max_moves, "max_moves", least=0),
        radius=None if radius is None else parse_integer(radius, "radius", least=0),
        max_squares=square_limit(max_squares),
    )


def _one_start(board: Board, value: Any) -> Square:
    """`start_on`, which names the slip of giving all the starts as one list."""
    try:
        return start_on(board, value)
    except InputError:
        listed = (
            isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", None) != 0
        )
        if not listed or not any(map(_is_square, value)):
            raise
    raise InputError(
        f"{quoted(value)} is a list of squares; give each start as an argument of its own,"
        " as in distance_map(piece, *starts)"
    )


def _is_square(value: object) -> bool:
    with suppress(InputError):
        return bool(parse_square(value))
    return False


def pair_distances(
    piece: PieceLike,
    starts: "ArrayLike",
    targets: "ArrayLike",
    *,
    board: BoardLike = CHESSBOARD,
    max_squares: int = MAX_SQUARES,
) -> "NDArray[np.int64]":
    """The fewest moves for each row of two (n, 2) arrays of x and y, with -1 where there is no route."""
    from chessroute.routing.pairs import distances_between

    starts, targets = _square_rows(starts, "starts"), _square_rows(targets, "targets")
    if len(starts) != len(targets):
        raise InputError(f"there are {len(starts)} starts but {len(targets)} targets")
    return distances_between(
        Piece.parse(piece), parse_board(board), starts, targets, square_limit(max_squares)
    )


def _square_rows(squares: "ArrayLike", what: str) -> "NDArray[np.int64]":
    import numpy as np

    try:
        rows = np.asarray(squares)
    except ValueError:
        raise InputError(f"each row of {what} must be an x and a y") from None
    if rows.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if rows.ndim != 2 or rows.shape[1] != 2:
        raise InputError(f"{what} must have the shape (n, 2), not {rows.shape}")
    if rows.dtype.kind not in "iu" or (rows.dtype == np.uint64 and rows.max() >= 2**63):
        raise InputError(f"{what} must be integers that fit in int64, not {rows.dtype}")
    return rows.astype(np.int64, copy=False)


def check_route(
    piece: PieceLike,
    squares: Iterable[SquareLike],
    *,
    board: BoardLike = CHESSBOARD,
    max_squares: int = MAX_SQUARES,
) -> RouteCheck:
    """Whether the squares, from start to target, make a route that is legal and shortest."""
    board = parse_board(board)
    if not isinstance(squares, Iterable):
        raise InputError(f"a route is a list of squares, not {quoted(squares)}")
    stops = parse_squares(squares) if isinstance(squares, str) else [parse_square(each) for each in squares]
    if not stops:
        raise InputError("a route needs at least one square")
    start_on(board, stops[0])
    return judge_route(Piece.parse(piece), board, stops, square_limit(max_squares))


def describe_piece(piece: PieceLike, *, board: BoardLike = CHESSBOARD) -> PieceReport:
    """A piece's statistics: its mobility, its distances, and the parts into which it splits the board."""
    return report_on(Piece.parse(piece), parse_board(board))
