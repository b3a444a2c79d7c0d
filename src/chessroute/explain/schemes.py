"""Why a man of a scheme goes where he does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.explain.claims import Claim, claim
from chessroute.explain.reasons.choice import weighed_route_reason
from chessroute.explain.reasons.context import FILLER, TELLING_REASON
from chessroute.positions.board import man_on, played, position_after, with_turn
from chessroute.positions.safety import is_safe_move

Moves = Sequence[chess.Move]
_LEAST_WEIGHT, _COST_OF_A_CONDITION = FILLER, 3


def reason_in_scheme(board: chess.Board, route: Moves, others: Mapping[str, Moves]) -> Claim:
    """The route's own point, what it does for one of the `others`, or its point once they are played."""
    start, target = route[0].from_square, route[-1].to_square
    text = f"With these pawns, {chess.square_name(target)} is a usual place for {man_on(board, start)}."
    best = _LEAST_WEIGHT, claim("usual place", text, board, 1 << start | 1 << target)
    for found in _reasons(board, route, others):
        best = max(best, found, key=lambda pair: pair[0])
        if best[0] >= TELLING_REASON + _COST_OF_A_CONDITION:
            break
    return best[1]


def _reasons(board: chess.Board, route: Moves, others: Mapping[str, Moves]) -> Iterator[tuple[int, Claim]]:
    """Each with its weight."""
    start = 1 << route[0].from_square
    if _is_open(board, route):
        if found := weighed_route_reason(board, route):
            yield found
        after = with_turn(position_after(board, route), board.turn)
        # One step does as much for another man as a whole journey does.
        weight = TELLING_REASON if len(route) == 1 else FILLER + 4
        for name, other in others.items():
            squares = start | 1 << other[0].from_square
            if not _is_open(after, other):
                continue
            if not _is_open(board, other):
                yield weight, claim("makes way", f"It makes way for {name}.", board, squares)
            elif _is_safe(board, route) and _is_safe(after, other) and not _is_safe(board, other):
                yield weight + 1, claim("preparation", f"It prepares {name}.", board, squares)
    together = [move for other in others.values() for move in other]
    for name, other in [*others.items(), ("the other routes", together)]:
        if _is_open(board, [*other, *route]) and (
            found := weighed_route_reason(position_after(board, other), route)
        ):
            weight, reason = found
            text = f"After {name}, {reason.text[0].lower()}{reason.text[1:]}"
            yield weight - _COST_OF_A_CONDITION, replace(reason, text=text)


def _is_safe(board: chess.Board, moves: Moves) -> bool:
    return all(
        is_safe_move(before, move) for (before, _), move in zip(played(board, moves), moves, strict=True)
    )


def _is_open(board: chess.Board, moves: Moves) -> bool:
    color = board.turn
    for move in moves:
        board = with_turn(board, color)
        if not board.is_legal(move):
            return False
        board.push(move)
    return True
