"""No output replaces a file that the command has read."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import chessroute
from tests.support import run

GRID, GAME = "0,0,0\n0,1,0\n0,0,0\n", '[White "Ann"]\n\n1. e4 e5 {my own notes} 2. Nf3 *\n'


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sub").mkdir()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("r.csv", GRID, "map king 0,0 --board r.csv -o r.csv"),
        ("r.csv", GRID, "map king 0,0 -o sub/../r.csv --board ./r.csv"),
        ("r.svg", GRID, "route king 0,0 2,2 --board r.svg -o r.svg"),
        ("r.svg", GRID, "force Ka1,kc3 --board r.svg -o r.svg"),
        ("p.html", "Ra1 a8 | one\n", "puzzles stars --file p.html -o p.html"),
        ("g.svg", GAME, "reach g.svg e3 -o g.svg"),
    ],
)
def test_an_input_is_not_replaced(name, content, words):
    Path(name).write_text(content, encoding="utf-8")
    done = run(*words.split())
    assert (done.exit_code, Path(name).read_text(encoding="utf-8")) == (2, content)
    assert "which is being read" in done.stderr


@pytest.mark.parametrize("link", [pytest.param(os.symlink, marks=pytest.mark.posix("links")), os.link])
def test_nor_through_a_link(link):
    Path("r.csv").write_text(GRID, encoding="utf-8")
    try:
        link("r.csv", "other.csv")
    except OSError:
        pytest.skip("links cannot be made here")
    assert run("map", "king", "0,0", "--board", "r.csv", "-o", "other.csv").exit_code == 2
    assert Path("other.csv").read_text(encoding="utf-8") == GRID


@pytest.mark.parametrize("is_piped", [False, True])
def test_nor_what_comes_on_standard_input(is_piped):
    Path("g.pgn").write_bytes(GAME.encode())
    with Path("g.pgn").open("rb") as file:
        source = {"input": file.read()} if is_piped else {"stdin": file}
        command = [sys.executable, "-m", "chessroute", "review", "-", "-o", "g.pgn"]
        done = subprocess.run(command, capture_output=True, **source)
    assert (done.returncode, Path("g.pgn").read_bytes()) == (2, GAME.encode())


def test_any_other_file_is_replaced_and_a_program_may_replace_its_own():
    for name in ("r.csv", "map.csv"):
        Path(name).write_text(GRID, encoding="utf-8")
    assert run("map", "king", "0,0", "--board", "r.csv", "-o", "map.csv").exit_code == 0
    chessroute.draw(chessroute.distance_map("king", (0, 0), board=chessroute.read_board("r.csv")), "r.csv")
    assert Path("r.csv").read_bytes() == Path("map.csv").read_bytes() != GRID.encode()
