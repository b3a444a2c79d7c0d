import json

import pytest

from tests.adviser.samples import ENDINGS
from tests.coaching.samples import HUNG_PIECES, game, games, read_games
from tests.support import run


def test_one_run_writes_the_report_the_chapters_and_the_deck(tmp_path):
    outputs = [word for name in ("r.html", "s.pgn", "d.json") for word in ("-o", tmp_path / name)]
    text = games(*HUNG_PIECES, "1. e4 Ke3")
    result = run("study", "-", "--engine", "none", "--json", *outputs, stdin=text)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["player"], answer["games"]) == (0, "Bo", 3)
    assert "skipped: game 4" in result.stderr
    assert {"kind", "text", "examples"} <= answer["findings"][0].keys()
    assert {"fen", "kind", "accepted", "line", "game", "move"} <= answer["cards"][0].keys()
    assert json.loads((tmp_path / "d.json").read_text())["cards"] == answer["cards"]
    assert len(read_games((tmp_path / "s.pgn").read_text("utf-8"))) == 3
    assert "Exercises" in (tmp_path / "r.html").read_text("utf-8")


def test_findings_are_printed_with_their_diagrams():
    printed = run("study", games(*HUNG_PIECES), "--engine", "none").stdout
    assert "Moving into capture. You moved" in printed
    assert any(line.count("Game ") == 3 for line in printed.splitlines())
    assert "3 cards: 3 mistakes to retry." in printed


def test_bad_arguments_are_refused_and_the_games_are_never_replaced(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(game(HUNG_PIECES[0]))
    for flags, message in (
        ((), "--player"),
        (("-o", tmp_path / "r.html", "-o", path), "would replace"),
        (("-o", tmp_path / "r.html", "-o", tmp_path / "r.txt"), "must end in"),
    ):
        result = run("study", path, "--engine", "none", *flags)
        assert (result.exit_code, message in result.stderr) == (2, True)
    assert [each.name for each in tmp_path.iterdir()] == ["games.pgn"]


@pytest.mark.usefixtures("shallow_endings")
def test_advice_on_a_list_becomes_a_handout_even_with_a_bad_line(tmp_path):
    text = f"{ENDINGS[0]}\n8/8/8/8/8/8/8/N7 w\n{ENDINGS[5]}\n"
    for name in ("handout.pgn", "handout.html"):
        assert run("advise", "-", "--engine", "none", "-o", tmp_path / name, stdin=text).exit_code == 2
    chapters = read_games((tmp_path / "handout.pgn").read_text("utf-8"))
    assert [(each.headers["FEN"], bool(each.variations)) for each in chapters] == [
        (ENDINGS[0], True),
        (ENDINGS[5], True),
    ]
    assert "Exercise 2" in (tmp_path / "handout.html").read_text("utf-8")
    assert "would replace" in run("advise", tmp_path / "handout.pgn", "-o", tmp_path / "handout.pgn").stderr
