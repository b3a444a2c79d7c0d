"""Men as a tuple of bitboards, which is cheap to hash and to put on a python-chess board."""

from typing import TypeAlias

import chess

Men: TypeAlias = tuple[int, ...]
"""The travelling side's men, then both sides' men of each piece type: `men[chess.ROOK]` are the rooks."""

OWN = 0
PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


def men_of(board: chess.Board, color: chess.Color) -> Men:
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return (board.occupied_co[color], *kinds)


def occupied_by(men: Men) -> chess.Bitboard:
    return men[1] | men[2] | men[3] | men[4] | men[5] | men[6]


def without(men: Men, squares: chess.Bitboard) -> Men:
    kept = ~squares
    return tuple([each & kept for each in men])


def with_own(men: Men, kind: chess.PieceType, square: chess.Square) -> Men:
    """One more man of the travelling side, on an empty square."""
    more = list(men)
    more[OWN] |= 1 << square
    more[kind] |= 1 << square
    return tuple(more)


def set_up(board: chess.Board, men: Men, color: chess.Color) -> None:
    """Replace the board's men. `color` is the travelling side's."""
    own, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = men
    board.occupied = occupied = occupied_by(men)
    board.occupied_co[color] = own
    board.occupied_co[not color] = occupied ^ own


def attacks_from(
    kind: chess.PieceType, color: chess.Color, square: chess.Square, occupied: chess.Bitboard
) -> chess.Bitboard:
    """What a man would attack from a square, without putting it there."""
    if kind == chess.PAWN:
        return chess.BB_PAWN_ATTACKS[color][square]
    if kind == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if kind == chess.KING:
        return chess.BB_KING_ATTACKS[square]
    attacks = 0
    if kind != chess.ROOK:
        attacks = chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]
    if kind != chess.BISHOP:
        attacks |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        attacks |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    return attacks


def pawn_steps(color: chess.Color, square: chess.Square, occupied: chess.Bitboard) -> chess.Bitboard:
    """Where a pawn would go from a square without capturing."""
    forward = chess.shift_up if color else chess.shift_down
    ahead = forward(1 << square) & ~occupied
    return ahead | forward(ahead & (chess.BB_RANK_3 if color else chess.BB_RANK_6)) & ~occupied
