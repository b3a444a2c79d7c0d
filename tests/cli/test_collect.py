import json

import pytest

from tests.support import run


def test_text_shows_each_move_as_a_diagram_and_in_words():
    result = run("collect", ".../R..", "a2", "c2")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[0].split() == ["1.", "Ra1×a2", "2.", "Ra2×c2", "done"]
    assert result.stdout.endswith("2 stars in 2 moves\n1. Ra1×a2\n2. Ra2×c2\n")


def test_json():
    step = {"piece": "pawn", "color": "white", "start": [0, 6], "target": [1, 7], "promotion": "queen"}
    assert json.loads(run("collect", "Pa7", "b8", "--json").stdout) == {"moves": 1, "steps": [step]}


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        (["Nh8,qd5", "--drill"], 158),
        (["Ra1", "a8 a4", "a6", "--in-order"], 3),
        (["Aa1", "j10", "--board", "10", "--define", "A=BN"], 1),
        (["R../...", "c2", "--block", "b2"], 3),
    ],
)
def test_options(arguments, moves):
    assert json.loads(run("collect", *arguments, "--json").stdout)["moves"] == moves


def test_squares_are_spelt_as_typed():
    assert run("collect", "Ra1", "1,5", "--one-based").stdout.endswith("1. R1,1×1,5\n")


def test_a_strip_of_diagrams(tmp_path):
    run("collect", "Ra1", "a5", "e5", "-o", tmp_path / "strip.svg")
    assert all(caption in (tmp_path / "strip.svg").read_text("utf-8") for caption in ("2. Ra5×e5", "done"))


def test_no_solution(tmp_path, caplog):
    result = run("collect", "Bc1", "c2", "--json", "-o", tmp_path / "strip.svg")
    assert (result.exit_code, json.loads(result.stdout)["moves"]) == (1, None)
    assert "strip.svg is not written" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Ra1"], "Name the stars"),
        (["R#/..", "b2"], "the star b2 is on a missing square"),
        (["Ra1", "i9"], "i9 is off the 8x8 board"),
        (["Ra1", "a5", "-o", "strip.txt"], "must end in .svg or .png"),
    ],
)
def test_bad_input_gets_one_line(arguments, words):
    result = run("collect", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
