"""Choosing plans that differ from each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chessroute.adviser.reasons.context import PlanContext, Reason
from chessroute.adviser.reasons.finders import PLAIN
from chessroute.positions.manoeuvre import Manoeuvre

_THIN = (PLAIN, "check")


class Idea(NamedTuple):
    score: float
    context: PlanContext
    manoeuvre: Manoeuvre
    reasons: list[Reason]


def purposes(reasons: Iterable[Reason]) -> set[str]:
    return {reason.purpose for reason in reasons}


def distinct(ideas: Sequence[Idea], *, may_nest: bool, is_overview: bool) -> list[Idea]:
    """Those with something to say, the best first. A man's second plan leads with a purpose of its own."""
    chosen: list[Idea] = []
    for idea in sorted(ideas, key=lambda idea: -idea.score):
        served = purposes(
            reason
            for other in chosen
            if other.context.start == idea.context.start
            for reason in other.reasons
        )
        reasons = sorted(idea.reasons, key=lambda reason: reason.purpose in served)
        if reasons[0].purpose in served or reasons[0].kind in _THIN:
            continue
        if is_overview and any(_competes(idea, other) for other in chosen):
            continue
        if not any(_overlaps(idea.context, other.context, may_nest) for other in chosen):
            chosen.append(idea._replace(reasons=reasons))
    return chosen


def _competes(one: Idea, other: Idea) -> bool:
    """For the same man, or for the same square to the same end."""
    same_end = one.context.target == other.context.target and one.reasons[0] == other.reasons[0]
    return same_end or one.context.start == other.context.start


def _overlaps(one: PlanContext, other: PlanContext, may_nest: bool) -> bool:
    """Whoever asks for manoeuvres alone may be shown one that is another cut short."""
    if one.start != other.start:
        return one.line[0] == other.line[0]
    is_nested = all(ours == theirs for ours, theirs in zip(one.line, other.line, strict=False))
    return one.target == other.target or (is_nested and not may_nest)
