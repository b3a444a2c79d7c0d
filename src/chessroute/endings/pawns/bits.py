"""Sets of squares as signed 64-bit words. A square is 8 * rank + file, on a smaller board too."""

import numpy as np

from chessroute.endings.pawns.loops import Int64, Int64Array, rows
from chessroute.kernels.kernel import kernel

WHITE, BLACK = 0, 1
EVERY = -1
FIRST_RANK = 0xFF
_NOT_H, _BELOW_EIGHTH = 0x7F7F7F7F7F7F7F7F, 2**56 - 1
_NOT_A = ~0x0101010101010101
_DE_BRUIJN = 0x03F79D71B4CB0A89

SQUARE = np.arange(64, dtype=np.int64)
BIT = np.int64(1) << SQUARE


def words_of(flags: np.ndarray) -> Int64Array:
    """Packs the last axis, which has a truth for each square."""
    packed: Int64Array = np.bitwise_or.reduce(np.where(flags, BIT, 0), axis=-1)
    return packed


def flags_of(words: Int64) -> np.ndarray:
    """The reverse of `words_of`: adds an axis with a truth for each square."""
    flags: np.ndarray = (np.asarray(words)[..., None] & BIT) != 0
    return flags


_DX, _DY = SQUARE % 8 - SQUARE[:, None] % 8, SQUARE // 8 - SQUARE[:, None] // 8
DISTANCE = np.maximum(abs(_DX), abs(_DY))
SQUARED_DISTANCE = _DX**2 + _DY**2
WITHIN = np.array([words_of(steps >= DISTANCE) for steps in range(8)])
"""By a number of king's steps and a square: all that is no further away."""
NEAR = WITHIN[1].copy()
"""By square: it and its neighbours."""
KNIGHT = words_of(SQUARED_DISTANCE == 5)
DIAGONALS = words_of(abs(_DX) == abs(_DY)) & ~BIT
STRAIGHTS = words_of(_DX * _DY == 0) & ~BIT
FRONT = np.array([words_of((_DX == 0) & (sign * _DY > 0)) for sign in (1, -1)])
"""By side and square: the file ahead of a pawn."""
_HEADING = np.where(flags_of(DIAGONALS | STRAIGHTS), 3 * np.sign(_DY) + np.sign(_DX), 0)
BEHIND = words_of(
    (_HEADING[:, :, None] != 0)
    & (_HEADING[:, :, None] == _HEADING[:, None, :])
    & (DISTANCE[:, :, None] < DISTANCE[:, None, :])
)
"""By two squares: what the second hides from a queen on the first."""
_HAS_WEST, _HAS_EAST = -(SQUARE % 8 > 0).astype(np.int64), -(SQUARE % 8 < 7).astype(np.int64)
_BIT_NUMBER = np.argsort((BIT * _DE_BRUIJN >> 58) & 63)


@kernel
def lowest(squares: Int64) -> Int64:
    """The number of the first square. Multiplying by a de Bruijn sequence gives each bit its own top six."""
    return _BIT_NUMBER[((squares & -squares) * _DE_BRUIJN >> 58) & 63]


@kernel
def all_if(squares: Int64, square: Int64) -> Int64:
    """Every square if this one is among those, and otherwise none."""
    return -((squares >> square) & 1)


@kernel
def beside(squares: Int64) -> Int64:
    return ((squares << 1) & _NOT_A) | ((squares >> 1) & _NOT_H)


@kernel
def above(squares: Int64) -> Int64:
    return squares << 8


@kernel
def below(squares: Int64) -> Int64:
    return (squares >> 8) & _BELOW_EIGHTH


@kernel
def ahead(squares: Int64, side: Int64) -> Int64:
    return above(squares) if side == WHITE else below(squares)


@kernel
def around(squares: Int64) -> Int64:
    """Where a king can step from any of the squares."""
    flanks = beside(squares)
    return flanks | above(flanks | squares) | below(flanks | squares)


@kernel
def around_despite_king(squares: Int64) -> Int64:
    """Where a king has a step to one of the squares, wherever the other king stands.

    The other king guards at most one side of the ring of eight, so a step must be left without each side.
    """
    west, east = (squares << 1) & _NOT_A, (squares >> 1) & _NOT_H
    rank, file = west | east | squares, above(squares) | below(squares)
    return (
        (west | east | above(rank))
        & (west | east | below(rank))
        & (file | west | above(west) | below(west))
        & (file | east | above(east) | below(east))
    )


@kernel
def pawn_attacks(pawns: Int64, side: Int64) -> Int64:
    return ahead(beside(pawns), side)


@kernel
def is_passed(square: Int64, side: Int64, enemy_pawns: Int64) -> bool:
    """Whether no enemy pawn stands ahead of this one, on its file or the next."""
    front = FRONT[side, square]
    return bool((front | beside(front)) & enemy_pawns == 0)


@kernel
def sight(square: Int64, lines: Int64, occupied: Int64) -> Int64:
    """What a rider attacks along these lines from the square."""
    blockers = lines & occupied
    while blockers:
        blocker = lowest(blockers)
        lines &= ~BEHIND[square, blocker]
        blockers &= lines & ~BIT[blocker]
    return lines


@kernel
def step_rows(table: Int64Array, padded: Int64Array, stepped: Int64Array) -> None:
    """Every position that one step of the white king leads to. `padded` is scratch, zero at both ends."""
    middle = padded[9:73]
    for i in rows():
        middle[i] = table[i]
    south_west, south, south_east = padded[0:64], padded[1:65], padded[2:66]
    west, east = padded[8:72], padded[10:74]
    north_west, north, north_east = padded[16:80], padded[17:81], padded[18:82]
    for i in rows():
        stepped[i] = (
            south[i]
            | north[i]
            | (south_west[i] | west[i] | north_west[i]) & _HAS_WEST[i]
            | (south_east[i] | east[i] | north_east[i]) & _HAS_EAST[i]
        )
