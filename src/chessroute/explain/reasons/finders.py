"""Which reasons are looked for, for each kind of man.

A finder yields what is true where a route ends, if the plan brings it about. To add a reason, write its
finder in the file of its subject, and list it below.
"""

import chess

from chessroute.explain.reasons import activity, attacks, breaks, defence, exchanges, kings, lines, pawns
from chessroute.explain.reasons.context import POINT, Finder, PlanContext, Reason
from chessroute.model.numbers import plural

PLAIN = "regrouping"
"""The kind of reason for a plan for which nothing better can be said."""
_PASSING_KINDS = (
    *(
        "attack",
        "two targets",
        "check",
        "escape",
        "parry",
        "guard",
        "support",
        "defence",
        "exchange",
        "no exchange",
    ),
    *("development", "wins", "mate", PLAIN),
)
"""Kinds of reason that last a move, or that any move serves, and so are not the point of a journey."""

_ANY_MAN = (
    exchanges.capture,
    exchanges.offer,
    attacks.double_attack,
    defence.parry,
    defence.guard,
    defence.support,
    defence.unpin,
    activity.opened_line,
)
_ANY_PIECE = (
    *(attacks.mating_threat, attacks.blockade, attacks.pressure, attacks.attack, attacks.king_attack),
    *(attacks.check, breaks.prepared_break, breaks.prepared_advance),
    *(defence.escape, defence.passed_pawn_path, activity.improvement, activity.transfer),
)
_MINORS = (activity.outpost, activity.centre)
_DIAGONALS = (lines.diagonal, attacks.battery, attacks.pin)
_FILES = (lines.open_file, lines.invasion, defence.sidestep)
_FINDERS: dict[chess.PieceType, tuple[Finder, ...]] = {
    chess.PAWN: (*pawns.FINDERS, breaks.lever, breaks.prepared_break, breaks.prepared_advance),
    chess.KNIGHT: (*_MINORS, activity.next_stop, *_ANY_PIECE),
    chess.BISHOP: (activity.bad_bishop, *_DIAGONALS, *_MINORS, *_ANY_PIECE),
    chess.ROOK: (*lines.ROOK_FINDERS, *_FILES, attacks.pin, *_ANY_PIECE),
    chess.QUEEN: (*_DIAGONALS, *_FILES, *_ANY_PIECE, activity.connected_rooks, activity.centre),
    chess.KING: (
        *(attacks.mating_threat, attacks.blockade, attacks.pressure, *kings.FINDERS),
        *(defence.sidestep, activity.connected_rooks),
    ),
}


def reasons_for(context: PlanContext) -> list[Reason]:
    """Every reason that is true of the plan, the weightiest first, and one at least."""
    if context.board.is_checkmate() and (context.is_single or context.kind != chess.PAWN):
        return [Reason("mate", 2 * POINT, 0, f"mates {context.man(context.theirs.king)}")]
    out_of_reach = kings.out_of_reach(context)
    is_pinned = context.kind == chess.KNIGHT and context.board.is_pinned(context.color, context.target)
    finders = () if is_pinned else _FINDERS[context.kind]
    found = (reason for find in (*finders, *_ANY_MAN) for reason in find(context))
    reasons = [reason for reason in found if not reason.subject & out_of_reach]
    return sorted(reasons, key=lambda reason: -reason.weight) or [plain(context)]


def is_lasting(kind: str) -> bool:
    """Whether a kind of reason, such as `outpost`, is worth a journey of several moves."""
    return kind not in _PASSING_KINDS


def plain(context: PlanContext) -> Reason:
    covered = plural((context.hits & ~context.after.men).bit_count(), "square")
    return Reason(PLAIN, 0, 0, f"puts the {context.piece} on {context.place}, where it covers {covered}")
