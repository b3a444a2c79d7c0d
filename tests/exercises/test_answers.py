"""The rule that finds the answer in a program's output, tried both ways."""

import pytest

from tests.support import run

TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n'
BEFORE = [
    "==========\n  BISHOP v1.0\n----------\n",
    "Exercise 2\nClass 3B, 2027-01-04 10:15\n",
    "\x1b[2J\x1b[H\x1b[1;32m",
    "Enter M (1-1000): Enter the rest, one at a time: ",
    "M = N = ",
    "Thinking...\n",
    ">>> ",
    "Type 6 numbers, please ",
    "Enter numbers from 1 to 1000\n",
    "1. Solve\n2. Quit\n",
    "Enter the data: {case}\n",
    "Enter M, N (1 <= M, N <= 1000):\n",
    "Podaj M (>0): Podaj N > 0: ",
    "Enter numbers greater than 0\n",
    "Enter the start [e.g.: 1 1]\n",
]
AFTER = [
    ".",
    " (that is all)",
    "\x1b[0m\n",
    "Press Enter...",
    " press 1 to go on",
    "Again? (1/0): ",
    "\n-----\nTime: 3\nVisited: 17\n",
    "\n\nProcess finished with exit code 0",
    "\nProcess returned 0 (0x0)   execution time : 0.012 s",
    f"\nPress Enter{TRACEBACK}    x = 1\nEOFError: 2",
]
ANSWERS = [
    ("bishop", "8 8 3 3 5 5", "1", "0"),
    ("bishop", "8 8 4 4 4 6", "2\n5 5", "2\n5 6"),
    ("bishop", "8 8 4 4 4 5", "0", "1"),
    ("bishop", "8 8 4 4 4 9", "Invalid input data", "0"),
    ("knight", "5 2 2 2 4", "Potrzebnych ruchow: 2", "Potrzebnych ruchow: 1"),
    ("knight", "3 0 0 1 1", "Nie mozna osiagnac celu", "Potrzebnych ruchow: 0"),
]


@pytest.fixture
def is_correct(tmp_path):
    def check(name, case, output):
        (tmp_path / "pupil").write_text(output, "utf-8")
        return run("judge", name, "--check", tmp_path / "pupil", stdin=case).stdout == "correct\n"

    return check


@pytest.mark.parametrize(("name", "case", "right", "wrong"), ANSWERS)
def test_decoration_changes_no_mark(is_correct, name, case, right, wrong):
    frames = [*((each.format(case=case), "") for each in BEFORE), *(("", each) for each in AFTER)]
    misjudged = [
        before + answer + after
        for before, after in frames
        for answer in (right, wrong, "")
        if is_correct(name, case, before + answer + after) != (answer == right)
    ]
    assert misjudged == []


def test_a_stray_number_is_no_answer(is_correct):
    outputs = [
        f"{TRACEBACK}IndexError: list index out of range\n\nProcess finished with exit code 1",
        f"{TRACEBACK}    moves = 1\nKeyError: 1",
        'Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: 1',
        "a.c:3:5: error: expected ';'\n    1 |\n1 error generated.",
        *[
            "Enter the data: Error: 1",
            "Exit code: 1",
            "Time: 1",
            "Exercise 1",
            "Stopped at line 1",
            "Błąd: 1",
        ],
        *["Invalid input at line 1", "Move 1", "\tat Main.main(Main.java:1)", "Index out of range: 1"],
        *["-1", "1.5", "0.1", "1/2", "10:01", "1%", "1st", "1 or 2", "1\n2", "Enter: 0\n1", "1\nMoves: 2"],
    ]
    assert [each for each in outputs if is_correct("bishop", "8 8 3 3 5 5", each)] == []


@pytest.mark.parametrize("heading", ["Student ID: 123456\n", "Start: 4 4\nTarget: 4 6\n"])
def test_labelled_numbers_before_a_whole_answer_are_a_heading(is_correct, heading):
    assert is_correct("bishop", "8 8 4 4 4 6", f"{heading}2\n5 5")
    assert not is_correct("bishop", "8 8 4 4 4 6", f"{heading}2\n5 6")
    assert not is_correct("bishop", "8 8 4 4 4 5", "M = N = 1\n0")


def test_the_knights_number_is_taken_whole(is_correct):
    outputs = [f"Potrzebnych ruchow: {each}" for each in ("2.5", "2,5", "-2", "21", "2 4", "2 lub 4", "\nx2")]
    outputs += [f'{TRACEBACK}    print("Potrzebnych ruchow: 2 " + 1)', "Potrzebnych ruchow: 2\n" * 2]
    assert [each for each in outputs if is_correct("knight", "5 2 2 2 4", each)] == []


@pytest.mark.parametrize("output", ["Moves: 2\nSquare 1: 5 5", "K = 2\n-> (5, 5)", "2 moves\nRoute:\n5 5"])
def test_an_answer_may_be_labelled(is_correct, output):
    assert is_correct("bishop", "8 8 4 4 4 6", output)
