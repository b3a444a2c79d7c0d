"""Going through many games: in the caller's thread with one searcher, or with a thread for each of several.

The work is done by the engines, outside the interpreter, so threads use every core, and unlike Python's
worker processes they ask nothing of the caller's script.
"""

import queue
import threading
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial

from chessroute.coaching.games import OwnGame
from chessroute.engine.lines import Searcher
from chessroute.progress import report, watched
from chessroute.reviewing.progress import REVIEW_TASK

_REPORT_SECONDS = 0.2


class _StoppedError(Exception):
    """Unwinds a thread once the study has failed or been interrupted."""


def work_through(
    games: Sequence[OwnGame], searchers: Sequence[Searcher], study: Callable[[OwnGame, Searcher], None]
) -> None:
    """Call `study` for each game, with a free searcher. Progress is reported in the caller's thread."""
    work = _Work(games, study)
    if len(searchers) == 1:
        work.run(searchers[0], partial(copy_context().run, work.report))
        return
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

    with ThreadPoolExecutor(len(searchers)) as threads:
        try:
            running = {threads.submit(copy_context().run, work.run, each, work.go_on) for each in searchers}
            while running:
                work.report()
                ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                for thread in ended:
                    thread.result()
        finally:
            work.stopped.set()


class _Work:
    def __init__(self, games: Sequence[OwnGame], study: Callable[[OwnGame, Searcher], None]) -> None:
        self._study, self.stopped = study, threading.Event()
        self._percent_done = {game.number: 0 for game in games}
        self._waiting: queue.SimpleQueue[OwnGame] = queue.SimpleQueue()
        for game in games:
            self._waiting.put(game)

    def run(self, searcher: Searcher, on_progress: Callable[[], None]) -> None:
        """Take games until none is left."""
        while True:
            try:
                game = self._waiting.get_nowait()
            except queue.Empty:
                return
            with watched(partial(self._note, game, on_progress)):
                self._study(game, searcher)
            self._percent_done[game.number] = 100

    def report(self) -> None:
        report("studying", sum(self._percent_done.values()), 100 * len(self._percent_done))

    def go_on(self) -> None:
        if self.stopped.is_set():
            raise _StoppedError

    def _note(self, game: OwnGame, on_progress: Callable[[], None], task: str, done: int, _: object) -> None:
        if task == REVIEW_TASK:
            self._percent_done[game.number] = done
        on_progress()
