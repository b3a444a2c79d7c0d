"""What a search finds, whether an engine's or the built-in one."""

from typing import NamedTuple, Protocol

import chess

MATE = 100_000
"""The score of a mate, less one for each move that it takes."""

_LONGEST_MATE = 1000


class Line(NamedTuple):
    """Best play for both sides, and its worth in centipawns to the side that starts."""

    score: int
    moves: tuple[chess.Move, ...]

    @property
    def mate_in(self) -> int:
        """Moves to mate: negative if the side that starts is mated, and 0 if there is no mate."""
        moves = MATE - abs(self.score)
        return 0 if moves > _LONGEST_MATE else moves if self.score > 0 else -moves


class Searcher(Protocol):
    """Each method needs a position with a legal move."""

    @property
    def name(self) -> str | None:
        """The engine's, or None for the built-in search."""

    def lines(self, board: chess.Board, *, quick: bool = False) -> dict[chess.Move, Line]:
        """A line for each legal move."""

    def best_line(self, board: chess.Board) -> Line: ...
