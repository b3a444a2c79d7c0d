"""Sets of squares in many positions at once: NumPy arrays of bitboards, and what men attack from them."""

from typing import Any, TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

Masks: TypeAlias = NDArray[Any]
"""A `uint64` bitboard for each of several positions. NumPy's stubs would call a shifted one signed."""

BITS: Masks = np.array(chess.BB_SQUARES, np.uint64)

_NOT_A, _NOT_H = ~np.uint64(chess.BB_FILE_A), ~np.uint64(chess.BB_FILE_H)
# A line's step in square numbers, and the squares on which it may land going up and going down.
_STRAIGHT = ((1, _NOT_A, _NOT_H), (8, ~np.uint64(0), ~np.uint64(0)))
_DIAGONAL = ((9, _NOT_A, _NOT_H), (7, _NOT_H, _NOT_A))


def beside(squares: Masks) -> Masks:
    return squares << 1 & _NOT_A | squares >> 1 & _NOT_H


def upwards(squares: Masks) -> Masks:
    """The squares and all above them."""
    for shift in (8, 16, 32):
        squares = squares | squares << shift
    return squares


def downwards(squares: Masks) -> Masks:
    """The squares and all below them."""
    return upwards(squares.byteswap()).byteswap()


def files_of(squares: Masks) -> Masks:
    return upwards(downwards(squares))


def around(squares: Masks) -> Masks:
    """What kings on the squares attack."""
    sides = beside(squares)
    row = sides | squares
    ring: Masks = sides | row << 8 | row >> 8
    return ring


def leaps(squares: Masks) -> Masks:
    """What knights on the squares attack."""
    right, left = squares << 1 & _NOT_A, squares >> 1 & _NOT_H
    near, far = right | left, right << 1 & _NOT_A | left >> 1 & _NOT_H
    return near << 16 | near >> 16 | far << 8 | far >> 8


def straights(squares: Masks, empty: Masks) -> Masks:
    """What rooks on the squares attack."""
    return _slide(squares, empty, *_STRAIGHT[0]) | _slide(squares, empty, *_STRAIGHT[1])


def diagonals(squares: Masks, empty: Masks) -> Masks:
    """What bishops on the squares attack."""
    return _slide(squares, empty, *_DIAGONAL[0]) | _slide(squares, empty, *_DIAGONAL[1])


def _slide(squares: Masks, empty: Masks, step: int, above: np.uint64, below: np.uint64) -> Masks:
    """Both ways along a line, by Kogge and Stone's fill, which doubles its stride each time."""
    up, down = squares, squares
    open_up: Masks = empty & above
    open_down: Masks = empty & below
    for stride in (step, 2 * step):
        up, down = up | open_up & up << stride, down | open_down & down >> stride
        open_up, open_down = open_up & open_up << stride, open_down & open_down >> stride
    up, down = up | open_up & up << 4 * step, down | open_down & down >> 4 * step
    hits: Masks = up << step & above | down >> step & below
    return hits


def where(condition: NDArray[np.bool_], squares: Masks | np.uint64) -> Masks:
    """The squares in the positions that meet the condition, and none in the others."""
    chosen: Masks = squares * condition
    return chosen


def attacks(kinds: NDArray[np.integer], squares: Masks, empty: Masks) -> Masks:
    """What men on the squares attack, each position's being of its own kind. Pawns go up."""
    is_queen = kinds == chess.QUEEN
    return (
        where(kinds == chess.PAWN, beside(squares << 8))
        | where(kinds == chess.KNIGHT, leaps(squares))
        | where((kinds == chess.BISHOP) | is_queen, diagonals(squares, empty))
        | where((kinds == chess.ROOK) | is_queen, straights(squares, empty))
        | where(kinds == chess.KING, around(squares))
    )


def pushes(pawns: Masks, empty: Masks) -> Masks:
    """Where pawns that go up can step."""
    single = pawns << 8 & empty
    steps: Masks = single | (single & chess.BB_RANK_3) << 8 & empty
    return steps


def quiet_moves(kinds: NDArray[np.integer], squares: Masks, empty: Masks) -> Masks:
    """Where men on the squares can go without capturing."""
    return np.where(kinds == chess.PAWN, pushes(squares, empty), attacks(kinds, squares, empty) & empty)


def unpacked(squares: Masks) -> NDArray[np.uint8]:
    """A last axis of 64 noughts and ones for each bitboard."""
    return np.unpackbits(
        squares.astype("<u8", order="C")[..., None].view(np.uint8), axis=-1, bitorder="little"
    )


def members(squares: Masks) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each square of each set, in order: the set's index, and the square."""
    found = np.flatnonzero(unpacked(squares).view(np.bool_))
    return found >> 6, found & 63
