"""Fit the adviser's weights, and write them into the package.

    pip install --editable . torch==2.13.0
    python -m tools.fit_adviser.fit [--data FOLDER] [--cache FOLDER] [--keep-network]

PyTorch's CPU build is enough, and nothing else in the project uses it.
docs/internals/ranking.md gives the method.
"""

import argparse
import math
from pathlib import Path

import chess
import numpy as np

import chessroute.adviser.network
from chessroute.adviser.network.layers import Network
from chessroute.adviser.network.weights import EvidenceWeights, Weights, shipped_weights
from chessroute.adviser.plans.evidence import (
    BEST_MOVE_EVIDENCE,
    MOVE_EVIDENCE,
    PLAN_EVIDENCE,
    trips_with_these_pawns,
)
from chessroute.api.searchers import searcher_for
from tools.fit_adviser.corpus import DATA, Corpus
from tools.fit_adviser.examples import Examples
from tools.fit_adviser.learning import Learner
from tools.fit_adviser.searches import KeptSearches
from tools.fit_adviser.signature import signature
from tools.fit_adviser.tuning import Studied, evidence_weights

WEIGHTS = Path(chessroute.adviser.network.__file__).parent / "weights.npz"
SHARE, PASSES, BATCH = 0.3, 3, 384
TUNING_MANOEUVRES, TUNING_POSITIONS = 400, 100


def fit_network(corpus: Corpus, share: float) -> Network:
    examples, chance = Examples(corpus.fit), np.random.default_rng(0)
    draws = [examples.drawn(share, chance) for _ in range(PASSES)]
    plies, weights = map(np.concatenate, zip(*draws, strict=True))
    print(f"fitting {len(plies):,} moves, in {PASSES} passes", flush=True)
    learner = Learner(next(examples.batches(plies, weights, 8 * BATCH)).inputs)
    for means in learner.fit(examples.batches(plies, weights, BATCH), math.ceil(len(plies) / BATCH)):
        print("  surprise at moves {:.3f}, manoeuvres {:.4f}, runs {:.4f}".format(*means), flush=True)
    return learner.network()


def fit_evidence(corpus: Corpus, network: Network, cache: Path | None) -> EvidenceWeights:
    """With the bundled engine, which every install has."""
    manoeuvres = corpus.tuning.manoeuvres()
    cases = manoeuvres[:TUNING_MANOEUVRES] + corpus.tuning.positions(TUNING_POSITIONS)
    # The book knows the pawns of so few that its weight needs them all.
    cases += [
        case for case in manoeuvres[TUNING_MANOEUVRES:] if trips_with_these_pawns(chess.Board(case.fen))
    ]
    print(f"searching {len(cases):,} positions", flush=True)
    with searcher_for(None) as engine:
        searches = KeptSearches(engine, cache)
        studies = [Studied(case, network, searches.deeper_line(case.fen).moves[0]) for case in cases]
        return evidence_weights(studies, [searches.lines(case.fen) for case in cases])


def show(evidence: EvidenceWeights) -> None:
    names = (MOVE_EVIDENCE, BEST_MOVE_EVIDENCE, PLAN_EVIDENCE)
    for title, *columns in zip(EvidenceWeights._fields, names, evidence, strict=True):
        for name, weight in zip(*columns, strict=True):
            print(f"{weight:6.2f}  {title}: {name}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, default=DATA, help="holds the games, in its folder `files`")
    parser.add_argument("--cache", type=Path, help="keeps the games and the engine's lines")
    parser.add_argument(
        "--share",
        type=float,
        default=SHARE,
        help="of the moves that begin no manoeuvre, how many to learn from",
    )
    parser.add_argument("--keep-network", action="store_true", help="fit only the weights of the evidence")
    arguments = parser.parse_args()
    corpus, cache = Corpus(arguments.data, arguments.cache), arguments.cache
    network = shipped_weights().network if arguments.keep_network else fit_network(corpus, arguments.share)
    evidence = fit_evidence(corpus, network, cache)
    show(evidence)
    Weights(network, evidence, signature()).save(WEIGHTS)


if __name__ == "__main__":
    main()
