"""A line replayed once, so that every question about it is asked of the same positions."""

from collections.abc import Iterable
from copy import copy
from typing import TypeAlias

import chess

from chessroute.analysis.material import value_taken, victim_of
from chessroute.positions.board import after_move
from chessroute.positions.safety import VALUES

Victim: TypeAlias = tuple[chess.PieceType, chess.Square]
"""A man that is taken, and the square on which it started."""


class Variation:
    """Both sides' legal moves from a position. A ply is a place in `moves`.

    `boards[ply]` is the position before that move, and `gains[ply]` what the first side has gained by then.
    """

    def __init__(self, board: chess.Board, moves: Iterable[chess.Move]) -> None:
        self.moves: tuple[chess.Move, ...] = ()
        self.boards, self.gains = [board.copy(stack=False)], [0]
        for move in moves:
            self.append(move)

    def append(self, move: chess.Move) -> None:
        self.gains.append(self.gain + value_taken(self.end, move) * (-1) ** len(self.moves))
        self.boards.append(after_move(self.end, move))
        self.moves += (move,)

    def part(self, first: int, stop: int) -> "Variation":
        """The plies from `first` up to `stop`."""
        part, sign = copy(self), (-1) ** first
        part.moves, part.boards = self.moves[first:stop], self.boards[first : stop + 1]
        part.gains = [sign * (gain - self.gains[first]) for gain in self.gains[first : stop + 1]]
        return part

    @property
    def start(self) -> chess.Board:
        return self.boards[0]

    @property
    def end(self) -> chess.Board:
        return self.boards[-1]

    @property
    def gain(self) -> int:
        """The change in the first side's lead, in pawns."""
        return self.gains[-1]

    def takes(self, ply: int) -> bool:
        """Whether there is such a ply, and it captures or promotes."""
        return ply < len(self.moves) and self.gains[ply + 1] != self.gains[ply]

    def retakes(self, ply: int) -> bool:
        """Whether the ply takes the man that has just moved."""
        return self.takes(ply) and self.moves[ply].to_square == self.moves[ply - 1].to_square

    def checks(self, ply: int) -> bool:
        return ply < len(self.moves) and self.boards[ply + 1].is_check()

    def home_of(self, square: chess.Square, ply: int) -> chess.Square:
        """Where the man that is on the square before this ply stood at the start."""
        for move in reversed(self.moves[:ply]):
            square = move.from_square if move.to_square == square else square
        return square

    def losses(self, color: chess.Color) -> list[Victim]:
        """The men of that side that are taken. One that has promoted on the way counts as a pawn."""
        victims = (
            (ply, board, victim_of(board, move))
            for ply, (board, move) in enumerate(zip(self.boards, self.moves, strict=False))
            if board.turn != color and board.is_capture(move)
        )
        men = [(board.piece_type_at(at) or 0, self.home_of(at, ply)) for ply, board, at in victims]
        return [(chess.PAWN if self.start.pawns >> home & 1 else kind, home) for kind, home in men]

    def spoils(self) -> tuple[list[Victim], list[Victim]]:
        """The men that the first side wins, and those that it gives for them, with equal trades set aside."""
        won, given = self.losses(not self.start.turn), self.losses(self.start.turn)
        for worth in (lambda kind: kind, VALUES.__getitem__):
            for man in given.copy():
                if match := next((each for each in won[::-1] if worth(each[0]) == worth(man[0])), None):
                    won.remove(match)
                    given.remove(man)
        return won, given
