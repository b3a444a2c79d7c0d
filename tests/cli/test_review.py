import json

from tests.adviser.samples import SCHOLARS_MATE
from tests.support import run


def test_the_move_played_stands_beside_the_advice():
    result = run("review", SCHOLARS_MATE, "--engine", "none")
    assert result.exit_code == 0
    assert any("Played: 3... Nf6" in line and "Advice: " in line for line in result.stdout.splitlines())
    assert "Checked by Stockfish" in result.stdout


def test_game_and_side_pick_what_is_reviewed():
    games = f'[White "A"]\n\n1. d4 d5 *\n\n[White "B"]\n\n{SCHOLARS_MATE} 1-0\n'
    white, black = (
        json.loads(
            run("review", "-", "--game", 2, "--side", side, "--engine", "none", "--json", stdin=games).stdout
        )
        for side in ("white", "Black")
    )
    assert (white["game"], white["side"], white["moments"]) == (2, "white", [])
    assert [step["san"] for step in black["moments"][0]["line"]] == ["Nf6", "Qxf7#"]


def test_what_is_left_out_is_said_with_the_flag_that_shows_it():
    games = "1. e4 e5 2. Nf3 Qg5 3. d3 a6 *\n\n1. d4 *\n\n1. c4 *\n"
    printed = run("review", "-", "--top", 1, "--engine", "none", stdin=games).stdout
    assert "2 more errors are left out. --top shows more." in printed
    assert "first of 3 games. --game picks another, and `chessroute study` takes them all." in printed
    assert "first of" not in run("review", games, "--game", 1, "--engine", "none").stdout


def test_the_suffix_chooses_between_a_game_and_a_picture(tmp_path):
    for name, mark in (
        ("annotated.pgn", "[%cal Rg8f6,G"),
        ("moments.svg", "<svg"),
        ("handout.html", "Answers"),
    ):
        assert run("review", SCHOLARS_MATE, "--engine", "none", "-o", tmp_path / name).exit_code == 0
        assert mark in (tmp_path / name).read_text()
    assert "must end in .html or .pgn" in run("review", SCHOLARS_MATE, "-o", tmp_path / "notes.txt").stderr


def test_the_file_being_read_is_never_replaced(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(SCHOLARS_MATE)
    result = run("review", path, "--engine", "none", "-o", path)
    assert (result.exit_code, path.read_text()) == (2, SCHOLARS_MATE)
