"""One man's routes, while the other side stands still."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import chess

from chessroute.positions.board import with_turn
from chessroute.positions.journey import Journey, Rules
from chessroute.positions.safety import is_safe_move

Moves: TypeAlias = tuple[chess.Move, ...]


class Candidate(NamedTuple):
    """A line of the man on `start`. A helper's move, if there is one, comes first."""

    start: chess.Square
    line: Moves

    @property
    def target(self) -> chess.Square:
        return self.line[-1].to_square

    @property
    def helped(self) -> bool:
        return self.line[0].from_square != self.start


def is_open(board: chess.Board, steps: Sequence[chess.Move]) -> bool:
    """Whether the side to move could make the steps, none of them to be won, if the other stood still."""
    color = board.turn
    for step in steps:
        board = with_turn(board, color)
        if not board.is_legal(step) or not (board.is_castling(step) or is_safe_move(board, step)):
            return False
        board.push(step)
    return True


def shortest_steps(board: chess.Board, start: chess.Square, max_moves: int) -> list[chess.Move]:
    """Every safe step, short of a capture, that lies on a shortest route, soonest first."""
    journey = Journey(board, start, Rules())
    distances, ring = {start: 0}, [journey.first]
    onward = []
    for moves in range(1, max_moves + 1):
        ring, last_ring = [], ring
        for state in last_ring:
            for move, stop, is_quiet in journey.steps(state):
                if not is_quiet or move.promotion not in (None, chess.QUEEN):
                    continue
                if (
                    distances.get(move.to_square, moves) == moves
                    and (verdict := journey.stop_kind(stop)) != "unsafe"
                ):
                    onward.append(move)
                    if move.to_square not in distances and verdict == "quiet" and not move.promotion:
                        ring.append(stop[0])
                    distances[move.to_square] = moves
    return onward
