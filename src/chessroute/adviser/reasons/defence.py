"""Reasons that come from keeping one's own men safe."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES

from chessroute.adviser.reasons.context import PlanContext, Reason, squares_named
from chessroute.adviser.structure import (
    ahead,
)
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
    if context.home & context.before.hanging and not context.post & context.theirs.attacked:
        yield Reason("escape", 0, f"The {context.piece} gets out of attack.")


def guard(context: PlanContext) -> Iterator[Reason]:
    ours, attacked = context.after, context.theirs.attacked
    if wards := context.new_hits & ours.men & attacked & ~ours.king & ~ours.pawn_attacks:
        ward = context.dearest(wards & context.before.hanging or wards)
        is_needed = can_win(with_turn(context.before.board, not context.color), chess.lsb(ward))
        yield Reason(
            "guard" if is_needed else "support",
            ward,
            f"It guards {context.man(ward)}, which is under attack.",
        )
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
