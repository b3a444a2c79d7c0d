import json
import subprocess
import sys

import pytest

from tests.support import run

KNIGHT = "4k3/8/4p3/8/8/8/8/1N2K3 w"
PGN = '[White "Ann"]\n[Black "Bo"]\n1. e4 e5 2. Nf3 *\n\n[White "Cy"]\n1. d4 d5 2. c4 e6 *\n'


def test_it_prints_the_position_and_each_manoeuvre():
    result = run("reach", "1. e4 e5", "f5")
    assert result.exit_code == 0
    assert result.stdout.startswith("Game 1, move 2, White to move\n8  r n b q k b n r\n")
    assert "Ng1–e2–g3–f5: 3 moves\n" in result.stdout


def test_no_route_has_status_1():
    result = run("reach", KNIGHT, "d5", "--start", "b1")
    assert result.exit_code == 1
    assert "no route: d5 is guarded by the pawn on e6" in result.stdout


def test_a_map():
    assert "1 move: a3 c3 d2\n" in run("reach", KNIGHT, "--start", "b1").stdout


def test_the_answer_echoes_game_move_and_side():
    arguments = ("reach", "-", "f6", "--game", 2, "--move", "2b")
    assert run(*arguments, stdin=PGN).stdout.startswith("Game 2 (Cy – ?), move 2, Black to move\n")
    answer = json.loads(run(*arguments, "--json", stdin=PGN.encode("utf-16")).stdout)
    assert (answer["game"], answer["move"], answer["side"]) == (2, 2, "black")


def test_each_line_of_a_list_is_answered_even_after_a_bad_one():
    fens = f"{KNIGHT}\n8/8/8/8/8/8/8 w\n4k3/8/8/8/8/8/8/4K3 w\n{KNIGHT}\n"
    result = run("reach", "-", "c3", "--start", "b1", "--json", stdin=fens)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [answer.get("line_number") for answer in answers] == [None, 2, 3, None]
    assert answers[3]["manoeuvres"][0]["notation"] == "Nb1–c3"
    assert (result.exit_code, result.stderr.count("\n")) == (2, 2)


def test_a_picture_is_written(tmp_path):
    assert run("reach", KNIGHT, "e4", "-o", tmp_path / "way.svg").exit_code == 0
    assert (tmp_path / "way.svg").read_text().startswith("<svg")


def test_one_picture_cannot_hold_a_list(tmp_path):
    result = run("reach", "-", "e4", "-o", tmp_path / "way.svg", stdin=f"{KNIGHT}\n{KNIGHT}")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("1. e4 e5 2. Re2", "e4"), 2),
        ((KNIGHT,), 2),
        ((KNIGHT, "z9"), 2),
        ((KNIGHT, "e4", "--start", "a1"), 2),
        ((KNIGHT, "e4", "-o", "way.txt"), 2),
        (("nothing.pgn", "e4"), 2),
        ((KNIGHT, "e4", "--helpers", 3), 3),
        ((KNIGHT, "h7", "--max-states", 2), 3),
    ],
)
def test_a_failure_is_one_line_on_stderr(arguments, status):
    result = run("reach", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)


def test_an_inferred_language_is_named_on_stderr():
    command = [sys.executable, "-m", "chessroute", "reach", "1. e4 e5 2. Sf3 Sc6 3. Gb5", "d4", "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout)["fen"].startswith("r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/")
    assert "Polish" in result.stderr
