"""Choosing, among the reasons that are true of a plan, those that are its point."""

from collections.abc import Collection, Sequence

import chess
from chess import BB_SQUARES

from chessroute.analysis.structure import union
from chessroute.explain.reasons.context import POINT, SOUND, PlanContext, Reason
from chessroute.explain.reasons.finders import PLAIN, reasons_for
from chessroute.explain.reasons.knights import way_on

MOST_REASONS = 3
_DEPARTURES = {"development", "worst piece", "opened line", "escape"}
"""Reasons for leaving a square, which do not say what the man is to do next."""
_MOVES_FOLLOWED = 4
"""A search's line says little about the plan beyond so many further moves."""


def telling_reasons(
    context: PlanContext, foreseen: Sequence[chess.Move], served: Collection[str] = ()
) -> list[Reason]:
    """The weightiest reason; a second unless it is filler; and a third only if that too is a point.

    `foreseen` is a search's line, of both sides' moves, that starts with the plan. A reason gains weight if
    that line goes on to make use of it, and loses weight if the man that it is about has left by then.
    A purpose that is `served` by the same man's other plan does not come first.
    """
    ours, theirs = foreseen[::2], foreseen[1::2]
    arrival = ours.index(context.line[-1]) if context.line[-1] in ours else 0
    later = [move for move in ours[arrival + 1 :][:_MOVES_FOLLOWED] if move not in context.line]
    gone = union(BB_SQUARES[move.from_square] for move in theirs[:arrival])

    def weight(reason: Reason) -> int:
        is_used = reason.sequel in later if reason.sequel else _is_entered(context, reason, later)
        is_void = reason.subject.bit_count() == 1 and reason.subject & gone
        return reason.weight + is_used - 2 * bool(is_void)

    first, *rest = sorted(reasons_for(context), key=lambda each: (each.purpose in served, -weight(each)))
    reasons = [first]
    for reason in rest:
        is_new = all(other.kind != reason.kind for other in reasons)
        if is_new and weight(reason) >= (SOUND if len(reasons) == 1 else POINT):
            reasons.append(reason)
    has_arrived = any(each.weight >= SOUND and each.kind not in _DEPARTURES for each in reasons)
    if not has_arrived and (onward := way_on(context)):
        return [*(each for each in reasons[: MOST_REASONS - 1] if each.kind != PLAIN), onward]
    return reasons[:MOST_REASONS]


def is_aimless(context: PlanContext) -> bool:
    """Whether a piece's plan of several moves gains only filler, beyond what it has at an earlier stop."""
    if len(context.line) == 1 or context.kind == chess.PAWN:
        return False
    aims = _aims(context)
    for stop in context.earlier_stops() if aims else ():
        aims -= _aims(stop)
    return not aims


def _aims(context: PlanContext) -> set[str]:
    reasons = [*reasons_for(context), *filter(None, [way_on(context)])]
    return {reason.purpose for reason in reasons if reason.weight >= SOUND}


def _is_entered(context: PlanContext, reason: Reason, later: Sequence[chess.Move]) -> bool:
    """Whether a later move takes the reason's subject, or the traveller goes on to it."""
    for move in later:
        target = BB_SQUARES[move.to_square] & reason.subject & ~context.post
        if target & context.theirs.men or (target and move.from_square == context.target):
            return True
    return False
