"""The proved result of a position and of its moves, from whichever source knows it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import chess

from chessroute.analysis.material import material
from chessroute.analysis.proofs.castling import WithCastling
from chessroute.analysis.proofs.draw_claims import (
    PositionKey,
    Ways,
    WinInTime,
    after_move_in_game,
    key_of,
    seen_twice,
)
from chessroute.analysis.proofs.pawn_proofs import PawnProofs
from chessroute.analysis.proofs.sources import BEST_FIRST, OPPOSITE, Outcome, ProofSource, Tables, extreme
from chessroute.analysis.proofs.syzygy import Syzygy, syzygy_files
from chessroute.analysis.structure import ahead
from chessroute.model.limits import MAX_ADVICE_PROOF_SECONDS
from chessroute.positions.board import after_move, continued, with_turn

_NO_TRY = 1000
"""More than any number of good answers."""


class _Entry(NamedTuple):
    source: ProofSource | None
    outcome: Outcome | None
    is_final: bool
    """Whether to ask the source again would be of no use."""


class Prover:
    """Proves results for the side to move, and remembers them. Its pawn proofs share `seconds` of work.

    `log_chances` says how natural each move is, which decides between those that a proof finds equal.
    """

    def __init__(
        self,
        log_chances: Callable[[chess.Board], Mapping[chess.Move, float]],
        seconds: float = MAX_ADVICE_PROOF_SECONDS,
    ) -> None:
        self.log_chances = log_chances
        self._pawns, files = PawnProofs(seconds), syzygy_files()
        tables: list[ProofSource] = [Tables(), *([Syzygy(files)] if files else [])]
        self._sources: list[ProofSource] = [*map(WithCastling, tables), *tables, self._pawns]
        self._known: dict[PositionKey, _Entry] = {}
        self._ways: dict[tuple[frozenset[PositionKey], bool], Ways] = {}

    def of_queening(self) -> "Prover":
        """One for which a win is only to queen first. It goes on with the work that this one has left."""
        other = copy(self)
        other._pawns = self._pawns.of_queening()
        other._sources, other._known, other._ways = [other._pawns], {}, {}
        return other

    def proof(self, board: chess.Board) -> "Proof | None":
        """None unless the result is proved, with a move that keeps it."""
        outcome, source = self.outcome(board, thorough=True), self._looked_up(board).source
        if source is None or outcome is None or not board.legal_moves:
            return None
        proof = Proof(self, source, board, outcome)
        return proof if proof.equals else None

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        """None where it is not proved. Nor is a win, if the loser may be able to claim a draw first."""
        outcome = self.in_theory(board, thorough=thorough)
        return None if outcome in ("win", "loss") and not self._is_in_time(board) else outcome

    def mate_in(self, board: chess.Board) -> int | None:
        """The winner's moves, if they are known exactly, and no claim of a draw can turn him aside."""
        source, outcome, _ = self._looked_up(board)
        moves = source.mate_in(board) if source and outcome in ("win", "loss") else None
        return moves if moves is not None and self._is_in_time(board, quickest=True) else None

    def outcome_of_move(
        self, board: chess.Board, move: chess.Move, *, thorough: bool = False
    ) -> Outcome | None:
        """For the side that makes the move."""
        return OPPOSITE[self.outcome(after_move_in_game(board, move), thorough=thorough)]

    def possible_outcomes(self, board: chess.Board, move: chess.Move) -> list[Outcome]:
        """The mover's results that are not ruled out in theory, the best first."""
        after = after_move(board, move)
        if outcome := OPPOSITE[self.in_theory(after)]:
            return [outcome]
        ruled_out = {"win" if color == board.turn else "loss" for color in self._pawns.cannot_win(after)}
        return [each for each in BEST_FIRST if each not in ruled_out]

    def in_theory(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        """The result if no draw could be claimed, by the fifty-move rule or by repetition."""
        return self._looked_up(board, thorough).outcome

    def _looked_up(self, board: chess.Board, thorough: bool = False) -> _Entry:
        entry = self._known.get(key := key_of(board))
        if entry is None or (thorough and not entry.is_final):
            source = next((each for each in self._sources if each.covers(board)), None)
            outcome: Outcome | None = None
            if not any(board.generate_legal_moves()):
                outcome = "loss" if board.is_check() else "draw"
            elif board.is_insufficient_material():
                outcome = "draw"
            elif source:
                outcome = source.outcome(board, thorough=thorough)
            entry = self._known[key] = _Entry(source, outcome, thorough or outcome is not None)
        return entry

    def _is_in_time(self, board: chess.Board, *, quickest: bool = False) -> bool:
        barred = seen_twice(board)
        ways = self._ways.setdefault((frozenset(barred), quickest), Ways())
        search = WinInTime(lambda each: self._looked_up(each)[:2], barred, ways, quickest=quickest)
        return search.exists(board)


class Proof:
    """A position whose result is proved. Whatever else is asked of it is worked out then."""

    def __init__(self, prover: Prover, source: ProofSource, board: chess.Board, outcome: Outcome) -> None:
        self.prover, self.source, self.board, self.outcome = prover, source, board, outcome

    @cached_property
    def outcomes(self) -> Mapping[chess.Move, Outcome | None]:
        """For each legal move, the mover's result; None where that is not proved."""
        moves = list(self.board.legal_moves)
        if self.outcome == "loss":
            return dict.fromkeys(moves, "loss")
        for move in self.source.best_moves(self.board, moves):
            self._keeps(move)  # One move that keeps the result is worth any work, and the rest a glance.
        found = {move: self.prover.outcome_of_move(self.board, move) for move in moves}
        if list(found.values()).count(self.outcome) > 1:
            return found
        # It may be the only move, which is worth more work to know.
        return {move: self.prover.outcome_of_move(self.board, move, thorough=True) for move in moves}

    @cached_property
    def keeping(self) -> list[chess.Move]:
        """The moves that keep the result."""
        return [move for move, outcome in self.outcomes.items() if outcome == self.outcome]

    @cached_property
    def spoiling(self) -> list[chess.Move]:
        """The moves that are proved to give it away, the most natural first."""
        moves = [move for move, outcome in self.outcomes.items() if is_worse(outcome, self.outcome)]
        return sorted(moves, key=lambda move: -self.log_chances[move]) if len(moves) > 1 else moves

    @cached_property
    def log_chances(self) -> Mapping[chess.Move, float]:
        return self.prover.log_chances(self.board)

    @cached_property
    def equals(self) -> list[chess.Move]:
        """The best moves, between which the proof cannot choose."""
        if self.outcome != "draw":  # The source's choice is proved at far less cost than every move.
            moves = self.source.best_moves(self.board, list(self.board.legal_moves))
            if moves := list(filter(self._keeps, moves)):
                return [move for move in moves if self.mate_after(move) is not None] or moves
        return self.best_among(self.keeping)

    @cached_property
    def best(self) -> chess.Move:
        """It makes progress in a win, resists longest in a loss, and is the most testing in a draw."""
        return self.most_natural(self.equals)

    @cached_property
    def mate_in(self) -> int | None:
        """Negative if the side to move is mated."""
        moves = self.prover.mate_in(self.board)
        return moves and (-moves if self.outcome == "loss" else moves)

    def mate_after(self, move: chess.Move) -> int | None:
        """The winner's moves that are left after this one, if they are known exactly."""
        return self.prover.mate_in(after_move_in_game(self.board, move))

    def most_natural(self, moves: Sequence[chess.Move]) -> chess.Move:
        return moves[0] if len(moves) == 1 else max(moves, key=self.log_chances.__getitem__)

    def best_among(self, moves: list[chess.Move]) -> list[chess.Move]:
        """The best of some moves that keep the result."""
        if self.outcome != "draw":
            return self.source.best_moves(self.board, moves)
        if len(moves) < 2:
            return moves
        if self.is_pressing:
            return extreme({move: self._easiness(move) for move in moves}, least=True)
        if self.board.pawns and material(self.board) == 0 and len(self.spoiling) < len(moves):
            easiness = {move: self._easiness(move) for move in moves}
            if min(easiness.values()) < _NO_TRY:
                return extreme(easiness, least=True)
        return extreme({move: self._safety(move) for move in moves}, least=False)

    @property
    def is_pressing(self) -> bool:
        """In a draw: whether the side to move is the one that could hope for more."""
        board = self.board
        if board.has_insufficient_material(board.turn):
            return False
        return material(board) > 0 or board.has_insufficient_material(not board.turn)

    def _keeps(self, move: chess.Move) -> bool:
        return (
            self.outcome == "loss"
            or self.prover.outcome_of_move(self.board, move, thorough=True) == self.outcome
        )

    def _easiness(self, move: chess.Move) -> float:
        """How many good answers a drawing move leaves, if it leaves a bad one.

        To repeat is no try, and to give a man away or allow a queen is less than none.
        """
        after = continued(self.board, [move])
        answers = {each: self.prover.in_theory(after_move(after, each)) for each in after.legal_moves}
        good = [each for each, outcome in answers.items() if outcome != "win"]
        if not answers or any(after.is_capture(each) or each.promotion for each in good):
            return float("inf")
        is_idle = len(good) == len(answers) or after.is_repetition(2)
        return _NO_TRY if is_idle else len(good)

    def _safety(self, move: chess.Move) -> float:
        """A drawing move is safest if it ends the game, and next if it leaves the other side to give way.

        Failing that, a bare king does best to get in front of a pawn.
        """
        after, color = after_move(self.board, move), self.board.turn
        if after.is_insufficient_material() or after.is_stalemate():
            return 2
        if not after.is_check() and self.prover.in_theory(with_turn(after, color)) == "loss":
            return 1
        stops = chess.scan_forward(
            ahead(after.pawns, not color) if after.occupied_co[color].bit_count() == 1 else 0
        )
        return -min((chess.square_distance(move.to_square, stop) for stop in stops), default=0)


def is_worse(outcome: Outcome | None, than: Outcome) -> bool:
    """False if the outcome is not known."""
    return outcome is not None and BEST_FIRST.index(outcome) > BEST_FIRST.index(than)
