"""Starting an engine's process, waiting for its answers, and ending it."""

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

import chess.engine

from chessroute.engine.uci import WAY_OUT
from chessroute.files.text import cause_of, source_name
from chessroute.model.errors import EngineError
from chessroute.model.limits import MAX_ENGINE_SECONDS, MAX_ENGINE_WAIT
from chessroute.notices import notify

_SILENT_WAIT = MAX_ENGINE_SECONDS + 1
"""The seconds after which the user is told what the wait is for. A search has ended by then."""
_Answer = TypeVar("_Answer")

# python-chess logs each line that it cannot read, which from a program that is no engine is all of them.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


def awaited(name: str, call: Callable[[], _Answer], *, verdict: str = "") -> _Answer:
    """Make a call to an engine, in a thread of its own, so that Ctrl-C or the time limit ends the wait.

    `verdict` stands between the engine's name and the failure, in the error.
    """
    answer: concurrent.futures.Future[_Answer] = concurrent.futures.Future()

    def work() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    # The threads that python-chess starts are daemons if its caller is one, so none can hold up the exit.
    threading.Thread(target=work, daemon=True).start()
    if concurrent.futures.wait([answer], _SILENT_WAIT).not_done:
        notify(f"{name} is slow to answer; waiting up to {MAX_ENGINE_WAIT} seconds")
    try:
        return answer.result(MAX_ENGINE_WAIT - _SILENT_WAIT)
    except TimeoutError:
        failure = "did not answer in time"
    except (chess.engine.EngineTerminatedError, concurrent.futures.CancelledError):
        failure = "ended without an answer"
    except chess.engine.EngineError as error:
        failure = f"failed: {' '.join(str(error).split())[:200]}"
    raise EngineError(f"{name}{verdict} {failure}", *WAY_OUT)


@contextmanager
def engine_process(path: str) -> Iterator[chess.engine.SimpleEngine]:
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
        yield process
    finally:
        # In the other order, two threads race to reap the process, and asyncio logs a warning.
        for group in started:
            _end_group(group)
        if process:
            process.close()


def _start(protocol: type[chess.engine.Protocol], path: str) -> chess.engine.SimpleEngine:
    name = source_name(path)
    try:
        command = shutil.which(path) or str(Path(path).expanduser().absolute())
        return awaited(
            name,
            lambda: chess.engine.SimpleEngine.popen(
                protocol, command, timeout=MAX_ENGINE_WAIT, setpgrp=True, stderr=subprocess.DEVNULL
            ),
            verdict=" is no UCI engine, or is broken: it",
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise EngineError(f"cannot start the engine {name}: {cause_of(error)}", *WAY_OUT) from None


def _end_group(leader: int) -> None:
    """An engine may be a script round the real one. On Windows, closing the transport ends it."""
    if sys.platform == "win32":
        return
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
        for _ in range(500):  # Until python-chess's thread has reaped it.
            os.kill(leader, 0)
            time.sleep(0.002)
