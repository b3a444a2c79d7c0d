"""Reasons for a bishop's move: the long diagonal, and what to do with a bad bishop."""

from collections.abc import Iterator

import chess

from chessroute.analysis.structure import (
    CENTRE,
    LONG_DIAGONALS,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.positions.bitboards import attacks_from


def long_diagonal(context: PlanContext) -> Iterator[Reason]:
    past_pieces = (
        attacks_from(chess.BISHOP, context.color, context.target, context.board.pawns) | context.post
    )
    for diagonal, name in zip(LONG_DIAGONALS, ("a1–h8", "h1–a8"), strict=True):
        is_clear = past_pieces & diagonal & CENTRE & ~context.after.pawns
        if context.enters(diagonal) and is_clear and not context.theirs.in_ending:
            yield Reason("long diagonal", diagonal, f"The {context.piece} takes the long diagonal {name}.")


def bad_bishop(context: PlanContext) -> Iterator[Reason]:
    """A bishop that its own pawns shut in is best exchanged, or brought out from behind them."""
    if not context.home & context.before.bad_bishops:
        return
    pawns = squares_named(context.before.centre_pawns_like(context.start))
    bishop = f"the bad bishop, which the pawns on {pawns} shut in"
    beyond = context.after.ranks(4, 5) & ~context.after.men
    if rival := context.hits & context.theirs.men & context.board.bishops:
        text = f"It offers to exchange {bishop}, for {context.man(rival)}."
        yield Reason("bad bishop's exchange", rival, text)
    elif not context.post & context.after.bad_bishops:
        yield Reason("bad bishop", 0, f"It brings out {bishop}.")
    elif context.hits & beyond and not context.old_hits & beyond:
        yield Reason("bad bishop's diagonal", 0, f"It finds a way out for {bishop}.")
