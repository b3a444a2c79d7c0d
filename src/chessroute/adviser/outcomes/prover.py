"""The proved result of a position and of its moves, from whichever source knows it."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import count
from typing import NamedTuple

import chess

from chessroute.adviser.advice import Outcome
from chessroute.adviser.network.natural import log_chances
from chessroute.adviser.outcomes.pawn_proofs import PawnProofs
from chessroute.adviser.outcomes.sources import BEST_FIRST, OPPOSITE, ProofSource, Tables, extreme
from chessroute.adviser.outcomes.syzygy import Syzygy, syzygy_files
from chessroute.adviser.search.lookahead import material
from chessroute.adviser.structure import ahead
from chessroute.endings.lines import FIFTY_MOVE_PLIES
from chessroute.model.limits import MAX_ADVICE_PROOF_SECONDS
from chessroute.positions.board import after_move, continued, with_turn

_PLIES_TO_REPEAT = 7
_NO_TRY = 1000
"""More than any number of good answers."""
_POSITIONS_AGAINST_THE_CLOCK = 1000
"""How many are searched for a capture or a pawn's move that comes before the fifty moves are up."""


class _Entry(NamedTuple):
    source: ProofSource | None
    outcome: Outcome | None
    is_final: bool
    """Whether to ask the source again would be of no use."""


class Prover:
    """Proves results for the side to move, and remembers them. Its pawn proofs share `seconds` of work."""

    def __init__(self, seconds: float = MAX_ADVICE_PROOF_SECONDS) -> None:
        self._pawns, files = PawnProofs(seconds), syzygy_files()
        self._sources: list[ProofSource] = [Tables(), *([Syzygy(files)] if files else []), self._pawns]
        self._known: dict[tuple[object, ...], _Entry] = {}

    def of_queening(self) -> "Prover":
        """One for which a win is only to queen first. It goes on with the work that this one has left."""
        other = copy(self)
        other._pawns = self._pawns.of_queening()
        other._sources, other._known = [other._pawns], {}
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
        if outcome not in ("win", "loss") or board.is_checkmate():
            return outcome
        if (
            outcome == "loss"
            and len(board.move_stack) >= _PLIES_TO_REPEAT
            and board.can_claim_threefold_repetition()
        ):
            return None
        return outcome if self._beats_the_clock(board, count(), set()) else None

    def outcome_of_move(
        self, board: chess.Board, move: chess.Move, *, thorough: bool = False
    ) -> Outcome | None:
        """For the side that makes the move."""
        after = board.copy(stack=board.halfmove_clock)
        after.push(move)
        return OPPOSITE[self.outcome(after, thorough=thorough)]

    def possible_outcomes(self, board: chess.Board, move: chess.Move) -> list[Outcome]:
        """The mover's results that are not ruled out in theory, the best first."""
        after = after_move(board, move)
        if outcome := OPPOSITE[self.in_theory(after)]:
            return [outcome]
        ruled_out = {"win" if color == board.turn else "loss" for color in self._pawns.cannot_win(after)}
        return [each for each in BEST_FIRST if each not in ruled_out]

    def in_theory(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        """The result if no draw could be claimed, by the fifty-move rule or by repetition."""
        outcome = self._looked_up(board, thorough).outcome
        # The sources leave castling out, and a right to castle can only help the side that has it.
        ours, theirs = (board.has_castling_rights(color) for color in (board.turn, not board.turn))
        return None if (ours and outcome != "win") or (theirs and outcome != "loss") else outcome

    def _looked_up(self, board: chess.Board, thorough: bool = False) -> _Entry:
        entry = self._known.get(key := _key(board))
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

    def _beats_the_clock(self, board: chess.Board, searched: Iterator[int], safe: set[object]) -> bool:
        """Whether the winner gets to a capture, a pawn's move or mate in time, against every defence."""
        source, outcome, _ = self._looked_up(board)
        clock, key = board.halfmove_clock, (_key(board), board.halfmove_clock)
        if not clock or board.is_checkmate() or key in safe:
            return True
        if source is None or clock >= FIFTY_MOVE_PLIES or next(searched) > _POSITIONS_AGAINST_THE_CLOCK:
            return False
        if clock + source.quiet_plies(board) <= FIFTY_MOVE_PLIES:
            return True
        moves = list(board.legal_moves)
        if outcome == "win":
            wins = [move for move in moves if self.in_theory(after_move(board, move)) == "loss"]
            moves = list(filter(board.is_zeroing, wins))[:1] or source.best_moves(board, wins)[:1]
        if moves and all(self._beats_the_clock(after_move(board, move), searched, safe) for move in moves):
            safe.add(key)
        return key in safe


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
        return log_chances(self.board)

    @cached_property
    def equals(self) -> list[chess.Move]:
        """The best moves, between which the proof cannot choose."""
        if self.outcome != "draw":  # The source's choice is proved at far less cost than every move.
            moves = self.source.best_moves(self.board, list(self.board.legal_moves))
            if moves := [move for move in moves if self._keeps(move)]:
                return moves
        return self.best_among(self.keeping)

    @cached_property
    def best(self) -> chess.Move:
        """It makes progress in a win, resists longest in a loss, and is the most testing in a draw."""
        return self.most_natural(self.equals)

    @property
    def mate_in(self) -> int | None:
        """Negative if the side to move is mated. Castling might be quicker than the tables say."""
        moves = None if self.outcome == "draw" else self.source.mate_in(self.board)
        if moves is None or (self.board.castling_rights and moves > 1):
            return None
        if self.outcome == "loss":
            return -moves
        # The quickest move may be barred, by a repetition.
        return moves if self.source.mate_in(after_move(self.board, self.best)) == moves - 1 else None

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


def _key(board: chess.Board) -> tuple[object, ...]:
    men = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return *men, board.occupied_co[chess.WHITE], board.turn, board.ep_square
