"""From a position and a search's lines to the best move and the best plans."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import chess
import numpy as np

from chessroute.adviser.candidates import Candidate, Prospects
from chessroute.adviser.evidence import Evidence
from chessroute.adviser.lines import Line
from chessroute.adviser.network import Weights
from chessroute.adviser.races import king_catches, runners
from chessroute.adviser.reasons import PLAIN, reasons_for
from chessroute.adviser.scene import Reason, Scene
from chessroute.positions.manoeuvre import Manoeuvre, manoeuvre_of

FAILING_LOSS = 100
"""A first move that loses so many centipawns fails."""

# These are logs of odds, as the scores are.
_CENTIPAWNS_PER_UNIT = 40
_SINGLE_STEP = -0.3
_NO_REASON = -0.7
_WARNING = -0.5
_RUNS = {"uncatchable": 3.0, "open": -1.0, "catchable": -2.5}


class Idea(NamedTuple):
    score: float
    scene: Scene
    manoeuvre: Manoeuvre
    reasons: list[Reason]


class Ranking:
    def __init__(
        self, board: chess.Board, lines: Mapping[chess.Move, Line], weights: Weights, by_engine: bool
    ) -> None:
        self._board, self._weights = board, weights
        self._trust = weights.engine if by_engine else weights.built_in
        self._prospects = Prospects(board, weights.moves)
        self._evidence = Evidence(lines)
        self.losses = self._evidence.losses
        self.move_scores = {
            move: chance - self.losses[move] / _CENTIPAWNS_PER_UNIT
            for move, chance in self._prospects.instinct.log_chances.items()
        }
        """For each legal move: how much like a master's it is, less what it loses."""

    def ideas(self, men: chess.Bitboard, top: int, min_moves: int) -> list[Idea]:
        """The best plans of the men, no two alike. A plan is spelled out only if it may yet be among them."""
        scored = [*self._manoeuvres(men), *self._single_steps(men), *self._pawn_runs(men)]
        scored = [(score, each) for score, each in scored if len(each.line) >= min_moves]
        ideas: list[Idea] = []
        chosen: list[Idea] = []
        for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
            if len(chosen) == top and score <= chosen[-1].score:
                break
            if idea := self._idea(score, candidate):
                ideas.append(idea)
                chosen = _distinct(ideas)[:top]
        return chosen

    def _is_sound(self, candidate: Candidate) -> bool:
        return self.losses[candidate.line[0]] < FAILING_LOSS

    def _manoeuvres(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        """Routes with the same ends pool their chances, and the likeliest stands for them."""
        routes: dict[tuple[chess.Square, chess.Square], list[tuple[float, Candidate]]] = {}
        for kind, candidates, rows in self._prospects.manoeuvres(men):
            for score, each in zip(self._weights.plans.scores(kind, rows).tolist(), candidates, strict=True):
                if self._is_sound(each):
                    weighed = float(self._trust @ self._evidence.on(each, score))
                    routes.setdefault((each.start, each.target), []).append((weighed, each))
        pooled = [_total([score for score, _ in ways]) for ways in routes.values()]
        level = _total(pooled)
        for score, ways in zip(pooled, routes.values(), strict=True):
            yield score - level, max(ways, key=lambda way: way[0])[1]

    def _single_steps(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        steps = list(filter(self._is_sound, self._prospects.single_steps(men)))
        level = _total([self.move_scores[step.line[0]] for step in steps])
        for step in steps:
            yield self.move_scores[step.line[0]] - level + _SINGLE_STEP, step

    def _pawn_runs(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        ours, level = self._prospects.features.ours, _total(list(self.move_scores.values()))
        for run in filter(self._is_sound, self._prospects.pawn_runs(men)):
            if run.start in runners(ours):
                outlook = "uncatchable"
            else:
                outlook = (
                    "open" if ours.in_ending and not king_catches(self._board, run.start) else "catchable"
                )
            yield self.move_scores[run.line[0]] - level + _RUNS[outlook], run

    def _idea(self, score: float, candidate: Candidate) -> Idea | None:
        scene = Scene(self._prospects.features.ours, candidate)
        reasons = reasons_for(scene)
        manoeuvre = manoeuvre_of(self._board, candidate.start, candidate.line)
        score += _NO_REASON * (reasons[0].purpose == PLAIN) + _WARNING * bool(manoeuvre.warnings)
        return Idea(score, scene, manoeuvre, reasons)


def _total(scores: Sequence[float]) -> float:
    return float(np.logaddexp.reduce(scores))


def _distinct(ideas: Sequence[Idea]) -> list[Idea]:
    chosen: list[Idea] = []
    for idea in sorted(ideas, key=lambda idea: -idea.score):
        if not any(_alike(idea, other) for other in chosen):
            chosen.append(idea)
    return chosen


def _alike(one: Idea, other: Idea) -> bool:
    """One man's plans are alike if they have the same main reason, or one is the other cut short."""
    if one.scene.start != other.scene.start:
        return False
    if all(a == b for a, b in zip(one.scene.line, other.scene.line, strict=False)):
        return True
    return one.reasons[0].purpose == other.reasons[0].purpose
