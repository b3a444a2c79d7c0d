"""Notices: what a user should know about work that goes on all the same."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from chessroute.model.messages import Message, Remedy

_listener: ContextVar[Callable[[Message], object] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[Message], object]) -> Iterator[None]:
    """Hand the block's notices to a shell, which shows them in its own way."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def notify(cause: str, *remedies: Remedy) -> None:
    """Tell the shell that listens, and the logger `chessroute`."""
    import logging

    notice, listener, logger = Message(cause, *remedies), _listener.get(), logging.getLogger("chessroute")
    if listener:
        listener(notice)
    # With no handler, logging prints to stderr, where a listener's notice would stand twice.
    if not listener or logger.hasHandlers():
        logger.warning("%s", notice)
