"""Engines that are slow, that keep a book, or that report less than Stockfish does."""

import sys
from pathlib import Path

import chess
import pytest

import chessroute
from chessroute.engine import process
from chessroute.engine.installed import running

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a shell script starts the mock engine")

ROOKS = "6k1/5ppp/8/8/8/8/P4PPP/r1R3K1 w - - 0 1"
FORCED = "7k/7p/8/8/8/8/6PP/r5K1 w - - 0 1"


@pytest.fixture
def mock(tmp_path):
    def write(quirks):
        path, source = tmp_path / "engine", Path(__file__).with_name("mock_engine.py")
        path.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{source}' {quirks}\n")
        path.chmod(0o755)
        return str(path)

    return write


def test_an_engine_that_is_slow_to_greet_is_waited_for(mock, caplog, monkeypatch):
    monkeypatch.setattr(process, "_SILENT_WAIT", 0.1)
    assert chessroute.advise(FORCED, engine=mock("greets=0.4")).checked_by == "Mock"
    assert "is slow to answer; waiting up to 60 seconds" in caplog.text


def test_an_engine_that_is_slow_to_load_is_waited_for(mock, caplog, monkeypatch):
    with running(mock("loads=0.4")) as engine:
        monkeypatch.setattr(process, "_SILENT_WAIT", 0.1)
        assert engine.best_line(chess.Board(ROOKS)).moves[0].uci() == "c1a1"
    assert "Mock is slow to answer" in caplog.text


@pytest.mark.parametrize("quirks", ["book", "fixed-book"])
def test_a_book_move_is_given_a_score(mock, quirks):
    advice = chessroute.advise(ROOKS, top=1, engine=mock(quirks))
    assert (advice.best_move.san, advice.evaluation) == ("Rxa1", 600)


def test_a_forced_move_is_given_a_score(mock):
    advice = chessroute.advise(FORCED, engine=mock("mute-when-forced"))
    assert advice.best_move.san == "Kf2"
    assert advice.evaluation <= -400


@pytest.mark.parametrize("quirks", ["lines=0 slow", "lines=3 slow", "bounds", "lines=0 bounds", "unvisited"])
def test_each_move_gets_a_true_score_at_the_full_depth(mock, quirks, caplog):
    board = chess.Board(ROOKS)
    with running(mock(quirks)) as engine:
        lines = engine.lines(board)
    assert set(lines) == set(board.legal_moves)
    assert lines[board.parse_san("Rxa1")].score == 600
    assert lines[board.parse_san("h3")].score == -400
    assert "depth" not in caplog.text


def test_a_search_that_falls_short_is_said_to_once(mock, caplog):
    chessroute.advise(ROOKS, engine=mock("deepest=4"))
    assert caplog.text.count("Mock stopped at depth 4 of 9") == 1


@pytest.mark.parametrize("quirks", ["", "deaf"])
def test_a_search_keeps_to_the_moves_that_it_is_given(mock, quirks):
    board = chess.Board(ROOKS)
    with running(mock(quirks)) as engine:
        line = engine.best_line(board, nodes=1000, among=[board.parse_san("h3")])
    assert (board.san(line.moves[0]), line.score) == ("h3", -400)
