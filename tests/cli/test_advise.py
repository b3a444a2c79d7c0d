import json

import pytest

from chessroute.render.svg.palette import series_colour
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE
from tests.support import run


def test_the_words_follow_the_board_and_name_the_engine():
    result = run("advise", "e4 e5 Bc4 Nc6 Qh5", "--engine", "none")
    places = [
        result.stdout.index(each)
        for each in ("Black to move", "threatens mate", "Best move", "\n1. ", "Checked by Stockfish")
    ]
    assert (result.exit_code, places) == (0, sorted(places))


@pytest.mark.engine
def test_an_installed_stockfish_comes_before_the_bundled_one(monkeypatch):
    monkeypatch.delenv("CHESSROUTE_ENGINE")
    installed, bundled = (
        json.loads(run("advise", "e4 f6 Qh5+", "--json", *flags).stdout)["checked_by"]
        for flags in ([], ["--engine", "none"])
    )
    assert installed.startswith("Stockfish")
    assert installed != bundled


def test_flags_narrow_the_plans():
    result = run(
        "advise", RUY_LOPEZ, "--start", "b1", "--top", 2, "--min-moves", 3, "--engine", "none", "--json"
    )
    plans = json.loads(result.stdout)["plans"]
    assert [(plan["start"], plan["moves"] >= 3) for plan in plans] == [([1, 0], True)] * 2


@pytest.mark.usefixtures("shallow_endings")
def test_the_language_is_that_of_the_plan_too():
    position = "4k3/pp6/8/8/8/8/PP6/R3K3 w"
    result = run("advise", position, "--plan", "Rd1", "--language", "fr", "--engine", "none", "--json")
    assert json.loads(result.stdout)["plans"][0]["piece"] == "king"


def test_each_line_of_a_list_is_answered_even_after_a_bad_one():
    fens = "6k1/5ppp/8/8/8/8/8/R3K3 w\n8/8/8/8/8/8/8/9 w\n8/8/8/8/8/8/8/N7 w\n8/8/8/5k2/P7/8/8/6K1 w\n"
    result = run("advise", "-", "--engine", "none", "--json", stdin=fens)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 2
    assert ["error" in each or each["best_move"]["san"] for each in answers] == ["Ra8#", True, True, "a5"]


def test_each_plan_is_drawn_in_a_colour_of_its_own(tmp_path):
    assert run("advise", RUY_LOPEZ, "--engine", "none", "-o", tmp_path / "plans.svg").exit_code == 0
    assert all(series_colour(series) in (tmp_path / "plans.svg").read_text() for series in range(3))


def test_a_finished_game_points_to_review_and_move():
    result = run("advise", SCHOLARS_MATE, "--engine", "none")
    assert result.exit_code == 0
    assert all(each in result.stdout for each in ("checkmated", "chessroute review", "--move"))


def test_a_missing_engine_is_one_line(tmp_path):
    result = run("advise", RUY_LOPEZ, "--engine", tmp_path / "absent")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "cannot start the engine" in result.stderr
