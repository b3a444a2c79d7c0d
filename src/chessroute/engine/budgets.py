"""How far each search goes. Depths and nodes end a search, so its answer is the same on a busy machine."""

from typing import NamedTuple

import chess

FEW_MEN = 8
"""With no more, each ply costs less and the result lies farther off."""
_PLIES_MORE_WITH_FEW_MEN = 4

ADVICE_DEPTH = 9
"""Of the line for each legal move."""
CONFIRMING_DEPTH = 12
"""For a move that is far ahead of the rest."""
CLAIM_DEPTH = 12
"""Of the search that must bear out a gain, a sacrifice or a plan's failure, before that is told."""
DEFENCE_DEPTH = 11
"""For the defences that would give up less than a combination claims."""
BEST_MOVE_DEPTH = 13
"""Of the single line against which the chosen move is checked."""
PLAY_OUT_DEPTH = 10
"""At one ply less, nearly twice as many of the plans that held failed a deeper play-out."""
SCHEME_DEPTH, SCHEME_SEARCHES = 9, 75
"""For each move of a scheme's play-out, and the searches after which it stops, to stay within a second."""
THEIR_PLAN_DEPTH = 6
"""Enough to rule out the other side's blunders, at a small part of the full search's cost."""
EQUAL_MOVES_DEPTH = 8
"""For the choice among moves that are proved to be equally good."""
MOMENT_PLANS_DEPTH = 7
"""Of the line for each legal move, at a moment of a review."""
CARD_DEPTH = 11
"""For a card's right answers, and the refutations of its wrong ones."""

ENDING_NODES, ENDING_RIVAL_NODES = 1_500_000, 300_000
"""For the best move of an unproved ending, and for each next best. Positions recur, so these go very deep."""


class ReviewDepths(NamedTuple):
    """A review scans every move. A doubtful error gets a verdict, and what may be a sacrifice an appeal."""

    scan: int
    verdict: int
    appeal: int


REVIEW_DEPTHS = ReviewDepths(10, 13, 15)
"""Two errors in a row hide each other from a shallower scan. A deeper verdict found no more blunders."""
THOROUGH_DEPTHS = ReviewDepths(15, 17, 19)


class Strength(NamedTuple):
    """How well the engine plays against a user. It misjudges each move by about `error` centipawns."""

    depth: int
    error: int


STRENGTHS = {
    "Beginner": Strength(1, 250),
    "Casual": Strength(2, 100),
    "Club": Strength(4, 40),
    "Master": Strength(12, 0),
}


def depth_in(board: chess.Board, depth: int = ADVICE_DEPTH) -> int:
    """The depth, or more if the board has few men."""
    return depth + _PLIES_MORE_WITH_FEW_MEN * (board.occupied.bit_count() <= FEW_MEN)
