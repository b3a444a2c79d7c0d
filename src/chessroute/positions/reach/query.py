"""A question for `reach`, and the lines that answer it."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from chessroute.positions.goals import Goal
from chessroute.positions.journey import Rules
from chessroute.positions.reach.search import MoveList, lines_from, shortest_line


@dataclass(frozen=True)
class ReachQuery:
    """Who is to go where. With no `start`, any man of the side to move may; with no `goal`, anywhere."""

    board: chess.Board
    start: chess.Square | None
    goal: Goal | None
    rules: Rules

    @property
    def color(self) -> chess.Color:
        return self.board.turn if self.start is None else bool(self.board.color_at(self.start))

    @property
    def starts(self) -> Sequence[chess.Square]:
        if self.start is None:
            return list(chess.scan_forward(self.board.occupied_co[self.board.turn]))
        return [] if self.color != self.board.turn and self.board.is_check() else [self.start]

    def lines(self) -> list[tuple[chess.Square, MoveList]]:
        """Each answer with the square that it starts from, soonest first."""
        if self.goal is None:
            maps = {start: lines_from(self.board, start, self.rules) for start in self.starts}
            return [(start, line) for start, lines in maps.items() for line in lines.values()]
        found = [(start, shortest_line(self.board, start, self.goal, self.rules)) for start in self.starts]
        return sorted(((start, line) for start, line in found if line is not None), key=lambda x: len(x[1]))
