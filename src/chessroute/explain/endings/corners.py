"""Ideas at the edge of the board: stalemate, and the corner from which a king cannot be driven."""

import chess
from chess import BB_SQUARES, scan_forward, square_distance, square_name

from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.structure import squares_like
from chessroute.explain.endings.idea import EndingIdea, shifted
from chessroute.positions.board import after_move, pieces_in, queening_square, side_name

_NEAR = 2
"""The steps from a corner within which a king is said to be there."""


def stalemate(choice: Choice) -> EndingIdea | None:
    """The move stalemates, or lets the other side take a man or push its pawn only by stalemating."""
    after = choice.after
    if choice.outcome != "draw" or choice.proof.is_pressing:
        return None
    if after.is_stalemate():
        return EndingIdea("stalemate", f"stalemates {side_name(after.turn)}")
    for reply in filter(after.is_zeroing, after.legal_moves):
        if after_move(after, reply).is_stalemate():
            return EndingIdea(
                "stalemate", "plays for stalemate", f"{after.san(reply)} would leave no legal move"
            )
    return None


def stalemate_corner(choice: Choice) -> EndingIdea | None:
    """A rook's or a bishop's pawn on the seventh rank holds against a queen, with its king by the corner."""
    after = choice.after
    pawns = after.pieces_mask(chess.PAWN, choice.color)
    if choice.outcome != "draw" or after.occupied.bit_count() != 4 or not pawns or not after.queens:
        return None
    pawn = chess.lsb(pawns)
    goal = queening_square(pawn, choice.color)
    corner = _nearest(chess.BB_CORNERS, goal)
    files_away = square_distance(goal, corner)
    if square_distance(pawn, goal) > 1 or files_away not in (0, 2):
        return None
    beside = chess.shift_left(pawns) | chess.shift_right(pawns)
    others = [shifted(after, pawn, square) for square in scan_forward(beside & ~after.occupied)]
    if square_distance(choice.king, corner) > _NEAR or (others and not any(map(choice.fails, others))):
        return None
    snag = "cannot take the pawn without stalemate" if files_away else "must let it out or stalemate it"
    return EndingIdea(
        "stalemate",
        f"keeps the king by the corner {square_name(corner)}",
        f"once it is in there, the queen {snag}, so she gains no time for her own king",
    )


def underpromotion(choice: Choice) -> EndingIdea | None:
    queening = chess.Move(choice.start, choice.target, chess.QUEEN)
    if not choice.move.promotion or queening not in choice.proof.spoiling:
        return None
    if choice.played(queening).is_stalemate():
        return EndingIdea("stalemate", "avoids stalemate", "a queen would leave no legal move")
    answer = choice.refutation(queening)
    if answer and stalemate(answer):
        return EndingIdea(
            "stalemate", "avoids stalemate", f"a queen would allow {answer.san}, which forces one"
        )
    return EndingIdea(
        "underpromotion", f"makes a {chess.piece_name(choice.move.promotion)}", "a queen would not do"
    )


def safe_corner(choice: Choice) -> EndingIdea | None:
    """The king makes for the corner of a rook's pawn, where no bishop can drive it out."""
    after, them = choice.after, not choice.color
    pawns, pieces = after.pawns & after.occupied_co[them], pieces_in(after, them)
    is_on_one_edge = any(not pawns & ~edge for edge in (chess.BB_FILE_A, chess.BB_FILE_H))
    if choice.outcome != "draw" or choice.kind != chess.KING or not pawns or not is_on_one_edge:
        return None
    corner = queening_square(chess.lsb(pawns), them)
    if pieces & ~after.bishops or pieces & squares_like(corner) or pieces_in(after, choice.color):
        return None
    was, now = (square_distance(each, corner) for each in (choice.start, choice.king))
    if now >= was and now > 1:
        return None
    verb, name = "keeps to" if was <= 1 else "heads for", square_name(corner)
    if pieces:
        detail = "it does not cover that square, so the king cannot be driven out"
        is_so = any(map(choice.fails, _recoloured(after, chess.lsb(pieces))))
        deed = f"{verb} {name}, the wrong corner for the bishop"
        return EndingIdea("wrong corner", deed, detail) if is_so else None
    if now > _NEAR or after.pawns != pawns:
        return None
    detail = "a rook's pawn cannot drive the king out, and stalemates it if it tries"
    return EndingIdea("corner", f"{verb} the corner {name}", detail)


def bishops_corner(choice: Choice) -> EndingIdea | None:
    """Bishop against rook: the king is safe in a corner that its own bishop does not cover."""
    after = choice.after
    bishop = pieces_in(after, choice.color) & after.bishops
    if choice.outcome != "draw" or after.occupied.bit_count() != 4 or not bishop or not after.rooks:
        return None
    corner = _nearest(chess.BB_CORNERS, choice.king)
    if square_distance(corner, choice.king) > _NEAR or bishop & squares_like(corner):
        return None
    if not any(map(choice.fails, _recoloured(after, chess.lsb(bishop)))):
        return None
    deed = f"keeps the king by {square_name(corner)}, the corner that its bishop does not cover"
    return EndingIdea("safe corner", deed, "the other is the wrong corner, where the rook would mate")


def mating_corner(choice: Choice) -> EndingIdea | None:
    """Bishop and knight mate by force only in a corner that the bishop covers."""
    board, ours = choice.board, pieces_in(choice.board, choice.color)
    if choice.outcome != "win" or board.occupied.bit_count() != 4:
        return None
    if not ours & board.bishops or not ours & board.knights:
        return None
    right = chess.BB_CORNERS & squares_like(chess.lsb(board.bishops))
    corner, last = _nearest(chess.BB_CORNERS, choice.their_king), choice.line()[-1]
    goal = _nearest(right, last.their_king if last.color == choice.color else last.king)
    detail = "mate can be forced only in a corner that the bishop covers"
    if BB_SQUARES[corner] & right or square_distance(corner, choice.their_king) > _NEAR:
        return EndingIdea("mating corner", f"helps to drive the king to {square_name(goal)}", detail)
    deed = f"helps to drive the king from {square_name(corner)}, the wrong corner, to {square_name(goal)}"
    return EndingIdea("wrong corner", deed, detail)


def _nearest(squares: chess.Bitboard, origin: chess.Square) -> chess.Square:
    return min(scan_forward(squares), key=lambda square: chess.square_manhattan_distance(square, origin))


def _recoloured(board: chess.Board, bishop: chess.Square) -> list[chess.Board]:
    """The position with the bishop on each neighbouring square of the other colour."""
    squares = chess.BB_KING_ATTACKS[bishop] & ~squares_like(bishop) & ~board.occupied
    return [shifted(board, bishop, square) for square in scan_forward(squares)]
