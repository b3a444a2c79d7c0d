"""The fitted weights of the ranking, and the file that holds them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from chessroute.adviser.network.layers import Floats, Network
from chessroute.model.errors import ChessrouteError

FORMAT_VERSION = 3


class EvidenceWeights(NamedTuple):
    """How much each piece of evidence counts. See `plans/evidence.py`."""

    moves: Floats
    """Towards the chance that a master plays a move."""
    best_move: Floats
    """Towards the chance that a deeper search finds a move best."""
    plans: Floats


@dataclass(frozen=True)
class Weights:
    network: Network
    evidence: EvidenceWeights
    signature: dict[str, int]
    """Each feature's name, with a checksum of its values in some fixed positions at the time of the fit."""

    def save(self, path: Path) -> None:
        """A layer is kept as a byte for each weight, and a scale for each row."""
        arrays: dict[str, Any] = {"names": [*self.signature], "checksums": [*self.signature.values()]}
        for name, layer in self.network.layers.items():
            scale = np.abs(layer).max(axis=-1, keepdims=True, initial=1e-9) / 127
            arrays |= {f"layer {name}": np.round(layer / scale).astype(np.int8), f"scale {name}": scale}
        arrays |= self.evidence._asdict()
        np.savez_compressed(path, version=FORMAT_VERSION, **arrays)


def read_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        if (version := stored["version"]) != FORMAT_VERSION:
            raise ChessrouteError(f"the adviser's weights have format {version}; reinstall chessroute")
        names = [key.removeprefix("layer ") for key in stored if key.startswith("layer ")]
        network = Network({name: stored[f"layer {name}"] * stored[f"scale {name}"] for name in names})
        evidence = EvidenceWeights(*(stored[name] for name in EvidenceWeights._fields))
        signature = dict(zip(stored["names"].tolist(), stored["checksums"].tolist(), strict=True))
        return Weights(network, evidence, signature)


@cache
def shipped_weights() -> Weights:
    return read_weights(Path(str(files(__package__) / "weights.npz")))
