"""Why each man of a scheme goes where he does."""

from collections.abc import Sequence

import chess

from chessroute.explain.reasons.choice import route_reason
from chessroute.positions.board import man_on, position_after, with_turn

Moves = Sequence[chess.Move]


def reasons_in_scheme(board: chess.Board, routes: Sequence[Moves]) -> list[str]:
    return [_reason(board, route, [each for each in routes if each is not route]) for route in routes]


def _reason(board: chess.Board, route: Moves, others: Sequence[Moves]) -> str:
    for other in [(), *others]:
        if _is_open(board, [*other, *route]):
            if reason := route_reason(position_after(board, other), route):
                return reason.text
            break
    proviso = "" if _is_open(board, route) else ", once the way is clear"
    return f"This is a usual place for {man_on(board, route[0].from_square)}{proviso}."


def _is_open(board: chess.Board, moves: Moves) -> bool:
    color = board.turn
    for move in moves:
        board = with_turn(board, color)
        if not board.is_legal(move):
            return False
        board.push(move)
    return True
