"""Every sentence of the advice is a claim, and one about material is checked where it is said."""

import pickle

import chess
import pytest

import chessroute
from benchmarks.claim_checks import is_well_formed
from chessroute.analysis.playout import play_out
from chessroute.explain.verdicts import left_to_be_won


def sentences_of(plan):
    return " ".join(filter(None, [*plan.reasons, plan.verdict, plan.counter, *plan.warnings]))


@pytest.mark.parametrize(
    ("position", "plan"),
    [
        ("e4 e5 Bc4 Nc6 Qh5", "Nf6-g4"),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6", "Bxc6, h3"),
        ("r3k3/5ppp/8/3N4/8/8/P4PPP/4K3 w", "a3"),
        ("8/8/4k3/8/8/3K4/4P3/8 w", "e4-e5"),
        ("7k/8/8/6KP/8/3B4/8/8 w", "h6"),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 90 80", "Ra2"),
    ],
)
def test_the_sentences_are_the_claims_texts_and_the_best_move_has_a_reason(position, plan):
    advice = chessroute.advise(position, plan=plan, top=1)
    plans = [*advice.plans, *filter(None, [advice.their_plan])]
    assert [*advice.warnings, *filter(None, [advice.best_move_reason])] == [*map(str, advice.claims)]
    assert all(sentences_of(each) == " ".join(map(str, each.claims)) for each in plans)
    assert all(is_well_formed(claim, advice.fen) for each in (advice, *plans) for claim in each.claims)
    assert advice.best_move_reason or advice.best_plan or advice.tactic in ("mate", "win")


def test_a_threat_names_the_man_and_is_said_of_the_position_after_a_pass():
    fen = "2r2rk1/5p2/4p1pp/p3b1q1/Pp2P2P/1B3QP1/1P3P2/3RR1K1 b - - 0 1"
    claim = chessroute.advise(fen, top=1).claims[0]
    assert claim.text == "White threatens hxg5, which wins the queen on g5 for a pawn: 1. hxg5 hxg5."
    assert (claim.kind, claim.gain, claim.fen.split()[1], claim.squares) == ("wins", 8, "w", ((7, 3), (6, 4)))
    assert b"chessroute.explain" not in pickle.dumps(claim)
    assert claim._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("fen", "san", "warnings"),
    [
        ("r2r2k1/4qp2/2p3p1/p3p2p/PnQ1P2b/2N1B2P/1PPR2P1/5RK1 w", "Bc5", []),
        ("r5k1/pp3ppp/1b6/8/3N4/8/PP3PPP/3R2K1 w", "Rb1", ["Rb1 leaves the knight on d4 to be won"]),
    ],
    ids=["taking it loses the queen", "it is really won"],
)
def test_a_man_is_said_to_be_left_only_if_the_engine_would_take_him(searcher, fen, san, warnings):
    board = chess.Board(fen)
    assert [*map(str, left_to_be_won(board, [(board.parse_san(san), "route")], searcher))] == warnings


def test_no_reply_of_a_play_out_hangs_a_piece(searcher):
    board = chess.Board("r1bq1rk1/p3bppp/1pn1pn2/8/3P4/P1NB1N2/1P3PPP/R1BQR1K1 w")
    assert play_out(board, [board.parse_san("Bg5")], searcher).moves[1].uci() != "c6d4"


def test_their_plan_is_not_aimed_at_a_man_that_the_best_move_takes_away():
    advice = chessroute.advise("6k1/7p/5Bp1/1P6/1r1b3P/p5P1/4K3/8 w - - 4 45", top=1, book="none")
    assert advice.best_move.start == (5, 5)
    assert "bishop on f6" not in str(advice.their_plan)
