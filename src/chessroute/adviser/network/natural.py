"""Which moves look natural, before any search."""

from collections.abc import Mapping

import chess

from chessroute.adviser.network.policy import policies
from chessroute.adviser.network.weights import shipped_weights


def log_chances(board: chess.Board) -> Mapping[chess.Move, float]:
    """How likely a master is to play each legal move."""
    return policies([board], shipped_weights().network, [chess.BB_EMPTY])[0].log_chances
