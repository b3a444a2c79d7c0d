import json

import pytest

from tests.support import run


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        (["nnn/.../.../NNN"], 16),
        (["nnn/.../.../NNN", "--alternate"], 18),
        (["nnn/.../.../NNN", "--no-attack"], 22),
        (["n.n/.../N.N", "--runs"], 7),
        (["n.n/.../N.N", "Na3,Nc3,na1,nc1"], 16),
        (["Wa1", "Wc3", "--board", "3", "--define", "W=wazir"], 4),
        (["R../...", "..R/...", "--block", "b2"], 3),
    ],
)
def test_options(arguments, moves):
    result = run("regroup", *arguments, "--json")
    assert (result.exit_code, json.loads(result.stdout)["moves"]) == (0, moves)


def test_a_run_is_one_line_and_one_diagram():
    result = run("regroup", "Na1", "Nc1", "--board", "3", "--runs")
    assert result.stdout.splitlines()[0].split() == ["1.", "Na1–b3–c1", "done"]
    assert result.stdout.endswith("1 run (2 steps)\n1. Na1–b3–c1\n")


def test_impossible():
    result = run("regroup", "n.n/.../N.N", "n.N/.../N.n")
    assert (result.exit_code, "impossible" in result.stdout) == (1, True)


def test_ragged_rows():
    result = run("regroup", "n.n/../N.N")
    assert (result.exit_code, "row 2" in result.stderr) == (2, True)


def test_past_the_limit():
    result = run("regroup", "n.n/.../N.N", "--max-states", 100)
    assert (result.exit_code, result.stdout) == (3, "")
    assert "takes at least" in result.stderr
