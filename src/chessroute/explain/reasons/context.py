"""A manoeuvre seen from both ends, and the words in which to speak of it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import chess
from chess import BB_SQUARES

from chessroute.adviser.plans.candidates import Candidate
from chessroute.analysis.structure import Forces
from chessroute.model.words import word_list
from chessroute.positions.board import man_on, position_after

POINT, SOUND, FILLER = 3, 2, 1
"""The weights of reasons: usually why such a move is played, worth saying, and true but seldom why."""
_POINTS = {
    *("mate", "mating threat", "capture", "parry", "escape", "pin", "castling", "king's walk", "pawn storm"),
    *("minority attack", "outpost", "blockade", "bad bishop", "bad bishop's exchange", "doubling"),
    *("seventh rank", "behind passed pawn", "pawn's run", "bridge", "stopping"),
}
_FILLERS = {
    *("centre", "scope", "improvement", "support", "pressure", "restraint", "break backed", "way for a pawn"),
    *("check", "eye on the king", "nearer the king", "king defence", "facing", "lever", "connected rooks"),
    *("regrouping", "some space", "break in view", "queen's file"),
}


class Reason(NamedTuple):
    """One sentence on why a plan is worth playing."""

    kind: str
    subject: chess.Bitboard
    """The squares that it is about, if any."""
    text: str
    sequel: chess.Move | None = None
    """The later move that would bear it out. Without one, any move to its subject does."""

    @property
    def weight(self) -> int:
        return POINT if self.kind in _POINTS else FILLER if self.kind in _FILLERS else SOUND

    @property
    def purpose(self) -> str:
        """A few words that tell it from other reasons, such as `outpost: d5` or `open file: c`."""
        if self.subject in chess.BB_FILES:
            return f"{self.kind}: {chess.FILE_NAMES[chess.BB_FILES.index(self.subject)]}"
        return (
            f"{self.kind}: {squares_named(self.subject)}" if 0 < self.subject.bit_count() < 4 else self.kind
        )


class PlanContext:
    """A plan as the finders see it. `before` and `after` are its side at the two ends of its line."""

    def __init__(self, before: Forces, candidate: Candidate) -> None:
        self.line, self.start, self.target = candidate.line, candidate.start, candidate.target
        self.color = before.color
        self.board = position_after(before.board, candidate.line)
        self.before, self.after = before, Forces(self.board, self.color)
        self.theirs = self.after.rival
        self.kind = before.board.piece_type_at(self.start) or 0
        if self.kind == chess.KING:  # In Chess960, castling is spelt as a move to the rook's square.
            self.target = chess.lsb(self.after.king)
        self.piece, self.place = chess.piece_name(self.kind), chess.square_name(self.target)
        self.home, self.post = BB_SQUARES[self.start], BB_SQUARES[self.target]
        self.old_hits, self.hits = before.attacks[self.start], self.after.attacks[self.target]
        self.new_hits = self.hits & ~self.old_hits

    def earlier_stops(self) -> list["PlanContext"]:
        """The same plan, cut short at each square that the traveller passes through."""
        departure = [move.from_square for move in self.line].index(self.start)
        return [
            PlanContext(self.before, Candidate(self.start, self.line[:length]))
            for length in range(departure + 1, len(self.line))
        ]

    @property
    def develops(self) -> bool:
        return bool(self.home & self.before.undeveloped and not self.post & self.after.ranks(1, 1))

    def enters(self, squares: chess.Bitboard) -> bool:
        return bool(self.post & squares and not self.home & squares)

    def man(self, men: chess.Bitboard) -> str:
        """Names one of the men, as `the pawn on d5`."""
        return man_on(self.board, chess.lsb(men))

    def dearest(self, men: chess.Bitboard) -> chess.Bitboard:
        return BB_SQUARES[
            max(chess.scan_forward(men), key=lambda square: self.board.piece_type_at(square) or 0)
        ]


Finder: TypeAlias = Callable[[PlanContext], Iterator[Reason]]


def squares_named(squares: chess.Bitboard) -> str:
    return word_list(sorted(map(chess.square_name, chess.scan_forward(squares))))
