"""A file of games as arrays, with one entry for each move that was played."""

from array import array
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
import numpy as np
from xopen import xopen

from chessroute.adviser.network.boards import Boards, packed


@dataclass(frozen=True)
class Plies:
    """The games follow one another. Squares are as the mover sees them, like the boards."""

    boards: Boards
    """The positions before the moves."""
    homes: np.ndarray
    targets: np.ndarray
    games: np.ndarray
    """Each move's game, from 0."""
    numbers: np.ndarray
    """Each move's place in its game, from 0."""

    def __len__(self) -> int:
        return len(self.games)

    def keys(self) -> np.ndarray:
        """A hash of where each position's men stand."""
        keys = np.zeros(len(self), np.uint64)
        for masks in self.boards.masks[:-1]:
            keys = (keys ^ masks) * np.uint64(0x9E3779B97F4A7C15)
            keys ^= keys >> 29
        return keys

    def square(self, ply: int, square: chess.Square) -> chess.Square:
        """The true name of a square that the mover sees."""
        return int(square) ^ 56 * int(self.numbers[ply] % 2)

    def board(self, ply: int) -> chess.Board:
        ours, *kinds, rights = self.boards.masks[:, ply].tolist()
        board = chess.Board(None)
        for kind, men in zip(chess.PIECE_TYPES, kinds, strict=True):
            for square in chess.scan_forward(men):
                board.set_piece_at(square, chess.Piece(kind, bool(ours >> square & 1)))
        board.castling_rights = rights & chess.BB_BACKRANKS
        board.ep_square = next(chess.scan_forward(rights & ~chess.BB_BACKRANKS), None)
        board.fullmove_number = int(self.numbers[ply]) // 2 + 1
        return board.mirror() if self.numbers[ply] % 2 else board

    def move(self, ply: int) -> chess.Move:
        """A promotion is read as one to a queen."""
        return self.board(ply).find_move(
            self.square(ply, self.homes[ply]), self.square(ply, self.targets[ply])
        )


class _Recorder(chess.pgn.BaseVisitor):
    """Keeps the main line's bitboards and builds no tree, which halves the time."""

    def __init__(self) -> None:
        self.masks, self.squares = array("Q"), array("B")

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.masks.extend(packed(board))
        self.squares.extend((move.from_square, move.to_square))

    def handle_error(self, error: Exception) -> None:
        """The game ends at an illegal move."""

    def result(self) -> "_Recorder":
        return self


def read_plies(path: Path, most_games: int | None = None) -> Plies:
    """The games must start from the usual position. One that the file repeats is kept once."""
    masks, squares, lengths, seen = array("Q"), array("B"), [], set()
    with xopen(path, encoding="latin-1", threads=0) as stream:
        while len(lengths) != most_games and (game := chess.pgn.read_game(stream, Visitor=_Recorder)):
            is_new = (moves := game.squares.tobytes()) not in seen
            seen.add(moves)
            lengths.append(len(moves) // 2 if is_new else 0)
            if is_new:
                masks += game.masks
                squares += game.squares
    numbers = np.concatenate([np.arange(length) for length in lengths])
    homes, targets = np.asarray(squares).reshape(-1, 2).T ^ 56 * (numbers % 2)
    boards = Boards.turned(np.asarray(masks).reshape(len(numbers), -1), numbers % 2 == 0)
    return Plies(boards, homes, targets, np.repeat(np.arange(len(lengths)), lengths), numbers)
