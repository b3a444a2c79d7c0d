"""Choosing plans that differ from each other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chessroute.explain.reasons.choice import is_aimless
from chessroute.explain.reasons.context import TELLING_REASON, PlanContext, Reason
from chessroute.explain.reasons.finders import PLAIN

_THIN = (PLAIN, "check")
_POINTLESS = 1.5
"""The log of the odds by which a plan without a point must be likelier than one that has a point."""


class ScoredPlan(NamedTuple):
    """A plan that has been scored, with what can be said for it."""

    score: float
    context: PlanContext
    reasons: list[Reason]


def distinct(
    plans: Iterable[ScoredPlan], top: int, *, routes_only: bool, is_overview: bool
) -> list[ScoredPlan]:
    """The first `top` plans that have something to say and repeat no earlier one; failing any, the first.

    A man's second plan needs a purpose of its own, and leads with it. With `routes_only`, where
    single steps are not wanted, another target is enough. Otherwise a route must have an aim.
    """
    chosen: list[ScoredPlan] = []
    first: list[ScoredPlan] = []
    aimless: list[PlanContext] = []
    for plan in _pointed_first(plans) if is_overview else plans:
        first = first or [plan]
        siblings = [other for other in chosen if other.context.start == plan.context.start]
        served = {other.reasons[0].purpose for other in siblings}
        reasons = sorted(plan.reasons, key=lambda reason: reason.purpose in served)
        if (reasons[0].purpose in served and not routes_only) or reasons[0].kind in _THIN:
            continue
        if is_overview and any(_competes(plan, other) for other in chosen):
            continue
        if any(_overlaps(plan.context, other.context, routes_only) for other in chosen):
            continue
        if is_overview and _is_second_best(plan.context, aimless):
            continue
        if not routes_only and is_aimless(plan.context):
            aimless.append(plan.context)
            continue
        chosen.append(plan._replace(reasons=reasons))
        if len(chosen) == top:
            break
    return chosen or first


def _pointed_first(plans: Iterable[ScoredPlan]) -> Iterator[ScoredPlan]:
    """After the first, a plan with no clear point gives way to those that are nearly as likely."""
    waiting: list[ScoredPlan] = []
    for index, plan in enumerate(plans):
        while waiting and waiting[0].score - _POINTLESS > plan.score:
            yield waiting.pop(0)
        if index and plan.reasons[0].weight < TELLING_REASON:
            waiting.append(plan)
        else:
            yield plan
    yield from waiting


def _is_second_best(plan: PlanContext, aimless: Iterable[PlanContext]) -> bool:
    """Whether a route strays from a likelier one that had no aim. Its own aim is then seldom the point."""
    return len(plan.line) > 1 and any(
        other.start == plan.start and other.line[: len(plan.line)] != plan.line for other in aimless
    )


def _competes(one: ScoredPlan, other: ScoredPlan) -> bool:
    """Whether two plans are for the same man, or take two men to one square for the same reason."""
    same_end = one.context.target == other.context.target and one.reasons[0] == other.reasons[0]
    return same_end or one.context.start == other.context.start


def _overlaps(one: PlanContext, other: PlanContext, routes_only: bool) -> bool:
    """Whether two plans share a helper or both ends, or, unless `routes_only`, one is the other cut short."""
    if one.start != other.start:
        return one.line[0] == other.line[0]
    is_nested = all(ours == theirs for ours, theirs in zip(one.line, other.line, strict=False))
    return one.target == other.target or (is_nested and not routes_only)
