"""The rule by which a line ends in a draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import chess

DrawRule: TypeAlias = Literal["stalemate", "dead position", "fifty moves", "repetition", "perpetual check"]


class DrawnLine(NamedTuple):
    """The moves after which the rule applies."""

    rule: DrawRule
    moves: tuple[chess.Move, ...]


def draw_rule(board: chess.Board) -> DrawRule | None:
    """That by which the game is drawn as it stands, or may be claimed. The board must know its past."""
    if board.is_stalemate():
        return "stalemate"
    if board.is_insufficient_material():
        return "dead position"
    return "fifty moves" if board.is_fifty_moves() else "repetition" if board.is_repetition() else None


def drawn_line(board: chess.Board, moves: Sequence[chess.Move]) -> DrawnLine | None:
    """The line as far as a rule applies, or as far as the second side repeats a position by checks alone."""
    board, is_perpetual = board.copy(), True
    for length, move in enumerate(moves, 1):
        board.push(move)
        is_perpetual &= length % 2 == 1 or board.is_check()
        if rule := draw_rule(board):
            return DrawnLine(rule, tuple(moves[:length]))
        if is_perpetual and length > 4 and board.is_repetition(2):
            return DrawnLine("perpetual check", tuple(moves[:length]))
    return None
