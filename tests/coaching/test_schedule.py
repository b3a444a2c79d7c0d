import runpy
from datetime import UTC, datetime, timedelta

import fsrs
from hypothesis import given
from hypothesis import strategies as st

from chessroute.coaching import schedule
from chessroute.coaching.schedule import Trial, due_after

START = datetime(2026, 3, 1, 18, tzinfo=UTC)


def waits(*recalls):
    """The time to the next trial, after each of some trials that are all made when they are due."""
    trials, time = [], START
    for recall in recalls:
        trials.append(Trial(time, recall))
        yield due_after(trials) - time
        time = due_after(trials)


def test_a_card_that_is_always_solved_comes_back_after_days_and_ever_later():
    first, second, third = waits("solved", "solved", "solved")
    assert timedelta(days=1) <= first < second < third


def test_a_card_that_is_failed_or_needs_help_comes_back_within_the_sitting():
    assert [*waits("failed"), *waits("hinted")] == [timedelta(minutes=10), timedelta(minutes=15)]
    *_, before, lapse, after = waits("solved", "solved", "failed", "solved")
    assert lapse == timedelta(minutes=10) < after < before


@given(
    st.lists(
        st.tuples(st.integers(0, 10**8), st.sampled_from(["solved", "hinted", "failed"])),
        min_size=1,
        max_size=8,
    )
)
def test_the_order_and_second_copies_of_trials_make_no_difference(pairs):
    trials = [Trial(START + timedelta(seconds=seconds), recall) for seconds, recall in pairs]
    assert due_after(trials) == due_after(trials[::-1] + trials) > max(trials).time


def test_the_dates_do_not_move_with_the_librarys_defaults(monkeypatch):
    first, *others = fsrs.Scheduler.__init__.__defaults__
    monkeypatch.setattr(fsrs.Scheduler.__init__, "__defaults__", ((*first[:2], 3.2, *first[3:]), *others))
    monkeypatch.setattr(schedule, "_SCHEDULER", runpy.run_path(schedule.__file__)["_SCHEDULER"])
    assert [wait.days for wait in waits("solved", "solved", "solved")] == [2, 11, 46]
