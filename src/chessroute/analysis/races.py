"""Passed pawns against kings: the rule of the square."""

import chess

from chessroute.analysis.structure import Forces, ahead, span
from chessroute.positions.board import queening_square


def path_of(pawn: chess.Square, color: chess.Color) -> chess.Bitboard:
    return span(ahead(chess.BB_SQUARES[pawn], color), color)


def moves_to_promote(pawn: chess.Square, color: chess.Color) -> int:
    """From its first square a pawn takes two at once."""
    return min(path_of(pawn, color).bit_count(), 5)


def king_catches(board: chess.Board, pawn: chess.Square) -> bool:
    """Whether the enemy king is inside the pawn's square, counting who is to move."""
    color = bool(board.color_at(pawn))
    corner = queening_square(pawn, color)
    king = chess.lsb(board.kings & board.occupied_co[not color])
    if board.turn != color and chess.square_distance(king, pawn) == 1:
        return True
    return chess.square_distance(king, corner) <= moves_to_promote(pawn, color) + (board.turn != color)


def runners(forces: Forces) -> list[chess.Square]:
    """The passed pawns that nothing can stop, the fastest first."""
    if forces.rival.weight:
        return []
    free = [
        pawn
        for pawn in chess.scan_forward(forces.passed)
        if not path_of(pawn, forces.color) & forces.board.occupied and not king_catches(forces.board, pawn)
    ]
    return sorted(free, key=lambda pawn: moves_to_promote(pawn, forces.color))


def is_escorted(forces: Forces, pawn: chess.Square) -> bool:
    """Whether the king alone sees the passed pawn home, if it runs now."""
    guarded = forces.king_zone & ~forces.board.occupied
    return not forces.rival.pieces and not path_of(pawn, forces.color) & ~guarded
