"""Pawn endings of more men than the tables hold, as far as an allowance of work decides them."""

from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import Literal

import chess

from chessroute.analysis.proofs.sources import Outcome, ProvedBy, outcome_of
from chessroute.endings.goals import MoveKind, StateAftermath, wins_and_ends
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.loops import runs_compiled
from chessroute.endings.pawns.solver import PawnSolver, UndecidedError, is_pawn_ending
from chessroute.endings.squares import KeySquares, find_key_squares
from chessroute.endings.state import EndingState, opponent
from chessroute.model.step import color_name
from chessroute.positions.board import square_at
from chessroute.positions.lines import move_of

_THOROUGH_SHARE = 0.6
"""Of the work that is left, for a position that is asked about for its own sake."""
_GLANCE_SHARE = 0.25
"""For one that only helps to explain a move. It is large, since the work on one settles many like it."""
_PLAIN_SHARE = 0.4
"""Of the work, without Numba. What is left then takes about as long as the whole does with it."""


class PawnProofs:
    """The `ProofSource` that proves pawn endings. Under `promote`, a win is only to queen first."""

    name: ProvedBy = "pawn proof"

    def __init__(self, seconds: float, goal: Literal["mate", "promote"] = "mate") -> None:
        self._seconds, self.goal = seconds, goal

    @cached_property
    def _solver(self) -> PawnSolver:
        """Made when first needed, as most positions are no pawn endings, and need not load Numba."""
        seconds = self._seconds if runs_compiled() else _PLAIN_SHARE * self._seconds
        return PawnSolver(self.goal, allowance=Allowance(seconds))

    def of_queening(self) -> "PawnProofs":
        """Under `promote`, with what this one has proved, and the work that it has left."""
        other = PawnProofs(self._seconds, "promote")
        other._solver = self._solver.under(other.goal)
        return other

    def covers(self, board: chess.Board) -> bool:
        pieces = board.occupied & ~board.pawns & ~board.kings
        if self.goal == "promote" and pieces:
            return _new_piece(board) is not None
        return pieces.bit_count() < 2 and is_pawn_ending(EndingState.of(board))

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        state = EndingState.of(board)
        if self.goal == "promote" and (piece := _new_piece(board)) is not None:
            wins, ends = wins_and_ends(
                "promote", MoveKind(promotes=True), StateAftermath(state, square_at(piece))
            )
            if ends or not is_pawn_ending(state):
                return None if not ends else "loss" if wins else "draw"
        with self._share(_THOROUGH_SHARE if thorough else _GLANCE_SHARE), suppress(UndecidedError):
            return outcome_of(self._solver.worth(state), board.turn)
        return None

    def cannot_win(self, board: chess.Board) -> set[chess.Color]:
        """The sides of which the work so far has proved this, even if it has not proved the result."""
        if not self.covers(board):
            return set()
        state = EndingState.of(board)
        with self._share(0):
            return {color for color in chess.COLORS if self._solver.wins(state, color_name(color)) is False}

    def best_moves(self, board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
        play = self._solver.best_play(state) if is_pawn_ending(state := EndingState.of(board)) else None
        if play and play.worth.winner == opponent(state.turn) and board.is_capture(move_of(play.step)):
            return list(filter(board.is_capture, moves))  # The proof cannot tell which resists longest.
        return [move for move in moves if play and move == move_of(play.step)]

    def mate_in(self, board: chess.Board) -> None:
        return None

    def quiet_plies(self, board: chess.Board) -> int:
        return self._solver.quiet_plies

    def least_plies(self, board: chess.Board) -> int:
        return 0

    def key_squares(self, board: chess.Board, color: chess.Color) -> KeySquares | None:
        with self._share(_GLANCE_SHARE):
            return find_key_squares(self._solver, EndingState.of(board), color_name(color))
        return None

    def _share(self, share: float) -> AbstractContextManager[None]:
        return self._solver.allowance.at_most(share * self._solver.allowance.seconds_left)


def _new_piece(board: chess.Board) -> chess.Square | None:
    """Where the only piece stands, if it may just have been promoted."""
    pieces = board.occupied & ~board.pawns & ~board.kings
    last_rank = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    is_new = pieces.bit_count() == 1 and pieces & last_rank & board.occupied_co[not board.turn]
    return chess.lsb(pieces) if is_new else None
