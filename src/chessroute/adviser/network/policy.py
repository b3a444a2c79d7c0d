"""How likely a master is to play each legal move, judged without looking ahead."""

from collections.abc import Iterator

import chess
import numpy as np

from chessroute.adviser.network.features import Features, FeatureTable
from chessroute.adviser.network.weights import Network


def move_rows(features: Features) -> Iterator[tuple[chess.PieceType, list[chess.Move], FeatureTable]]:
    """For each man that can move: its kind, its moves, and their features."""
    board = features.board
    by_man: dict[chess.Square, list[chess.Move]] = {}
    for move in board.legal_moves:
        by_man.setdefault(move.from_square, []).append(move)
    for home, moves in by_man.items():
        trips = [(home, _landing(board, move)) for move in moves]
        yield board.piece_type_at(home) or 0, moves, features.rows(home, trips)


def _landing(board: chess.Board, move: chess.Move) -> chess.Square:
    """Chess960 writes castling as the king taking its rook."""
    if not board.is_castling(move):
        return move.to_square
    return chess.square(6 if board.is_kingside_castling(move) else 2, chess.square_rank(move.from_square))


class Policy:
    """`log_chances` holds each legal move, the likeliest first."""

    def __init__(self, features: Features, network: Network) -> None:
        scores: dict[chess.Move, float] = {}
        for kind, moves, rows in move_rows(features):
            scores.update(zip(moves, network.scores(kind, rows).tolist(), strict=True))
        self.level = float(np.logaddexp.reduce(list(scores.values())))
        """What to take from a network's score to get the log of a chance."""
        self.log_chances = {
            move: scores[move] - self.level for move in sorted(scores, key=lambda m: -scores[m])
        }
