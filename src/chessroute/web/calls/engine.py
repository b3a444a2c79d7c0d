"""One engine for each worker, kept running between calls. No call can choose it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from chessroute.model.errors import EngineError

if TYPE_CHECKING:
    from chessroute.engine.lines import Searcher

EngineStarter: TypeAlias = Callable[[], AbstractContextManager["Searcher"]]


def _start_installed_engine() -> AbstractContextManager["Searcher"]:
    from chessroute.api.searchers import searcher_for

    return searcher_for("auto")


_start: EngineStarter = _start_installed_engine
_running = ExitStack()


def choose_engine(start: EngineStarter) -> None:
    """For a worker that cannot run the machine's own engine, as in a browser."""
    global _start
    end_engine()
    _start = start


@cache
def _searcher() -> "Searcher":
    return _running.enter_context(_start())


@contextmanager
def warm_engine() -> Iterator["Searcher"]:
    """One that fails is ended, so that the next call starts afresh."""
    try:
        yield _searcher()
    except EngineError:
        end_engine()
        raise


def end_engine() -> None:
    _searcher.cache_clear()
    _running.close()
