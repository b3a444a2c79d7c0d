"""Fit the weights that say what a coach would name, to the model-labelled cases in tools/labelled.

python -m tools.fit_labelled ideas      prints IDEA_WEIGHTS, for adviser/schemes/ideas.py
python -m tools.fit_labelled reasons    prints SIGN_WEIGHTS, and what to add to each kind of reason's weight

`reasons.jsonl` has plans in standard middlegames, in lichess games (CC0) and in world championship games.
Each reason that is true of a plan is marked, by its purpose, as the point, a side benefit, or beside it.
"""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import chess
import numpy as np

from chessroute.adviser.plans.written import read_plan
from chessroute.adviser.schemes.book import shipped_book
from chessroute.adviser.schemes.choice import best_precedent
from chessroute.adviser.schemes.ideas import Traits, traits_of
from chessroute.analysis.structure import Forces
from chessroute.api.searchers import searcher_for
from chessroute.explain.reasons.choice import Explainer
from chessroute.explain.reasons.context import PlanContext
from chessroute.explain.reasons.signs import Signs

LABELLED = Path(__file__).with_name("labelled")
GRADES = {"point": 1, "side": 0.2, "beside": 0}


def logistic(rows: Sequence[Sequence[float]], truths: Sequence[float], decay: Sequence[float]) -> np.ndarray:
    """The weights of a logistic regression, each drawn towards zero by its `decay`."""
    table, weights = np.array(rows, float), np.zeros(len(decay))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-table @ weights))
        curvature = table.T @ (table * (chances * (1 - chances))[:, None]) + np.diag(decay)
        weights += np.linalg.solve(curvature, table.T @ (truths - chances) - decay * weights)
    return weights


def stops_in(words: str) -> list[tuple[chess.PieceType, chess.Square]]:
    """Of ideas such as `Nf1-g3, a4`."""
    return [
        (chess.Piece.from_symbol(letter or "P").piece_type, chess.parse_square(square))
        for letter, squares in re.findall(r"([KQRBN]?)([a-h][1-8](?:-[a-h][1-8])*)", words)
        for square in squares.split("-")
    ]


def fit_ideas() -> None:
    book, rows, truths = shipped_book(), [], []
    for line in (LABELLED / "ideas.txt").read_text("utf-8").splitlines()[1:]:
        (moves, ideas), board = line.split("|"), chess.Board()
        for san in moves.split():
            board.push_san(san)
        trips, wanted = best_precedent(board, book).trips, stops_in(ideas)
        for legs, traits in traits_of(board, trips, book.precedents(board, board.turn)).items():
            rows.append(traits)
            truths.append((board.piece_type_at(legs[0].start), legs[-1].target) in wanted)
    print(Traits(*logistic(rows, truths, [1] * len(Traits._fields)).round(2).tolist()))


def fit_reasons() -> None:
    found = []
    with searcher_for(None) as searcher:
        for case in map(json.loads, (LABELLED / "reasons.jsonl").read_text("utf-8").splitlines()):
            board, grades = (
                chess.Board(case["fen"]),
                {each: GRADES[key] for key in GRADES for each in case[key]},
            )
            context = PlanContext(Forces(board, board.turn), read_plan(board, case["plan"], None))
            explainer = Explainer(board, searcher.lines(board), searcher)
            candidates = explainer.candidates(context, [*map(chess.Move.from_uci, case["line"].split())])
            found += [
                (each, signs, grades[each.purpose]) for each, signs in candidates if each.purpose in grades
            ]
    kinds, count = sorted({each.kind for each, _, _ in found}), len(Signs._fields)
    rows = [[1, each.weight, *signs, *(each.kind == kind for kind in kinds)] for each, signs, _ in found]
    weights = logistic(rows, [grade for *_, grade in found], [0, 0] + [0.3] * count + [2] * len(kinds))
    points = (weights[2:] / weights[1]).round().astype(int).tolist()
    print(Signs(*points[:count]))
    print({kind: change for kind, change in zip(kinds, points[count:], strict=True) if change})


if __name__ == "__main__":
    {"ideas": fit_ideas, "reasons": fit_reasons}[sys.argv[1]]()
