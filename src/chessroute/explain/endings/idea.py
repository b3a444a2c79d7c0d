"""An idea, and small things that its finders ask of a position."""

from typing import NamedTuple

import chess

from chessroute.analysis.combinations import Combination
from chessroute.analysis.proofs.choices import Choice
from chessroute.explain.claims import Claim, claim
from chessroute.explain.tactics import combination_claim


class EndingIdea(NamedTuple):
    """`deed` follows the move's name, as in `takes the opposition`. `detail` says why that matters."""

    kind: str
    deed: str
    detail: str = ""
    squares: chess.Bitboard = chess.BB_EMPTY
    """Those that it is about, besides the move's own and the other king's."""
    won: Combination | None = None

    def claim_of(self, choice: Choice, subject: str) -> Claim:
        text = f"{subject} {self.deed}: {self.detail}." if self.detail else f"{subject} {self.deed}."
        if self.won:
            return combination_claim(self.won, text)
        squares = self.squares | chess.BB_SQUARES[choice.their_king]
        return claim(self.kind, text, choice.board, squares, [choice.move])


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
