"""When a card is next due, by the FSRS model of memory.

Only the trials are kept, and the date is worked out from them. So two records of one card, from two tabs or
two devices, are joined by taking the trials of both.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

import fsrs

Recall: TypeAlias = Literal["solved", "hinted", "failed"]

_RATINGS = {"solved": fsrs.Rating.Good, "hinted": fsrs.Rating.Hard, "failed": fsrs.Rating.Again}
# One short step, where FSRS has two: a position that was solved at first sight needs no second look that day.
_RETRY_STEPS = [timedelta(minutes=10)]
_WEIGHTS = (
    *(0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796),
    *(1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542),
)
"""The defaults of fsrs 6.3. Other releases have others, and a change would move every card's date."""
_SCHEDULER = fsrs.Scheduler(
    parameters=_WEIGHTS,
    desired_retention=0.9,
    learning_steps=_RETRY_STEPS,
    relearning_steps=_RETRY_STEPS,
    maximum_interval=36500,
    enable_fuzzing=False,
)


class Trial(NamedTuple):
    """One attempt at a card: when, in UTC, and how well it went."""

    time: datetime
    recall: Recall


def due_after(trials: Iterable[Trial]) -> datetime:
    """When to play a card again that has had these trials, in any order. With none, it is due now."""
    memory = fsrs.Card(card_id=0)  # Without an id, fsrs sleeps to make one from the clock.
    for time, recall in sorted(set(trials)):
        memory, _ = _SCHEDULER.review_card(memory, _RATINGS[recall], time)
    return memory.due
