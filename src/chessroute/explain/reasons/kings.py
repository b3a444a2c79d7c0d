"""Reasons for a king's walk: forward in an ending, and to shelter before one."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.races import king_catches, path_of, runners
from chessroute.analysis.structure import CENTRE, Forces, ahead, files_of, span, squares_like, union
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import POINT, SOUND, Finder, PlanContext, Reason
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
    board = context.before.board
    waiting, started = with_turn(board, context.theirs.color), position_after(board, context.line[:1])
    for pawn in scan_forward(context.theirs.passed if context.after.in_ending else 0):
        name = f"the passed pawn on {chess.square_name(pawn)}"
        if not king_catches(started, pawn) or not king_catches(context.board, pawn):
            continue
        if context.enters(path_of(pawn, context.theirs.color)):
            yield Reason("stopping", POINT, BB_SQUARES[pawn], f"puts the king in the path of {name}")
        elif not king_catches(waiting, pawn) and not context.after.pieces:
            yield Reason("stopping", POINT, BB_SQUARES[pawn], f"brings the king inside the square of {name}")


def _opposition(context: PlanContext) -> Iterator[Reason]:
    """Only for a single step: a longer walk gives the other king time to move."""
    facing = ahead(ahead(context.post, context.color), context.color) & context.theirs.king
    if facing and context.is_single and not context.after.pieces | context.theirs.pieces:
        yield Reason("opposition", SOUND + 5, facing, "takes the opposition")


def _escort(context: PlanContext) -> Iterator[Reason]:
    for pawn in scan_forward(context.after.passed if context.after.in_ending else 0):
        if (path := path_of(pawn, context.color)) & context.new_hits:
            name, covered = chess.square_name(pawn), squares_named(path & context.hits)
            deed = f"escorts the passed pawn on {name}: the king covers {covered}"
            yield Reason("escort", SOUND + 4, BB_SQUARES[pawn], deed)


def _march(context: PlanContext) -> Iterator[Reason]:
    ours, theirs = context.after, context.theirs
    paths = span(ahead(ours.passed, context.color), context.color) & ours.ranks(7, 8)
    deserts_a_pawn = paths & (context.home | context.old_hits) and not paths & context.hits
    if deserts_a_pawn or context.board.queens & theirs.men:
        return
    if _nears(context, CENTRE):
        deed = f"brings the king {'to' if context.post & CENTRE else 'towards'} the centre"
        why = ", now that it has no queen to fear" if theirs.pieces else ""
        yield Reason("king's march", SOUND + 7, context.post, deed + why)
    if ours.in_ending and not context.hits & theirs.unsupported:
        for step in list(context.again.generate_legal_moves(context.post, ~context.board.occupied)):
            prey = chess.BB_KING_ATTACKS[step.to_square] & theirs.unsupported & ~theirs.king_zone
            if (pawn := prey & -prey) and _nears(context, pawn):
                yield Reason("king's raid", SOUND + 1, pawn, f"closes in on {context.man(pawn)}", (step,))
                return


def _shelter(context: PlanContext) -> Iterator[Reason]:
    ours, theirs, board = context.after, context.theirs, context.board
    if context.before.board.is_castling(context.line[0]) and context.home & context.before.king:
        yield Reason("castling", POINT + 5, 0, "shelters the king and brings a rook into play")
    if ours.in_ending:
        return
    bishops = board.bishops & squares_like(context.start)
    for kind, line, sliders in ((chess.BISHOP, "diagonal", bishops), (chess.ROOK, "file", board.rooks)):
        was, now = (
            attacks_from(kind, context.color, square, board.pawns) & ours.ranks(5, 8) & ~board.pawns
            for square in (context.start, context.target)
        )
        if was and not now and (sliders | board.queens) & theirs.men:
            yield Reason("shelter", SOUND + 1, 0, f"takes the king off an exposed {line}")
    steps_up = context.is_single and context.home & ours.ranks(1, 1) and context.post & ours.ranks(2, 2)
    if steps_up and board.rooks & theirs.men:
        yield Reason("back rank", SOUND - 3, 0, "takes the king off the back rank")
    elif (
        context.home & files_of(CENTRE) and not ours.has_locked_centre and not context.post & files_of(CENTRE)
    ):
        yield Reason("shelter", SOUND, 0, "takes the king off the centre files")


FINDERS: tuple[Finder, ...] = (_stopping, _opposition, _escort, _march, _shelter)
