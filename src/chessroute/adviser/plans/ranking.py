"""From a position and a search's lines to the best move and the best plans."""

from collections.abc import Mapping

import chess
import numpy as np

from chessroute.adviser.network.weights import Weights
from chessroute.adviser.plans.candidates import Prospects
from chessroute.adviser.plans.diversity import ScoredPlan, distinct
from chessroute.adviser.plans.evidence import Evidence
from chessroute.analysis.material import mate_in_one
from chessroute.analysis.routes import Candidate
from chessroute.engine.lines import Line
from chessroute.explain.reasons.context import PlanContext
from chessroute.explain.reasons.finders import reasons_for
from chessroute.positions.board import has_pieces, played

FAILING_LOSS = 100
"""A first move that loses so many centipawns fails."""


class Ranking:
    """Scores moves and plans by the fitted weights.

    A single step's score is the log of the chance that a master plays it. A longer plan's is the same, but
    as if masters began manoeuvres as often as they move at all: so both sorts can stand in one list.
    """

    def __init__(self, board: chess.Board, lines: Mapping[chess.Move, Line], weights: Weights) -> None:
        self._board, self._lines = board, lines
        self._weights = weights.evidence
        self._prospects = Prospects(board, weights.network)
        self._evidence = Evidence(board, self._prospects.policy, lines)
        self._routes: dict[chess.Bitboard, list[tuple[float, Candidate]]] = {}
        self.losses = self._evidence.losses
        self.sound = {move for move, loss in self.losses.items() if loss < FAILING_LOSS}
        self.move_scores = self._evidence.log_chances(self._weights.moves)
        """For each legal move: the log of the chance that a master plays it, given what it loses."""

    def best_line(self) -> Line:
        """The line of the move to play: the sound move that a deeper search is likeliest to find best.

        Where a mate is forced, for either side, it is simply the strongest line.
        """
        strongest = max(self._lines.values(), key=lambda line: line.score)
        if strongest.mate_in:
            return strongest
        scores = dict(
            zip(self.losses, self._evidence.best_move_rows() @ self._weights.best_move, strict=True)
        )
        return self._lines[max(scores, key=lambda move: (move in self.sound, scores[move]))]

    def plans(self, men: chess.Bitboard, top: int, min_moves: int) -> list[ScoredPlan]:
        """The best plans of the men, no two alike."""
        if men not in self._routes:
            self._routes[men] = self._scored_routes(men)
        scored = [(score, each) for score, each in self._routes[men] if len(each.line) >= min_moves]
        if min_moves == 1:
            scored = [(score, each) for score, each in scored if not self._is_blind_walk(each)]
            steps = filter(self._is_sound, self._prospects.single_steps(men))
            scored += [(self.move_scores[step.line[0]], step) for step in steps]
        plans = (
            self._scored_plan(score, candidate)
            for score, candidate in sorted(scored, key=lambda pair: -pair[0])
            if not any(mate_in_one(after) for _, after in played(self._board, candidate.line))
        )
        return distinct(
            plans, top, routes_only=min_moves > 1, is_overview=min_moves == 1 and men == chess.BB_ALL
        )

    def _scored_routes(self, men: chess.Bitboard) -> list[tuple[float, Candidate]]:
        """Routes with the same ends pool their chances, and the likeliest stands for them."""
        finders = (self._prospects.manoeuvres, self._prospects.pawn_runs, self._prospects.minority_attacks)
        found = [each for find in finders for each in find(men) if self._is_sound(each.candidate)]
        scores = self._evidence.plan_rows(found, self.move_scores) @ self._weights.plans
        routes: dict[tuple[chess.Square, chess.Square], dict[Candidate, float]] = {}
        for score, (candidate, *_) in zip(scores.tolist(), found, strict=True):
            routes.setdefault((candidate.start, candidate.target), {})[candidate] = score
        return [
            (float(np.logaddexp.reduce([*ways.values()])), max(ways, key=ways.__getitem__))
            for ways in routes.values()
        ]

    def _is_sound(self, candidate: Candidate) -> bool:
        """A piece that has to flee is no helper: its flight is the plan."""
        first, ours = candidate.line[0], self._prospects.ours
        flees = candidate.helped and chess.BB_SQUARES[first.from_square] & ours.en_prise & ~ours.pawns
        return first in self.sound and not flees

    def _is_blind_walk(self, candidate: Candidate) -> bool:
        """In a pawn ending any step of a king may lose, so a walk must be one that the search plays."""
        board, walk = self._board, candidate.line
        is_walk = not has_pieces(board) and board.kings >> candidate.start & 1
        return bool(is_walk) and self._lines[walk[0]].moves[::2][: len(walk)] != walk

    def _scored_plan(self, score: float, candidate: Candidate) -> ScoredPlan:
        context = PlanContext(self._prospects.ours, candidate)
        return ScoredPlan(score, context, reasons_for(context))
