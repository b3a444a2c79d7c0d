"""Reasons that come from keeping one's own men safe."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES

from chessroute.analysis.structure import (
    ahead,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.positions.board import man_on, with_turn
from chessroute.positions.safety import can_win


def parry(context: PlanContext) -> Iterator[Reason]:
    for checker in context.before.board.checkers():
        name = man_on(context.before.board, checker)
        if context.kind == chess.KING:
            yield Reason("parry", 0, f"The king gets out of the check from {name}.")
            return
        if context.post & chess.between(checker, chess.lsb(context.after.king)):
            yield Reason("parry", 0, f"It blocks the check from {name}.")


def escape(context: PlanContext) -> Iterator[Reason]:
    if _is_in_danger(context, context.home) and not can_win(context.board, context.target):
        yield Reason("escape", 0, f"It takes the attacked {context.piece} to safety.")


def _is_in_danger(context: PlanContext, man: chess.Bitboard) -> bool:
    """Whether the other side would win material by taking the man, before the plan begins."""
    before = context.before
    return bool(man & before.men & before.rival.attacked) and can_win(
        with_turn(before.board, not context.color), chess.lsb(man)
    )


def guarding(context: PlanContext, wards: chess.Bitboard) -> Reason:
    """For one of the attacked men that the plan guards. One in danger cannot wait for a long route."""
    ward = context.dearest(wards & context.before.hanging or wards)
    if len(context.line) == 1 and _is_in_danger(context, ward):
        return Reason("guard", ward, f"It guards {context.man(ward)}, which is under attack.")
    return Reason("support", ward, f"It helps to guard {context.man(ward)}.")


def guard(context: PlanContext) -> Iterator[Reason]:
    ours, attacked = context.after, context.theirs.attacked
    if wards := context.new_hits & ours.men & attacked & ~ours.king & ~ours.pawn_attacks:
        yield guarding(context, wards)
    elif not ours.in_ending and (gaps := context.new_hits & ours.king_zone & attacked & ~ours.men):
        yield Reason("king defence", 0, f"It covers {squares_named(gaps)}, beside its own king.")


def passed_pawn_path(context: PlanContext) -> Iterator[Reason]:
    for camp, verb in ((context.theirs, "watches"), (context.after, "covers")):
        if (
            stops := ahead(camp.passed & camp.ranks(4, 7), camp.color)
            & context.new_hits
            & ~context.board.occupied
        ):
            stop = BB_SQUARES[chess.lsb(stops)]
            pawn = ahead(stop, not camp.color)
            text = f"It {verb} {squares_named(stop)}, in front of the passed pawn on {squares_named(pawn)}."
            yield Reason("passed pawn's path", pawn, text)
