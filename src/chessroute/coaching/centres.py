"""The pawn structure of a game. Most club games reach none that has a name, and go by their centre."""

from collections import Counter
from collections.abc import Sequence

import chess

from chessroute.adviser.schemes.names import structure_name

_MOVES, _MOVES_OF_A_CENTRE = range(6, 26), range(6, 16)
"""Before these the pawns have not met. After them, most centres have been traded away."""
_LEAST_MOVES = 3
"""Pawns that stand for fewer are only passing through a structure."""


def lasting_structure(boards: Sequence[chess.Board]) -> str | None:
    """Of the positions at one side's turns: the named structure that stood longest, or else the centre."""
    for name_of, moves in ((structure_name, _MOVES), (centre_of, _MOVES_OF_A_CENTRE)):
        counts = Counter(filter(None, (name_of(board) for board in boards if board.fullmove_number in moves)))
        if counts and max(counts.values()) >= _LEAST_MOVES:
            return counts.most_common(1)[0][0]
    return None


def has_structure(board: chess.Board, name: str | None) -> bool:
    return name is not None and name in (structure_name(board), centre_of(board))


def centre_of(board: chess.Board) -> str:
    """By the pawns on the d- and e-files."""
    white, black = (board.pieces_mask(chess.PAWN, color) for color in (chess.WHITE, chess.BLACK))
    files = chess.BB_FILE_D, chess.BB_FILE_E
    (white_d, white_e), (black_d, black_e) = ([bool(men & file) for file in files] for men in (white, black))
    blocked_d, blocked_e = (bool(white << 8 & black & file) for file in files)
    whites, blacks = white_d + white_e, black_d + black_e
    if whites + blacks <= 1:
        return "open centre"
    if whites != blacks:
        is_own = (whites > blacks) == board.turn
        return "an extra centre pawn" if is_own else "a centre pawn fewer"
    if whites == 1:
        return (
            "little centre (d-pawn against e-pawn)"
            if white_d != black_d
            else f"open {'e' if white_d else 'd'}-file"
        )
    if blocked_d or blocked_e:
        return "locked centre" if blocked_d and blocked_e else f"blocked {'d' if blocked_d else 'e'}-pawns"
    return "fluid centre"
