"""One side's part in a game, in the form that a book counts.

Everything is seen from that side, as if it were White, so that a book pools the colours.
"""

from itertools import islice

import chess
import numpy as np
from numpy.typing import NDArray

HORIZON = 12
"""The moves within which a man must arrive."""
TURNS = 26
"""The positions that are counted, from the move below."""
_FIRST_MOVE = 5
MOST_MEN = 16

OUTLINE = np.dtype([("pawns", "u8", 2), ("kings", "u1", 2), ("queens", "?")])
"""What makes positions alike. Of each pair, the side's own comes first."""
TRACK = np.dtype(
    [
        ("game", "u4"),
        ("turns", "u1"),
        ("outline", OUTLINE, TURNS),
        # At each turn, each man's place, or 0 once he is taken.
        ("places", "u2", (TURNS, MOST_MEN)),
        # Of each move: the man, counted from 1, his two squares, and whether he took.
        ("moves", "u1", (TURNS + HORIZON, 4)),
    ]
)


def seen_by(color: chess.Color, square: chess.Square) -> chess.Square:
    """The square as that side sees it. Seen twice, it is itself again."""
    return square if color else chess.square_mirror(square)


def _place_of(board: chess.Board, color: chess.Color, square: chess.Square) -> int:
    """A kind of man and his square, as one number."""
    return 64 * (board.piece_type_at(square) or 0) + seen_by(color, square)


def places_in(board: chess.Board, color: chess.Color) -> list[int]:
    return [_place_of(board, color, square) for square in chess.scan_forward(board.occupied_co[color])]


def outline_of(board: chess.Board, color: chess.Color) -> tuple[list[int], list[int], bool]:
    sides = board.occupied_co[color], board.occupied_co[not color]
    pawns = [board.pawns & men if color else chess.flip_vertical(board.pawns & men) for men in sides]
    return pawns, [chess.lsb(board.kings & men) & 7 for men in sides], bool(board.queens)


def tracks_of(game: chess.Board, number: int) -> NDArray[np.void]:
    """Black's track and White's, from a board that has the game on its stack."""
    board, moves = game.root(), iter(game.move_stack)
    for move in islice(moves, max(2 * (_FIRST_MOVE - 1) - board.ply(), 0)):
        board.push(move)
    tracks, sides = np.zeros(2, TRACK), [_Side(board, color) for color in (chess.BLACK, chess.WHITE)]
    for move in islice(moves, 2 * (TURNS + HORIZON)):
        sides[board.turn].note(board, move)
        board.push(move)
    for track, side in zip(tracks, sides, strict=True):
        track["game"], track["turns"] = number, len(side.places)
        if side.moves:
            track["outline"][: len(side.places)] = side.outlines
            track["places"][: len(side.places)] = side.places
            track["moves"][: len(side.moves)] = side.moves
    return tracks


class _Side:
    def __init__(self, board: chess.Board, color: chess.Color) -> None:
        self._men = (places_in(board, color) + [0] * MOST_MEN)[:MOST_MEN]
        self.outlines: list[tuple[list[int], list[int], bool]] = []
        self.places: list[list[int]] = []
        self.moves: list[tuple[int, int, int, bool]] = []

    def note(self, board: chess.Board, move: chess.Move) -> None:
        """Take down the position, and the move that this side is about to make in it."""
        color = board.turn
        own = board.occupied_co[color] if color else chess.flip_vertical(board.occupied_co[color])
        self._men = [place if own >> (place & 63) & 1 else 0 for place in self._men]
        if len(self.places) < TURNS:
            self.outlines.append(outline_of(board, color))
            self.places.append(self._men.copy())
        origin, target = seen_by(color, move.from_square), seen_by(color, move.to_square)
        man = self._shift(_place_of(board, color, move.from_square), target) if move else 0
        self.moves.append((man, origin, target, board.is_capture(move)))
        if board.is_castling(move):
            self._shift(64 * chess.ROOK + (chess.H1 if target > origin else chess.A1), (origin + target) // 2)

    def _shift(self, place: int, target: chess.Square) -> int:
        """The number of the man who moves, or 0 for a promoted one, who is not followed."""
        if place not in self._men:
            return 0
        index = self._men.index(place)
        self._men[index] = place & ~63 | target
        return index + 1
