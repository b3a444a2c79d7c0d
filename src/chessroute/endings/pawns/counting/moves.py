"""Single positions and their legal moves, for the search that counts moves.

A position is three words: White's pawns, Black's, and the rest. That holds, from its low end, the two kings'
squares, the side to move, the file for en passant plus one, the traveller's square, and up to four promoted
pieces.
"""

from chessroute.endings.pawns.bits import (
    BIT,
    DIAGONALS,
    KNIGHT,
    NEAR,
    STRAIGHTS,
    ahead,
    beside,
    lowest,
    pawn_attacks,
    sight,
)
from chessroute.endings.pawns.claims import ARRIVE, WinClaim, advance_of, last_rank, rank_from
from chessroute.endings.pawns.loops import Int64, Int64Array
from chessroute.endings.pawns.placing import Placed
from chessroute.endings.pawns.structures import OVERFLOW
from chessroute.kernels.kernel import kernel

REST, MOVE, SCORE = 2, 3, 4
"""A move's row: the position after it; its start, target and flags; and its score in the order of search."""
TURN_SHIFT, PASSED_SHIFT, MAN_SHIFT, PIECES_SHIFT = 12, 13, 17, 23
CAPTURES, PROMOTES, TAKES_TRAVELLER, UNDERPROMOTES = 2**12, 2**13, 2**14, 2**15
PIECE_NAMES = ("knight", "bishop", "rook", "queen")
PIECE_BITS, MOST_PIECES, PIECE_MARK = 10, 4, 512
"""A piece is its square, 64 times its place in PIECE_NAMES, 256 times its side, and the mark."""
MOST_MOVES = 400


def as_three_words(placed: Placed) -> tuple[Int64, Int64, int]:
    """A position as its three words."""
    pieces = 0
    for square, side, name in placed.pieces:
        pieces = pieces << PIECE_BITS | PIECE_MARK | side << 8 | PIECE_NAMES.index(name) << 6 | square
    rest = placed.kings[0] | placed.kings[1] << 6 | placed.turn << TURN_SHIFT | pieces << PIECES_SHIFT
    rest |= (placed.passed_file + 1) << PASSED_SHIFT | max(placed.traveller, 0) << MAN_SHIFT
    return placed.white, placed.black, rest


@kernel
def king_of(rest: Int64, side: Int64) -> Int64:
    return (rest >> 6 * side) & 63


@kernel
def turn_of(rest: Int64) -> Int64:
    return (rest >> TURN_SHIFT) & 1


@kernel
def pieces_of(rest: Int64, side: Int64) -> Int64:
    squares, pieces = rest & 0, rest >> PIECES_SHIFT
    while pieces:
        if (pieces >> 8) & 1 == side:
            squares |= BIT[pieces & 63]
        pieces >>= PIECE_BITS
    return squares


@kernel
def _piece_attacks(piece: Int64, occupied: Int64) -> Int64:
    square, kind = piece & 63, (piece >> 6) & 3
    lines = DIAGONALS[square] & -(kind & 1) | STRAIGHTS[square] & -(kind >> 1)
    return sight(square, lines, occupied) if kind else KNIGHT[square]


@kernel
def is_checked(claim: WinClaim, row: Int64Array, side: Int64) -> bool:
    rest = row[REST]
    attacked, pieces = pawn_attacks(row[1 - side], 1 - side), rest >> PIECES_SHIFT
    while pieces:
        if (pieces >> 8) & 1 != side:
            occupied = row[0] | row[1] | pieces_of(rest, side) | pieces_of(rest, 1 - side) | ~claim.squares
            attacked |= _piece_attacks(pieces, occupied | BIT[king_of(rest, 1 - side)])
        pieces >>= PIECE_BITS
    return bool(attacked & BIT[king_of(rest, side)])


@kernel
def _play(
    claim: WinClaim,
    row: Int64Array,
    start: Int64,
    target: Int64,
    piece: Int64,
    after: Int64Array,
    counters: Int64Array,
) -> bool:
    """Makes a move, promoting to `piece` unless that is -1. Returns whether it is legal."""
    rest, move = row[REST], start | target << 6
    side, taken, passed = turn_of(rest), target, 0
    own, other, kings, traveller = row[side], row[1 - side], rest & 4095, (rest >> MAN_SHIFT) & 63
    pieces, old, count = rest & 0, rest >> PIECES_SHIFT, 0
    while old:
        if old & 63 != target:
            pieces = pieces << PIECE_BITS | (old & 1023) + (target - start if old & 63 == start else 0)
            count += 1
        old >>= PIECE_BITS
    if own & BIT[start]:
        own ^= BIT[start] | BIT[target]
        if piece >= 0:
            own ^= BIT[target]
            move |= PROMOTES if piece == 3 else PROMOTES | UNDERPROMOTES
            if count == MOST_PIECES:
                counters[OVERFLOW] = 1
                return False
            pieces = pieces << PIECE_BITS | PIECE_MARK | side << 8 | piece << 6 | target
        elif abs(target - start) == 16 and beside(BIT[target]) & other:
            passed = (target & 7) + 1
        elif (target ^ start) & 7 and not (other | pieces_of(rest, 1 - side)) & BIT[target]:
            taken = start & 56 | target & 7
    elif start == king_of(rest, side):
        kings += (target - start) << 6 * side
    if (other | pieces_of(rest, 1 - side)) & BIT[taken]:
        move |= CAPTURES
    if claim.kind == ARRIVE:
        move |= TAKES_TRAVELLER if traveller == taken else 0
        traveller = target if traveller == start else traveller
    after[side], after[1 - side], after[MOVE] = own, other & ~BIT[taken], move
    after[REST] = (
        kings
        | (1 - side) << TURN_SHIFT
        | passed << PASSED_SHIFT
        | traveller << MAN_SHIFT
        | pieces << PIECES_SHIFT
    )
    return not is_checked(claim, after, side)


@kernel
def list_moves(claim: WinClaim, row: Int64Array, moves: Int64Array, counters: Int64Array) -> Int64:
    """Fills a row of `moves` for each legal move, and returns how many there are."""
    rest, count = row[REST], 0
    side = turn_of(rest)
    king, enemy_king = king_of(rest, side), king_of(rest, 1 - side)
    own, prey = row[side] | pieces_of(rest, side) | BIT[king], row[1 - side] | pieces_of(rest, 1 - side)
    empty, men, passed = claim.squares & ~own & ~prey & ~BIT[enemy_king], own, (rest >> PASSED_SHIFT) & 15
    crossed = (
        rank_from(claim, 1 - side, 2) & (BIT[0] * 0x0101010101010101) << (passed - 1) if passed else rest & 0
    )
    while men:
        start, promotions = lowest(men), rest & 0
        men &= men - 1
        if row[side] & BIT[start]:
            targets = ahead(BIT[start], side) & empty
            if advance_of(claim, side, start) == 1:
                targets |= ahead(targets, side) & empty
            targets |= pawn_attacks(BIT[start], side) & (prey | crossed)
            promotions = last_rank(claim, side)
        elif start == king:
            targets = NEAR[king] & (empty | prey) & ~NEAR[enemy_king] & ~pawn_attacks(row[1 - side], 1 - side)
        else:
            pieces = rest >> PIECES_SHIFT
            while pieces & 63 != start:
                pieces >>= PIECE_BITS
            targets = _piece_attacks(pieces, ~empty) & (empty | prey)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            first, stop = (0, 4) if promotions & BIT[target] else (-1, 0)
            for piece in range(first, stop):
                count += _play(claim, row, start, target, piece, moves[count], counters)
    return count
