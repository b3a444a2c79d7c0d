"""The engine as an opponent, at a chosen strength."""

import random

import chess

from chessroute.engine.budgets import Strength, depth_in
from chessroute.engine.lines import Searcher


def rivals_move(
    board: chess.Board, searcher: Searcher, strength: Strength, chance: random.Random
) -> chess.Move:
    """The move that seems best once each is misjudged at random. There must be a legal one."""
    depth = depth_in(board, strength.depth)
    if not strength.error:
        return searcher.best_line(board, depth=depth).moves[0]
    lines = searcher.lines(board, depth=depth)
    best = max(lines, key=lambda move: lines[move].score)
    # All mates score much alike, so with any error it would wander about in a won game.
    if lines[best].mate_in > 0:
        return best
    return max(lines, key=lambda move: chance.gauss(lines[move].score, strength.error))
