"""Finding, starting, asking and ending a UCI engine."""

import asyncio
import concurrent.futures
import logging
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import chess
import chess.engine

from chessroute.adviser.search.lines import MATE, Line
from chessroute.files.text import cause_of, source_name
from chessroute.model.errors import EngineError
from chessroute.model.limits import MAX_ENGINE_SECONDS
from chessroute.model.messages import Option, Remedy

# The depth ends a search, so that the answer is the same on a busy machine. The clock is a safeguard.
_DEPTH, _ENDING_DEPTH, _MEN_IN_AN_ENDING = 9, 13, 8
_SUSPECT_LEAD = 50
_USUAL_FOLDERS = (
    "/usr/games",
    "/usr/local/games",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/opt/local/bin",
    "/snap/bin",
    "~/.local/bin",
    "~/stockfish",
    "~/scoop/shims",
    "~/AppData/Local/Microsoft/WinGet/Links",
    "C:/Program Files/Stockfish",
)
_Answer = TypeVar("_Answer")
_WAY_OUT = (
    Remedy("name another with {}", Option("engine")),
    Remedy("{} does without", Option("engine", "none")),
)

# python-chess logs each line that it cannot read, which from a program that is no engine is all of them.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


def find_stockfish() -> str | None:
    """On PATH or in a usual folder, perhaps under a download's name, as `stockfish-ubuntu-x86-64`."""
    folders = [*os.get_exec_path(), *map(os.path.expanduser, _USUAL_FOLDERS)]
    if found := shutil.which("stockfish", path=os.pathsep.join(folders)):
        return found
    for folder in filter(os.path.isabs, folders):
        with suppress(OSError):
            for path in sorted(Path(folder).glob("stockfish[-_]*")):
                if shutil.which(path):
                    return str(path)
    return None


class Engine:
    """A `Searcher` over an engine that is already running."""

    def __init__(self, process: chess.engine.SimpleEngine) -> None:
        self._process = process
        identity, options = _awaited("the engine", lambda: (process.id, process.options))
        self.name = identity.get("name") or "a UCI engine"
        option = options.get("MultiPV")
        self._most_lines = option.max or 1 if option else 1

    def lines(self, board: chess.Board, *, quick: bool = False) -> dict[chess.Move, Line]:
        depth, moves = _depth_for(board) - quick, list(board.legal_moves)
        found = {line.moves[0]: line for line in self._search(board, depth, len(moves), MAX_ENGINE_SECONDS)}
        # An engine without MultiPV is asked about the other moves one by one.
        seconds = MAX_ENGINE_SECONDS / len(moves)
        lines = {move: found.get(move) or self._line_after(board, move, depth - 1, seconds) for move in moves}
        if not quick and len(lines) > 1:
            self._confirm_best(board, lines, depth + 2)
        return lines

    def _confirm_best(self, board: chess.Board, lines: dict[chess.Move, Line], depth: int) -> None:
        """A move far ahead of the rest would rule out every plan, and may owe its score to the horizon."""
        best, second = sorted(lines.values(), key=lambda line: -line.score)[:2]
        if best.score - second.score >= _SUSPECT_LEAD and not best.mate_in:
            lines[best.moves[0]] = self._line_after(board, best.moves[0], depth, MAX_ENGINE_SECONDS)

    def best_line(self, board: chess.Board) -> Line:
        return self._search(board, _DEPTH, 1, MAX_ENGINE_SECONDS)[0]

    def _line_after(self, board: chess.Board, move: chess.Move, depth: int, seconds: float) -> Line:
        board = board.copy()
        board.push(move)
        if not board.legal_moves:
            return Line(MATE - 1 if board.is_check() else 0, (move,))
        reply = self._search(board, depth, 1, seconds)[0]
        return Line(-reply.score - (reply.mate_in < 0), (move, *reply.moves))

    def _search(self, board: chess.Board, depth: int, count: int, seconds: float) -> list[Line]:
        reports = _awaited(
            self.name,
            lambda: self._process.analyse(
                board,
                chess.engine.Limit(depth=depth, time=seconds),
                multipv=min(count, self._most_lines),
                game=object(),  # Clears the hash table, so that earlier questions leave no trace.
                info=chess.engine.INFO_SCORE | chess.engine.INFO_PV,
            ),
        )
        lines = [
            Line(report["score"].relative.score(mate_score=MATE), tuple(report["pv"]))
            for report in reports
            if "score" in report and report.get("pv") and report["pv"][0]
        ]
        if not lines:
            raise EngineError(f"{self.name} gave no legal move with a score", *_WAY_OUT)
        return lines


def _depth_for(board: chess.Board) -> int:
    """With few men, each ply costs less and plans take more of them."""
    return _ENDING_DEPTH if board.occupied.bit_count() <= _MEN_IN_AN_ENDING else _DEPTH


def _awaited(name: str, call: Callable[[], _Answer]) -> _Answer:
    """Make a call to python-chess, whose own timeouts do not cover every way in which an engine can fail.

    The threads that it starts are daemons if its caller is one, so none of them can hold up the exit.
    """
    answer: concurrent.futures.Future[_Answer] = concurrent.futures.Future()

    def work() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(2 * MAX_ENGINE_SECONDS)
    except TimeoutError:
        raise EngineError(f"{name} did not answer in time", *_WAY_OUT) from None
    except (chess.engine.EngineTerminatedError, concurrent.futures.CancelledError):
        raise EngineError(f"{name} ended without an answer", *_WAY_OUT) from None
    except chess.engine.EngineError as error:
        raise EngineError(f"{name} failed: {' '.join(str(error).split())[:200]}", *_WAY_OUT) from None


@contextmanager
def running(path: str) -> Iterator[Engine]:
    """Start the engine at the path. It ends with the block, and so does whatever it has started."""
    started: list[int] = []

    class Watched(chess.engine.UciProtocol):
        """python-chess names no process for an engine that fails its handshake."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            started.append(transport.get_extra_info("subprocess").pid)
            # The caller gets one EngineError. The loop would log each future that the failure strands.
            asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)

    process = None
    try:
        process = _start(Watched, path)
        yield Engine(process)
    finally:
        if process:
            process.close()
        for group in started:
            _end_group(group)


def _start(protocol: type[chess.engine.Protocol], path: str) -> chess.engine.SimpleEngine:
    name = source_name(path)
    try:
        command = shutil.which(path) or str(Path(path).expanduser().absolute())
        return _awaited(
            f"{name} is no UCI engine, or is broken: it",
            lambda: chess.engine.SimpleEngine.popen(
                protocol, command, timeout=MAX_ENGINE_SECONDS, setpgrp=True, stderr=subprocess.DEVNULL
            ),
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise EngineError(f"cannot start the engine {name}: {cause_of(error)}", *_WAY_OUT) from None


def _end_group(leader: int) -> None:
    """An engine may be a script round the real one. On Windows, closing the transport has ended it."""
    if sys.platform == "win32":
        return
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
        for _ in range(500):  # Until python-chess's thread has reaped it.
            os.kill(leader, 0)
            time.sleep(0.002)
