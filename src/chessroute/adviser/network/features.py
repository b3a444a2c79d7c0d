"""Named chess features: of a man on a square, and of the position as a whole.

Most features of a man come from a named set of squares, in one of four ways: whether it stands on
the set, how many of its squares it hits, how many it sees through one man, and how near it is.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import chess
import numpy as np
from chess import BB_ALL, BB_SQUARES, Bitboard, scan_forward
from numpy.typing import NDArray

from chessroute.adviser.structure import CENTRE, Camp, ahead, beside, files_of, span, union
from chessroute.positions.bitboards import attacks_from

FeatureTable: TypeAlias = NDArray[np.int8]
Sets: TypeAlias = dict[str, Bitboard]
Trip: TypeAlias = tuple[chess.Square, chess.Square]

_BITS = np.array(BB_SQUARES, dtype=np.uint64)
_DISTANCES = np.array([[chess.square_distance(a, b) for b in chess.SQUARES] for a in chess.SQUARES], np.int8)
_NAMES = [f"on {name}" for name in chess.SQUARE_NAMES]
_NAMES += [f"on file {name}" for name in chess.FILE_NAMES] + [f"on rank {name}" for name in chess.RANK_NAMES]
_PLACES = np.hstack([np.eye(64), np.tile(np.eye(8), (8, 1)), np.repeat(np.eye(8), 8, axis=0)]).astype(np.int8)


class Features:
    """The features of one position, for the side to move. Black's squares are named as White's."""

    def __init__(self, board: chess.Board) -> None:
        self.board = board
        self.ours = Camp(board, board.turn)
        self.theirs = self.ours.rival
        self._flip = 0 if board.turn == chess.WHITE else 56
        self._ground = self._pawn_ground() | self._piece_ground()
        self._targets = self._fixed_targets()
        self._landmarks = self._fixed_landmarks()
        self._nearness = np.stack([_nearness(mask) for mask in self._landmarks.values()], axis=1)
        self._context_row = np.array(list(self._context().values()), np.int8)

    def rows(self, home: chess.Square, trips: Sequence[Trip]) -> FeatureTable:
        """One row for each trip that the man from `home` might make, in the order of `names`."""
        squares, index = np.unique(np.array(trips), return_inverse=True)
        placed = self._placements(home, squares.tolist())
        origins, targets = np.array(trips).T ^ self._flip
        ground = np.stack([_DISTANCES[origins, targets], (targets >> 3) - (origins >> 3)], axis=1)
        context = np.broadcast_to(self._context_row, (len(trips), len(self._context_row)))
        return np.hstack([placed[index.reshape(-1)].reshape(len(trips), -1), ground.astype(np.int8), context])

    def names(self) -> list[str]:
        sets = self._sets_for(chess.Piece(chess.KING, self.board.turn), chess.lsb(self.ours.king))
        ways = zip(("on", "hits", "x-rays", "near"), (*sets, self._landmarks), strict=True)
        placed = [f"{way} {name}" for way, names in ways for name in names] + _NAMES
        ends = [f"{end}: {name}" for end in ("before", "after") for name in placed]
        return [*ends, "distance", "ranks gained", *self._context()]

    def _placements(self, home: chess.Square, squares: Sequence[chess.Square]) -> FeatureTable:
        man = self.board.piece_at(home)
        assert man is not None
        sort, occupied = (man.piece_type, man.color), self.board.occupied & ~BB_SQUARES[home]
        hits = [attacks_from(*sort, square, occupied) for square in squares]
        through = [
            attacks_from(*sort, at, occupied & ~hit) & ~hit for at, hit in zip(squares, hits, strict=True)
        ]
        ground, targets, beyond = self._sets_for(man, home)
        index = np.array(squares)
        counts = (_overlaps(_BITS[index], ground), _overlaps(hits, targets), _overlaps(through, beyond))
        return np.hstack([*counts, self._nearness[index], _PLACES[index ^ self._flip]])

    def _sets_for(self, man: chess.Piece, home: chess.Square) -> tuple[Sets, Sets, Sets]:
        """What the man may stand on, hit and see through to. It is no guard of itself."""
        ours, theirs, board, kind = self.ours, self.theirs, self.board, man.piece_type
        others = ours.men & ~BB_SQUARES[home]
        guarded, unsafe = ours.attacked_by(others), ours.unsafe_for(kind, home)
        safe = BB_ALL & ~unsafe & ~others
        peers = theirs.men & ~theirs.cheaper_than(kind) & ~theirs.dearer_than(kind) & ~theirs.king
        ground = {
            "a guarded square": guarded,
            "a square guarded twice": ours.attacked_twice_by(others),
            "an unsafe square": unsafe,
            "a line of our rook or queen": ours.attacked_by(others & (board.rooks | board.queens)),
            "a line of our bishop": ours.attacked_by(others & board.bishops),
            "a square of our knight": ours.attacked_by(others & board.knights),
            "a file of our rook or queen": files_of(others & (board.rooks | board.queens)),
            "a cheaper man": theirs.cheaper_than(kind),
            "an equal man": peers,
            "a dearer man": theirs.dearer_than(kind),
        }
        targets = {
            "safe squares": safe,
            "safe squares in their half": safe & ours.ranks(5, 8),
            "safe holes": safe & ours.ranks(4, 7) & ~theirs.pawn_reach,
            "safe outposts": safe & ours.outposts,
            "safe squares on open files": safe & ~ours.files & ~theirs.files,
            "safe checking squares": safe
            & attacks_from(kind, theirs.color, chess.lsb(theirs.king), board.occupied),
            "dearer men": theirs.dearer_than(kind),
            "equal men": peers,
            "men that we attack already": theirs.men & guarded & ~theirs.pawn_attacks,
            "our hanging men": others & ours.hanging,
            "our attacked men": others & theirs.attacked & ~ours.pawn_attacks,
            "our men that lack another guard": others & ~guarded & ~ours.king,
            "our attacked men that lack another guard": others & ~guarded & theirs.attacked,
            "our rooks and queens": others & (board.rooks | board.queens),
            "our minor pieces": others & (board.knights | board.bishops),
            "squares that only they attack": theirs.attacked & ~guarded & ours.ranks(1, 4),
        }
        beyond = {
            "their king": theirs.king,
            "their king's zone": theirs.king_zone,
            "their rooks and queens": theirs.men & (board.rooks | board.queens),
            "their unsupported pawns": theirs.unsupported,
            "the centre": CENTRE,
            "squares": BB_ALL,
        }
        return self._ground | ground, self._targets | targets, beyond

    def _pawn_ground(self) -> Sets:
        ours, theirs, color = self.ours, self.theirs, self.board.turn
        return {
            "a hole": BB_ALL & ~theirs.pawn_reach,
            "an outpost": ours.outposts,
            "a square that our pawn guards": ours.pawn_attacks,
            "a square that our pawn could guard": ours.pawn_reach,
            "a square that their pawn attacks": theirs.pawn_attacks,
            "a square that one pawn move attacks": beside(ahead(theirs.pawn_steps, not color)),
            "an open file": BB_ALL & ~ours.files & ~theirs.files,
            "our half-open file": theirs.files & ~ours.files,
            "their half-open file": ours.files & ~theirs.files,
            "a file with pawn tension": files_of(ours.pawns & theirs.pawn_attacks),
            "a file with a pawn break": files_of(ours.pawn_steps & theirs.pawn_attacks),
            "the square before their pawn": ahead(theirs.pawns, not color),
            "the square before their weak pawn": ahead(theirs.isolated | theirs.backward, not color),
            "the square before their passed pawn": ahead(theirs.passed, not color),
            "the path of their passed pawn": span(theirs.passed, not color),
            "the file behind their passed pawn": span(theirs.passed, color),
            "the square before our pawn": ahead(ours.pawns, color),
            "the path of our passed pawn": span(ours.passed, color),
            "the file behind our passed pawn": span(ours.passed, not color),
            "a square beside our pawn": beside(ours.pawns),
            "a square past their pawns": ours.free_squares,
        }

    def _piece_ground(self) -> Sets:
        theirs, board = self.theirs, self.board
        colours = (chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES)[:: 1 if board.turn else -1]
        return {
            "an attacked square": theirs.attacked,
            "a square attacked twice": theirs.attacked_twice_by(theirs.men),
            "a square that their knight attacks": theirs.attacked_by(board.knights),
            "a square that their bishop attacks": theirs.attacked_by(board.bishops),
            "a square that their rook attacks": theirs.attacked_by(board.rooks),
            "a square that their queen attacks": theirs.attacked_by(board.queens),
            "a file of their rook": files_of(theirs.men & board.rooks),
            "a file of their queen": files_of(theirs.men & board.queens),
            "the colour of their bishop": union(
                each for each in colours if each & theirs.men & board.bishops
            ),
            "the colour of our pawns": max(colours, key=lambda each: (each & self.ours.pawns).bit_count()),
            "an unguarded man": theirs.men & ~theirs.attacked,
        }

    def _fixed_targets(self) -> Sets:
        ours, theirs = self.ours, self.theirs
        return {
            "squares": BB_ALL,
            "the centre": CENTRE,
            "their king": theirs.king,
            "their king's zone": theirs.king_zone,
            "our king's zone": ours.king_zone,
            "their pawns": theirs.pawns,
            "their unsupported pawns": theirs.unsupported,
            "their weak pawns": theirs.isolated | theirs.backward,
            "their unguarded men": theirs.men & ~theirs.attacked & ~theirs.king,
            "their pieces in our half": theirs.men & ~theirs.pawns & ours.ranks(1, 4),
            "their queen": theirs.men & self.board.queens,
            "the path of their passed pawn": span(theirs.passed, theirs.color),
            "their outposts": theirs.outposts,
            "their pawn breaks": theirs.pawn_steps & ours.pawn_attacks,
            "our pawns": ours.pawns,
            "our unsupported pawns": ours.unsupported,
            "the path of our passed pawn": span(ours.passed, ours.color),
            "our pawn breaks": ours.pawn_steps & theirs.pawn_attacks,
        }

    def _fixed_landmarks(self) -> Sets:
        ours, theirs = self.ours, self.theirs
        return {
            "the centre": CENTRE,
            "our king": ours.king,
            "their king": theirs.king,
            "our passed pawn": ours.passed,
            "their passed pawn": theirs.passed,
            "our unsupported pawn": ours.unsupported,
            "their unsupported pawn": theirs.unsupported,
        }

    def _context(self) -> dict[str, int]:
        board, ours, theirs = self.board, self.ours, self.theirs
        context = {
            "in check": board.is_check(),
            "ending": ours.in_ending,
            "locked pawns": (ahead(ours.pawns, ours.color) & theirs.pawns).bit_count(),
            "open files": (0xFF & ~ours.files & ~theirs.files).bit_count(),
        }
        for whose, camp in (("our", ours), ("their", theirs)):
            context |= {
                f"{whose} castling rights": board.has_castling_rights(camp.color),
                f"{whose} undeveloped pieces": camp.undeveloped.bit_count(),
                f"{whose} hanging pawns": (camp.hanging & camp.pawns).bit_count(),
                f"{whose} hanging pieces": (camp.hanging & ~camp.pawns).bit_count(),
                f"{whose} passed pawns": camp.passed.bit_count(),
                f"{whose} king's file": chess.square_file(chess.lsb(camp.king)),
                f"{whose} king's rank": chess.square_rank(chess.lsb(camp.king) ^ self._flip),
                f"{whose} king's attacked squares": (camp.king_zone & camp.rival.attacked).bit_count(),
            }
            for kind in chess.PIECE_TYPES[:-1]:
                context[f"{whose} {chess.piece_name(kind)}s"] = board.pieces_mask(
                    kind, camp.color
                ).bit_count()
            for square in range(chess.A2, chess.A8):
                context[_pawn_name(whose, square)] = camp.pawns >> (square ^ self._flip) & 1
        return context


@cache
def _pawn_name(whose: str, square: chess.Square) -> str:
    return f"{whose} pawn on {chess.square_name(square)}"


def _overlaps(masks: Sequence[Bitboard] | NDArray[np.uint64], sets: Sets) -> FeatureTable:
    rows, columns = np.asarray(masks, np.uint64), np.array(list(sets.values()), np.uint64)
    counts: FeatureTable = np.bitwise_count(rows[:, None] & columns).astype(np.int8)
    return counts


def _nearness(mask: Bitboard) -> FeatureTable:
    """For each square: 7 on the set, one less for each king's step away, and 0 if the set is empty."""
    nearness: FeatureTable = 7 - _DISTANCES[list(scan_forward(mask))].min(axis=0, initial=7)
    return nearness
