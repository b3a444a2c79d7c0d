"""What can be seen of a structure without a search: arrivals, promotions, and pawns that cannot be caught."""

from chessroute.endings.pawns.bits import (
    BIT,
    BLACK,
    DIAGONALS,
    EVERY,
    FIRST_RANK,
    FRONT,
    KNIGHT,
    NEAR,
    SQUARE,
    STRAIGHTS,
    WHITE,
    WITHIN,
    above,
    ahead,
    all_if,
    around,
    below,
    is_passed,
    lowest,
    pawn_attacks,
    sight,
)
from chessroute.endings.pawns.claims import (
    ARRIVE,
    POSSIBLE_MATE,
    PROMOTE,
    SURE_MATE,
    WinClaim,
    advance_of,
    last_rank,
    rank_from,
)
from chessroute.endings.pawns.loops import Int64, Int64Array, rows
from chessroute.endings.pawns.structures import (
    ABSENT,
    HELD,
    USED,
    WON,
    WORK,
    Structures,
    place_of,
    promotion_in,
    traveller_in,
)
from chessroute.kernels.kernel import kernel


@kernel
def entered(claim: WinClaim, structures: Structures, white: Int64, black: Int64, tag: Int64) -> Int64:
    """The structure's slot. A new one is filled with all that is evident."""
    place = place_of(structures, white, black, tag)
    if structures.slots[place] != ABSENT:
        return structures.slots[place]
    slot = structures.slots[place] = structures.counters[USED]
    structures.counters[USED] += 1
    structures.counters[WORK] += 30
    structures.keys[slot, 0], structures.keys[slot, 1], structures.keys[slot, 2] = white, black, tag
    tables, promotion = structures.tables[slot], promotion_in(tag)
    if promotion >= 8:
        _white_promoted(claim, white, black, traveller_in(tag), promotion, tables[BLACK])
    elif promotion >= 0:
        _black_promoted(claim, white, black, promotion, tables[WHITE])
    elif claim.kind == ARRIVE:
        mark_arrivals(claim, white, black, traveller_in(tag), tables[BLACK, WON])
    else:
        mark_runaways(claim, white, black, tables)
    return slot


@kernel
def unless_only(squares: Int64) -> Int64:
    """Where a king can stand and leave one of the squares free: anywhere for two, nowhere for none."""
    others = squares & (squares - 1)
    return ~(squares & ((others | -others) >> 63 ^ EVERY)) & ((squares | -squares) >> 63)


@kernel
def mark_mobility(claim: WinClaim, white: Int64, black: Int64, can_move: Int64Array) -> None:
    """The positions in which Black has a move, other than en passant."""
    attacked, pushes = pawn_attacks(white, WHITE), below(black) & claim.squares & ~white & ~black
    prey, by_capture = pawn_attacks(black, BLACK) & white, white & 0
    while prey:
        by_capture |= ~pawn_attacks(white ^ BIT[lowest(prey)], WHITE)
        prey &= prey - 1
    flights = claim.squares & ~black & ~attacked
    for i in rows():
        can_move[i] = around(flights & ~NEAR[i]) | by_capture | unless_only(pushes & ~BIT[i]) & ~attacked


@kernel
def mark_arrivals(claim: WinClaim, white: Int64, black: Int64, traveller: Int64, won: Int64Array) -> None:
    """Where White's traveller, the king if that is -1, stands on the target and Black cannot take him."""
    target = claim.target
    if traveller < 0:
        won[target] = EVERY
    elif traveller == target:
        by_pawn = all_if(pawn_attacks(black, BLACK), target) & ~pawn_attacks(white ^ BIT[target], WHITE)
        by_king = NEAR[target] & ~all_if(pawn_attacks(white, WHITE), target)
        for i in rows():
            won[i] = ~(by_pawn | by_king & ~all_if(NEAR[target], SQUARE[i]))


@kernel
def unanswered(claim: WinClaim, white: Int64) -> Int64:
    """Where the black king must stand if White is not to end the game by promoting in reply."""
    doors = above(white) & last_rank(claim, WHITE) & claim.squares
    return ~unless_only(doors if claim.kind in (PROMOTE, SURE_MATE) else doors & 0)


@kernel
def _white_promoted(
    claim: WinClaim, white: Int64, black: Int64, traveller: Int64, at: Int64, tables: Int64Array
) -> None:
    """What White's promotion on `at` is worth, with Black to move and White free to choose the piece.

    Where Black's king can take the piece, this is the worth of leaving it; the capture is weighed apart.
    What turns on a queen's play is left in doubt, or else left open for the queen's table.
    """
    won, held = tables[WON], tables[HELD]
    doors, occupied = below(black) & FIRST_RANK & claim.squares, white | black | ~claim.squares
    exposed = NEAR[at] & ~all_if(pawn_attacks(white, WHITE), at)
    standing = ~occupied & ~pawn_attacks(white, WHITE)
    mark_mobility(claim, white, black, won)
    for king in range(64):
        takes = exposed & ~all_if(NEAR[at], king)
        answered = unless_only(doors & ~BIT[king])
        wins, doubts = won[king] & ~answered, takes & ~claim.uses_queens
        if claim.kind == POSSIBLE_MATE:
            won[king] = EVERY
        elif claim.kind == ARRIVE:
            if traveller == at:
                wins, doubts = ~takes & all_if(BIT[at], claim.target), takes & 0
            else:
                wins = all_if(BIT[king], claim.target) if traveller < 0 else takes & 0
                doubts = (takes | EVERY if traveller == claim.target else takes) & ~wins
            won[king], held[king] = wins | doubts, ~wins
        else:
            # A knight and a queen never guard the same square, so one of them leaves any flight open.
            # Where Black has no move, or could promote in reply, only a check wins.
            if standing & ~wins & ~NEAR[king]:
                wins |= KNIGHT[at] | sight(at, DIAGONALS[at] | STRAIGHTS[at], occupied | BIT[king])
            wins &= ~takes
            # The piece may pin the pawn that would promote in reply.
            doubts |= DIAGONALS[at] & FIRST_RANK & answered & ~wins
            if claim.kind == PROMOTE:
                won[king], held[king] = wins | doubts, ~wins & ~takes | doubts
            else:
                won[king], held[king] = 0, ~wins & ~takes


