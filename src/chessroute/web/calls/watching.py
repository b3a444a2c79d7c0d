"""Answering a call in a worker: with its progress, and only while it is still wanted."""

import traceback
from collections.abc import Callable

from chessroute.progress import watched
from chessroute.web.calls import answer
from chessroute.web.calls.long_calls import ProgressSender
from chessroute.web.messages import Call, Progress, Reply


class _Stopped(BaseException):
    """No `except Exception` on the way out may swallow it."""


def stop_unless(is_wanted: bool) -> None:
    if not is_wanted:
        raise _Stopped


def answer_watched(
    call: Call, is_wanted: Callable[[], bool], send: Callable[[Progress], None], log: str
) -> Reply:
    """`log` names the place where the user can read a traceback."""
    send_progress = ProgressSender(send)

    def watch(task: str, done: int, total: int | None) -> None:
        stop_unless(is_wanted())
        send_progress(task, done, total)

    try:
        with watched(watch):
            return answer(call)
    except _Stopped:
        return Reply.refusal("the work was stopped", 503)
    except Exception:
        traceback.print_exc()
        return Reply.refusal(f"chessroute has failed; {log} has the details", 500)
