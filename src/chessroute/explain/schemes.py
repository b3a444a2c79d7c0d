"""Why a man of a scheme goes where he does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.explain.claims import Claim, claim
from chessroute.explain.reasons.choice import route_reason
from chessroute.positions.board import man_on, position_after, with_turn

Moves = Sequence[chess.Move]


def reason_in_scheme(board: chess.Board, route: Moves, others: Mapping[str, Moves]) -> Claim:
    """The route's own point, or else what it does for one of the `others`, which are given by name."""
    start, target = route[0].from_square, route[-1].to_square
    if _is_open(board, route) and (reason := route_reason(board, route)):
        return reason
    together = [move for other in others.values() for move in other]
    for name, other in [*others.items(), ("the other routes", together)]:
        if _is_open(board, [*other, *route]) and (
            reason := route_reason(position_after(board, other), route)
        ):
            return replace(reason, text=f"After {name}, {reason.text[0].lower()}{reason.text[1:]}")
    for name, other in others.items():
        if not _is_open(board, other) and _is_open(board, [*route, *other]):
            return claim(
                "makes way", f"It makes way for {name}.", board, 1 << start | 1 << other[0].from_square
            )
    text = f"With these pawns, {chess.square_name(target)} is a usual place for {man_on(board, start)}."
    return claim("usual place", text, board, 1 << start | 1 << target)


def _is_open(board: chess.Board, moves: Moves) -> bool:
    color = board.turn
    for move in moves:
        board = with_turn(board, color)
        if not board.is_legal(move):
            return False
        board.push(move)
    return True
