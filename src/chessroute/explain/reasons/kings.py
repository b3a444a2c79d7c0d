"""Reasons for a king's walk: forward in an ending, and to shelter before one."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.races import king_catches, path_of, runners
from chessroute.analysis.structure import CENTRE, Forces, ahead, files_of, span, union
from chessroute.explain.reasons.context import Finder, PlanContext, Reason, squares_named
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import position_after, with_turn


def _steps_to(squares: chess.Bitboard, origin: chess.Square) -> int:
    return min(chess.square_distance(origin, square) for square in scan_forward(squares))


def _nears(context: PlanContext, squares: chess.Bitboard) -> bool:
    return _steps_to(squares, context.target) < _steps_to(squares, context.start)


def out_of_reach(context: PlanContext) -> chess.Bitboard:
    """The enemy pawns that will be gone before a king's walk gets to them."""
    if context.kind != chess.KING:
        return 0
    started = position_after(context.before.board, context.line[:1])
    return union(BB_SQUARES[pawn] for pawn in runners(Forces(started, context.theirs.color)))


def _stopping(context: PlanContext) -> Iterator[Reason]:
    """The pawn will not wait for a walk, so the first step must already be inside its square."""
    if not context.after.in_ending:
        return
    board = context.before.board
    waiting, started = with_turn(board, context.theirs.color), position_after(board, context.line[:1])
    for pawn in scan_forward(context.theirs.passed):
        name, path = chess.square_name(pawn), path_of(pawn, context.theirs.color)
        if not king_catches(started, pawn) or not king_catches(context.board, pawn):
            continue
        if context.enters(path):
            yield Reason(
                "stopping", BB_SQUARES[pawn], f"The king stands in the path of the passed pawn on {name}."
            )
        elif not king_catches(waiting, pawn):
            yield Reason(
                "stopping", BB_SQUARES[pawn], f"The king is inside the square of the pawn on {name}."
            )


def _opposition(context: PlanContext) -> Iterator[Reason]:
    """Only for a single step: a longer walk gives the other king time to move."""
    facing = ahead(ahead(context.post, context.color), context.color) & context.theirs.king
    if facing and len(context.line) == 1 and not context.after.weight + context.theirs.weight:
        yield Reason("opposition", 0, "The king takes the opposition.")


def _escort(context: PlanContext) -> Iterator[Reason]:
    for pawn in scan_forward(context.after.passed if context.after.in_ending else 0):
        path = path_of(pawn, context.color)
        if path & context.new_hits:
            name, covered = chess.square_name(pawn), squares_named(path & context.hits)
            yield Reason(
                "escort", context.post, f"The king escorts the passed pawn on {name}: it covers {covered}."
            )
            return


def _march(context: PlanContext) -> Iterator[Reason]:
    if not context.after.in_ending and context.board.queens & context.theirs.men:
        return
    paths = span(ahead(context.after.passed, context.color), context.color) & context.after.ranks(7, 8)
    if paths & (context.home | context.old_hits) and not paths & context.hits:
        return  # It would desert a pawn that it is about to see home.
    if _nears(context, CENTRE):
        verb = "reaches" if context.post & CENTRE else "heads for"
        subject = "With no queen to fear, the king" if context.theirs.weight else "The king"
        yield Reason("king's march", context.post, f"{subject} {verb} the centre.")
    pawns = context.theirs.unsupported & ~context.hits
    if pawns and context.after.in_ending and not context.hits & context.theirs.unsupported:
        pawn = BB_SQUARES[
            min(scan_forward(pawns), key=lambda pawn: chess.square_distance(pawn, context.target))
        ]
        if _nears(context, pawn) and _steps_to(pawn, context.target) <= 3:
            yield Reason("king's raid", pawn, f"The king closes in on {context.man(pawn)}.")
    if (
        context.theirs.men == context.theirs.king
        and context.after.weight
        and _nears(context, context.theirs.king)
    ):
        yield Reason("nearer the king", 0, f"The king comes nearer to {context.man(context.theirs.king)}.")


def _shelter(context: PlanContext) -> Iterator[Reason]:
    ours, theirs, board = context.after, context.theirs, context.board
    if context.before.board.is_castling(context.line[0]) and context.home & context.before.king:
        yield Reason("castling", 0, "It castles, which shelters the king and brings out a rook.")
        return
    if ours.in_ending:
        return
    files_crossed = abs(chess.square_file(context.target) - chess.square_file(context.start))
    near, far = ((camp.king_zone & camp.rival.attacked).bit_count() for camp in (context.before, ours))
    if files_crossed > 1 and far < near - 1 and context.post & ours.ranks(1, 2):
        text = (
            f"The king walks to safety: of the squares beside it, the other side then hits {far}, not {near}."
        )
        yield Reason("king's flight", 0, text)
    for kind, line, sliders in ((chess.BISHOP, "diagonal", board.bishops), (chess.ROOK, "file", board.rooks)):
        was, now = (
            attacks_from(kind, context.color, square, ours.pawns) & ours.ranks(4, 8)
            for square in (context.start, context.target)
        )
        if was and not now and (sliders | board.queens) & theirs.men:
            yield Reason("shelter", 0, f"The king leaves an exposed {line}.")
            return
    steps_up = len(context.line) == 1 and context.home & ours.ranks(1, 1) and context.post & ours.ranks(2, 2)
    if steps_up and board.rooks & theirs.men:
        yield Reason("back rank", 0, "The king steps off the back rank.")
    elif context.home & files_of(CENTRE) and not context.post & files_of(CENTRE):
        yield Reason("shelter", 0, "The king leaves the centre files.")


FINDERS: tuple[Finder, ...] = (_stopping, _opposition, _escort, _march, _shelter)
