"""Which reasons are looked for, for each kind of man.

A finder yields what is true where a route ends, if the plan brings it about. To add a reason, write its
finder in the file of its subject, and list it below. `context.py` says which kinds weigh more or less.
"""

import chess

from chessroute.explain.reasons import (
    activity,
    attacks,
    bishops,
    breaks,
    defence,
    kings,
    knights,
    lines,
    pawns,
)
from chessroute.explain.reasons.context import Finder, PlanContext, Reason
from chessroute.model.numbers import plural

PLAIN = "regrouping"
"""The kind of reason for a plan for which nothing better can be said."""

_URGENT = (attacks.mating_threat, defence.escape)
_TARGETS = (attacks.blockade, attacks.weak_pawn)
_DUTIES = (
    attacks.attack,
    breaks.prepared_break,
    attacks.king_attack,
    defence.guard,
    breaks.prevented_break,
    defence.passed_pawn_path,
)
_MINOR_GAINS = (
    activity.outpost_support,
    activity.improvement,
    knights.next_stop,
    activity.centre,
    attacks.check,
    pawns.opened_line,
    activity.unblocked_pawn,
)
_BISHOP_POSTS = (bishops.bad_bishop, attacks.pin, bishops.long_diagonal, activity.outpost)
_ROOK_GAINS = (lines.room_to_double, *lines.CLOSED_FILES, activity.improvement, attacks.check)
_QUEEN_GAINS = (
    lines.open_file,
    activity.connected_rooks,
    activity.improvement,
    activity.centre,
    attacks.check,
)
_FINDERS: dict[chess.PieceType, tuple[Finder, ...]] = {
    chess.PAWN: (*pawns.FINDERS, breaks.prepared_break, breaks.prevented_break),
    chess.KNIGHT: (*_URGENT, activity.outpost, *_TARGETS, *_DUTIES, *_MINOR_GAINS),
    chess.BISHOP: (*_URGENT, *_BISHOP_POSTS, *_TARGETS, *_DUTIES, attacks.battery, *_MINOR_GAINS),
    chess.ROOK: (*_URGENT, *lines.LINES, attacks.pin, *_TARGETS, *_DUTIES, *_ROOK_GAINS),
    chess.QUEEN: (*_URGENT, attacks.pin, *_TARGETS, attacks.battery, *_DUTIES, *_QUEEN_GAINS),
    chess.KING: (attacks.mating_threat, *_TARGETS, *kings.FINDERS, defence.guard, activity.connected_rooks),
}


def reasons_for(context: PlanContext) -> list[Reason]:
    """Every reason that is true of the plan, the weightiest first, and one at least.

    No two are about the same man.
    """
    if context.board.is_checkmate():
        return [Reason("mate", 0, f"It mates {context.man(context.theirs.king)}.")]
    finders = (attacks.capture, defence.parry, *_finders_for(context))
    out_of_reach = kings.out_of_reach(context)
    reasons: list[Reason] = []
    for reason in sorted((each for find in finders for each in find(context)), key=lambda each: -each.weight):
        is_told = any(other.subject == reason.subject and reason.subject & ~context.post for other in reasons)
        if not is_told and not reason.subject & out_of_reach:
            reasons.append(reason)
    return reasons or [_plain(context)]


def _finders_for(context: PlanContext) -> tuple[Finder, ...]:
    if context.kind in (chess.PAWN, chess.KING):
        return _FINDERS[context.kind]
    if context.kind == chess.KNIGHT and context.board.is_pinned(context.color, context.target):
        return (activity.development,)
    if context.theirs.men == context.theirs.king and not context.after.pawns:
        return (attacks.mating_threat, defence.escape, attacks.confinement, attacks.check)
    return _FINDERS[context.kind]


def _plain(context: PlanContext) -> Reason:
    covered = plural((context.hits & ~context.after.men).bit_count(), "square")
    return Reason(
        PLAIN, 0, f"The {context.piece} stands safely on {context.place}, where it covers {covered}."
    )
