"""The reason that is given is the point of the move."""

import chess
import pytest

import chessroute
from chessroute.adviser.plans.written import read_plan
from chessroute.adviser.reasons.choice import telling_reasons
from chessroute.adviser.reasons.context import PlanContext
from chessroute.adviser.structure import Camp
from tests.adviser.samples import after

SICILIAN = "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b"
KINGS_INDIAN = "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w"
FRENCH = "rn2kbnr/pp1b1ppp/1q2p3/2ppP3/3P4/2P2N2/PP2BPPP/RNBQK2R b"
STONEWALL = "1rbq1rk1/1pb3pp/2p1p3/p1Pp1p2/3P1P2/2N1P1P1/PPQ3BP/R2R2K1 b"
SHORT_TIMMAN = "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w"
MAR_DEL_PLATA = after("d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 b4").fen()


def told(fen, plan, foreseen=""):
    board = chess.Board(fen)
    candidate, replay = read_plan(board, plan, None), board.copy()
    moves = [replay.push_san(san) for san in foreseen.split()]
    return telling_reasons(PlanContext(Camp(board, board.turn), candidate), moves)


@pytest.mark.parametrize(
    ("fen", "plan", "words"),
    [
        (SICILIAN, "b5", "It starts a pawn storm against the king on c1."),
        (SICILIAN.replace(" b", " w"), "h4", "It continues a pawn storm against the king on g8."),
        (KINGS_INDIAN.replace(" w", " b"), "h5", "It continues a pawn storm against the king on g1."),
        (KINGS_INDIAN, "b4", "It prepares the break c5, against the pawn on d6."),
        (MAR_DEL_PLATA, "Ne8", "It prepares the break f5, against the pawn on e4."),
        (FRENCH, "Bb5", "It offers to exchange the bad bishop, which the pawns on d5 and e6 shut in"),
        (STONEWALL, "Bd7-e8", "It finds a way out for the bad bishop"),
        (SHORT_TIMMAN, "Kg3-f4-g5-h6", "The king walks into the attack: from h6 it supports Qg7#."),
        (
            "4k3/5ppp/8/8/p7/8/1PP1BPPP/N3K3 w",
            "c3, Nc2-e3",
            "It improves the worst piece: the knight has 0 free",
        ),
    ],
)
def test_the_point_comes_first_and_without_filler(fen, plan, words):
    reasons = told(fen, plan)
    assert reasons[0].text.startswith(words)
    assert not {"restraint", "centre", "scope"} & {reason.kind for reason in reasons}


def test_a_push_in_front_of_ones_own_king_is_no_storm():
    board = after("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 d3 O-O")
    assert "pawn storm" not in {reason.kind for reason in told(board.fen(), "h4")}


def test_the_reason_that_the_line_bears_out_is_chosen():
    fen = "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/1PP1Pp2/2N2P2/P3BBPP/R2QNRK1 w"
    assert [each.purpose for each in told(fen, "Nd3", "Nd3 h5 c5")] == ["break backed: c5"]
    assert [each.purpose for each in told(fen, "Nd3", "Nd3 h5 Nxe5")] == ["centre: e5"]


def test_an_attack_on_a_man_that_has_left_is_not_the_point():
    fen = "6k1/5ppp/8/2p5/8/8/5PPP/2N3K1 w"
    assert told(fen, "Ne2-c3-e4")[0].purpose == "weak pawn: c5"
    assert told(fen, "Ne2-c3-e4", "Ne2 c4 Nc3 h6 Ne4")[0].purpose == "centralisation: e4"


@pytest.mark.parametrize(
    ("fen", "notation", "words"),
    [(FRENCH, "Bd7–b5", "bad bishop"), (SHORT_TIMMAN, "Kh2–g3–f4–g5–h6", "Qg7#")],
)
def test_a_thematic_plan_is_among_the_three(engine, fen, notation, words):
    plans = chessroute.advise(fen, engine=engine).plans
    assert any(plan.notation == notation and words in plan.reasons[0] for plan in plans)
