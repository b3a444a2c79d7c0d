import pickle

import chess
import pytest

import chessroute
from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs.prover import Prover
from chessroute.progress import watched

KEY_SQUARE = "5k2/8/8/8/1P6/8/8/3K4 w"
OPPOSITION = "8/4k3/8/8/4K3/4P3/8/8 b"


def advise(fen, **wishes):
    return chessroute.advise(fen, engine=None, **wishes)


def test_the_outcome_comes_first_and_the_plan_is_the_route_in_the_best_line():
    advice = chessroute.advise(KEY_SQUARE)
    assert str(advice).startswith("White wins.\nWhite mates in 23")
    assert str(advice).endswith("Proved by tables of every position with these men.")
    assert (advice.outcome, advice.mate_in, advice.evaluation, len(advice.line)) == ("win", 23, None, 45)
    (plan,) = advice.plans
    assert plan.notation.startswith("Kd1–c2–b3–a4")
    assert plan.steps == advice.line[::2][: plan.moves]
    assert [step.uci for step in plan.line] == [step.uci for step in advice.line[: 2 * plan.moves]]
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert chessroute.to_json(advice)["outcome"] == "win"


def test_a_loss_gets_the_longest_resistance():
    advice = advise("8/8/4k3/8/4K3/4P3/8/8 b")
    assert (advice.outcome, advice.mate_in) == ("loss", -18)
    assert advice.warnings == ("Black loses: White mates in 18.",)
    assert advice.plans[0].reasons[0] == "It holds out longest."


def test_a_draw_gets_how_to_hold_it():
    advice = advise(OPPOSITION)
    assert (advice.warnings, advice.mate_in) == (("It is a draw.",), None)
    assert advice.plans[0].reasons[-1].startswith("It is the only move that draws; ")


def test_a_dead_draw_gets_no_plan():
    advice = advise("7k/8/8/6KP/8/3B4/8/8 w")
    assert (advice.outcome, advice.plans) == ("draw", ())
    assert "nothing to play for" in advice.warnings[0]
    assert "wrong corner" in advice.warnings[1]


@pytest.mark.parametrize(
    ("fen", "outcome"), [("R6k/8/6K1/8/8/8/8/8 b", "loss"), ("7k/5Q2/6K1/8/8/8/8/8 b", "draw")]
)
def test_a_game_that_is_over_has_its_outcome(fen, outcome):
    assert advise(fen).outcome == outcome


def test_a_win_that_comes_too_late_is_told_but_not_stated():
    advice = advise(fen := "8/8/8/4k3/8/8/8/R3K3 w - - 90 80")
    assert (advice.fen, advice.outcome, advice.mate_in, advice.tactic) == (fen, None, None, None)
    assert advice.warnings[0].startswith("White would mate in 14, but the fifty-move rule")
    assert "wins" not in str(advice)


@pytest.mark.parametrize("fen", [KEY_SQUARE, OPPOSITION, "8/8/4k3/8/4K3/8/4P3/8 w", "8/8/8/5k2/P7/8/8/6K1 w"])
def test_no_wish_gets_a_move_that_spoils_the_result(fen):
    board, plain = chess.Board(fen), advise(fen)
    men = [chess.square_name(square) for square in chess.SquareSet(board.occupied_co[board.turn])]
    for wishes in [{"min_moves": 2}, {"min_moves": 5}, *({"start": square} for square in men)]:
        advice = advise(fen, **wishes)
        assert (advice.best_move, advice.outcome) == (plain.best_move, plain.outcome)
        assert advice.plans or advice.warnings[-1].startswith("There is no plan")
        for plan in advice.plans:
            assert (
                Prover(log_chances).outcome_of_move(board, chess.Move.from_uci(plan.steps[0].uci))
                == plain.outcome
            )
            assert plan.moves >= wishes.get("min_moves", 1)
            assert str(plan.start) == wishes.get("start", str(plan.start))


@pytest.mark.parametrize(
    ("plan", "holds", "words"),
    [
        ("Kc2-b3-a4", True, "It holds: 1. Kc2 "),
        ("b5", False, "b5 only draws, to Ke7"),
        ("Kc2-c3", False, "Kc3 only draws, to Kd6"),
    ],
)
def test_a_users_plan_is_held_to_the_proof(plan, holds, words):
    asked, best = advise(KEY_SQUARE, plan=plan).plans
    assert (asked.asked, asked.holds, best.holds) == (True, holds, True)
    assert words in str(asked)


def test_solving_the_tables_reports_its_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path))
    runs = [[], []]
    for tasks in runs:
        with watched(lambda task, *_, tasks=tasks: tasks.append(task)):
            advise("8/8/8/4k3/8/8/8/R3K3 w")
    assert ["solving the ending" in tasks for tasks in runs] == [True, False]
