"""How long work tells its caller how far it has got, and how the caller stops it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TypeAlias

from chessroute.model.context import set_within

Watcher: TypeAlias = Callable[[str, int, int | None], None]
"""Takes the task's name, the amount done, and the total if known. It may raise to stop the work."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def watched(watcher: Watcher) -> AbstractContextManager[None]:
    """Hand the block's reports of progress to the watcher."""
    return set_within(_watcher, watcher)


def report(task: str, done: int, total: int | None = None) -> None:
    """Tell the watcher, if any, how far the task has got. Long work calls this at least once a second."""
    if watcher := _watcher.get():
        watcher(task, done, total)
