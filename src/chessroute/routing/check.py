"""Judging a route that someone else has written down."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, has_costs, needs_whole_board
from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.routing.no_route import InexactError
from chessroute.routing.played import as_played, move_fault
from chessroute.routing.solve import searchable, shortest_distance


@dataclass(frozen=True)
class RouteCheck(Result):
    """The verdict on a written route. It is truthy only if the route is both legal and cheapest."""

    piece: Piece
    board: Board
    squares: tuple[Square, ...]
    moves: int
    legal: bool
    shortest: bool
    fewest_moves: int | None
    """Between the route's ends; None if the route is illegal, or is judged by its cost."""
    illegal_move: int | None
    """The number of the first illegal move, from 1."""
    reason: str | None
    message: str
    cost: int | None = None
    least_cost: int | None = None

    def __bool__(self) -> bool:
        return self.shortest

    def __str__(self) -> str:
        return self.message


def judge_route(
    piece: Piece, board: Board, squares: Sequence[Square], max_squares: int = MAX_SQUARES
) -> RouteCheck:
    moves = len(squares) - 1
    asked = (piece, board, tuple(squares), moves)
    if needs_whole_board(piece, board):
        searchable(piece, board, max_squares)
    for number, (start, end) in enumerate(pairwise(squares), 1):
        if fault := move_fault(piece, board, start, end):
            reason, cause = fault
            message = f"move {number}, {start} to {end}, is illegal: {cause}"
            return RouteCheck(*asked, False, False, None, number, reason, message)
    least = _least(piece, board, squares, max_squares)
    if has_costs(piece, board):
        cost = sum(as_played(piece, board, *move)[0] * board.cost_of(move[1]) for move in pairwise(squares))
        fewest, best = None, f"legal and cheapest: cost {cost}, in {plural(moves, 'move')}"
        worse = f"legal, but it costs {cost}, and the cheapest route costs {least}"
    else:
        cost, fewest, best = moves, least, f"legal and shortest: {plural(moves, 'move')}"
        worse = (
            f"legal, but {plural(moves - least, 'move')} longer than the shortest route, which takes {least}"
        )
    if cost > least:
        return RouteCheck(*asked, True, False, fewest, None, "not_shortest", worse, cost, least)
    return RouteCheck(*asked, True, True, fewest, None, None, best, cost, least)


def _least(piece: Piece, board: Board, squares: Sequence[Square], max_squares: int) -> int:
    """The distance between the ends of a legal route, which is itself the proof if it meets a bound."""
    try:
        return shortest_distance(piece, board, squares[0], squares[-1], max_squares) or 0
    except LimitError as error:
        at_least = error.at_least if isinstance(error, InexactError) else 1
        if len(squares) - 1 == at_least and not has_costs(piece, board):
            return at_least
        raise error.about("the route is legal, but may not be shortest") from None
