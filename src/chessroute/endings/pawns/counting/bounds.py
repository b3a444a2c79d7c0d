"""Quick and certain bounds on the number of moves that White needs in one position."""

from chessroute.endings.pawns.bits import (
    BIT,
    BLACK,
    DISTANCE,
    EVERY,
    FRONT,
    NEAR,
    WHITE,
    WITHIN,
    above,
    around,
    around_despite_king,
    beside,
    lowest,
    pawn_attacks,
)
from chessroute.endings.pawns.claims import ARRIVE, WinClaim, rank_from
from chessroute.endings.pawns.counting.moves import MAN_SHIFT, PASSED_SHIFT, REST, king_of, pieces_of, turn_of
from chessroute.endings.pawns.evident import runaway_moves
from chessroute.endings.pawns.loops import Int64, Int64Array
from chessroute.kernels.kernel import kernel

NO_WIN = 1000


@kernel
def at_least(claim: WinClaim, row: Int64Array, allowed: Int64, dangers: Int64Array) -> Int64:
    """A lower bound, which is worked out only as far as it takes to exceed `allowed`."""
    rest, white = row[REST], row[WHITE]
    if claim.kind == ARRIVE:
        man, target = (rest >> MAN_SHIFT) & 63, claim.target
        if man == king_of(rest, WHITE):
            return DISTANCE[man, target]
        if not white & BIT[man]:
            return 0
        ranks = (target >> 3) - (man >> 3)
        return NO_WIN if abs((man & 7) - (target & 7)) > ranks else ranks - (man >> 3 == 1 and ranks > 1)
    if pieces_of(rest, WHITE):
        return 0
    if white == 0:
        return NO_WIN
    if turn_of(rest) == WHITE and (rest >> PASSED_SHIFT) & 15:
        return 0
    black = row[BLACK] | pieces_of(rest, BLACK)
    if _can_promote(claim, white, black, king_of(rest, WHITE), allowed):
        return 0
    return allowed + 1 if _king_can_wait(claim, rest, white, black, allowed, dangers) else 0


@kernel
def _can_promote(claim: WinClaim, white: Int64, black: Int64, king: Int64, allowed: Int64) -> bool:
    """Whether a pawn might promote in time if only Black's king moves, and gets in nobody's way."""
    while white:
        pawn = lowest(white)
        white &= white - 1
        moves, blockers = claim.height - 1 - (pawn >> 3) - (pawn >> 3 == 1), FRONT[WHITE, pawn] & black
        if blockers:
            blocker = lowest(blockers)
            if not beside(FRONT[WHITE, pawn] & ~FRONT[WHITE, blocker]) & black:
                # The king must take the blocker, and step off the file again.
                moves += DISTANCE[king, blocker] + 1
        if moves <= allowed:
            return True
    return False


@kernel
def _king_can_wait(
    claim: WinClaim, rest: Int64, white: Int64, black: Int64, allowed: Int64, dangers: Int64Array
) -> bool:
    """Whether Black's king is sure of a step after each of White's moves, and so is never mated."""
    king, reach, third = king_of(rest, WHITE), white, rank_from(claim, WHITE, 2)
    for move in range(1, allowed + 1):
        walls = black & ~WITHIN[min(max(move - 2, 0), 7), king]
        step = above(reach) & ~walls
        reach |= step | above(step & third) & ~walls | pawn_attacks(reach, WHITE) & black
        dangers[move] = pawn_attacks(reach, WHITE)
    free, havens = claim.squares & ~black, rest | EVERY
    for move in range(allowed, 0, -1):
        havens &= free & ~dangers[move]
        havens = around_despite_king(havens) | around(havens & ~WITHIN[min(move + 1, 7), king])
    if turn_of(rest) == BLACK:
        havens = around(havens & free & ~NEAR[king] & ~pawn_attacks(white, WHITE))
    return bool(havens & BIT[king_of(rest, BLACK)])


@kernel
def at_most(claim: WinClaim, row: Int64Array, allowed: Int64) -> Int64:
    """The moves of a pawn that cannot be stopped, if it is in time, or NO_WIN. White must be to move."""
    rest, white, black = row[REST], row[WHITE], row[BLACK]
    pawns, king, best = white, king_of(rest, WHITE), NO_WIN
    while pawns:
        pawn = lowest(pawns)
        pawns &= pawns - 1
        if claim.height - 2 - (pawn >> 3) <= allowed:
            moves = runaway_moves(claim, white, black, king, king_of(rest, BLACK), pawn)
            best = min(best, moves) if moves else best
    return best
