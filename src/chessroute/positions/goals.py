"""What a manoeuvre is for: a square, a check, a mate or a fork."""

from typing import Literal, TypeAlias

import chess

from chessroute.positions.bitboards import attacks_from
from chessroute.positions.safety import VALUES

TacticalGoal: TypeAlias = Literal["check", "mate", "fork"]
TACTICAL_GOALS: tuple[TacticalGoal, ...] = ("check", "mate", "fork")
Goal: TypeAlias = chess.Square | TacticalGoal


def is_met(goal: Goal, board: chess.Board, square: chess.Square) -> bool:
    """Judge the position in which the traveller has just arrived on the square."""
    if goal == "check":
        return board.is_check()
    if goal == "mate":
        return board.is_checkmate()
    if goal == "fork":
        return forked_men(board, square).bit_count() > 1
    return square == goal


def forked_men(board: chess.Board, square: chess.Square) -> chess.Bitboard:
    """The men that the one on the square attacks, and that are the king, unguarded or worth more."""
    enemy = not board.color_at(square)
    worth = VALUES[board.piece_type_at(square) or 0]
    return sum(
        chess.BB_SQUARES[victim]
        for victim in chess.scan_forward(board.attacks_mask(square) & board.occupied_co[enemy])
        if VALUES[board.piece_type_at(victim) or 0] > worth or not board.is_attacked_by(enemy, victim)
    )


def likely_squares(goal: Goal, board: chess.Board, kind: chess.PieceType) -> chess.Bitboard:
    """Every square on which a man of this kind might meet the goal, and perhaps more.

    The board lacks the traveller, and has the other side to move.
    """
    if isinstance(goal, int):
        return chess.BB_SQUARES[goal]
    victims = board.occupied_co[board.turn]
    if goal != "fork":
        if board.is_check():  # The traveller's leaving uncovers it.
            return chess.BB_ALL
        victims &= board.kings
    once = twice = 0
    for victim in chess.scan_forward(victims):
        posts = attacks_from(kind, board.turn, victim, board.occupied)
        once, twice = once | posts, twice | once & posts
    if goal == "fork":
        return twice
    # Taking en passant can open a line to the king as well.
    return once if board.ep_square is None else once | chess.BB_SQUARES[board.ep_square]
