"""One engine for each worker, kept running between calls. Only the server's environment chooses it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from chessroute.adviser.search.lines import Searcher
from chessroute.api.searchers import searcher_for
from chessroute.model.errors import EngineError

_running = ExitStack()


@cache
def _searcher() -> Searcher:
    return _running.enter_context(searcher_for("auto"))


@contextmanager
def warm_engine() -> Iterator[Searcher]:
    """One that fails is ended, so that the next call starts afresh."""
    try:
        yield _searcher()
    except EngineError:
        end_engine()
        raise


def end_engine() -> None:
    _searcher.cache_clear()
    _running.close()
