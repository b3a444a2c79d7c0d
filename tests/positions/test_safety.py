import chess
import pytest

from chessroute.positions.safety import SAFETY_LEVELS, can_win, is_safe_move, men_to_be_won
from tests.positions import plain_chess


@pytest.mark.parametrize(
    ("fen", "move", "levels"),
    [
        ("4k3/8/8/8/3p4/8/4P3/4K3 w", "e2e4", "ignore"),  # En passant.
        ("3k4/8/8/8/3p4/8/4P3/3RK3 w", "e2e4", "ignore exchange"),  # By a pinned pawn.
        ("4k3/8/4p3/3q4/8/2N5/8/4K3 w", "c3d5", "ignore exchange"),  # The queen pays for the knight.
        ("4k3/4n3/8/8/8/2N5/8/4RK2 w", "c3d5", "ignore exchange"),  # The guard is pinned.
        ("4k3/8/8/8/R6r/8/8/4K3 w", "a4d4", "ignore"),
        ("4k3/8/8/8/R6r/4P3/8/4K3 w", "a4d4", "ignore exchange"),
        ("4k3/8/8/8/7r/8/R7/R3K3 w", "a2a4", "ignore exchange"),  # Guarded through its old square.
        ("7r/P7/4k3/8/8/8/8/4K3 w", "a7a8q", "ignore"),
        ("7r/P7/4k3/8/8/8/8/R3K3 w", "a7a8q", "ignore exchange"),  # A pawn for a rook.
        ("4k3/8/8/8/8/7K/1p2N3/7R w", "e2c1", "ignore"),  # The pawn takes and promotes.
        ("4k3/8/8/8/8/8/8/1N2K3 w", "b1c3", "ignore exchange strict"),
    ],
)
def test_levels(fen, move, levels):
    board = chess.Board(fen)
    allowed = [level for level in SAFETY_LEVELS if is_safe_move(board, chess.Move.from_uci(move), level)]
    assert allowed == levels.split()


def crowded_positions():
    for seed in range(60):
        yield plain_chess.random_middlegame(seed)
        yield plain_chess.random_position(seed, ["k", *["ppnbrq"] * 7], ["k", *["ppnbrq"] * 7])[0]


def test_exchanges_agree_with_plain_minimax():
    for board in crowded_positions():
        victims = chess.SquareSet(board.occupied_co[not board.turn] & ~board.kings)
        gains = {square: plain_chess.gain(board, square) for square in victims}
        for square, gain in gains.items():
            for figure in {0, 2, max(gain - 1, 0), gain}:
                assert can_win(board, square, figure) == (gain > figure), (board.fen(), square, figure)
        if not board.has_legal_en_passant():
            assert set(chess.SquareSet(men_to_be_won(board))) == {each for each in gains if gains[each]}
