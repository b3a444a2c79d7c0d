"""What the masters chose, in batches for the network: each move, and where its man went on to."""

from collections.abc import Iterator
from typing import NamedTuple

import chess
import numpy as np

from chessroute.adviser.network.inputs import Army, Inputs
from chessroute.adviser.network.squares import BITS, Masks, attacks, pushes, where
from tools.fit_adviser.games import Plies
from tools.fit_adviser.mining import NOWHERE, Miner

_MOST_REPEATS = 8
"""How often one position counts, so that the openings do not crowd out the rest."""


class Batch(NamedTuple):
    """Each position offers its moves. If a quiet one was played, that offers its ends, and staying."""

    inputs: Inputs
    weights: np.ndarray
    """Of each position."""
    played: np.ndarray
    """Of each position: an index into `inputs.steps`."""
    ended: np.ndarray
    """Of each onward pair: whether a manoeuvre ended there, and whether any run of quiet moves did."""
    stayed: np.ndarray
    """The same for each first move: whether it led to none."""


class Examples:
    def __init__(self, plies: Plies) -> None:
        self._plies, miner = plies, Miner(plies)
        self._is_step = miner.is_step
        self._ends = np.stack([miner.manoeuvre_ends(), miner.journey_ends()], axis=1)

    def drawn(self, share: float, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Shuffled plies, with their weights: all that begin a manoeuvre, and a share of the rest."""
        plies = chance.permutation(len(self._plies))
        keys = self._plies.keys()[plies]
        order = np.argsort(keys, kind="stable")
        is_surplus = keys[order[_MOST_REPEATS:]] == keys[order[:-_MOST_REPEATS]]
        plies = np.delete(plies, order[_MOST_REPEATS:][is_surplus])
        shares = np.where(self._ends[plies, 0] != NOWHERE, 1, share)
        is_kept = chance.random(len(plies)) < shares
        return plies[is_kept], (1 / shares[is_kept]).astype(np.float32)

    def batches(self, plies: np.ndarray, weights: np.ndarray, size: int) -> Iterator[Batch]:
        for start in range(0, len(plies), size):
            yield self._batch(plies[start : start + size], weights[start : start + size])

    def _batch(self, plies: np.ndarray, weights: np.ndarray) -> Batch:
        army, targets = Army(self._plies.boards[plies]), self._plies.targets[plies]
        movers = army.at[np.arange(len(plies)), self._plies.homes[plies]]
        firsts = np.zeros_like(army.empty)
        firsts[movers] = where(self._is_step[plies], BITS[targets])
        inputs = Inputs(army, all_moves(army), firsts)
        played = np.searchsorted(inputs.steps, inputs.place_of[movers, targets])
        ends = self._ends[plies[army.positions[inputs.men[inputs.firsts]]]]
        ended = ends[inputs.pair_firsts] == inputs.squares[inputs.pair_ends, None]
        return Batch(inputs, weights, played, ended, ends == NOWHERE)


def all_moves(army: Army) -> Masks:
    """Each man's moves, though they leave its king in check: the features tell the network of that."""
    boards, homes, empty = army.boards[army.positions], BITS[army.homes], army.empty
    hits = attacks(army.kinds, homes, empty) & ~boards.ours
    pawn_moves = pushes(homes, empty) | hits & (~empty | boards.rights & chess.BB_RANK_6)
    rooks = where(army.kinds == chess.KING, boards.rights)
    castlings = (rooks & chess.BB_H1) >> 1 & empty & empty << 1
    castlings |= (rooks & chess.BB_A1) << 2 & empty & empty << 1 & empty >> 1
    return np.where(army.kinds == chess.PAWN, pawn_moves, hits | castlings)
