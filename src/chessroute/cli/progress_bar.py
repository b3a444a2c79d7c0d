"""The progress bar: one line on stderr, which appears only once the work has proved slow."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from chessroute.progress import watched

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1
# Work is counted in units of its own, and inner tasks come and go, so no rate or time left is shown.
_SHARE, _COUNT = "{desc} {percentage:3.0f}%|{bar:24}|", "{desc}: {n:,}"

_bar: Any = None
_due = 0.0


@contextmanager
def showing_progress() -> Iterator[None]:
    global _due
    if not sys.stderr.isatty():
        yield
        return
    _due = time.monotonic() + _QUIET_SECONDS
    try:
        with watched(_draw):
            yield
    finally:
        clear_progress()


def clear_progress() -> None:
    """Make room for a line of text. The bar comes back with the next report."""
    global _bar
    if _bar is not None:
        _bar.close()
        _bar = None


def _draw(task: str, done: int, total: int | None) -> None:
    global _bar, _due
    if time.monotonic() < _due:
        return
    _due = time.monotonic() + _REDRAW_SECONDS
    if _bar is None:
        from tqdm import tqdm

        _bar = tqdm(desc=task, bar_format="{desc}", leave=False, dynamic_ncols=True)
    _bar.desc, _bar.total, _bar.n = task, total, min(done, total or done)
    _bar.bar_format = _SHARE if total else _COUNT
    _bar.refresh()
