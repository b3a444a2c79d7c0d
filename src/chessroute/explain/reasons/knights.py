"""Reasons that come from where a knight can go next."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES

from chessroute.adviser.plans.candidates import shortest_steps
from chessroute.analysis.structure import (
    union,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.positions.board import with_turn


def next_stop(context: PlanContext) -> Iterator[Reason]:
    if context.kind != chess.KNIGHT:
        return
    posts = context.new_hits & ~context.board.occupied & ~context.home & context.after.knight_posts
    if context.post & context.after.ranks(5, 8):  # A post in its own half would be a retreat.
        posts &= context.after.ranks(5, 6)
    if outposts := posts & context.after.outposts:
        post = BB_SQUARES[chess.lsb(outposts)]
        yield Reason("next stop", post, f"From {context.place} it eyes the outpost on {squares_named(post)}.")
    elif posts and not (context.develops and len(context.line) == 1):
        yield Reason(
            "next stop",
            posts,
            f"From {context.place} it eyes {squares_named(posts)}, where a pawn would guard it.",
        )


def way_on(context: PlanContext) -> Reason | None:
    """Where a knight that stops short is heading: a post two safe moves on, by a shortest way.

    An outpost on which no minor piece can take the knight comes first, and then the post nearest the king.
    """
    ours, board = context.after, context.board
    if context.kind != chess.KNIGHT or board.is_check() or context.post & ours.knight_posts:
        return None
    if context.develops and len(context.line) == 1:
        return None
    steps = shortest_steps(with_turn(board, context.color), context.target, 2)
    if ours.knight_posts & _stops([step for step in steps if step.from_square == context.target]):
        return None
    sooner = _stops(shortest_steps(context.before.board, context.start, len(context.line) + 1))
    posts = ours.knight_posts & _stops(steps) & ~sooner
    if not posts:
        return None
    king = chess.lsb(context.theirs.king)
    minors = context.theirs.attacked_by(board.knights | board.bishops)
    post = min(
        chess.scan_forward(posts & ours.outposts & ~minors or posts),
        key=lambda square: chess.square_manhattan_distance(square, king),
    )
    ways = " or ".join(
        sorted(chess.square_name(step.from_square) for step in steps if step.to_square == post)
    )
    name, guard = chess.square_name(post), context.man(board.attackers_mask(context.color, post) & ours.pawns)
    goal = f"the outpost on {name}" if BB_SQUARES[post] & ours.outposts else f"{name}, which {guard} guards"
    return Reason("way on", BB_SQUARES[post], f"From {context.place} it can go on by {ways} to {goal}.")


def _stops(steps: list[chess.Move]) -> chess.Bitboard:
    return union(BB_SQUARES[step.to_square] for step in steps)
