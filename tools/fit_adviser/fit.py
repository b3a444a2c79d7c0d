"""Fit the adviser's weights, and write them into the package.

    pip install --editable . torch==2.13.0
    python -m tools.fit_adviser.fit [--data FOLDER] [--cache FOLDER]

It needs Stockfish. PyTorch's CPU build is enough, and nothing else in the project uses it.
docs/internals/ranking.md gives the method.
"""

import argparse
import math
import pickle
from pathlib import Path

import chess
import numpy as np

import chessroute.adviser.network
from chessroute.adviser.network.layers import Network
from chessroute.adviser.network.weights import EvidenceWeights, Weights
from chessroute.adviser.plans.evidence import BEST_MOVE_EVIDENCE, MOVE_EVIDENCE, PLAN_EVIDENCE
from chessroute.analysis.forcing import Lookahead
from chessroute.api.searchers import searcher_for
from tools.fit_adviser.corpus import DATA, Corpus
from tools.fit_adviser.examples import Examples
from tools.fit_adviser.learning import Learner
from tools.fit_adviser.searches import KeptSearches
from tools.fit_adviser.signature import signature
from tools.fit_adviser.tuning import Studied, evidence_weights

WEIGHTS = Path(chessroute.adviser.network.__file__).parent / "weights.npz"
SHARE, BATCH = 0.3, 384
TUNING_MANOEUVRES, TUNING_POSITIONS = 400, 100


def fit_network(corpus: Corpus, share: float) -> Network:
    examples = Examples(corpus.fit)
    plies, weights = examples.drawn(share, np.random.default_rng(0))
    print(
        f"fitting {len(plies):,} moves, of which {np.sum(weights == 1):,} are drawn for certain", flush=True
    )
    learner = Learner(next(examples.batches(plies, weights, 8 * BATCH)).inputs)
    for means in learner.fit(examples.batches(plies, weights, BATCH), math.ceil(len(plies) / BATCH)):
        print("  surprise at moves {:.3f}, manoeuvres {:.4f}, runs {:.4f}".format(*means), flush=True)
    return learner.network()


def kept_network(corpus: Corpus, share: float, cache: Path | None) -> Network:
    """The cache's network, if it was fitted to the same features and share. Delete it to fit anew."""
    if cache is None:
        return fit_network(corpus, share)
    path, settings = cache / "network.pickle", (share, signature())
    if not path.exists() or pickle.loads(path.read_bytes())[0] != settings:
        path.write_bytes(pickle.dumps((settings, fit_network(corpus, share))))
    return pickle.loads(path.read_bytes())[1]


def fit_weights(data: Path, cache: Path | None, share: float) -> Weights:
    corpus = Corpus(data, cache)
    with searcher_for("auto") as engine:
        if engine.name is None:
            raise SystemExit("the fit needs Stockfish")
        network, searches = kept_network(corpus, share, cache), KeptSearches(engine, cache)
        cases = corpus.tuning.manoeuvres(TUNING_MANOEUVRES) + corpus.tuning.positions(TUNING_POSITIONS)
        print(f"searching {len(cases):,} positions with {engine.name}", flush=True)
        studies = [Studied(case, network, searches.deeper_line(case.fen).moves[0]) for case in cases]
        by_engine = evidence_weights(studies, [searches.lines(case.fen) for case in cases])
    built_in = evidence_weights(studies, [Lookahead().lines(chess.Board(case.fen)) for case in cases])
    show(by_engine, built_in)
    return Weights(network, by_engine, built_in, signature())


def show(by_engine: EvidenceWeights, built_in: EvidenceWeights) -> None:
    print("engine  built-in")
    names = (MOVE_EVIDENCE, BEST_MOVE_EVIDENCE, PLAN_EVIDENCE)
    for title, *columns in zip(EvidenceWeights._fields, names, by_engine, built_in, strict=True):
        for name, one, other in zip(*columns, strict=True):
            print(f"{one:6.2f}  {other:8.2f}  {title}: {name}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, default=DATA, help="holds the games, in its folder `files`")
    parser.add_argument("--cache", type=Path, help="keeps the games, the network and the engine's lines")
    parser.add_argument(
        "--share",
        type=float,
        default=SHARE,
        help="of the moves that begin no manoeuvre, how many to learn from",
    )
    arguments = parser.parse_args()
    fit_weights(arguments.data, arguments.cache, arguments.share).save(WEIGHTS)


if __name__ == "__main__":
    main()
