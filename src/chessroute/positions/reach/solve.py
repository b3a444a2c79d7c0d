"""The front door of `reach`: the manoeuvres in a position, or what stands in their way."""

import chess

from chessroute.model.errors import InputError
from chessroute.positions.board import square_at
from chessroute.positions.goals import Goal
from chessroute.positions.journey import Rules
from chessroute.positions.manoeuvre import Reach, manoeuvre_of
from chessroute.positions.reach.obstacles import obstacle_to
from chessroute.positions.reach.query import ReachQuery
from chessroute.reading.position import Position


def solve_reach(start: chess.Square | None, goal: Goal | None, rules: Rules, position: Position) -> Reach:
    board = position.board
    if start is not None and not board.piece_at(start):
        raise InputError(f"no man stands on {chess.square_name(start)}")
    query = ReachQuery(board, start, goal, rules)
    manoeuvres = [manoeuvre_of(board, *each) for each in query.lines()]
    reason, message = (None, None) if manoeuvres else obstacle_to(query)
    return Reach(
        board.fen(),
        tuple(sorted(manoeuvres, key=lambda each: (each.moves, len(each.warnings)))),
        reason,
        message,
        **position.origin(),
        start=None if start is None else square_at(start),
        target=square_at(goal) if isinstance(goal, int) else goal,
        rules=rules,
    )
