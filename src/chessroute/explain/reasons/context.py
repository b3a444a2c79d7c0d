"""A manoeuvre seen from both ends, and a reason for it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.combinations import Combination
from chessroute.analysis.routes import Candidate, Moves
from chessroute.analysis.structure import Forces
from chessroute.analysis.variation import Variation
from chessroute.explain.claims import Claim, claim, squares_named
from chessroute.explain.tactics import combination_claim
from chessroute.positions.board import man_on, played, with_turn

POINT, SOUND, FILLER = 30, 20, 10
"""The weights of reasons: usually why such a move is played, worth saying, and true but seldom why.

A few more or less put the reasons of one grade in order. `tools/fit_labelled.py` says how to correct them.
"""
TELLING_REASON = SOUND + 4
"""A reason of this weight or more is the point five times in six, and a lighter one half of the time."""


class Reason(NamedTuple):
    """One thing that a plan does. Its `deed` follows `It` or `which`, as in `takes the open c-file`."""

    kind: str
    weight: int
    subject: chess.Bitboard
    """The squares that it is about, if any."""
    deed: str
    sequel: Moves = ()
    """The later moves of the same side that would bear it out. With none, a capture of its subject does."""
    shown_by: Variation | Combination | None = None
    """The line on which it rests, if that is more than the plan's last step."""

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
        steps = list(played(before.board, candidate.line))
        self.boards, self.board = [board for board, _ in steps], steps[-1][1]
        """The position before each step, and that after the last."""
        self.before, self.after = before, Forces(self.board, self.color)
        self.theirs = self.after.rival
        self.kind = before.board.piece_type_at(self.start) or 0
        if self.kind == chess.KING:  # In Chess960, castling is spelt as a move to the rook's square.
            self.target = chess.lsb(self.after.king)
        self.piece, self.place = chess.piece_name(self.kind), chess.square_name(self.target)
        self.home, self.post = BB_SQUARES[self.start], BB_SQUARES[self.target]
        self.old_hits, self.hits = before.attacks[self.start], self.after.attacks[self.target]
        self.new_hits = self.hits & ~self.old_hits
        self.is_single = len(self.line) == 1

    @classmethod
    def of_move(cls, board: chess.Board, move: chess.Move) -> "PlanContext":
        return cls(Forces(board, board.turn), Candidate(move.from_square, (move,)))

    def earlier_stops(self) -> list["PlanContext"]:
        """The same plan, cut short at each square that the traveller passes through."""
        stops, square = list[PlanContext](), self.line[-1].from_square
        for length in range(len(self.line) - 1, 0, -1):
            if self.line[length - 1].to_square == square:
                stops.insert(0, PlanContext(self.before, Candidate(self.start, self.line[:length])))
                square = self.line[length - 1].from_square
        return stops

    @cached_property
    def again(self) -> chess.Board:
        """The position at the route's end, if its side could move again."""
        return with_turn(self.board, self.color)

    @property
    def develops(self) -> bool:
        return bool(self.home & self.before.undeveloped and not self.post & self.after.ranks(1, 1))

    def enters(self, squares: chess.Bitboard) -> bool:
        return bool(self.post & squares and not self.home & squares)

    def man(self, men: chess.Bitboard) -> str:
        """Names one of the men, as `the pawn on d5`."""
        return man_on(self.board, chess.lsb(men))

    def dearest(self, men: chess.Bitboard) -> chess.Bitboard:
        return BB_SQUARES[max(scan_forward(men), key=lambda square: self.board.piece_type_at(square) or 0)]

    def aim_along(self, squares: chess.Bitboard) -> str:
        """Such as `, against the pawn on c7`: there it hits a man that no pawn guards, or nears the king."""
        if squares & self.hits & self.theirs.king:
            return ", with check"
        if (pieces := squares & self.hits & self.theirs.pieces) and pieces & self.theirs.en_prise:
            return f", attacking {self.man(pieces & self.theirs.en_prise)}"
        targets = squares & self.hits & self.theirs.men & ~self.theirs.pawn_attacks
        is_near_king = squares & self.hits & self.theirs.king_zone & ~self.theirs.men
        if is_near_king and not self.theirs.in_ending and not targets & (self.theirs.pieces | self.new_hits):
            return f", towards {self.man(self.theirs.king)}"
        return f", against {self.man(targets & ~self.theirs.attacked or targets)}" if targets else ""

    def claim_of(self, reason: Reason, subject: str = "It") -> Claim:
        """It is said of the position before the last step, unless it rests on a line of its own."""
        text, shown = f"{subject} {reason.deed}.", reason.shown_by
        if isinstance(shown, Combination):
            return combination_claim(shown, text)
        board, moves = (shown.start, shown.moves) if shown else (self.boards[-1], self.line[-1:])
        return claim(reason.kind, text, board, reason.subject, moves)


Finder: TypeAlias = Callable[[PlanContext], Iterator[Reason]]
