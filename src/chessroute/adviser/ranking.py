"""From a position and a search's lines to the best move and the best plans."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import chess
import numpy as np

from chessroute.adviser.candidates import Candidate, Prospects
from chessroute.adviser.evidence import Evidence
from chessroute.adviser.lines import Line
from chessroute.adviser.lookahead import mates_at_once
from chessroute.adviser.network import Weights
from chessroute.adviser.races import faster_rival, king_catches, runners
from chessroute.adviser.reasons import PLAIN, reasons_for
from chessroute.adviser.scene import Reason, Scene
from chessroute.adviser.structure import Camp
from chessroute.positions.manoeuvre import Manoeuvre, manoeuvre_of, played, position_after, with_turn
from chessroute.positions.safety import men_to_be_won

FAILING_LOSS = 100
"""A first move that loses so many centipawns fails."""

# These are logs of odds, as the scores are.
_CENTIPAWNS_PER_UNIT = 40
_SINGLE_STEP = -0.3
_UNDEVELOPED = (0, 0.3, 0.6, 1.5, 3.0)
"""For single steps, by the number of pieces at home: development comes before manoeuvres."""
_EXTENSION = 1.2
"""How far a route may trail the same route cut short, and still be shown in its place."""
_ROOK_ENDING_RULE = 2.6
"""Title matches hold few simple rook endings, so the ranker undervalues what every manual teaches."""
_DETOUR = -2.0
"""For each move past the third, by a piece that crosses the board in one."""
_HELPED = -1.5
_TEXTBOOK = {
    "outpost",
    "blockade",
    "behind passed pawn",
    "cutting off",
    "opposition",
    "stopping",
    "pawn's run",
}
_ORDINARY_REASON = -0.5
_THIN_REASONS = {PLAIN: -1.3, "check": -2.5}
_NOTHING_NEW = -1.5
"""For a route whose last step adds no reason."""
_WARNING = -1.0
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
        self._sound = {move for move in lines if self._holds(move, by_engine)}
        self.move_scores = {
            move: chance - self.losses[move] / _CENTIPAWNS_PER_UNIT
            for move, chance in self._prospects.instinct.log_chances.items()
        }
        """For each legal move: how much like a master's it is, less what it loses."""
        for step in filter(self._is_rook_ending_rule, self._prospects.single_steps(board.rooks)):
            self.move_scores[step.line[0]] += _ROOK_ENDING_RULE

    def ideas(self, men: chess.Bitboard, top: int, min_moves: int) -> list[Idea]:
        """The best plans of the men, no two alike. A plan is spelled out only if it may yet be among them."""
        scored = [*self._manoeuvres(men), *self._pawn_runs(men)]
        scored = [(score, each) for score, each in scored if len(each.line) >= min_moves]
        if min_moves == 1:
            scored = _sequels_first([*scored, *self._single_steps(men)])
        ideas: list[Idea] = []
        chosen: list[Idea] = []
        for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
            if len(chosen) == top and score <= chosen[-1].score:
                break
            if any(mates_at_once(after) for _, after in played(self._board, candidate.line)):
                continue
            ideas.append(self._idea(score, candidate, min_moves))
            chosen = _distinct(ideas, may_nest=min_moves > 1)[:top]
        return chosen

    def _is_sound(self, candidate: Candidate) -> bool:
        return candidate.line[0] in self._sound

    def _holds(self, first: chess.Move, by_engine: bool) -> bool:
        """A pawn that the built-in search would take, or would save, is often poisoned. Such a move
        is only marked down, unless it is the move itself that gives the pawn away."""
        if by_engine or self.losses[first] != FAILING_LOSS:
            return self.losses[first] < FAILING_LOSS
        loose = men_to_be_won(with_turn(self._board, not self._board.turn))
        return not men_to_be_won(position_after(self._board, [first])) & ~loose

    def _manoeuvres(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        """Routes with the same ends pool their chances, and the likeliest stands for them."""
        routes: dict[tuple[chess.Square, chess.Square], list[tuple[float, Candidate]]] = {}
        for kind, candidates, rows in self._prospects.manoeuvres(men):
            for score, each in zip(self._weights.plans.scores(kind, rows).tolist(), candidates, strict=True):
                if self._is_sound(each):
                    weighed = float(self._trust @ self._evidence.on(each, score)) + _HELPED * each.helped
                    routes.setdefault((each.start, each.target), []).append((weighed, each))
        pooled = [_total([score for score, _ in ways]) for ways in routes.values()]
        level = _total(pooled)
        for score, ways in zip(pooled, routes.values(), strict=True):
            yield score - level, max(ways, key=lambda way: way[0])[1]

    def _single_steps(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        steps = list(filter(self._is_sound, self._prospects.single_steps(men)))
        level = _total([self.move_scores[step.line[0]] for step in steps])
        bonus = _SINGLE_STEP + _UNDEVELOPED[min(self._prospects.features.ours.undeveloped.bit_count(), 4)]
        for step in steps:
            yield self.move_scores[step.line[0]] - level + bonus, step

    def _is_rook_ending_rule(self, step: Candidate) -> bool:
        ours = self._prospects.features.ours
        if not ours.in_ending:
            return False
        return any(
            reason.kind in ("behind passed pawn", "cutting off") for reason in reasons_for(Scene(ours, step))
        )

    def _pawn_runs(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        ours, level = self._prospects.features.ours, _total(list(self.move_scores.values()))
        for run in filter(self._is_sound, self._prospects.pawn_runs(men)):
            yield self.move_scores[run.line[0]] - level + _RUNS[_outlook(ours, run.start)], run

    def _idea(self, score: float, candidate: Candidate, min_moves: int) -> Idea:
        """Spelling a plan out can only lower its score."""
        ours = self._prospects.features.ours
        scene = Scene(ours, candidate)
        reasons = reasons_for(scene)
        manoeuvre = manoeuvre_of(self._board, candidate.start, candidate.line)
        if reasons[0].kind not in _TEXTBOOK:
            score += _THIN_REASONS.get(reasons[0].kind, _ORDINARY_REASON)
        score += _WARNING * bool(manoeuvre.warnings)
        if scene.kind in (chess.BISHOP, chess.ROOK, chess.QUEEN):
            score += _DETOUR * max(len(candidate.line) - candidate.helped - 3, 0)
        if len(candidate.line) > max(min_moves, 1 + candidate.helped) and scene.kind != chess.PAWN:
            sooner = reasons_for(Scene(ours, candidate._replace(line=candidate.line[:-1])))
            score += _NOTHING_NEW * (_purposes(reasons) <= _purposes(sooner))
        return Idea(score, scene, manoeuvre, reasons)


def _outlook(ours: Camp, pawn: chess.Square) -> str:
    if faster_rival(ours, pawn) is not None:
        return "catchable"
    if pawn in runners(ours):
        return "uncatchable"
    return "open" if ours.in_ending and not king_catches(ours.board, pawn) else "catchable"


def _sequels_first(scored: Sequence[tuple[float, Candidate]]) -> list[tuple[float, Candidate]]:
    """Where a route is nearly as likely as the same route cut short, it goes just ahead of that."""
    own = {each: score for score, each in scored}
    raised = dict(own)
    for each in sorted(own, key=lambda each: len(each.line)):
        shorter = each._replace(line=each.line[:-1])
        if shorter in own and own[each] > raised[shorter] - _EXTENSION:
            raised[each] = max(own[each], raised[shorter] + 0.01 + (own[each] - own[shorter]) / 1000)
    return [(score, each) for each, score in raised.items()]


def _total(scores: Sequence[float]) -> float:
    return float(np.logaddexp.reduce(scores))


def _purposes(reasons: Iterable[Reason]) -> set[str]:
    return {reason.purpose for reason in reasons}


def _distinct(ideas: Sequence[Idea], *, may_nest: bool) -> list[Idea]:
    """A man's second plan must have a purpose that its first lacks, and leads with that."""
    chosen: list[Idea] = []
    for idea in sorted(ideas, key=lambda idea: -idea.score):
        served = _purposes(
            reason for other in chosen if other.scene.start == idea.scene.start for reason in other.reasons
        )
        reasons = sorted(idea.reasons, key=lambda reason: reason.purpose in served)
        if reasons[0].purpose not in served and not any(
            _overlaps(idea.scene, other.scene, may_nest) for other in chosen
        ):
            chosen.append(idea._replace(reasons=reasons))
    return chosen


def _overlaps(one: Scene, other: Scene, may_nest: bool) -> bool:
    """Whoever asks for manoeuvres alone may be shown one that is another cut short."""
    if one.start != other.start:
        return one.line[0] == other.line[0]
    is_nested = all(ours == theirs for ours, theirs in zip(one.line, other.line, strict=False))
    return one.target == other.target or (is_nested and not may_nest)
