"""The reason that is given is the point of the move."""

import chess
import pytest

import chessroute
from chessroute.adviser.plans.written import read_plan
from chessroute.analysis.structure import Forces
from chessroute.explain.reasons.choice import is_aimless, telling_reasons
from chessroute.explain.reasons.context import PlanContext
from tests.adviser.samples import RUY_LOPEZ, after

SICILIAN = "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b"
KINGS_INDIAN = "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w"
FRENCH = "rn2kbnr/pp1b1ppp/1q2p3/2ppP3/3P4/2P2N2/PP2BPPP/RNBQK2R b"
STONEWALL = "1rbq1rk1/1pb3pp/2p1p3/p1Pp1p2/3P1P2/2N1P1P1/PPQ3BP/R2R2K1 b"
SHORT_TIMMAN = "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w"
QUIET = "r2q1rk1/p2p1ppp/1p2pn2/8/2P5/4PN2/PP1Q1PPP/R4RK1 b"
MAR_DEL_PLATA = after("d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 b4").fen()


def context_of(fen, plan):
    board = chess.Board(fen)
    return PlanContext(Forces(board, board.turn), read_plan(board, plan, None))


def advised(fen, **flags):
    return chessroute.advise(fen, engine=None, **flags).plans


def told(fen, plan, foreseen=""):
    replay = chess.Board(fen)
    return telling_reasons(context_of(fen, plan), [replay.push_san(san) for san in foreseen.split()])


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
def test_a_thematic_plan_is_among_the_three(fen, notation, words):
    plans = chessroute.advise(fen).plans
    assert any(plan.notation == notation and words in plan.reasons[0] for plan in plans)


@pytest.mark.parametrize(
    ("fen", "plan", "expected"),
    [
        (QUIET, "Qc7-b7", True),
        (QUIET, "Rc8-c6", True),
        (QUIET, "Qe7", False),
        (after(RUY_LOPEZ).fen(), "Nbd2-f1-g3", False),
        (after(RUY_LOPEZ).fen(), "Bg5-h4", True),
        (SHORT_TIMMAN, "Kg3-f4-g5-h6", False),
    ],
)
def test_a_route_that_gains_nothing_after_an_earlier_stop_is_aimless(fen, plan, expected):
    assert is_aimless(context_of(fen, plan)) == expected


def test_no_aimless_route_is_advised_unless_routes_are_asked_for():
    assert not any(is_aimless(context_of(QUIET, plan.notation)) for plan in advised(QUIET))
    assert len(advised(QUIET, start="d8", min_moves=2)) == 3


@pytest.mark.parametrize(
    ("fen", "plan", "purpose"),
    [
        ("3rk2r/pp2bp1p/2bqpp2/3N3Q/8/1B2P3/PP3PPP/2R2RK1 w k", "Nf4", "escape"),
        ("7r/1p1bkp2/p1n1p2r/6p1/P3P3/2NR3P/1PP1BP2/2KR4 b", "Bc8", "escape"),
        ("r1b2rk1/1pp1q1b1/p2p1npp/2PPppn1/1P2P3/2N2P2/P2NBBPP/2RQ1RK1 b", "Nh5-f4", "advanced post: f4"),
        ("r1b1r1k1/1pq1bppp/p2ppn2/8/Pn1NPP2/2NBB3/1PP3PP/R2Q1R1K w", "a5", "space: a5"),
        ("r1b1r1k1/1pq1bppp/p2ppn2/8/Pn1NPP2/2NBB3/1PP3PP/R2Q1R1K w", "Qf3", "support: e4"),
        ("3r1qk1/1b1r1pp1/p1n2n1p/2pp4/5Q1P/P1N1PNP1/1P1R1P2/3R1BK1 b", "Qe7", "break prevented: e4"),
        ("r3r1k1/ppp2pn1/2qb2p1/7p/2p3PP/2B2P2/PPPN1Q2/1K2R2R b", "Qc5", "exchange: f2"),
    ],
)
def test_the_purpose_is_the_one_that_a_coach_would_give(fen, plan, purpose):
    assert told(fen, plan)[0].purpose == purpose


def test_a_knight_with_a_task_is_not_sent_on():
    fen = "r2r2k1/p2n1ppp/1p3b2/2pp4/3P1N2/4B1P1/PP2PP1P/R2R2K1 b"
    assert [reason.kind for reason in told(fen, "Nf8-e6")] == ["exchange", "worst piece"]


def test_a_king_needs_no_walk_to_leave_the_back_rank():
    assert is_aimless(context_of("1qr2bk1/r2n1pp1/pp1pp2p/8/2P1Q3/1P2PNP1/PB3P1P/2RR2K1 w", "Kf1-e2"))
