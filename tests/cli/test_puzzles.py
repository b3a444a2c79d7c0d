import json

from tests.support import run


def test_text_has_the_diagrams_the_rules_and_the_answers():
    result = run("puzzles", "stars", "--level", 1, "--number", 2, "--seed", 7)
    assert result.stdout.count("*") == 4
    assert "Take the stars, level 1 (2 puzzles, seed 7)\nTake all the stars" in result.stdout
    assert "\n2. par 2: R" in result.stdout


def test_json_lines_can_be_solved_again_by_the_other_commands():
    lines = run(
        "puzzles", "stars", "--piece", "camel", "--board", "9x7", "--number", 3, "--seed", 1, "--json"
    )
    puzzles = [json.loads(line) for line in lines.stdout.splitlines()]
    assert len(puzzles) == 3
    for puzzle in puzzles:
        assert (puzzle["board"], puzzle["define"]) == ("9x7", {"C": "camel"})
        stars = (f"{x},{y}" for x, y in puzzle["stars"])
        again = run("collect", puzzle["setup"], *stars, "--define", "C=camel", "--json")
        assert json.loads(again.stdout)["moves"] == puzzle["par"]


def test_a_seed_that_was_not_given_is_told(caplog):
    first = run("puzzles", "route", "--json")
    assert run("puzzles", "route", "--json", *caplog.messages[0].split()[:2]).stdout == first.stdout


def test_a_worksheet_of_a_coachs_own(tmp_path):
    path = tmp_path / "sheet.html"
    result = run("puzzles", "route", "--file", "-", "--title", "Субота", "-o", path, stdin="Nb1 e4\nBc1 c5\n")
    assert result.stdout == f"Субота (2 puzzles): {path}\n"
    assert path.read_text("utf-8").count("<figure>") == 4


def test_a_failure_leaves_the_old_sheet(tmp_path):
    path = tmp_path / "sheet.html"
    path.write_text("last week's")
    result = run("puzzles", "route", "--file", "-", "-o", path, stdin="Nb1 e4\nBc1 c2\n")
    assert (result.exit_code, path.read_text()) == (2, "last week's")
    assert "line 2 of standard input: the puzzle has no solution" in result.stderr
