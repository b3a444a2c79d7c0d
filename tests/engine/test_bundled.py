import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest
import wasmtime

import chessroute
from chessroute.engine import bundled, embedded, process
from chessroute.engine.embedded import EmbeddedEngine
from chessroute.notices import listening
from tests.support import run

EMPTY_MODULE = wasmtime.wat2wasm("(module)")


@pytest.fixture
def engine():
    """With none of the answers that the other tests share."""
    return EmbeddedEngine(bundled.tell.__wrapped__)


@pytest.fixture
def unstarted(monkeypatch):
    monkeypatch.setattr(bundled, "tell", bundled.tell.__wrapped__)
    monkeypatch.setattr(bundled, "_idle", [])
    monkeypatch.setattr(bundled, "_compiled", bundled._compiled.__wrapped__)


def wait_for_searches_to_end(before):
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_threads_that_share_a_searcher_get_what_one_does(engine):
    boards = [chess.Board.from_chess960_pos(number) for number in range(6)]
    with ThreadPoolExecutor(2) as threads:
        shared = list(threads.map(lambda board: engine.lines(board, depth=3), boards))
    assert shared == [engine.lines(board, depth=3) for board in reversed(boards)][::-1]


def test_a_crash_is_an_engine_error_and_the_next_search_starts_afresh(engine):
    with pytest.raises(chessroute.EngineError, match=r"crashed .*Too many pieces"):
        engine.best_line(chess.Board("4k3/8/8/8/8/8/PPPPPPPP/QQQQK3 w"), depth=1)
    assert engine.best_line(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w"), depth=3).mate_in == 1


@pytest.mark.parametrize("counts", ["40000 1", "0 200000", "9999999999 99999999999"])
def test_counts_of_moves_that_stockfish_would_refuse_are_no_obstacle(engine, counts):
    assert engine.best_line(chess.Board(f"6k1/5ppp/8/8/8/8/8/R3K3 w - - {counts}"), depth=3).mate_in == 1


def test_the_clock_ends_a_search_with_what_it_has_found(engine, monkeypatch):
    monkeypatch.setattr(embedded, "_MILLISECONDS", 200)
    notices = []
    with listening(notices.append):
        assert engine.best_line(chess.Board(), depth=99).moves
    assert "of 99" in notices[0]


def test_a_search_that_is_given_up_ends(engine, monkeypatch):
    monkeypatch.setattr(embedded, "_MILLISECONDS", 600_000)
    monkeypatch.setattr(process, "_SILENT_WAIT", 0.05)
    monkeypatch.setattr(process, "MAX_ENGINE_WAIT", 0.1)
    before = set(threading.enumerate())
    with pytest.raises(chessroute.EngineError, match="did not answer in time"):
        engine.best_line(chess.Board(), depth=99)
    wait_for_searches_to_end(before)


@pytest.mark.posix("signals")
def test_ctrl_c_stops_a_search_that_has_no_end():
    script = (
        "import signal, sys; from chessroute.engine.bundled import tell\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler); tell('uci')\n"
        "try: print(flush=True); tell('position startpos\\ngo depth 99')\n"
        "except KeyboardInterrupt: sys.exit(130)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        assert (child.wait(20), child.stderr.read()) == (130, b"")


@pytest.mark.parametrize("content", [None, b"\0asm, but cut short"])
def test_without_it_routes_work_and_advice_says_what_is_missing(unstarted, tmp_path, monkeypatch, content):
    monkeypatch.setattr(bundled, "WASM", tmp_path / "stockfish.wasm")
    if content:
        bundled.WASM.write_bytes(content)
    assert run("route", "knight", "a1", "h8").exit_code == 0
    with pytest.raises(chessroute.EngineError, match=r"^advice needs an engine.*install Stockfish.*$"):
        chessroute.advise("1. e4")


def test_the_compiled_form_is_kept_and_a_bad_one_costs_only_time(tmp_path, monkeypatch):
    compiled, compile_ = [], wasmtime.Module.__init__
    monkeypatch.setattr(wasmtime.Module, "__init__", lambda *given: compiled.append(compile_(*given)))
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path))

    def compilations(runtime=None):
        compiled.clear()
        assert bundled._kept_module(runtime or wasmtime.Engine(), bytes(EMPTY_MODULE)).exports == []
        return len(compiled)

    assert [compilations(), compilations()] == [1, 0]
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file())
    damaged = bytearray(kept.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    kept.write_bytes(damaged)
    assert [compilations(), compilations()] == [1, 0]
    other = wasmtime.Config()
    other.consume_fuel = True
    assert compilations(wasmtime.Engine(other)) == 1
    monkeypatch.setenv("CHESSROUTE_CACHE", str(kept))
    assert [compilations(), compilations()] == [1, 1]
