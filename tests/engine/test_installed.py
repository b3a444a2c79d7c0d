import os
import sys
import time

import chess
import chess.engine
import pytest

import chessroute
from chessroute.engine import installed as engines
from chessroute.engine import process as processes
from chessroute.engine.installed import find_stockfish
from tests.adviser.samples import RUY_LOPEZ, advise, after

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in engines are shell scripts")

ONE_ANSWER = "e4 f6 Qh5+"
HANDSHAKE = """while read -r word rest; do case $word in
uci) echo 'id name Stand-in'; echo uciok;;
isready) echo readyok;;
go) {};;
esac; done"""


@pytest.fixture
def program(tmp_path):
    """Writes a script, and checks afterwards that each process that it noted is gone."""
    path, noted = tmp_path / "stockfish-test", tmp_path / "pids"

    def write(body):
        path.write_text(f"#!/bin/sh\necho $$ >> '{noted}'\n{body.replace('NOTED', str(noted))}\n")
        path.chmod(0o755)
        return path

    yield write
    pids = noted.read_text().split() if noted.exists() else []
    assert not [pid for pid in pids if _lives_on(int(pid))]


def _lives_on(pid):
    """An orphan is reaped by the system, a moment later or in some containers never."""
    for _ in range(100):
        state = os.popen(f"ps -o stat= -p {pid}").read().strip()
        if not state or state.startswith("Z"):
            return False
        time.sleep(0.02)
    return True


@pytest.mark.parametrize(
    ("body", "wait", "message"),
    [
        ("exit 0", 60, "is no UCI engine, or is broken: it ended without an answer"),
        ("cat", 0.4, "is no UCI engine, or is broken: it did not answer in time"),
        ("trap '' TERM; sleep 60 & echo $! >> 'NOTED'; wait", 0.4, "did not answer in time"),
        (HANDSHAKE.format("sleep 60 & echo $! >> 'NOTED'; wait"), 1, "Stand-in did not answer in time"),
        (HANDSHAKE.format("exit 1"), 60, "Stand-in ended without an answer"),
        (HANDSHAKE.format("echo 'bestmove (none)'"), 60, "Stand-in gave no legal move with a score"),
        (HANDSHAKE.format("echo 'info depth 1 score cp 5 pv e2e5'; echo 'bestmove e2e5'"), 1, "Stand-in"),
    ],
)
def test_a_broken_engine_is_named_and_leaves_no_process(program, capfd, monkeypatch, body, wait, message):
    monkeypatch.setattr(processes, "MAX_ENGINE_WAIT", wait)
    monkeypatch.setattr(processes, "_SILENT_WAIT", wait / 2)
    with pytest.raises(chessroute.EngineError, match=message) as caught:
        chessroute.advise(chess.Board(), engine=program(body))
    assert "engine='none'" in str(caught.value)
    assert capfd.readouterr().err == ""


def test_what_cannot_be_started_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("no program")
    for path in (tmp_path / "absent", tmp_path / "notes.txt", tmp_path, "zero\0byte"):
        with pytest.raises(chessroute.EngineError, match="cannot start the engine"):
            chessroute.advise(chess.Board(), engine=path)


def test_the_variable_names_the_engine_unless_the_caller_does(program, monkeypatch):
    monkeypatch.setenv("CHESSROUTE_ENGINE", str(program("exit 0")))
    with pytest.raises(chessroute.EngineError, match="stockfish-test"):
        chessroute.advise(chess.Board())
    assert chessroute.advise(after(ONE_ANSWER), engine=None).checked_by.endswith("WASM")
    monkeypatch.setenv("CHESSROUTE_ENGINE", "none")
    assert chessroute.advise(after(ONE_ANSWER)).checked_by.endswith("WASM")


def test_a_download_is_found_by_its_long_name_and_none_is_no_error(program, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "_USUAL_FOLDERS", ())
    monkeypatch.delenv("CHESSROUTE_ENGINE", raising=False)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert chessroute.advise(after(ONE_ANSWER)).checked_by.endswith("WASM")
        path = program("exit 0")
        assert find_stockfish() == str(path)


@pytest.mark.engine
def test_an_open_engine_stays_open_and_gives_the_same_advice_each_time():
    with chess.engine.SimpleEngine.popen_uci(find_stockfish()) as process:
        first = advise(after(RUY_LOPEZ), top=1, engine=process)
        process.ping()
        assert first.checked_by.startswith("Stockfish")
        assert advise(after(RUY_LOPEZ), top=1, engine=process) == first
    with pytest.raises(chessroute.EngineError, match="ended without an answer"):
        chessroute.advise(after(RUY_LOPEZ), engine=process)


@pytest.mark.engine
def test_an_engine_without_multipv_still_judges_every_move(program):
    hide = 'while read -r line; do case $line in *name?MultiPV*) ;; *) echo "$line";; esac; done'
    path = program(f"{find_stockfish()} | {hide}")
    board = chess.Board("6k1/5ppp/8/8/8/8/5PPP/r1R3K1 w - - 0 1")
    with engines.running(str(path)) as engine:
        lines = engine.lines(board)
    assert set(lines) == set(board.legal_moves)
    assert lines[board.parse_san("Rxa1")].score > 300
    assert lines[board.parse_san("h3")].score < -300
