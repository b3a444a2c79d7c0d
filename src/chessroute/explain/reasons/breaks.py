"""Reasons that come from the pawn break that a move makes possible."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES

from chessroute.analysis.structure import (
    CENTRE,
    FLANKS,
    Forces,
    ahead,
    beside,
    files_of,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.positions.board import side_name, with_turn
from chessroute.positions.safety import is_safe_move


def prepared_break(context: PlanContext) -> Iterator[Reason]:
    """A pawn break that the plan backs or makes way for. It is prepared if it was not safe before."""
    ours = context.after
    if context.board.is_check():
        return
    before, after = context.before.board, with_turn(context.board, context.color)
    for push in list(after.generate_legal_moves(ours.pawns & ~context.post, _break_squares(ours))):
        pawn, square = BB_SQUARES[push.from_square], BB_SQUARES[push.to_square]
        is_behind = context.kind == chess.ROOK and pawn & context.new_hits & files_of(context.post)
        backs = square & context.new_hits or is_behind
        makes_way = context.home & (square | chess.between(push.from_square, push.to_square))
        if not (backs or makes_way) or not is_safe_move(after, push):
            continue
        target = context.man(beside(ahead(square, context.color)) & context.theirs.pawns)
        name = squares_named(square)
        if before.is_legal(push) and is_safe_move(before, push):
            yield Reason("break backed", square, f"It supports the break {name}, against {target}.", push)
        else:
            yield Reason("break prepared", square, f"It prepares the break {name}, against {target}.", push)


def prevented_break(context: PlanContext) -> Iterator[Reason]:
    """A pawn break that the other side could safely play, until this one move covers its square."""
    if len(context.line) > 1 or context.before.board.is_check() or context.board.is_check():
        return
    theirs, before = context.before.rival, with_turn(context.before.board, not context.color)
    for push in list(before.generate_legal_moves(theirs.pawns, _break_squares(theirs) & context.new_hits)):
        after = context.board
        if is_safe_move(before, push) and after.is_legal(push) and not is_safe_move(after, push):
            square = BB_SQUARES[push.to_square]
            text = f"It holds back {side_name(theirs.color)}'s break {squares_named(square)}."
            yield Reason("break prevented", square, text)


def _break_squares(ours: Forces) -> chess.Bitboard:
    """Where a push would challenge a pawn that is fixed, or that stands in the centre.

    The pawns that shelter the king stay at home, unless the centre is locked or the king needs no shelter.
    """
    theirs = ours.rival
    shelter = 0 if ours.in_ending or ours.has_locked_centre else files_of(ours.king_zone) & FLANKS
    targets = theirs.pawns & (ahead(ours.pawns, ours.color) | CENTRE)
    return ours.pawn_steps & beside(ahead(targets, theirs.color)) & ~shelter
