"""What a search finds, and what can be asked of one."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

import chess

MATE = 100_000
"""The score of a mate, less one for each move that it takes."""

_LONGEST_MATE = 1000
_DECISIVE, _MOST_DAMPED, _SHORT_MATE = 300, 1000, 5


class Line(NamedTuple):
    """Best play for both sides, and its score in centipawns for the side that starts."""

    score: int
    moves: tuple[chess.Move, ...]

    @property
    def mate_in(self) -> int:
        """Moves to mate: negative if the side that starts is mated, and 0 if there is no mate."""
        moves = MATE - abs(self.score)
        return 0 if moves > _LONGEST_MATE else moves if self.score > 0 else -moves

    def after(self, move: chess.Move) -> "Line":
        """The line of the other side's move that this one answers."""
        return Line(-self.score - (self.mate_in < 0), (move, *self.moves))

    @property
    def answer(self) -> "Line":
        """What follows the first move, for the other side."""
        return Line(-self.score - (self.mate_in > 0), self.moves[1:])

    @property
    def damped_score(self) -> float:
        """The score by which to compare moves, so that a loss means as much in a won game as in a level one.

        One win is much like another, so only a third of any lead beyond three pawns is counted.
        """
        if self.mate_in:
            size: float = _MOST_DAMPED + 100 * max(_SHORT_MATE - abs(self.mate_in), 0)
        else:
            size = min(abs(self.score), _DECISIVE + (abs(self.score) - _DECISIVE) / 3, _MOST_DAMPED)
        return math.copysign(size, self.score)


def capped(lines: Mapping[chess.Move, Line], deeper: Line) -> dict[chess.Move, Line]:
    """The lines, with none rated above one that a deeper search has found better than them all."""
    return {move: Line(min(line.score, deeper.score), line.moves) for move, line in lines.items()}


class Searcher(Protocol):
    """An engine, as the adviser asks it. Each position must have a legal move."""

    @property
    def name(self) -> str:
        """The engine's, to be shown."""

    def lines(self, board: chess.Board, *, depth: int | None = None) -> dict[chess.Move, Line]:
        """A line for each legal move. A `depth` is for a quicker look than advice is given on."""

    def best_line(
        self,
        board: chess.Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        among: Collection[chess.Move] | None = None,
    ) -> Line:
        """The one best line, of a move at least, which starts with one of `among` if that is given.

        The search ends at `depth` plies or after `nodes` positions. With neither, it is as deep as `lines`.
        """
