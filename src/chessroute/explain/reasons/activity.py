"""Reasons that come from where a piece stands: development, outposts, scope and the centre."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.structure import (
    CENTRE,
    EDGE_FILES,
    FLANKS,
    Forces,
    ahead,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.model.numbers import plural
from chessroute.positions.board import man_on, side_name

_CRAMPED = 3


def outpost(context: PlanContext) -> Iterator[Reason]:
    if context.theirs.pawns.bit_count() < 3 or context.post & EDGE_FILES:
        return
    if context.post & context.after.outposts:
        guard = _pawn_guard(context)
        text = f"{context.place} is an outpost: {guard} guards it, and no pawn can advance to attack it."
        yield Reason("outpost", context.post, text)
    elif (
        context.kind == chess.KNIGHT and context.post & context.after.ranks(4, 6) & ~context.theirs.pawn_reach
    ):
        yield Reason("hole", context.post, f"No pawn can advance to drive the knight from {context.place}.")
    elif context.kind == chess.KNIGHT and context.post & context.after.knight_posts:
        half = f"{side_name(context.theirs.color)}'s half"
        text = f"The knight takes a post in {half}, where {_pawn_guard(context)} guards it."
        yield Reason("advanced post", context.post, text)


def _pawn_guard(context: PlanContext) -> str:
    return context.man(context.board.attackers_mask(context.color, context.target) & context.after.pawns)


def outpost_support(context: PlanContext) -> Iterator[Reason]:
    """A second minor piece behind the one on an outpost."""
    ours, board = context.after, context.board
    for post in scan_forward(context.new_hits & ours.outposts & ours.men & (board.knights | board.bishops)):
        text = f"It backs up {man_on(board, post)}, so a piece can retake on that outpost."
        yield Reason("outpost support", BB_SQUARES[post], text)


def development(context: PlanContext) -> Iterator[Reason]:
    if context.develops:
        yield Reason("development", 0, f"It develops the {context.piece}.")


def improvement(context: PlanContext) -> Iterator[Reason]:
    was, now = (
        (context.old_hits & ~context.before.men).bit_count(),
        (context.hits & ~context.after.men).bit_count(),
    )
    if context.develops:
        yield from development(context)
    elif _is_worst_piece(context) and (free := _free_squares(context.after, context.target)) > _CRAMPED:
        few = plural(_free_squares(context.before, context.start), "free square")
        here = f"the {context.piece} has {few} on {squares_named(context.home)}"
        yield Reason("worst piece", 0, f"It improves the worst piece: {here}, and {free} on {context.place}.")
    elif was <= _CRAMPED and now >= was + (2 if context.kind == chess.KNIGHT else 3):
        here = f"on {squares_named(context.home)}, with {plural(was, 'square')}"
        yield Reason(
            "improvement", 0, f"The {context.piece} is cramped {here}; on {context.place} it has {now}."
        )
    elif now >= was + 3:
        yield Reason("scope", 0, f"The {context.piece} gains scope: {now} squares instead of {was}.")


def _is_worst_piece(context: PlanContext) -> bool:
    """Whether the traveller is the most cramped minor piece, and stands at home or on the rim."""
    ours = context.before
    if context.home & ours.ranks(4, 8) & ~EDGE_FILES:
        return False
    minors = ours.men & (ours.board.knights | ours.board.bishops)
    others = [_free_squares(ours, square) for square in scan_forward(minors & ~context.home)]
    return bool(context.home & minors and others) and _free_squares(ours, context.start) < min(
        *others, _CRAMPED
    )


def _free_squares(camp: Forces, piece: chess.Square) -> int:
    """How many squares the piece can go to that no enemy pawn guards."""
    return (camp.attacks[piece] & ~camp.men & ~camp.rival.pawn_attacks).bit_count()


def centre(context: PlanContext) -> Iterator[Reason]:
    squares = context.hits & CENTRE
    if context.enters(CENTRE) and context.kind != chess.BISHOP:  # A bishop has the long diagonal to show.
        yield Reason("centralisation", context.post, f"The {context.piece} stands in the centre.")
    elif squares & context.new_hits and squares.bit_count() >= (context.old_hits & CENTRE).bit_count():
        yield Reason("centre", squares, f"It bears on {squares_named(squares)} in the centre.")


def connected_rooks(context: PlanContext) -> Iterator[Reason]:
    rooks = context.after.men & context.board.rooks
    if rooks.bit_count() == 2:
        first, second = scan_forward(rooks)
        if chess.between(first, second) & context.home and context.after.attacks[first] & rooks:
            yield Reason("connected rooks", 0, "It connects the rooks.")


def unblocked_pawn(context: PlanContext) -> Iterator[Reason]:
    pawn = ahead(context.home, not context.color) & context.after.pawns & ~FLANKS
    if pawn and context.home & context.after.pawn_steps:
        yield Reason("way for a pawn", pawn, f"It frees {context.man(pawn)} to advance.")
