"""Named chess features of a man on a square, and of the position that has it there.

Most features of a man come from a named set of squares: whether it stands on the set, how many of the
set's squares it hits, sees through one man or could hit after one more move, and how near it is.
"""

from typing import TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.adviser.network.boards import Boards, Indices
from chessroute.adviser.network.sides import Side
from chessroute.adviser.network.squares import BITS, Masks, attacks, beside, files_of, where

Sets: TypeAlias = dict[str, Masks]
Counts: TypeAlias = NDArray[np.uint8]

_CENTRE = np.uint64(chess.BB_CENTER)
_OUR_HALF, _THEIR_HALF = np.uint64(0xFFFFFFFF), np.uint64(0xFFFFFFFF << 32)
_LIGHT, _DARK = np.uint64(chess.BB_LIGHT_SQUARES), np.uint64(chess.BB_DARK_SQUARES)
_FILES, _RANKS = np.arange(64) & 7, np.arange(64) >> 3
_DISTANCES = np.maximum(abs(_FILES[:, None] - _FILES), abs(_RANKS[:, None] - _RANKS))
_WITHIN = np.array([(steps >= _DISTANCES) @ BITS for steps in range(1, 6)])
"""For one to five steps of a king, and each square: the squares that are no further from it."""


class Features:
    """Of one of our men in each position: the man of that kind on that square."""

    def __init__(self, boards: Boards, kinds: Indices, squares: Indices) -> None:
        self._kinds, self._squares, self._man = kinds, squares, BITS[squares]
        self._empty = empty = ~boards.occupied
        self._ours = Side(boards, boards.ours, empty, goes_up=True)
        self._others = others = Side(boards, boards.ours ^ self._man, empty, goes_up=True)
        self._theirs = theirs = Side(boards, ~empty ^ boards.ours, empty, goes_up=False)
        self._passed, self._their_passed = self._ours.passed(theirs), theirs.passed(self._ours)
        self._weak, self._their_weak = self._ours.weak(theirs), theirs.weak(self._ours)
        self._outposts, self._their_outposts = self._ours.outposts(theirs), theirs.outposts(self._ours)
        self._hits = attacks(kinds, self._man, empty)
        self.unsafe = (
            theirs.attacks & ~others.attacks
            | where(kinds > chess.PAWN, theirs.pawn_attacks)
            | where(kinds > chess.BISHOP, theirs.minor_attacks)
            | where(kinds > chess.ROOK, theirs.rook_attacks)
            | where(kinds > chess.QUEEN, theirs.attacks)
        )
        """A quick estimate of where the man would be lost."""

    def of_man(self) -> dict[str, Counts]:
        man, hits, empty, count = self._man, self._hits, self._empty, np.bitwise_count
        beyond, onward = attacks(
            self._kinds, np.stack([man, hits & empty & ~self.unsafe]), np.stack([empty | hits, empty])
        )
        beyond, rings = beyond & ~hits, _WITHIN[:, self._squares]
        ground = self._pawn_ground() | self._piece_ground()
        return {
            **{f"on {name}": count(man & each) for name, each in ground.items()},
            **{f"hits {name}": count(hits & each) for name, each in self._targets().items()},
            **{f"x-rays {name}": count(beyond & each) for name, each in self._screened().items()},
            **{f"next hits {name}": count(onward & each) for name, each in self._prospects().items()},
            **{
                f"near {name}": (rings & each != 0).sum(axis=0, dtype=np.uint8)
                for name, each in self._landmarks().items()
            },
        }

    def of_position(self) -> dict[str, Counts]:
        ours, theirs = self._ours, self._theirs
        sets = {
            "locked pawns": ours.pawns << 8 & theirs.pawns,
            "pawns in tension": ours.pawn_attacks & theirs.pawns,
            "open files": ~ours.files & ~theirs.files & chess.BB_RANK_1,
        }
        for whose, side, rival, passed, weak, outposts, far_half in (
            ("our", ours, theirs, self._passed, self._weak, self._outposts, _THEIR_HALF),
            ("their", theirs, ours, self._their_passed, self._their_weak, self._their_outposts, _OUR_HALF),
        ):
            own = _men_of(side, rival) | {
                "passed pawns": passed,
                "passed pawns past the middle": passed & far_half,
                "weak pawns": weak,
                "outposts": outposts,
                "squares past the middle": side.attacks & far_half & ~rival.pawn_attacks,
            }
            sets |= {f"{whose} {name}": each for name, each in own.items()}
        return {name: np.bitwise_count(each) for name, each in sets.items()}

    def _pawn_ground(self) -> Sets:
        ours, theirs = self._others, self._theirs
        return {
            "a hole": ~theirs.pawn_reach,
            "an outpost": self._outposts,
            "a square that our pawn guards": ours.pawn_attacks,
            "a square that our pawn could guard": ours.pawn_reach,
            "a square that their pawn attacks": theirs.pawn_attacks,
            "a square that one pawn move attacks": beside(theirs.pawn_steps >> 8),
            "a square that one safe pawn move attacks": beside(
                (theirs.pawn_steps & (theirs.attacks | ~self._ours.attacks) & ~ours.pawn_attacks) >> 8
            ),
            "an open file": ~ours.files & ~theirs.files,
            "our half-open file": theirs.files & ~ours.files,
            "their half-open file": ours.files & ~theirs.files,
            "a file with pawn tension": files_of(ours.pawns & theirs.pawn_attacks),
            "a file with our pawn break": files_of(ours.pawn_steps & theirs.pawn_attacks),
            "a file with their pawn break": files_of(theirs.pawn_steps & ours.pawn_attacks),
            "the square before their pawn": theirs.pawns >> 8,
            "the square before their weak pawn": self._their_weak >> 8,
            "the square before their passed pawn": self._their_passed >> 8,
            "the path of their passed pawn": theirs.span(self._their_passed),
            "the file behind their passed pawn": ours.span(self._their_passed),
            "the square before our pawn": ours.pawns << 8,
            "the path of our passed pawn": ours.span(self._passed),
            "the file behind our passed pawn": theirs.span(self._passed),
            "a square beside our pawn": beside(ours.pawns),
            "a square past their pawns": ~theirs.pawn_reach & ~theirs.span(theirs.pawns),
        }

    def _piece_ground(self) -> Sets:
        ours, theirs, count = self._others, self._theirs, np.bitwise_count
        ground = {
            "an unsafe square": self.unsafe,
            "a square in opposition": theirs.king >> 16 | beside(beside(theirs.king)),
            "a file by their king": files_of(theirs.king_zone),
        }
        for whose, side in (("our", ours), ("their", theirs)):
            light, dark = count(side.pawns & _LIGHT), count(side.pawns & _DARK)
            ground |= {
                f"a square that {whose} men attack": side.attacks,
                f"a square that {whose} men attack twice": side.twice,
                f"a square that {whose} knight attacks": side.knight_attacks,
                f"a square that {whose} bishop attacks": side.bishop_attacks,
                f"a square that {whose} rook attacks": side.rook_attacks,
                f"a square that {whose} queen attacks": side.queen_attacks,
                f"a diagonal of {whose} king": side.king_diagonals,
                f"a file of {whose} rook": files_of(side.rooks),
                f"a file of {whose} queen": files_of(side.queens),
                f"the colour of {whose} bishop": where(side.bishops & _LIGHT != 0, _LIGHT)
                | where(side.bishops & _DARK != 0, _DARK),
                f"the colour of {whose} pawns": where(light > dark, _LIGHT) | where(dark > light, _DARK),
            }
        return ground

    def _targets(self) -> Sets:
        ours, theirs = self._others, self._theirs
        safe = ~self.unsafe & ~ours.men
        return self._prospects() | {
            "squares": ~ours.men,
            "the centre": self._empty & _CENTRE,
            "safe holes": safe & 0xFFFFFFFF << 24 & ~theirs.pawn_reach,
            "safe squares on open files": safe & ~ours.files & ~theirs.files,
            "our king's zone": self._ours.king_zone,
            "their pawns": theirs.pawns,
            "their weak pawns": self._their_weak,
            "their knights": theirs.knights,
            "their bishops": theirs.bishops,
            "their queen": theirs.queens,
            "their pieces in our half": theirs.men & ~theirs.pawns & _OUR_HALF,
            "men that we attack already": theirs.men & ours.attacks & ~theirs.pawn_attacks,
            "their pinned men": theirs.pinned(ours),
            "the path of their passed pawn": theirs.span(self._their_passed),
            "their outposts": self._their_outposts,
            "their pawn breaks": theirs.pawn_steps & ours.pawn_attacks,
            "our pawns": ours.pawns,
            "our unsupported pawns": ours.unsupported,
            "the path of our passed pawn": ours.span(self._passed),
            "our pawn breaks": ours.pawn_steps & theirs.pawn_attacks,
            "our attacked men": ours.men & theirs.attacks & ~ours.pawn_attacks,
            "our men that lack another guard": ours.men & ~ours.attacks & ~ours.king,
            "our attacked men that lack another guard": ours.men & ~ours.attacks & theirs.attacks,
            "our rooks and queens": ours.majors,
            "our minor pieces": ours.minors,
            "squares that only they attack": theirs.attacks & ~ours.attacks & _OUR_HALF,
        }

    def _prospects(self) -> Sets:
        ours, theirs = self._others, self._theirs
        safe = ~self.unsafe & ~ours.men
        return {
            "safe squares": safe,
            "safe squares in their half": safe & _THEIR_HALF,
            "safe outposts": safe & self._outposts,
            "their king": theirs.king,
            "their king's zone": theirs.king_zone,
            "their unsupported pawns": theirs.unsupported,
            "their unguarded men": theirs.men & ~theirs.attacks & ~theirs.king,
            "their rooks and queens": theirs.majors,
        }

    def _screened(self) -> Sets:
        theirs = self._theirs
        return {
            "squares": ~self._others.men,
            "the centre": ~self._others.pawns & _CENTRE,
            "their king": theirs.king,
            "their king's zone": theirs.king_zone,
            "their rooks": theirs.rooks,
            "their queen": theirs.queens,
            "their minor pieces": theirs.minors,
            "their unsupported pawns": theirs.unsupported,
        }

    def _landmarks(self) -> Sets:
        ours, theirs = self._others, self._theirs
        return {
            "our king": ours.king,
            "their king": theirs.king,
            "our passed pawn": self._passed,
            "their passed pawn": self._their_passed,
            "our unsupported pawn": ours.unsupported,
            "their unsupported pawn": theirs.unsupported,
            "our queen": ours.queens,
            "their queen": theirs.queens,
        }


