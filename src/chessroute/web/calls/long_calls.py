"""The calls that may take minutes, and what the page is told while they run."""

import time
from collections.abc import Callable

from chessroute.web.messages import Progress

FILE_CALLS = frozenset(f"/_ui/{name}" for name in ("game", "practice-file", "practice-report"))
"""The paths of those whose body is a file, which may be far larger than any other request."""
_OTHERS = ["advice", "review", "reply", "ending", "ending-squares"]
_OTHERS += ["practice-study", "practice-move", "practice-hint", "practice-solution"]
LONG_CALLS = FILE_CALLS | {f"/_ui/{name}" for name in _OTHERS}
"""The paths of them all."""

_GAP_SECONDS = 0.2


class ProgressSender:
    """A watcher that passes on, a few times a second, how far the outermost unfinished task has got."""

    def __init__(self, send: Callable[[Progress], None]) -> None:
        self._send = send
        self._measured_task: str | None = None
        self._due = time.monotonic() + _GAP_SECONDS

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if self._measured_task not in (None, task):
            return
        self._measured_task = task if total and done < total else None
        if time.monotonic() > self._due:
            self._due = time.monotonic() + _GAP_SECONDS
            self._send(Progress(task, min(done / total, 1) if total else None))
