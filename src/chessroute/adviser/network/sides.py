"""What one side's men attack and how its pawns stand, in many positions at once.

The reasons have ideas of the same names in `structure.py`. These are kept apart, as the weights are
fitted to them: they cannot change without a new fit.
"""

import chess
import numpy as np

from chessroute.adviser.network.boards import Boards
from chessroute.adviser.network.squares import (
    Masks,
    around,
    beside,
    diagonals,
    downwards,
    files_of,
    leaps,
    straights,
    upwards,
)


class Side:
    """The `men` of a side that plays up the board or down. Each attribute is a set of squares."""

    def __init__(self, boards: Boards, men: Masks, empty: Masks, *, goes_up: bool) -> None:
        self.men, self._goes_up = men, goes_up
        self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.king = (
            men & boards.men(kind) for kind in chess.PIECE_TYPES
        )
        self.minors, self.majors = self.knights | self.bishops, self.rooks | self.queens
        self.pawn_attacks = beside(self.ahead(self.pawns))
        self.pawn_reach = self.span(self.pawn_attacks)
        """What its pawns attack now, or could by advancing."""
        single = self.ahead(self.pawns) & empty
        third = chess.BB_RANK_3 if goes_up else chess.BB_RANK_6
        self.pawn_steps = single | self.ahead(single & third) & empty
        self.files = files_of(self.pawns)
        self.isolated = self.pawns & ~beside(self.files)
        self.doubled = self.pawns & self.span(self.ahead(self.pawns))
        self.unsupported = self.pawns & ~self.pawn_attacks
        self.knight_attacks, self.king_zone = leaps(self.knights), around(self.king)
        self.bishop_attacks, queen_diagonals, self.king_diagonals = diagonals(
            np.stack([self.bishops, self.queens, self.king]), empty
        )
        self.rook_attacks, queen_straights, self.king_straights = straights(
            np.stack([self.rooks, self.queens, self.king]), empty
        )
        self.queen_attacks = queen_diagonals | queen_straights
        self.diagonal_attacks = self.bishop_attacks | queen_diagonals
        self.straight_attacks = self.rook_attacks | queen_straights
        self.minor_attacks = self.knight_attacks | self.bishop_attacks
        self.attacks, self.twice = self.pawn_attacks, np.zeros_like(men)
        """What it attacks, and what it attacks with two kinds of man."""
        for each in (
            self.knight_attacks,
            self.bishop_attacks,
            self.rook_attacks,
            self.queen_attacks,
            self.king_zone,
        ):
            self.attacks, self.twice = self.attacks | each, self.twice | self.attacks & each

    def ahead(self, squares: Masks) -> Masks:
        return squares << 8 if self._goes_up else squares >> 8

    def span(self, squares: Masks) -> Masks:
        """The squares and all that lie in front of them."""
        return upwards(squares) if self._goes_up else downwards(squares)

    def passed(self, rival: "Side") -> Masks:
        return self.pawns & ~rival.pawn_reach & ~rival.span(rival.pawns)

    def weak(self, rival: "Side") -> Masks:
        """Isolated pawns, and backward ones."""
        return self.isolated | rival.ahead(self.ahead(self.pawns) & ~self.pawn_reach & rival.pawn_attacks)

    def outposts(self, rival: "Side") -> Masks:
        middle = 0xFFFFFF << (24 if self._goes_up else 16)
        return self.pawn_attacks & ~rival.pawn_reach & middle

    def hanging(self, rival: "Side") -> Masks:
        """Men that are attacked and unguarded, or attacked by a cheaper man."""
        hanging: Masks = (
            self.men & ~self.king & rival.attacks & ~self.attacks
            | self.minors & rival.pawn_attacks
            | self.majors & (rival.pawn_attacks | rival.minor_attacks)
            | self.queens & rival.rook_attacks
        )
        return hanging

    def checks(self, rival: "Side") -> Masks:
        """Where it could give check without being taken."""
        checks: Masks = (
            self.knight_attacks & leaps(rival.king)
            | self.diagonal_attacks & rival.king_diagonals
            | self.straight_attacks & rival.king_straights
            | self.queen_attacks & (rival.king_diagonals | rival.king_straights)
        )
        return checks & ~self.men & ~rival.attacks

    def pinned(self, rival: "Side") -> Masks:
        """Roughly: men that are attacked along the kind of line on which they screen their king."""
        lines: Masks = (
            self.king_diagonals & rival.diagonal_attacks | self.king_straights & rival.straight_attacks
        )
        return self.men & lines
