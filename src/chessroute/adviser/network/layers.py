"""The network's arithmetic: from `Inputs` to a score for each move, and for each end of a manoeuvre."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.adviser.network.boards import Indices
from chessroute.adviser.network.inputs import Inputs, Table

Floats: TypeAlias = NDArray[np.float32]

KIND_SQUARES = 6 * 64
HABITS = 3
"""The position's layer scores each kind of man and square as a move's home, its target, and a route's end."""


class Scores(NamedTuple):
    """Logs of odds. `stays` and `ends` have a column for manoeuvres, and one for any run of quiet moves."""

    moves: Floats
    """For each of `Inputs.steps`, against the other moves of its position."""
    stays: Floats
    """For each of `Inputs.firsts`: that it leads nowhere, against the ends of its onward pairs."""
    ends: Floats
    """For each onward pair."""


class Network:
    """The fit runs the same `scores` on tensors, by replacing the four methods that follow it."""

    def __init__(self, layers: Mapping[str, Floats]) -> None:
        self.layers = layers

    def scores(self, inputs: Inputs) -> Scores:
        layers, army, take, relu = self.layers, inputs.army, self._take, self._relu
        kinds, positions = army.kinds[inputs.men], army.positions[inputs.men]
        homes, squares = 64 * (army.kinds - 1) + army.homes, 64 * (kinds - 1) + inputs.squares

        men = relu(self._by_kind(inputs.man_table, army.kinds, "man") + take(layers["man square"], homes))
        teams = self._floats(army.positions == np.arange(len(army.boards))[:, None]) @ men
        boards = relu(self._floats(inputs.board_rows) @ layers["board"] + teams @ layers["team"])
        settings = men @ layers["man to place"] + take(boards @ layers["board to place"], army.positions)
        places = self._by_kind(inputs.place_table, kinds, "place") + take(layers["place square"], squares)
        places = relu(places + take(settings, inputs.men))
        habits = (boards @ layers["habit"]).reshape(-1, 1)
        rows = HABITS * KIND_SQUARES * positions

        moves = relu(take(places, inputs.steps) @ layers["move"] + layers["move bias"]) @ layers["move score"]
        moves = moves + take(habits, (rows + homes[inputs.men])[inputs.steps])
        moves = moves + take(habits, (rows + KIND_SQUARES + squares)[inputs.steps])

        firsts = take(places, inputs.firsts) @ layers["first"] + layers["first bias"]
        ends = take(places, inputs.pair_ends) @ layers["end"] + take(firsts, inputs.pair_firsts)
        ends = relu(ends + self._floats(inputs.route_table).T @ layers["route"]) @ layers["end score"]
        ends = ends + take(habits, (rows + 2 * KIND_SQUARES + squares)[inputs.pair_ends])
        return Scores(moves[:, 0], relu(firsts) @ layers["stay score"] + layers["stay bias"], ends)

    def _floats(self, table: NDArray[np.generic]) -> Floats:
        return table.astype(np.float32)

    def _take(self, rows: Floats, indices: Indices) -> Floats:
        return rows[indices]

    def _relu(self, sums: Floats) -> Floats:
        return np.maximum(sums, 0)

    def _joined(self, parts: Sequence[Floats]) -> Floats:
        return np.concatenate(parts)

    def _by_kind(self, table: Table, kinds: Indices, name: str) -> Floats:
        """Each kind of man has weights of its own. The table's columns are in the order of the kinds."""
        bounds = pairwise(np.searchsorted(kinds, range(chess.PAWN, chess.KING + 2)).tolist())
        pairs = zip(bounds, self.layers[name], strict=True)
        return self._joined([self._floats(table[:, start:end]).T @ layer for (start, end), layer in pairs])
