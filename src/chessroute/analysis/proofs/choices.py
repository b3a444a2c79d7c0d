"""A move in a proved position, the best play that follows it, and what the proof says of variations."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import chess

from chessroute.analysis.proofs.draw_claims import after_move_in_game
from chessroute.analysis.proofs.prover import Proof, Prover, is_worse
from chessroute.analysis.proofs.sources import OPPOSITE, Outcome
from chessroute.positions.board import continued, with_turn

_DRAWN_PLIES, _UNCOUNTED_PLIES = 12, 30
"""A drawn line has no end of its own, and a won one has none in sight unless the mate is counted."""


class Choice:
    """A move that keeps the result. Its lines go on from the game, so a winner allows no claim of a draw."""

    def __init__(self, proof: Proof, move: chess.Move) -> None:
        self.proof, self.move, self.board, self.outcome = proof, move, proof.board, proof.outcome
        self.color, self.start, self.target = self.board.turn, move.from_square, move.to_square
        self.kind, self.san = self.board.piece_type_at(self.start), self.board.san(move)
        self.after = self.played(move)

    @property
    def king(self) -> chess.Square:
        """Where the mover's king stands after the move."""
        return chess.lsb(self.after.kings & self.after.occupied_co[self.color])

    @property
    def their_king(self) -> chess.Square:
        return chess.lsb(self.after.kings & self.after.occupied_co[not self.color])

    @cached_property
    def reply(self) -> "Choice | None":
        """The best answer, if the game goes on and one is proved."""
        return best_choice(self.proof.prover, self.after)

    @cached_property
    def is_zugzwang(self) -> bool:
        """Whether the other side would do better if it could now pass."""
        return not self.after.is_check() and self.fails(with_turn(self.after, self.color))

    def played(self, move: chess.Move) -> chess.Board:
        return after_move_in_game(self.board, move)

    def refutation(self, move: chess.Move) -> "Choice | None":
        """The best answer to another move."""
        return best_choice(self.proof.prover, self.played(move))

    def answered(self, reply: chess.Move) -> "Choice | None":
        """How the mover goes on after a given answer."""
        return best_choice(self.proof.prover, continued(self.after, [reply]))

    def outcome_in(self, board: chess.Board) -> Outcome | None:
        """The mover's result in any other position, such as this one with a man taken away."""
        outcome = self.proof.prover.in_theory(board) if board.is_valid() else None
        return outcome if board.turn == self.color else OPPOSITE[outcome]

    def fails(self, board: chess.Board) -> bool:
        """Whether the mover is proved to do worse in that position than in this one."""
        return is_worse(self.outcome_in(board), self.outcome)

    def line(self, plies: int | None = None) -> list["Choice"]:
        """This move, and best play by both sides from there."""
        return list(islice(self._onward(), plies))

    def _onward(self) -> Iterator["Choice"]:
        is_counted = self.outcome != "draw" and self.proof.source.mate_in(self.board) is not None
        choice: Choice | None = self
        plies = 0
        while choice:
            yield choice
            plies += 1
            if self.outcome == "draw":
                if plies == _DRAWN_PLIES or choice.after.is_repetition(2):
                    return
            elif not is_counted and (plies == _UNCOUNTED_PLIES or choice.is_winning_promotion):
                return
            choice = choice.reply

    @property
    def is_winning_promotion(self) -> bool:
        return self.outcome == "win" and self.move.promotion is not None


def best_choice(prover: Prover, board: chess.Board) -> Choice | None:
    proof = None if board.is_insufficient_material() else prover.proof(board)
    return Choice(proof, proof.best) if proof else None
