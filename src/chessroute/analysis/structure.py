"""What a position's pawns and pieces mean for one side, as sets of squares."""

from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_

import chess
from chess import BB_ALL, BB_SQUARES, Bitboard, scan_forward

from chessroute.positions.board import with_turn
from chessroute.positions.safety import VALUES, men_to_be_won

CENTRE = chess.BB_CENTER
EDGE_FILES = chess.BB_FILE_A | chess.BB_FILE_H
FLANKS = EDGE_FILES | chess.BB_FILE_B | chess.BB_FILE_G
WINGS = (
    chess.BB_FILE_A | chess.BB_FILE_B | chess.BB_FILE_C,
    chess.BB_FILE_F | chess.BB_FILE_G | chess.BB_FILE_H,
)
MIDDLE = BB_ALL & ~FLANKS
HALVES = (WINGS[0] | chess.BB_FILE_D, WINGS[1] | chess.BB_FILE_E)
LONG_DIAGONALS = (chess.ray(chess.A1, chess.H8), chess.ray(chess.H1, chess.A8))
_ENDING_WEIGHT, _OPENING_WEIGHT = 13, 19
_LAST_OPENING_MOVE = 20


def union(masks: Iterable[Bitboard]) -> Bitboard:
    return reduce(or_, masks, 0)


def ahead(mask: Bitboard, color: chess.Color) -> Bitboard:
    """One rank forward, as `color` sees it."""
    return mask << 8 & BB_ALL if color == chess.WHITE else mask >> 8


def span(mask: Bitboard, color: chess.Color) -> Bitboard:
    """The squares themselves and all that lie in front of them."""
    for shift in (8, 16, 32):
        mask |= mask << shift & BB_ALL if color == chess.WHITE else mask >> shift
    return mask


def beside(mask: Bitboard) -> Bitboard:
    return (mask & ~chess.BB_FILE_H) << 1 | (mask & ~chess.BB_FILE_A) >> 1


def files_of(mask: Bitboard) -> Bitboard:
    return span(span(mask, chess.WHITE), chess.BLACK)


def squares_like(square: chess.Square) -> chess.Bitboard:
    return chess.BB_LIGHT_SQUARES if BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else chess.BB_DARK_SQUARES


