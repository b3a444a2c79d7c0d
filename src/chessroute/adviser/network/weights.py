"""The ranker: one hidden layer for each kind of man, and the file that holds its weights."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.model.errors import ChessrouteError

Floats: TypeAlias = NDArray[np.float32]

FORMAT_VERSION = 1
_LAYERS = ("hidden", "bias", "output", "direct")


@dataclass(frozen=True)
class Network:
    """Each array's first axis is the kind of man, from pawn to king."""

    hidden: Floats
    bias: Floats
    output: Floats
    direct: Floats
    """From the inputs straight to the score, with a constant last."""

    def scores(self, kind: chess.PieceType, rows: NDArray[np.generic]) -> Floats:
        index, inputs = kind - 1, rows.astype(np.float32)
        units = np.maximum(inputs @ self.hidden[index] + self.bias[index], 0)
        scores: Floats = (
            units @ self.output[index] + inputs @ self.direct[index, :-1] + self.direct[index, -1]
        )
        return scores


@dataclass(frozen=True)
class Weights:
    """A score is a log of odds: that a master plays the move, or the plan, rather than another."""

    names: tuple[str, ...]
    """The inputs of `plans`. Those of `moves` are the first of them."""
    moves: Network
    plans: Network
    engine: Floats
    """For the evidence of an engine's lines."""
    built_in: Floats
    """For the same evidence from the built-in search."""

    def save(self, path: Path) -> None:
        layers = {
            f"{name}_{layer}": getattr(getattr(self, name), layer).astype(np.float16)
            for name in ("moves", "plans")
            for layer in _LAYERS
        }
        np.savez_compressed(
            path,
            version=FORMAT_VERSION,
            names=self.names,
            engine=self.engine,
            built_in=self.built_in,
            **layers,
        )


def read_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        if (version := stored["version"]) != FORMAT_VERSION:
            raise ChessrouteError(f"the adviser's weights have format {version}; reinstall chessroute")
        moves, plans = (
            Network(*(stored[f"{name}_{layer}"].astype(np.float32) for layer in _LAYERS))
            for name in ("moves", "plans")
        )
        return Weights(tuple(stored["names"].tolist()), moves, plans, stored["engine"], stored["built_in"])


@cache
def shipped_weights() -> Weights:
    return read_weights(Path(str(files(__package__) / "weights.npz")))