@kernel
def _black_promoted(claim: WinClaim, white: Int64, black: Int64, at: Int64, tables: Int64Array) -> None:
    """What Black's promotion on `at` is worth, with White to move.

    Play goes on only where White's king can take the piece, and this is then the worth of leaving it.
    Under POSSIBLE_MATE it always goes on, and under SURE_MATE White must take.
    """
    won, held = tables[WON], tables[HELD]
    exposed = ~NEAR[at] & unanswered(claim, white) & ~all_if(pawn_attacks(black, BLACK), at)
    always = all_if(BIT[POSSIBLE_MATE], claim.kind)
    ever = ~all_if(BIT[SURE_MATE], claim.kind)
    for i in rows():
        goes_on = (exposed & all_if(NEAR[at], SQUARE[i]) | always) & ever
        won[i] = goes_on & ~claim.uses_queens
        held[i] = ~(goes_on & claim.uses_queens)


@kernel
def race(
    claim: WinClaim, own: Int64, other: Int64, side: Int64, pawn: Int64
) -> tuple[Int64, Int64, Int64, Int64]:
    """What becomes of a passed pawn that runs at once, if the enemy king is too far away to matter.

    Returns the moves that it needs, its path, the squares that enemy pawns can reach meanwhile, and the
    *havens*: where its own king is out of its way and safe from checks. There is no haven if a pawn might
    stop it or promote first; nor, for White, if one might promote in reply.
    """
    advance, enemy = advance_of(claim, side, pawn), 1 - side
    moves = claim.height - 1 - advance - (advance == 1)
    path = FRONT[side, pawn] & ~(FRONT[WHITE, (pawn & 7) + 8 * (claim.height - 1)])
    reach, earlier, third = other, other & 0, rank_from(claim, enemy, 2)
    for _ in range(moves - 1):
        step = ahead(reach, enemy) & ~own
        # A pawn that stands in the way can be removed, but that costs a move.
        freed = ahead(earlier, enemy) | pawn_attacks(reach, enemy) & own
        reach, earlier = reach | step | ahead(step & third, enemy) | freed, reach
    attacked = pawn_attacks(reach, enemy)
    rivals = (reach | below(reach) if side == WHITE else reach) & last_rank(claim, enemy)
    if rivals or path & (own | other | attacked | ~claim.squares):
        return moves, path, reach, path & 0
    return moves, path, reach, ~attacked & ~path


@kernel
def outrun(
    claim: WinClaim, white: Int64, pawn: Int64, moves: Int64, path: Int64, reach: Int64, guarded: Int64
) -> Int64:
    """Where the black king is too far from White's runner, and from any square of a possible stalemate.

    After a step of his he can always step back, so a pawn must make Black's last move before a stalemate.
    """
    free = claim.squares & ~guarded
    stalemates = free & ~around(free & ~reach & ~pawn_attacks(white | path, WHITE))
    for _ in range(moves - 2):
        stalemates = stalemates | around(stalemates)
    return ~stalemates & ~WITHIN[moves, (pawn & 7) + 8 * (claim.height - 1)]


@kernel
def runaway_moves(
    claim: WinClaim, white: Int64, black: Int64, king: Int64, enemy_king: Int64, pawn: Int64
) -> Int64:
    """The moves in which White's pawn promotes and wins if it runs at once, or 0 if it may be stopped."""
    if is_passed(pawn, WHITE, black):
        moves, path, reach, havens = race(claim, white, black, WHITE, pawn)
        if (
            havens & BIT[king]
            and outrun(claim, white, pawn, moves, path, reach, NEAR[king]) & BIT[enemy_king]
        ):
            return moves
    return 0


@kernel
def mark_runaways(claim: WinClaim, white: Int64, black: Int64, tables: Int64Array) -> None:
    """Marks where the side to move has a pawn that cannot be caught, if under the claim that settles it."""
    won, held = tables[WHITE, WON], tables[BLACK, HELD]
    pawns = white if claim.kind != SURE_MATE else white & 0
    while pawns:
        pawn = lowest(pawns)
        pawns &= pawns - 1
        if is_passed(pawn, WHITE, black):
            moves, path, reach, havens = race(claim, white, black, WHITE, pawn)
            if havens:
                for i in rows():
                    won[i] |= outrun(claim, white, pawn, moves, path, reach, NEAR[i]) & all_if(
                        havens, SQUARE[i]
                    )
    pawns = black if claim.kind != POSSIBLE_MATE else black & 0
    while pawns:
        pawn = lowest(pawns)
        pawns &= pawns - 1
        if is_passed(pawn, BLACK, white):
            moves, _, _, havens = race(claim, black, white, BLACK, pawn)
            for i in rows():
                held[i] |= havens & ~all_if(WITHIN[moves, pawn & 7], SQUARE[i])
