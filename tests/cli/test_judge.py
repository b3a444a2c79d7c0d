import pytest

from tests.plain import ORTHODOX, Grid, distances
from tests.support import run


@pytest.mark.parametrize(
    ("name", "numbers", "output"),
    [
        ("knight", "5  2 2\n 2 4", "Potrzebnych ruchow: 2"),
        ("knight", "5 2 2 2 2", "Potrzebnych ruchow: 0"),
        ("knight", "3 0 0 1 1", "Nie mozna osiagnac celu"),
        ("bishop", "10 10 1 1 1 7", "2\n4 4"),
        ("bishop", "678 567 43 56 223 446", "2\n328 341"),
        ("bishop", "10 10 1 1 7 7", "1"),
        ("bishop", "500 500 50 8 124 45", "0"),
        ("bishop", "8 8 2 2 2 2", "0"),
        ("bishop", "3 3 1 3 3 3", "2\n2 2"),
        *[
            ("bishop", bad, "Invalid input data")
            for bad in ("", "8 8 1 1 1", "1001 8 1 1 2 2", "8 8 0 1 2 2", "8 x 1 1 2 2", "3 9 4 1 1 1")
        ],
    ],
)
def test_the_exercises_own_formats(name, numbers, output):
    result = run("judge", name, stdin=numbers)
    assert (result.stdout, result.stderr, result.exit_code) == (f"{output}\n", "", 0)


def test_the_knight_prompts_word_for_word():
    assert run("judge", "knight", "--prompts", stdin="5 2 2 2 4").stdout == (
        "Podaj rozmiar planszy:\n n = Podaj pozycje skoczka (x, y)\n s = Podaj pozycje celu (x, y)\n c = "
        "Potrzebnych ruchow: 2\n"
    )


@pytest.mark.parametrize("numbers", ["", "5 2 2 2", "5 2 2 5 0", "0 0 0 0 0", "five 1 1 1 1"])
def test_bad_knight_input_gets_one_line(numbers):
    result = run("judge", "knight", stdin=numbers)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("name", "numbers", "output", "verdict"),
    [
        ("knight", "5 2 2 2 4", "Podaj rozmiar planszy:\r\n n = 5\r\nPotrzebnych  ruchow:2\r\n", "correct"),
        ("knight", "5 2 2 2 4", "Potrzebnych ruchow: 22", 'found "Potrzebnych ruchow: 22"'),
        ("knight", "5 2 2 2 4", "2", "no answer in that form"),
        ("bishop", "8 8 4 4 4 6", "Enter M N r1 f1 r2 f2: 2\n3 5\n", "correct"),
        ("bishop", "8 8 4 4 4 6", "Type 6 numbers\n2 5 5", "correct"),
        ("bishop", "8 8 4 4 4 6", "2\n4 5", "move 1, 4 4 to 4 5, is illegal"),
        ("bishop", "8 8 1 1 1 3", "2\n0 2", "0 2 is off"),
        ("bishop", "8 8 4 4 4 6", "3\n5 5\n6 4", "1 move longer"),
        ("bishop", "8 8 4 4 4 6", "2", "needs 2 numbers"),
        ("bishop", "8 8 4 4 4 6", "0", "there is a route"),
        ("bishop", "8 8 4 4 4 5", "1", "no route"),
        ("bishop", "8 8 4 4 4 9", "0", "Invalid input data"),
    ],
)
def test_marking(tmp_path, name, numbers, output, verdict):
    (tmp_path / "pupil").write_text(output)
    result = run("judge", name, "--check", tmp_path / "pupil", stdin=numbers)
    assert verdict in result.stdout
    assert result.exit_code == (verdict != "correct")


@pytest.mark.parametrize("name", ["knight", "bishop"])
def test_cases_repeat_by_seed_and_cover_the_edge_cases(tmp_path, name):
    cases = run("judge", name, "--cases", 20, "--seed", 1).stdout.splitlines()
    assert cases == run("judge", name, "--cases", 20, "--seed", 1).stdout.splitlines()
    kinds = set()
    for case in cases:
        (tmp_path / "answer").write_text(output := run("judge", name, stdin=case).stdout)
        assert run("judge", name, "--check", tmp_path / "answer", stdin=case).stdout == "correct\n"
        if "Invalid" in output:
            continue
        *sides, a, b, c, d = map(int, case.split())
        kinds.add("same" if (a, b) == (c, d) else "none" if output.startswith(("0", "Nie")) else "route")
        kinds |= {"narrow"} if min(sides) <= 3 else set()
    assert (len(cases), kinds) == (20, {"same", "none", "route", "narrow"})


def test_the_bishop_zigzags_where_greed_fails():
    assert run("judge", "bishop", stdin="3 6 1 6 2 1").stdout.split()[0] == "3"
    assert distances(ORTHODOX["bishop"], Grid(6, 3), (5, 0))[0, 1] == 3
