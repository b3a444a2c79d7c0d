"""Passed pawns against kings: the rule of the square."""

import chess

from chessroute.adviser.structure import Camp, ahead, span


def path_of(pawn: chess.Square, color: chess.Color) -> chess.Bitboard:
    return span(ahead(chess.BB_SQUARES[pawn], color), color)


def moves_to_promote(pawn: chess.Square, color: chess.Color) -> int:
    """From its first square a pawn takes two at once."""
    return min(path_of(pawn, color).bit_count(), 5)


def king_catches(board: chess.Board, pawn: chess.Square) -> bool:
    """Whether the enemy king is inside the pawn's square, counting who is to move."""
    color = bool(board.color_at(pawn))
    corner = chess.square(chess.square_file(pawn), 7 if color else 0)
    king = chess.lsb(board.kings & board.occupied_co[not color])
    return chess.square_distance(king, corner) <= moves_to_promote(pawn, color) + (board.turn != color)


def runners(camp: Camp) -> list[chess.Square]:
    """The passed pawns that nothing can stop, the fastest first."""
    if camp.rival.weight:
        return []
    free = [
        pawn
        for pawn in chess.scan_forward(camp.passed)
        if not path_of(pawn, camp.color) & camp.board.occupied and not king_catches(camp.board, pawn)
    ]
    return sorted(free, key=lambda pawn: moves_to_promote(pawn, camp.color))


def race_score(board: chess.Board) -> int:
    """Centipawns for the side to move, if one side queens by force and well before the other."""
    ours = Camp(board, board.turn)
    never = 99
    first, second = (
        min((moves_to_promote(pawn, camp.color) for pawn in runners(camp)), default=never)
        for camp in (ours, ours.rival)
    )
    if first < second:
        return 700 - 30 * first
    return 30 * second - 700 if second + 1 < first else 0
