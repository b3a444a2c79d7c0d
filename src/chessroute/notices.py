"""Notices: what a user should know about work that goes on all the same."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar

from chessroute.model.context import set_within
from chessroute.model.messages import Message, Remedy

_listener: ContextVar[Callable[[Message], object] | None] = ContextVar("listener", default=None)


def listening(listener: Callable[[Message], object]) -> AbstractContextManager[None]:
    """Hand the block's notices to a shell, which shows them in its own way."""
    return set_within(_listener, listener)


def notify(cause: str, *remedies: Remedy) -> None:
    """Tell the shell that listens, and the logger `chessroute`."""
    import logging

    notice, listener, logger = Message(cause, *remedies), _listener.get(), logging.getLogger("chessroute")
    if listener:
        listener(notice)
    # With no handler, logging prints to stderr, where a listener's notice would stand twice.
    if not listener or logger.hasHandlers():
        logger.warning("%s", notice)
