import chess
import pytest

import chessroute
from chessroute.adviser.candidates import Candidate, Prospects
from chessroute.adviser.network import shipped_weights
from chessroute.adviser.pawn_reasons import counter_to
from chessroute.adviser.reasons import reasons_for
from chessroute.adviser.scene import Scene
from chessroute.adviser.structure import Camp
from tests.adviser.claims import CLAIMS, verified
from tests.adviser.samples import OPENINGS, RUY_LOPEZ, after, replayed, wanderings

RARE = (
    "8/8/8/8/p7/8/3K3P/7k w - - 0 1",
    "8/8/8/8/p7/8/6KP/4k3 w - - 0 1",
    "3r2k1/5ppp/8/8/8/8/5PPP/2R2RK1 w - - 0 1",
    "6k1/8/8/8/8/5K2/8/R7 w - - 0 1",
    "3qk3/p4ppp/8/8/1P6/8/5PPP/2BQK3 w - - 0 1",
    "4k3/8/p7/1P6/8/8/8/4K3 w - - 0 1",
)


def test_every_reason_is_true_where_its_route_ends():
    made = set()
    for board in [*map(chess.Board, RARE), *wanderings(48)]:
        prospects = Prospects(board, shipped_weights().moves)
        routes = [each for options in prospects.manoeuvres(chess.BB_ALL) for each in options.candidates]
        candidates = [*prospects.single_steps(chess.BB_ALL), *prospects.pawn_runs(chess.BB_ALL), *routes]
        for candidate in {(each.start, each.target): each for each in candidates}.values():
            end = replayed(board, candidate.line)
            reasons = reasons_for(Scene(prospects.features.ours, candidate))
            assert 1 <= len(reasons) <= 3
            made |= {verified(each.text, board, end, candidate.start, candidate.target) for each in reasons}
    assert set(CLAIMS) - made == set(), "each kind of reason is put to the test"


def scene_of(board, *squares):
    stops = [*map(chess.parse_square, squares)]
    return Scene(Camp(board, board.turn), Candidate(stops[0], tuple(map(chess.Move, stops, stops[1:]))))


def test_a_square_that_a_pawn_can_attack_is_no_outpost_and_the_pawn_move_is_named():
    scene = scene_of(after(RUY_LOPEZ), "b1", "d2", "f1", "g3", "f5")
    assert "outpost" not in {reason.kind for reason in reasons_for(scene)}
    assert counter_to(scene) == "Black can answer with g6, which takes f5 from the knight."


def test_a_pawn_move_that_loses_the_pawn_is_no_counter():
    board = chess.Board("4k3/7p/8/8/8/8/8/2B1K2R w")
    assert counter_to(scene_of(board, "c1", "g5")) is None
    board.remove_piece_at(chess.H1)
    board.set_piece_at(chess.G7, chess.Piece.from_symbol("p"))
    assert counter_to(scene_of(board, "c1", "g5")) == "Black can answer with h6, which attacks the bishop."


@pytest.mark.parametrize(
    ("position", "route", "words"),
    [
        (OPENINGS[2], "Nc6–b4–d5", "blockades the isolated pawn on d4"),
        (OPENINGS[4], "Na3–c2", "d5"),
        (RUY_LOPEZ, "Nb1–d2", ""),
        ("8/8/8/5k2/P7/8/8/6K1 w", "a4–a5–a6–a7–a8=Q", "cannot be caught"),
        ("8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w", "Rd1–a1", "behind its own passed pawn"),
        ("8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w", "Kg2–f3", "the centre"),
        ("8/8/4k3/8/8/3K4/4P3/8 w", "Kd3–e4", "opposition"),
    ],
)
def test_the_textbook_plan_is_among_the_three(position, route, words):
    plans = chessroute.advise(position, engine=None).plans
    assert any(plan.notation.startswith(route) and words in " ".join(plan.reasons) for plan in plans)
