"""An idea, and small things that its finders ask of a position."""

from typing import NamedTuple

import chess


class EndingIdea(NamedTuple):
    """`deed` follows the move's name, as in `takes the opposition`. `detail` says why that matters."""

    kind: str
    deed: str
    detail: str = ""

    def told_of(self, subject: str) -> str:
        return f"{subject} {self.deed}: {self.detail}." if self.detail else f"{subject} {self.deed}."


def without_man(board: chess.Board, square: chess.Square) -> chess.Board:
    board = board.copy(stack=False)
    board.remove_piece_at(square)
    board.ep_square = None
    return board


def shifted(board: chess.Board, start: chess.Square, target: chess.Square) -> chess.Board:
    """The same position with one man put on another square."""
    other = without_man(board, start)
    other.set_piece_at(target, board.piece_at(start))
    return other
