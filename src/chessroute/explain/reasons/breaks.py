"""Reasons that come from a pawn break: playing it, or preparing it."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.structure import CENTRE, FLANKS, WINGS, Forces, ahead, beside, files_of, span
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import POINT, SOUND, PlanContext, Reason
from chessroute.positions.board import side_name
from chessroute.positions.safety import is_safe_move


def lever(context: PlanContext) -> Iterator[Reason]:
    """The pawn attacks a pawn. What that is for depends on the job that the other one does."""
    ours, theirs = context.after, context.theirs
    for square in scan_forward(context.hits & theirs.pawns if context.post & ours.pawns else 0):
        pawn, wards = BB_SQUARES[square], theirs.attacks[square] & theirs.men & ~theirs.king
        deed, weight = f"is a pawn break against {context.man(pawn)}", POINT + 2
        behind = span(context.post, not context.color) & ours.men & context.board.rooks
        wards &= ~theirs.attacked_by(theirs.pawns & ~pawn)
        if ward := wards & ours.attacked or wards & (theirs.pawns | theirs.ranks(4, 8)):
            deed = (
                f"undermines {context.man(ward)}, by a pawn break against its guard on {squares_named(pawn)}"
            )
            weight = POINT + 4
            pawn |= ward & -ward
        elif pawn & (theirs.king_zone | ahead(theirs.king_zone, theirs.color)) and not theirs.in_ending:
            deed, weight = f"{deed}, to break up the cover of {context.man(theirs.king)}", POINT + 4
        elif pawn & CENTRE:
            deed, weight = f"{deed}, to undermine {side_name(theirs.color)}'s centre", POINT + 3
        elif behind:
            deed += f", to open the {context.place[0]}-file for {context.man(behind)}"
        else:
            deed += ", to loosen the pawns" + " and open a line" * bool(
                ours.men & (context.board.rooks | context.board.queens)
            )
        yield Reason("pawn break", weight, pawn, deed)


def prepared_break(context: PlanContext) -> Iterator[Reason]:
    """A pawn break that the plan backs or makes way for. It is prepared if it was not safe before."""
    ours, before, after = context.after, context.before.board, context.again
    if context.board.is_check():
        return
    for push in list(after.generate_legal_moves(ours.pawns & ~context.post, _break_squares(ours))):
        pawn, square = BB_SQUARES[push.from_square], BB_SQUARES[push.to_square]
        is_behind = context.kind == chess.ROOK and pawn & context.new_hits & files_of(context.post)
        makes_way = context.home & (square | chess.between(push.from_square, push.to_square))
        if not (square & context.new_hits or is_behind or makes_way) or not is_safe_move(after, push):
            continue
        target = beside(ahead(square, context.color)) & context.theirs.pawns
        deed = f"the break {squares_named(square)}, against {context.man(target)}"
        if before.is_legal(push) and is_safe_move(before, push):
            yield Reason("break backed", SOUND - 3 - 3 * (not is_behind), square, f"supports {deed}", (push,))
        else:
            # A piece leaves a pawn's way for many reasons, but in a locked centre the break is all there is.
            is_idle = not (square & context.new_hits or is_behind or ours.has_locked_centre)
            yield Reason("break prepared", SOUND + 3 - 7 * is_idle, square, f"prepares {deed}", (push,))


def prepared_advance(context: PlanContext) -> Iterator[Reason]:
    """Another pawn can now go to the fourth rank or beyond, where the other side would have won it."""
    ours, before, after = context.after, context.before.board, context.again
    stops = ours.ranks(4, 6) & ~_break_squares(ours) & context.theirs.attacked
    stops &= context.new_hits | files_of(context.post) * (context.kind == chess.ROOK)
    for push in (
        []
        if context.board.is_check()
        else list(after.generate_legal_moves(ours.pawns & ~context.post, stops & ours.pawn_steps))
    ):
        if before.is_legal(push) and not is_safe_move(before, push) and is_safe_move(after, push):
            stop = BB_SQUARES[push.to_square]
            wing = (
                "in the centre"
                if stop & files_of(CENTRE)
                else "on the queenside"
                if stop & WINGS[0]
                else "on the kingside"
            )
            deed = f"prepares {squares_named(stop)}, to gain space {wing}"
            yield Reason("advance prepared", SOUND + 2 * (context.kind == chess.PAWN), stop, deed, (push,))


def _break_squares(ours: Forces) -> chess.Bitboard:
    """Where a push would challenge a pawn that is fixed, or that stands in the centre.

    The pawns that shelter the king stay at home, unless the centre is locked or the king needs no shelter.
    """
    theirs = ours.rival
    shelter = 0 if ours.in_ending or ours.has_locked_centre else files_of(ours.king_zone) & FLANKS
    targets = theirs.pawns & (ahead(ours.pawns, ours.color) | CENTRE)
    return ours.pawn_steps & beside(ahead(targets, theirs.color)) & ~shelter