class Forces:
    """One side's men and their structure. The board must not change while this is in use."""

    def __init__(self, board: chess.Board, color: chess.Color, rival: "Forces | None" = None) -> None:
        self.board, self.color = board, color
        self.men = board.occupied_co[color]
        self.pawns = self.men & board.pawns
        self.king = self.men & board.kings
        self.pieces = self.men & ~self.pawns & ~self.king
        self.pawn_attacks = beside(ahead(self.pawns, color))
        self.pawn_reach = span(self.pawn_attacks, color)
        """What its pawns attack now, or could by advancing."""
        self.files = files_of(self.pawns)
        self.rival: Forces = rival or Forces(board, not color, self)

    def ranks(self, first: int, last: int) -> Bitboard:
        """Ranks counted from 1, from its own side of the board."""
        return union(chess.BB_RANKS[rank - 1 if self.color else 8 - rank] for rank in range(first, last + 1))

    @cached_property
    def attacks(self) -> dict[chess.Square, Bitboard]:
        return {square: self.board.attacks_mask(square) for square in scan_forward(self.men)}

    def attacked_by(self, men: Bitboard) -> Bitboard:
        pawns = men & self.pawns
        pieces = union(self.attacks[square] for square in scan_forward(men & self.men & ~pawns))
        return pieces | beside(ahead(pawns, self.color))

    @cached_property
    def attacked(self) -> Bitboard:
        return self.attacked_by(self.men)

    @cached_property
    def pawn_steps(self) -> Bitboard:
        """Where a pawn can go with one push."""
        empty = ~self.board.occupied
        single = ahead(self.pawns, self.color) & empty
        return single | ahead(single & self.ranks(3, 3), self.color) & empty

    @cached_property
    def passed(self) -> Bitboard:
        return self.pawns & self.free_squares & ~span(ahead(self.pawns, not self.color), not self.color)

    @cached_property
    def free_squares(self) -> Bitboard:
        """Where a pawn would have no enemy pawn ahead of it, on its file or the next."""
        return BB_ALL & ~(self.rival.pawn_reach | span(self.rival.pawns, not self.color))

    @cached_property
    def isolated(self) -> Bitboard:
        return self.pawns & ~beside(self.files)

    @cached_property
    def doubled(self) -> Bitboard:
        """Pawns with one of their own behind them."""
        return self.pawns & span(ahead(self.pawns, self.color), self.color)

    @cached_property
    def backward(self) -> Bitboard:
        """Pawns that have fallen behind their neighbours, and whose next square an enemy pawn guards."""
        stops = ahead(self.pawns & ~self.isolated, self.color) & ~self.pawn_reach & ~self.board.pawns
        return ahead(stops & self.rival.pawn_attacks, not self.color)

    @cached_property
    def unsupported(self) -> Bitboard:
        """Pawns that no pawn guards."""
        return self.pawns & ~self.pawn_attacks

    @cached_property
    def outposts(self) -> Bitboard:
        """Squares on the fourth to sixth ranks that an own pawn guards and no enemy pawn ever can."""
        return self.ranks(4, 6) & self.pawn_attacks & ~self.rival.pawn_reach

    @cached_property
    def knight_posts(self) -> Bitboard:
        """Off the rim: outposts, and squares in the enemy's half that only its own pawns attack."""
        guarded = self.ranks(5, 6) & self.pawn_attacks & ~self.rival.pawn_attacks
        return (self.outposts | guarded) & ~EDGE_FILES

    @cached_property
    def minority_levers(self) -> Bitboard:
        """Where a pawn of the smaller wing hits the prop of a fixed centre pawn, on a half-open file."""
        rival = self.rival
        fixed = rival.pawns & CENTRE & ahead(self.pawns, self.color)
        props = beside(ahead(fixed, self.color)) & rival.pawns & ~self.files
        return union(
            beside(ahead(props & wing, rival.color)) & wing
            for wing in WINGS
            if 1 < (self.pawns & wing).bit_count() < (rival.pawns & wing).bit_count() and not self.king & wing
        )

    def centre_pawns_like(self, square: chess.Square) -> Bitboard:
        """Its advanced pawns on the four middle files that stand on the same colour as the square."""
        return self.pawns & squares_like(square) & MIDDLE & self.ranks(3, 6)

    @cached_property
    def bad_bishops(self) -> Bitboard:
        """Bishops behind two or more centre pawns of their own colour, of which an enemy pawn fixes one."""
        fixed = self.pawns & files_of(CENTRE) & ahead(self.rival.pawns, not self.color)
        bad = 0
        for bishop in scan_forward(self.men & self.board.bishops & self.ranks(1, 3)):
            pawns = self.centre_pawns_like(bishop)
            sees_out = self.attacks[bishop] & self.ranks(6, 8)
            if pawns & fixed and pawns.bit_count() > 1 and not sees_out:
                bad |= BB_SQUARES[bishop]
        return bad

    @property
    def has_locked_centre(self) -> bool:
        return (ahead(self.pawns & files_of(CENTRE), self.color) & self.rival.pawns).bit_count() > 1

    @property
    def has_bishop_pair(self) -> bool:
        return (self.men & self.board.bishops).bit_count() > 1

    @cached_property
    def king_zone(self) -> Bitboard:
        return union(chess.BB_KING_ATTACKS[square] for square in scan_forward(self.king))

    @cached_property
    def weight(self) -> int:
        """Its pieces' worth in pawns: 31 at the start."""
        return sum(VALUES[self.board.piece_type_at(square) or 0] for square in scan_forward(self.pieces))

    @property
    def in_ending(self) -> bool:
        """Too little is left to attack its king, which may come out."""
        queens = self.board.queens & self.rival.men
        return not queens and self.rival.weight <= _ENDING_WEIGHT

    @cached_property
    def undeveloped(self) -> Bitboard:
        """The minor pieces at home in the opening, on a wing whose rook has not yet got past them."""
        board, home = self.board, self.ranks(1, 1)
        if board.fullmove_number > _LAST_OPENING_MOVE or self.weight < _OPENING_WEIGHT:
            return 0
        knights = board.knights & (chess.BB_FILE_B | chess.BB_FILE_G)
        bishops = board.bishops & (chess.BB_FILE_C | chess.BB_FILE_F)
        wings = union(wing for wing in WINGS if wing & home & self.men & board.rooks & FLANKS)
        return self.men & (knights | bishops) & home & wings

    @cached_property
    def en_prise(self) -> Bitboard:
        """The men that the exchange test loses, if the other side is to move."""
        return men_to_be_won(with_turn(self.board, not self.color))
