"""A worker process. It answers one call at a time, read from stdin, until the server goes."""

import logging
import os
import pickle
import signal
import sys
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import BinaryIO

from chessroute.routing.loading import allow_a_pause, load_kernels
from chessroute.web.calls import import_calls
from chessroute.web.calls.engine import end_engine
from chessroute.web.calls.watching import answer_watched
from chessroute.web.messages import LENGTH, Call, Cancel, Progress, Reply, packed


def _send(server: BinaryIO, message: Reply | Progress) -> None:
    server.write(packed(message))
    server.flush()


def _listen(requests: BinaryIO, calls: SimpleQueue[tuple[Call, Event] | None]) -> None:
    """A thread of its own, so that a `Cancel`, or the server's end, is heard in the midst of work."""
    stopped = Event()
    while header := requests.read(LENGTH.size):
        message = pickle.loads(requests.read(*LENGTH.unpack(header)))
        if isinstance(message, Cancel):
            stopped.set()
        else:
            stopped = Event()
            calls.put((message, stopped))
    calls.put(None)
    os.kill(os.getpid(), signal.SIGTERM)


def _reply_to(call: Call, stopped: Event, server: BinaryIO) -> Reply:
    return answer_watched(call, lambda: not stopped.is_set(), partial(_send, server), "the server's terminal")


def main() -> None:
    # Whatever a library prints must not land among the replies.
    server = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # SciPy's BLAS, which Numba loads, looks at stdin. On Windows that hangs while a thread is reading it.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches the workers too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # The page shows the notices that matter, and the terminal none.
    logging.lastResort = logging.NullHandler()
    calls: SimpleQueue[tuple[Call, Event] | None] = SimpleQueue()
    Thread(target=_listen, args=(requests, calls), daemon=True).start()
    try:
        import_calls()
        _send(server, Reply.of("ready"))
        allow_a_pause()
        Thread(target=load_kernels, daemon=True).start()
        for call, stopped in iter(calls.get, None):
            _send(server, _reply_to(call, stopped, server))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        end_engine()
        os._exit(0)  # A usual exit would trip over the threads, which may be reading or compiling.


if __name__ == "__main__":
    main()
