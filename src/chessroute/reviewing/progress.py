"""How far the review of one game has come, in percent. A study adds these up over its games."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

from chessroute.progress import report, watched

REVIEW_TASK = "reviewing"
PERCENT_FOR_TURNS = 70
"""The search of every move takes this much. The rest goes on explaining a few of them."""


def report_review(percent: int = PERCENT_FOR_TURNS) -> None:
    report(REVIEW_TASK, percent, 100)


@contextmanager
def reported_as(percent: int) -> Iterator[None]:
    """Whatever the adviser reports within the block is passed on as this much of the review."""
    report_review(percent)
    outside = copy_context()
    with watched(lambda *_: outside.run(report_review, percent)):
        yield
