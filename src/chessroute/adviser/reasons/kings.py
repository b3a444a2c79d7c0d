"""Reasons for a king's walk: forward in an ending, and to shelter before one."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.races import king_catches, lone_pawn_wins, path_of, runners
from chessroute.adviser.reasons.context import Reason, Scene, squares_named
from chessroute.adviser.structure import CENTRE, EDGE_FILES, Camp, ahead, beside, files_of, span, union
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.manoeuvre import position_after, with_turn


def _steps_to(squares: chess.Bitboard, origin: chess.Square) -> int:
    return min(chess.square_distance(origin, square) for square in scan_forward(squares))


def _nears(scene: Scene, squares: chess.Bitboard) -> bool:
    return _steps_to(squares, scene.target) < _steps_to(squares, scene.start)


def out_of_reach(scene: Scene) -> chess.Bitboard:
    """The enemy pawns that will be gone before a king's walk gets to them."""
    if scene.kind != chess.KING:
        return 0
    started = position_after(scene.before.board, scene.line[:1])
    return union(BB_SQUARES[pawn] for pawn in runners(Camp(started, scene.theirs.color)))


def _stopping(scene: Scene) -> Iterator[Reason]:
    """The pawn will not wait for a walk, so the first step must already be inside its square."""
    if not scene.after.in_ending:
        return
    board = scene.before.board
    waiting, started = with_turn(board, scene.theirs.color), position_after(board, scene.line[:1])
    for pawn in scan_forward(scene.theirs.passed):
        name, path = chess.square_name(pawn), path_of(pawn, scene.theirs.color)
        if not king_catches(started, pawn) or not king_catches(scene.board, pawn):
            continue
        if scene.enters(path):
            yield Reason(
                "stopping", BB_SQUARES[pawn], f"The king stands in the path of the passed pawn on {name}."
            )
        elif not king_catches(waiting, pawn):
            yield Reason(
                "stopping", BB_SQUARES[pawn], f"The king is inside the square of the pawn on {name}."
            )


def _opposition(scene: Scene) -> Iterator[Reason]:
    """Only for a single step: a longer walk gives the other king time to move."""
    facing = ahead(ahead(scene.post, scene.color), scene.color) & scene.theirs.king
    if facing and len(scene.line) == 1 and not scene.after.weight + scene.theirs.weight:
        yield Reason("opposition", 0, "The king takes the opposition.")


def _key_square(scene: Scene) -> Iterator[Reason]:
    """The other king will not wait for a walk, so the first step must already win."""
    ours, board = scene.after, scene.board
    pawn = ours.pawns & ~EDGE_FILES
    if not pawn or board.occupied.bit_count() != 3:
        return
    front = ahead(ahead(pawn, scene.color), scene.color) | ahead(pawn & ours.ranks(5, 6), scene.color)
    proofs = (position_after(scene.before.board, scene.line[:1]), board, with_turn(board, scene.color))
    if scene.enters(front | beside(front)) and all(map(lone_pawn_wins, proofs)):
        text = f"{scene.place} is a key square: {scene.man(pawn)} then wins, whoever is to move."
        yield Reason("key square", scene.post, text)


def _escort(scene: Scene) -> Iterator[Reason]:
    for pawn in scan_forward(scene.after.passed if scene.after.in_ending else 0):
        path = path_of(pawn, scene.color)
        if path & scene.new_hits:
            name, covered = chess.square_name(pawn), squares_named(path & scene.hits)
            yield Reason(
                "escort", scene.post, f"The king escorts the passed pawn on {name}: it covers {covered}."
            )
            return


def _march(scene: Scene) -> Iterator[Reason]:
    if not scene.after.in_ending and scene.board.queens & scene.theirs.men:
        return
    paths = span(ahead(scene.after.passed, scene.color), scene.color) & scene.after.ranks(7, 8)
    if paths & (scene.home | scene.old_hits) and not paths & scene.hits:
        return  # It would desert a pawn that it is about to see home.
    if _nears(scene, CENTRE):
        verb = "reaches" if scene.post & CENTRE else "heads for"
        subject = "With no queen to fear, the king" if scene.theirs.weight else "The king"
        yield Reason("king's march", scene.post, f"{subject} {verb} the centre.")
    pawns = scene.theirs.unsupported & ~scene.hits
    if pawns and scene.after.in_ending and not scene.hits & scene.theirs.unsupported:
        pawn = BB_SQUARES[
            min(scan_forward(pawns), key=lambda pawn: chess.square_distance(pawn, scene.target))
        ]
        if _nears(scene, pawn) and _steps_to(pawn, scene.target) <= 3:
            yield Reason("king's raid", pawn, f"The king closes in on {scene.man(pawn)}.")
    if scene.theirs.men == scene.theirs.king and scene.after.weight and _nears(scene, scene.theirs.king):
        yield Reason("nearer the king", 0, f"The king comes nearer to {scene.man(scene.theirs.king)}.")


def _shelter(scene: Scene) -> Iterator[Reason]:
    ours, theirs, board = scene.after, scene.theirs, scene.board
    if ours.in_ending:
        return
    for kind, line, sliders in ((chess.BISHOP, "diagonal", board.bishops), (chess.ROOK, "file", board.rooks)):
        was, now = (
            attacks_from(kind, scene.color, square, ours.pawns) & ours.ranks(4, 8)
            for square in (scene.start, scene.target)
        )
        if was and not now and (sliders | board.queens) & theirs.men:
            yield Reason("shelter", 0, f"The king leaves an exposed {line}.")
            return
    if scene.home & ours.ranks(1, 1) and scene.post & ours.ranks(2, 2) and board.rooks & theirs.men:
        yield Reason("back rank", 0, "The king steps off the back rank.")
    elif scene.home & files_of(CENTRE) and not scene.post & files_of(CENTRE):
        yield Reason("shelter", 0, "The king leaves the centre files.")


FINDERS = (_stopping, _opposition, _key_square, _escort, _march, _shelter)
