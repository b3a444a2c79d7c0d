"""What the network, the book and a search say for or against each move and each plan, as rows of numbers."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import chess
import numpy as np

from chessroute.adviser.network.layers import Floats
from chessroute.adviser.network.policy import LEAST_CHANCE, Policy
from chessroute.adviser.plans.candidates import Prospect
from chessroute.adviser.schemes.book import LIKENESSES, Trip, shipped_book
from chessroute.engine.lines import Line

MOVE_EVIDENCE = ("log of the network's chance", "pawns that it loses", "log of that loss")
BEST_MOVE_EVIDENCE = (*MOVE_EVIDENCE, "log of the chance that it begins a manoeuvre")
PLAN_EVIDENCE = (
    "a constant",
    "log of the first move's chance",
    "log of the chance that it goes on to the target promptly",
    "log of the chance that it goes on to the target eventually",
    "log of the chance of the target by any first move",
    "a piece needs a helper",
    "a piece needs a helper for its only move",
    "the first move's line takes the man to the target",
    "some line takes the man to the target",
    "share of good lines that take the man to the target",
    "share of good lines that end with the man on the target",
    "share of good lines that move the man",
    "share of good lines in which the man starts this way",
    "share of the book's games with the very same pawns in which the man went there",
)

_RARE_MANOEUVRE = 0.001
"""Added to the chance of a manoeuvre, so that a capture's has a log too."""


class Evidence:
    """The rows that the ranking multiplies by its weights, for one position.

    `losses` holds the centipawns by which each legal move falls short of the best.
    """

    def __init__(self, board: chess.Board, policy: Policy, lines: Mapping[chess.Move, Line]) -> None:
        self._board, self._policy, self._lines = board, policy, lines
        best = max(line.damped_score for line in lines.values())
        self.losses = {move: best - line.damped_score for move, line in lines.items()}
        rows = [
            (policy.log_chances[move], loss / 100, math.log1p(loss / 15))
            for move, loss in self.losses.items()
        ]
        self.move_rows: Floats = np.array(rows, np.float32)
        """For each move of `losses`, in the order of `MOVE_EVIDENCE`."""

    def log_chances(self, weights: Floats) -> dict[chess.Move, float]:
        """Of each legal move, by these weights for `move_rows`."""
        scores = self.move_rows @ weights
        return dict(zip(self.losses, (scores - np.logaddexp.reduce(scores)).tolist(), strict=True))

    def best_move_rows(self) -> Floats:
        """For each move of `losses`, in the order of `BEST_MOVE_EVIDENCE`."""
        onward = self._policy.onward
        stays = np.array([onward[move][move.to_square, 0] if move in onward else 0 for move in self.losses])
        return np.column_stack([self.move_rows, np.log(_RARE_MANOEUVRE + 1 - np.exp(stays))])

    def plan_rows(self, prospects: Sequence[Prospect], log_chances: Mapping[chess.Move, float]) -> Floats:
        """In the order of `PLAN_EVIDENCE`. A line is as good as its first move is likely."""
        visits = {move: _visits(line) for move, line in self._lines.items()}
        shares, by_any_move = _shares(visits, log_chances), self._by_any_move(log_chances)
        trips = trips_with_these_pawns(self._board)
        rows = []
        for candidate, promptly, eventually in prospects:
            start, first, target, helped = (
                candidate.start,
                candidate.line[0],
                candidate.target,
                candidate.helped,
            )
            needs_helper = helped and not self._board.pawns >> start & 1
            rows.append(
                (
                    1,
                    log_chances[first],
                    promptly,
                    eventually,
                    max(by_any_move[start][target], log_chances[first] + promptly),
                    needs_helper,
                    needs_helper and len(candidate.line) == 2,
                    target in visits[first].get(start, ()),
                    ("visits", start, target) in shares,
                    shares.get(("visits", start, target), 0),
                    shares.get(("ends", start, target), 0),
                    shares.get(("moves", start), 0),
                    shares.get(("starts", start, candidate.line[helped].to_square), 0),
                    math.sqrt(trips[start, target].share) if (start, target) in trips else 0,
                )
            )
        return np.array(rows, np.float32).reshape(-1, len(PLAN_EVIDENCE))

    def _by_any_move(self, log_chances: Mapping[chess.Move, float]) -> list[list[float]]:
        """By start and target, the log of a manoeuvre's chance. Masters do not always go the shortest way."""
        table = np.full((64, 64), LEAST_CHANCE)
        for move, ends in self._policy.onward.items():
            chances = ends[:, 0] + log_chances[move]
            chances[move.to_square] = LEAST_CHANCE
            table[move.from_square] = np.logaddexp(table[move.from_square], chances)
        rows: list[list[float]] = table.tolist()
        return rows


def trips_with_these_pawns(board: chess.Board) -> Mapping[tuple[chess.Square, chess.Square], Trip]:
    """Games that are only somewhat alike tell nothing that the network has not learnt from them."""
    precedents = shipped_book().precedents(board, board.turn)
    return precedents[0].trips if len(precedents) == len(LIKENESSES) else {}


def _shares(
    visits: Mapping[chess.Move, Mapping[chess.Square, Sequence[chess.Square]]],
    log_chances: Mapping[chess.Move, float],
) -> dict[tuple[object, ...], float]:
    """For each thing that a man does in some line, the square root of the chance of such a line."""
    shares: dict[tuple[object, ...], float] = defaultdict(float)
    for move, journeys in visits.items():
        for start, stops in journeys.items():
            events = [("moves", start), ("starts", start, stops[0]), ("ends", start, stops[-1])]
            for event in (*events, *(("visits", start, stop) for stop in set(stops))):
                shares[event] += math.exp(log_chances[move])
    return {event: math.sqrt(share) for event, share in shares.items()}


def _visits(line: Line) -> dict[chess.Square, list[chess.Square]]:
    """Where each man of the side that starts goes in the line, by the square that it starts on."""
    homes: dict[chess.Square, chess.Square] = {}
    visits: dict[chess.Square, list[chess.Square]] = {}
    for move in line.moves[::2]:
        homes[move.to_square] = home = homes.pop(move.from_square, move.from_square)
        visits.setdefault(home, []).append(move.to_square)
    return visits
