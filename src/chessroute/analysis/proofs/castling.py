"""Proofs for positions with a right to castle, which no source covers by itself."""

from typing import NamedTuple

import chess

from chessroute.analysis.proofs.sources import BEST_FIRST, OPPOSITE, Outcome, ProofSource, extreme
from chessroute.endings.squares import KeySquares
from chessroute.positions.board import after_move

_PLIES_AHEAD = 2
"""A side with only a king and a rook gives up its right with its next move, so this settles it."""


class _Result(NamedTuple):
    outcome: Outcome | None
    plies: int = 0
    """As `ProofSource.quiet_plies`."""
    is_mate: bool = False
    """Whether `plies` is exactly the length of the mate."""


class WithCastling:
    """A `ProofSource` that plays on from such a position, to those that another source knows."""

    def __init__(self, source: ProofSource) -> None:
        self.name, self._source = source.name, source
        self._known: dict[tuple[str, int], _Result] = {}

    def covers(self, board: chess.Board) -> bool:
        return bool(board.clean_castling_rights()) and self._source.covers(board)

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        return self._result(board).outcome

    def best_moves(self, board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
        outcome = self.outcome(board)
        results = {move: self._result_of_move(board, move, _PLIES_AHEAD) for move in moves}
        costs = {move: each.plies for move, each in results.items() if each.outcome == outcome}
        return extreme(costs, least=outcome == "win")

    def mate_in(self, board: chess.Board) -> int | None:
        result = self._result(board)
        return (result.plies + 1) // 2 if result.is_mate else None

    def quiet_plies(self, board: chess.Board) -> int:
        return self._result(board).plies

    def least_plies(self, board: chess.Board) -> int:
        return 0

    def key_squares(self, board: chess.Board, color: chess.Color) -> KeySquares | None:
        return None

    def _result(self, board: chess.Board, ahead: int = _PLIES_AHEAD) -> _Result:
        if not any(board.generate_legal_moves()):
            return _Result("loss", is_mate=True) if board.is_check() else _Result("draw")
        if not ahead or not board.clean_castling_rights():
            return self._looked_up(board)
        if (key := (board.fen(), ahead)) not in self._known:
            results = [self._result_of_move(board, move, ahead - 1) for move in board.legal_moves]
            self._known[key] = _best(results)
        return self._known[key]

    def _result_of_move(self, board: chess.Board, move: chess.Move, ahead: int) -> _Result:
        outcome, plies, is_mate = self._result(after := after_move(board, move), ahead)
        is_reset = board.is_zeroing(move) and self._source.mate_in(after) is None
        return _Result(OPPOSITE[outcome], 1 if is_reset else 1 + plies, is_mate)

    def _looked_up(self, board: chess.Board) -> _Result:
        """The source leaves castling out, and a right to castle can only help the side that has it."""
        outcome = self._source.outcome(board) if self._source.covers(board) else None
        ours, theirs = (board.has_castling_rights(color) for color in (board.turn, not board.turn))
        if outcome is None or (ours and outcome != "win") or (theirs and outcome != "loss"):
            return _Result(None)
        if outcome == "draw":
            return _Result(outcome)
        is_mate = not ours and not theirs and self._source.mate_in(board) is not None
        return _Result(outcome, self._source.quiet_plies(board), is_mate)


def _best(results: list[_Result]) -> _Result:
    """The result of a position, from those of its moves."""
    outcomes = {each.outcome for each in results}
    if "win" not in outcomes and None in outcomes:
        return _Result(None)
    outcome = next(each for each in BEST_FIRST if each in outcomes)
    if outcome == "draw":
        return _Result(outcome)
    kept = [each for each in results if each.outcome == outcome]
    plies = (min if outcome == "win" else max)(each.plies for each in kept)
    is_mate = None not in outcomes and all(each.is_mate for each in kept)
    return _Result(outcome, plies, is_mate or _Result("win", 1, True) in kept)
