"""Whether a man may stop on a square: exchanges, and the three levels of safety."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import chess

Safety: TypeAlias = Literal["ignore", "exchange", "strict"]
SAFETY_LEVELS: tuple[Safety, ...] = ("ignore", "exchange", "strict")

VALUES = (0, 1, 3, 3, 5, 9, 100)
"""By piece type. A king is never taken; its value only ranks it above the rest."""


def material_won(board: chess.Board, move: chess.Move) -> int:
    """What a move, not yet made, takes and gains by promotion."""
    taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    return VALUES[taken or 0] + (VALUES[move.promotion] - 1 if move.promotion else 0)


def can_win(board: chess.Board, square: chess.Square, more_than: int = 0) -> bool:
    """Whether the side to move wins more than so many pawns' worth by taking on the square.

    The sides make legal captures there in turn, and either may stop.
    """
    return _gain(board, square, more_than, more_than + 1) > more_than


def _gain(board: chess.Board, square: chess.Square, assured: int, enough: int) -> int:
    """Alpha-beta over every capturer: pins and x-rays mean that the cheapest is not always the best."""
    best = max(assured, 0)
    attackers = attackers_of(board, square) if best < enough else 0
    if not attackers:
        return best
    for move in list(_captures_of(board, square, attackers)):
        won = material_won(board, move)
        if won <= best:
            continue
        best = max(best, won - _most_at_stake(board, move))
        if best < min(won, enough):
            board.push(move)
            best = max(best, won - _gain(board, move.to_square, won - enough, won - best))
            board.pop()
        if best >= enough:
            break
    return best


def _most_at_stake(board: chess.Board, capture: chess.Move) -> int:
    """No recapture wins more than this, which settles most exchanges without playing them."""
    origin, target = capture.from_square, capture.to_square
    if target != board.ep_square and not board.attackers_mask(
        not board.turn, target, board.occupied ^ 1 << origin
    ):
        return 0
    promotion = VALUES[chess.QUEEN] - 1 if chess.BB_BACKRANKS >> target & 1 else 0
    return VALUES[capture.promotion or board.piece_type_at(origin) or 0] + promotion


def _captures_of(board: chess.Board, square: chess.Square, attackers: chess.Bitboard) -> Iterator[chess.Move]:
    """The legal moves that take the man on the square."""
    yield from board.generate_legal_moves(attackers, chess.BB_SQUARES[square])
    if _has_just_passed(board, square):
        yield from board.generate_legal_ep()


def attackers_of(board: chess.Board, square: chess.Square) -> chess.Bitboard:
    """The men of the side to move that attack the square, pinned or not, en passant too."""
    attackers = board.attackers_mask(board.turn, square)
    if _has_just_passed(board, square):
        for move in board.generate_pseudo_legal_ep():
            attackers |= chess.BB_SQUARES[move.from_square]
    return attackers


def _has_just_passed(board: chess.Board, square: chess.Square) -> bool:
    return board.ep_square == (square + 8 if board.turn else square - 8)


def is_safe_stop(board: chess.Board, square: chess.Square, safety: Safety, won: int = 0) -> bool:
    """Judge the man that has just arrived on the square, having won `won`. The other side is to move."""
    if safety == "exchange":
        return not can_win(board, square, won)
    return safety == "ignore" or not attackers_of(board, square)


def is_safe_move(board: chess.Board, move: chess.Move, safety: Safety = "exchange") -> bool:
    """Judge a legal move, other than castling, that is not yet made."""
    won = material_won(board, move)
    board.push(move)
    safe = is_safe_stop(board, move.to_square, safety, won)
    board.pop()
    return safe


def men_to_be_won(board: chess.Board) -> chess.Bitboard:
    """The men on whose squares the side to move wins material."""
    attacked = 0
    for square in chess.scan_forward(board.occupied_co[board.turn]):
        attacked |= board.attacks_mask(square)
    victims = chess.scan_forward(attacked & board.occupied_co[not board.turn] & ~board.kings)
    return sum(chess.BB_SQUARES[square] for square in victims if can_win(board, square))