def _men_of(side: Side, rival: Side) -> Sets:
    hanging, free = side.hanging(rival), ~side.men & ~rival.pawn_attacks
    return {
        "pawns": side.pawns,
        "knights": side.knights,
        "bishops": side.bishops,
        "rooks": side.rooks,
        "queens": side.queens,
        "hanging pawns": hanging & side.pawns,
        "hanging minor pieces": hanging & side.minors,
        "hanging rooks": hanging & side.rooks,
        "hanging queens": hanging & side.queens,
        "men attacked twice and guarded once": side.men & rival.twice & ~side.twice & ~side.pawn_attacks,
        "unguarded pieces": (side.minors | side.majors) & ~side.attacks,
        "pinned men": side.pinned(rival),
        "king in check": side.king & rival.attacks,
        "king's attacked squares": side.king_zone & rival.attacks,
        "king's flights": side.king_zone & ~side.men & ~rival.attacks,
        "king's open lines": (side.king_diagonals | side.king_straights) & ~side.men,
        "safe checks": side.checks(rival),
        "knights' squares": side.knight_attacks & free,
        "bishops' squares": side.bishop_attacks & free,
        "rooks' squares": side.rook_attacks & free,
        "queen's squares": side.queen_attacks & free,
        "isolated pawns": side.isolated,
        "doubled pawns": side.doubled,
        "pawn breaks": side.pawn_steps & rival.pawn_attacks & side.attacks,
    }
