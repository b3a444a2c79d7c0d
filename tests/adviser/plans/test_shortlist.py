"""Plans as a user gets them: played out, in order, beside the user's own and the other side's."""

import json

import chess
import pytest

import chessroute
from chessroute.analysis.proofs import pawn_proofs
from chessroute.endings.pawns.allowance import Allowance
from tests.adviser.samples import CARLSBAD, RUY_LOPEZ, advise, after

SHORT_TIMMAN = "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w"


@pytest.mark.parametrize("opening", [RUY_LOPEZ, CARLSBAD])
def test_each_line_is_a_legal_game_that_follows_its_plan(opening):
    advice = json.loads(json.dumps(chessroute.to_json(advise(opening, min_moves=2))))
    verdicts = [plan["holds"] for plan in advice["plans"]]
    assert verdicts == sorted(verdicts, reverse=True)
    for plan in [*advice["plans"], advice["their_plan"]]:
        board, owner = chess.Board(advice["fen"]), plan["steps"][0]["color"]
        for step in plan["line"]:
            assert board.san(board.parse_uci(step["uci"])) == step["san"]
            assert (step["role"] == "reply") == (step["color"] != owner)
            board.push_uci(step["uci"])
        route, steps = (
            [each["uci"] for each in moves if each.get("role", "route") == "route"]
            for moves in (plan["line"], plan["steps"])
        )
        assert route == steps[: len(route)]
        assert plan["holds"] == (route == steps) == (plan["stopped_by"] is None)
    assert advice["their_plan"]["line"][0]["uci"] == advice["best_move"]["uci"]


@pytest.mark.usefixtures("shallow_endings")
def test_a_walk_that_loses_the_game_is_not_advised_but_is_judged(monkeypatch):
    # No proof of this ending is within reach, so the attempt may give up sooner.
    monkeypatch.setattr(pawn_proofs, "Allowance", lambda seconds: Allowance(seconds / 10))
    fen = "8/6pp/pp2kp2/8/4KPP1/1P5P/P7/8 b"
    asked, *advised = advise(fen, plan="Ke6-d6-c5-b4-a3").plans
    assert (asked.holds, asked.stopped_by.san) == (False, "Kf5")
    assert advised
    assert not any(plan.notation.startswith("Ke6–d6–c5") for plan in advised)


def test_a_plan_that_ignores_a_threat_is_told_what_must_come_first():
    advice = advise("e4 e5 Bc4 Nc6 Qh5", plan="Nf6-g4")
    asked = advice.plans[0]
    assert (asked.holds, asked.stopped_by.san) == (False, "Qxf7#")
    assert "Nf6 allows mate in 1" in asked.counter
    assert "Your plan: Ng8–f6–g4" in str(advice)


def test_no_option_changes_the_best_move():
    options = ({}, {"start": "h2"}, {"plan": "c3", "top": 1, "min_moves": 3})
    assert len({advise(SHORT_TIMMAN, **each).best_move for each in options}) == 1


def test_their_plan_is_their_threat_if_they_have_one():
    advice = advise("e4 e5 Bc4 Nc6 Qh5", top=1)
    plan = advice.their_plan
    assert (plan.notation, plan.stopped_by, plan.holds) == ("Qh5xf7#", advice.best_move, False)
    assert f"White's plan: Qh5xf7#\n   It mates in 1: Qxf7#.\n   {advice.best_move} meets it." in str(advice)


@pytest.mark.parametrize("moves", ["e4 f6 Qh5+", "e4 e5 Nf3 Qg5"])
def test_a_check_or_a_tactic_leaves_them_no_plan(moves):
    assert advise(after(moves), engine=None).their_plan is None
