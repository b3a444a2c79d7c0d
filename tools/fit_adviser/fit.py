"""Fit the adviser's weights, and write them into the package.

    python -m tools.fit_adviser.fit [--data FOLDER] [--cache FOLDER]

It needs Stockfish, about 4 GB of memory and a quarter of an hour. The test part serves only to bar its listed
positions from the fit. The result is close to the shipped weights, not equal: docs/adviser.md says why.
"""

import argparse
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import chess
import numpy as np

import chessroute.adviser.network
from chessroute.adviser.network.features import Features
from chessroute.adviser.network.weights import Network, Weights
from chessroute.adviser.plans.candidates import ROUTE_FEATURES, Candidate
from chessroute.adviser.search.evidence import EVIDENCE, Evidence
from chessroute.adviser.search.lines import Line, Searcher
from chessroute.adviser.search.lookahead import Lookahead
from chessroute.api.searchers import searcher_for
from tools.fit_adviser import examples
from tools.fit_adviser.corpus import DATA, Case, part_of, position_key, read_cases, read_games
from tools.fit_adviser.learning import Choice, Learner, Schedule, mean_surprise, scores_of, softmax_errors

UNITS = 48
MOVE_SCHEDULE = Schedule(epochs=5, rate=0.004, decay=0.05, dropout=0.05, batch=128)
PLAN_SCHEDULE = Schedule(epochs=4, rate=0.001, decay=0.3, dropout=0.3, batch=64)
WEIGHTS = Path(chessroute.adviser.network.__file__).parent / "weights.npz"

_Value = TypeVar("_Value")
Tuned = tuple[list[Candidate], Choice]


def cached(folder: Path | None, name: str, make: Callable[[], _Value]) -> _Value:
    """Delete a stage's file, and those of the later stages, to run it again."""
    if folder is None:
        return make()
    path = folder / f"{name}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    value = make()
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(value))
    return value


def fitted(
    learner: Learner, choices: Sequence[Choice], schedule: Schedule, held_out: Sequence[Choice]
) -> Learner:
    print(f"fitting {len(choices):,} choices", flush=True)
    learner.fit(
        choices,
        schedule,
        lambda: print(f"  surprise {mean_surprise(learner.network(), held_out):.3f}", flush=True),
    )
    return learner


def tuning_choice(case: Case, moves: Network) -> Tuned:
    candidates, choice = examples.plan_options(chess.Board(case.fen), moves)
    return candidates, choice._replace(
        picked=examples.picked_by(case.path, chess.Move(*case.path[:2]), candidates)
    )


def all_lines(searcher: Searcher, cases: Sequence[Case]) -> list[dict[chess.Move, Line]]:
    return [searcher.lines(chess.Board(case.fen)) for case in cases]


def engine_lines(cases: Sequence[Case]) -> list[dict[chess.Move, Line]]:
    with searcher_for("auto") as searcher:
        if searcher.name is None:
            raise SystemExit("the fit needs Stockfish")
        return all_lines(searcher, cases)


def fit_trust(
    plans: Network, tuned: Sequence[Tuned], lines: Sequence[dict[chess.Move, Line]], width: int
) -> np.ndarray:
    """Weights for the first `width` kinds of evidence. The games must be new to the ranker."""
    choices = []
    for (candidates, choice), found in zip(tuned, lines, strict=True):
        if choice.picked.any():
            rows = list(map(Evidence(found).on, candidates, scores_of(plans, choice)))
            choices.append(choice._replace(rows=np.array(rows)[:, :width]))
    rows, trust = np.concatenate([choice.rows for choice in choices]), np.eye(width)[0]
    velocity = np.zeros(width)
    for _ in range(600):
        velocity = 0.9 * velocity + softmax_errors(rows @ trust, choices) @ rows + 0.002 * trust
        trust -= 0.1 * velocity
    print({name: round(weight, 2) for name, weight in zip(EVIDENCE, trust.tolist(), strict=False)})
    return np.pad(trust, (0, len(EVIDENCE) - width)).astype(np.float32)


def fit_weights(data: Path, cache: Path | None) -> Weights:
    games = read_games(data)
    cases = read_cases(data, games)
    # Openings recur, so a position on which the adviser is judged may stand in a game of the fit too.
    barred = {position_key(chess.Board(case.fen)) for case in cases["tuning"] + cases["test"]}
    fit, tuning = (
        [game for index, game in enumerate(games) if part_of(index) == part] for part in ("fit", "tuning")
    )

    def fit_moves() -> Learner:
        choices = cached(cache, "1-moves", lambda: examples.move_choices(fit, barred))
        return fitted(
            Learner(choices, UNITS), choices, MOVE_SCHEDULE, examples.move_choices(tuning[::6], set())
        )

    teacher = cached(cache, "2-move-network", fit_moves)
    moves = teacher.network()
    choices = cached(cache, "3-plans", lambda: examples.all_plan_choices(fit, barred, moves))
    tuned = [tuning_choice(case, moves) for case in cases["tuning"]]
    learner = Learner(choices, UNITS)
    learner.start_from(teacher)
    plans = fitted(
        learner, choices, PLAN_SCHEDULE, [choice for _, choice in tuned if choice.picked.any()]
    ).network()
    engine = fit_trust(
        plans, tuned, cached(cache, "engine-lines", lambda: engine_lines(cases["tuning"])), len(EVIDENCE)
    )
    # The built-in search's lines hold captures only, which say nothing of where a piece goes.
    built_in = fit_trust(plans, tuned, all_lines(Lookahead(), cases["tuning"]), width=3)
    return Weights((*Features(chess.Board()).names(), *ROUTE_FEATURES), moves, plans, engine, built_in)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--data", type=Path, default=DATA, help="holds files/masters.pgn and cases/manoeuvres.jsonl"
    )
    parser.add_argument("--cache", type=Path, help="keeps each stage's result, for the next run")
    arguments = parser.parse_args()
    fit_weights(arguments.data, arguments.cache).save(WEIGHTS)


if __name__ == "__main__":
    main()
