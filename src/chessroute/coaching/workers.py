"""Going through many games: in the caller's thread with one searcher, or with a thread for each of several.

The work is done by the engines, outside the interpreter, so threads use every core, and unlike Python's
worker processes they ask nothing of the caller's script.
"""

import queue
import threading
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial

from chessroute.coaching.cases import Case, cases_in
from chessroute.coaching.games import OwnGame
from chessroute.engine.lines import Searcher
from chessroute.progress import report, watched
from chessroute.reviewing.progress import REVIEW_TASK
from chessroute.reviewing.turns import turns_of

_REPORT_SECONDS = 0.2


class _StoppedError(Exception):
    """Unwinds a thread once the study has failed or been interrupted."""


def work_through(
    games: Sequence[OwnGame],
    searchers: Sequence[Searcher],
    finish: Callable[[OwnGame, list[Case]], None],
    *,
    thorough: bool,
) -> None:
    """Call `finish` for each game as soon as it is done. Progress is reported in the caller's thread."""
    work = _Work(games, finish, thorough)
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
    def __init__(
        self, games: Sequence[OwnGame], finish: Callable[[OwnGame, list[Case]], None], thorough: bool
    ) -> None:
        self._finish, self._thorough, self.stopped = finish, thorough, threading.Event()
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
                turns = turns_of(game.board, [game.color], searcher, thorough=self._thorough)
                cases = cases_in(turns, searcher)
            self._finish(game, cases)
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
