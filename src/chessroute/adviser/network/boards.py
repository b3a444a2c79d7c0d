"""Many positions as one array, each turned so that the side to move plays up the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.adviser.network.squares import BITS, Masks, around, beside, diagonals, leaps, straights, where

Indices: TypeAlias = NDArray[np.intp]

_OURS, _RIGHTS = 0, 7


def packed(board: chess.Board) -> tuple[int, ...]:
    """The bitboards of one position, as `Boards.turned` takes them."""
    rights = board.clean_castling_rights() | (0 if board.ep_square is None else 1 << board.ep_square)
    men = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return (board.occupied_co[board.turn], *men, rights)


@dataclass(frozen=True)
class Boards:
    """A column of `masks` is a position. Its rows are our men, each kind of man, and `rights`."""

    masks: Masks

    @classmethod
    def turned(cls, rows: Masks, turns: NDArray[np.bool_]) -> "Boards":
        """From a `packed` row for each position, and who is to move in it."""
        return cls(np.ascontiguousarray(np.where(turns, rows.T, rows.T.byteswap())))

    @classmethod
    def of(cls, boards: Sequence[chess.Board]) -> "Boards":
        rows = np.array([packed(board) for board in boards], np.uint64)
        return cls.turned(rows, np.array([board.turn for board in boards]))

    def __len__(self) -> int:
        return len(self.ours)

    def __getitem__(self, indices: Indices) -> "Boards":
        return Boards(self.masks.take(indices, axis=1))

    def men(self, kind: chess.PieceType) -> Masks:
        """Both sides' men of a kind."""
        men: Masks = self.masks[kind]
        return men

    @property
    def ours(self) -> Masks:
        return self.men(_OURS)

    @property
    def rights(self) -> Masks:
        """The rooks that may castle, and the square on which a pawn may be taken en passant."""
        return self.men(_RIGHTS)

    @property
    def occupied(self) -> Masks:
        occupied: Masks = np.bitwise_or.reduce(self.masks[chess.PAWN : _RIGHTS])
        return occupied

    def kinds_on(self, squares: Indices) -> Indices:
        """The kind of man on one square of each position, or 0."""
        bits = BITS[squares]
        kinds: Indices = np.sum([kind * (self.men(kind) & bits != 0) for kind in chess.PIECE_TYPES], axis=0)
        return kinds

    def their_attacks(self) -> Masks:
        occupied, queens = self.occupied, self.men(chess.QUEEN)
        theirs = occupied ^ self.ours
        return (
            beside((theirs & self.men(chess.PAWN)) >> 8)
            | leaps(theirs & self.men(chess.KNIGHT))
            | diagonals(theirs & (self.men(chess.BISHOP) | queens), ~occupied)
            | straights(theirs & (self.men(chess.ROOK) | queens), ~occupied)
            | around(theirs & self.men(chess.KING))
        )

    def in_check(self) -> NDArray[np.bool_]:
        in_check: NDArray[np.bool_] = self.their_attacks() & self.ours & self.men(chess.KING) != 0
        return in_check

    def moved(self, homes: Indices, targets: Indices) -> "Boards":
        """With one of our men put on another square, where it takes what it finds. It is still our turn."""
        home, target = BITS[homes], BITS[targets]
        is_passing = (home & self.men(chess.PAWN) != 0) & (target & self.rights & chess.BB_RANK_6 != 0)
        gone = home | target | where(is_passing, target >> 8)
        masks = self.masks & ~gone
        masks[:_RIGHTS] |= where(self.masks[:_RIGHTS] & home != 0, target)
        return Boards(masks)
