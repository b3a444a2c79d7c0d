"""Counting material, and the captures that pass the exchange test of `positions.safety`."""

import chess

from chessroute.positions.board import after_move
from chessroute.positions.safety import VALUES, can_win, material_won


def material(board: chess.Board) -> int:
    """How many pawns' worth the side to move is ahead."""
    count, turn = board.pieces_mask, board.turn
    kinds = chess.PIECE_TYPES[:-1]
    return sum(
        VALUES[kind] * (count(kind, turn).bit_count() - count(kind, not turn).bit_count()) for kind in kinds
    )


def value_on(board: chess.Board, square: chess.Square) -> int:
    return VALUES[board.piece_type_at(square) or 0]


def value_taken(board: chess.Board, move: chess.Move) -> int:
    """What any legal move takes, or gains by promotion."""
    return 0 if board.is_castling(move) else material_won(board, move)


def just_taken(board: chess.Board) -> int:
    """What the last move took, if the board remembers one."""
    before = board.copy(stack=1)
    return value_taken(before, before.pop()) if board.move_stack else 0


def victim_of(board: chess.Board, capture: chess.Move) -> chess.Square:
    """Where the man stands that the move takes."""
    return capture.to_square ^ 8 if board.is_en_passant(capture) else capture.to_square


def winning_captures(board: chess.Board, more_than: int = 0) -> list[chess.Move]:
    """The captures that gain more than so much on their square: the dearest prey and cheapest man first."""
    moves = [
        move
        for move in board.generate_legal_captures()
        if (spare := material_won(board, move) - more_than - 1) >= 0
        and not can_win(after_move(board, move), move.to_square, spare)
    ]
    return sorted(moves, key=lambda move: (-material_won(board, move), value_on(board, move.from_square)))


def mate_in_one(board: chess.Board) -> chess.Move | None:
    return next(filter(board.gives_checkmate, list(board.legal_moves)), None)
