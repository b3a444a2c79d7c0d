import chess
import pytest

import chessroute
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.candidates import Candidate, Prospects
from chessroute.adviser.plans.counters import counter_to
from chessroute.analysis.structure import Forces
from chessroute.explain.reasons.context import PlanContext
from chessroute.explain.reasons.finders import reasons_for
from chessroute.explain.reasons.knights import way_on
from tests.adviser.samples import CARLSBAD, OPENINGS, RUY_LOPEZ, after, replayed, wanderings
from tests.explain.reasons.claims import CLAIMS, verified

RARE = (
    "4k3/8/4K3/8/8/8/8/R7 w - - 0 1",
    "4k3/8/8/8/1b6/8/P7/1N2K3 w - - 0 1",
    "8/3K1k2/8/4P3/8/8/8/8 w - - 0 1",
    "1K6/1P2k3/8/8/8/8/r7/3R4 w - - 0 1",
    "8/8/8/8/p7/8/3K3P/7k w - - 0 1",
    "8/8/8/8/p7/8/6KP/4k3 w - - 0 1",
    "3r2k1/5ppp/8/8/8/8/5PPP/2R2RK1 w - - 0 1",
    "6k1/8/8/8/8/5K2/8/R7 w - - 0 1",
    "3qk3/p4ppp/8/8/1P6/8/5PPP/2BQK3 w - - 0 1",
    "4k3/8/p7/1P6/8/8/8/4K3 w - - 0 1",
    "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w - - 0 1",
    "rn2kbnr/pp1b1ppp/1q2p3/2ppP3/3P4/2P2N2/PP2BPPP/RNBQK2R b - - 0 1",
)


def test_every_reason_is_true_where_its_route_ends():
    made = set()
    for board in [*map(chess.Board, RARE), *wanderings(48)]:
        prospects = Prospects(board, shipped_weights().network)
        finders = (prospects.pawn_runs, prospects.minority_attacks, prospects.manoeuvres)
        routes = [each.candidate for find in finders for each in find(chess.BB_ALL)]
        candidates = [*prospects.single_steps(chess.BB_ALL), *routes]
        for candidate in {(each.start, each.target): each for each in candidates}.values():
            end = replayed(board, candidate.line)
            context = PlanContext(prospects.ours, candidate)
            reasons = reasons_for(context)
            reasons += filter(None, [way_on(context)])
            made |= {verified(each.text, board, end, candidate.start, candidate.target) for each in reasons}
    assert set(CLAIMS) - made == set(), "each kind of reason is put to the test"


def context_of(board, *squares):
    stops = [*map(chess.parse_square, squares)]
    return PlanContext(
        Forces(board, board.turn), Candidate(stops[0], tuple(map(chess.Move, stops, stops[1:])))
    )


def test_a_square_that_a_pawn_can_attack_is_no_outpost_and_the_pawn_move_is_named():
    context = context_of(after(RUY_LOPEZ), "b1", "d2", "f1", "g3", "f5")
    assert "outpost" not in {reason.kind for reason in reasons_for(context)}
    assert counter_to(context) == "Black can answer with g6, which takes f5 from the knight."


def test_a_pawn_move_that_loses_the_pawn_is_no_counter():
    board = chess.Board("4k3/7p/8/8/8/8/8/2B1K2R w")
    assert counter_to(context_of(board, "c1", "g5")) is None
    board.remove_piece_at(chess.H1)
    board.set_piece_at(chess.G7, chess.Piece.from_symbol("p"))
    assert counter_to(context_of(board, "c1", "g5")) == "Black can answer with h6, which attacks the bishop."


@pytest.mark.parametrize(
    ("position", "route", "words"),
    [
        (OPENINGS[2], "Nc6–b4–d5", "blockades the isolated pawn on d4"),
        (OPENINGS[4], "Na3–c2", "d5"),
        (RUY_LOPEZ, "Nb1–d2", ""),
        ("8/8/8/5k2/P7/8/8/6K1 w", "a4–a5–a6–a7–a8=Q", "cannot catch it"),
        ("8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w", "Kg2–f3", "the centre"),
        ("4k3/7R/r7/3KP3/8/8/8/8 b", "Ra6–", "along rank 6"),
        ("d4 e6 c4 Bb4+", "Bc1–d2", "blocks the check"),
        (CARLSBAD, "b2–b4–b5", "minority attack"),
        (after(CARLSBAD).mirror(), "b7–b5–b4", "minority attack"),
    ],
)
def test_the_textbook_plan_is_among_the_three(position, route, words):
    plans = chessroute.advise(position, engine=None).plans
    assert any(route in plan.notation and words in " ".join(plan.reasons) for plan in plans)


@pytest.mark.parametrize(
    ("position", "route", "words"),
    [
        ("8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w", "Rd1–a1", "behind its own passed pawn"),
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w", "Rd1–d4", "bridge"),
    ],
)
def test_the_textbook_plan_of_a_rook_ending_is_among_the_rooks(position, route, words):
    plans = chessroute.advise(position, start="d1", top=5, engine=None).plans
    assert any(plan.notation.startswith(route) and words in " ".join(plan.reasons) for plan in plans)


def test_a_knight_that_stops_short_is_shown_the_way_on():
    board = after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7")
    assert "by e3 or g3 to f5" in way_on(context_of(board, "b1", "d2", "f1")).text
    assert way_on(context_of(board, "b1", "d2", "f1", "g3")) is None
    plans = chessroute.advise(board, start="b1", top=9, min_moves=2, engine=None).plans
    assert any("by e3 or g3 to f5" in plan.reasons[-1] for plan in plans)


@pytest.mark.parametrize(
    ("board", "route", "kinds"),
    [
        (chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w"), "a1 a8", ["mate"]),
        (after("d4 e6 c4 Bb4+"), "b1 c3", ["parry", "development"]),
        (chess.Board("7K/8/k1P5/7p/8/8/8/8 w"), "h8 g7 g6 g5 h4", ["regrouping"]),
        (chess.Board("8/3K1k2/8/4P3/8/8/8/8 w"), "d7 d6 d5", ["regrouping"]),
    ],
    ids=["mate", "a pinned knight", "a pawn that will be gone", "a king that deserts its pawn"],
)
def test_what_is_beside_the_point_is_left_unsaid(board, route, kinds):
    assert [reason.kind for reason in reasons_for(context_of(board, *route.split()))] == kinds
