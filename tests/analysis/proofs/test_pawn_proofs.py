import gc
import weakref

import chess
import pytest

import chessroute
from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs import pawn_proofs
from chessroute.analysis.proofs.prover import Prover
from chessroute.endings.pawns import search
from tests.analysis.proofs.test_prover import followed

LASKER_REICHHELM = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
NEUSTADTL = "8/8/8/4p1p1/8/5P2/6K1/3k4 w"


@pytest.fixture
def no_proof(monkeypatch):
    """The result is left unproved, but not who queens first."""
    outcome = pawn_proofs.PawnProofs.outcome

    def queening_only(self, board, **effort):
        return outcome(self, board, **effort) if self.goal == "promote" else None

    monkeypatch.setattr(pawn_proofs.PawnProofs, "outcome", queening_only)


def test_lasker_and_reichhelm_is_won_by_corresponding_squares():
    advice = chessroute.advise(LASKER_REICHHELM, engine=None)
    assert (advice.outcome, advice.proved_by, advice.mate_in) == ("win", "pawn proof", None)
    (plan,) = advice.plans
    assert (advice.best_move.san, plan.purpose) == ("Kb1", "corresponding square")
    assert plan.reasons[-1].startswith("It is the only move that wins; ")


def test_the_fifty_move_count_is_held_to_the_proofs_own_longest_walk(monkeypatch):
    board = chess.Board(LASKER_REICHHELM + " - - 30 60")
    assert Prover(log_chances).outcome(board, thorough=True) == "win"
    board.halfmove_clock = 90
    assert Prover(log_chances).outcome(board, thorough=True) is None
    # No ending is known whose walk is this long, so the proof is made to say that of its own.
    monkeypatch.setattr(search.ProofSearch, "most_quiet_moves", lambda *_: 50, raising=False)
    assert Prover(log_chances).outcome(chess.Board(LASKER_REICHHELM), thorough=True) is None


@pytest.mark.usefixtures("shallow_endings")
def test_a_proofs_memory_is_freed_with_its_advice(monkeypatch):
    tables = []

    def noted(slots, make=search.new_structures):
        structures = make(slots)
        tables.append(weakref.ref(structures.slots))
        return structures

    monkeypatch.setattr(search, "new_structures", noted)
    chessroute.advise("8/2k5/p1P5/P1K5/8/8/8/8 w", engine=None)  # Compiling holds on to its arguments.
    tables.clear()
    gc.disable()
    try:
        chessroute.advise("8/2k5/p1P5/P1K5/8/8/8/8 w", engine=None)
        chessroute.advise("8/8/8/4P3/1p3P2/3k2K1/6pP/8 w", engine=None)
        assert {each() is None for each in tables} == {True}
    finally:
        gc.enable()


def test_following_a_pawn_proof_mates():
    assert followed("8/2k5/p1P5/P1K5/8/8/8/8 w").result() == "1-0"


@pytest.mark.usefixtures("shallow_endings")
def test_without_a_proof_queening_first_is_the_reason(no_proof):
    advice = chessroute.advise("8/2k5/p1P5/P1K5/8/8/8/8 w", engine=None)
    assert (advice.outcome, advice.proved_by, advice.best_move.san) == (None, None, "Kd5")
    assert advice.warnings[0].startswith("White queens first")
    assert "wins" not in str(advice)


@pytest.mark.usefixtures("shallow_endings")
def test_what_is_proved_in_part_rules_moves_out():
    advice = chessroute.advise(NEUSTADTL, engine=None)
    assert [plan.steps[0].san for plan in advice.plans] == [advice.best_move.san] == ["Kh1"]
    assert advice.outcome in (None, "draw")


def test_without_a_proof_the_engine_searches_by_nodes(no_proof):
    advice = chessroute.advise(LASKER_REICHHELM)
    assert (advice.outcome, advice.best_move.san) == (None, "Kb1")
    assert [(plan.steps[0].san, plan.purpose) for plan in advice.plans] == [("Kb1", "corresponding square")]
    assert advice.evaluation > 0
    assert advice.footnote.startswith("Checked by Stockfish")


def test_a_review_has_one_allowance_for_the_whole_game(monkeypatch):
    granted = []
    monkeypatch.setattr(
        pawn_proofs,
        "Allowance",
        lambda seconds, make=pawn_proofs.Allowance: granted.append(seconds) or make(seconds),
    )
    game = '[FEN "8/2k5/p1P5/P1K5/8/8/8/8 w - - 0 1"]\n\n1. Kd5 Kc8 2. c7 Kxc7 3. Kc5'
    (moment,) = chessroute.review(game, side="white", engine=None).moments
    assert (moment.title, moment.outcome_before, moment.outcome, len(granted)) == ("2. c7", "win", "draw", 1)
