"""From a position and a search's lines to the best move and the best plans."""

from collections.abc import Iterator, Mapping, Sequence

import chess
import numpy as np

from chessroute.adviser.network.weights import Weights
from chessroute.adviser.plans.candidates import Candidate, Prospects
from chessroute.adviser.plans.diversity import Idea, distinct, purposes
from chessroute.adviser.races import faster_rival, is_escorted, king_catches, runners
from chessroute.adviser.reasons.context import PlanContext
from chessroute.adviser.reasons.finders import reasons_for
from chessroute.adviser.search.evidence import Evidence
from chessroute.adviser.search.lines import Line
from chessroute.adviser.search.lookahead import mates_at_once
from chessroute.adviser.structure import Camp
from chessroute.positions.board import played, position_after, with_turn
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.positions.safety import men_to_be_won

FAILING_LOSS = 100
"""A first move that loses so many centipawns fails."""

_ENGINE_NOISE = 20
"""Centipawns by which a shallow search misjudges quiet moves."""

# These are logs of odds, as the scores are.
_CENTIPAWNS_PER_UNIT = 40
_SINGLE_STEP = -0.3
_UNDEVELOPED = (0, 0.3, 0.6, 1.5, 3.0)
"""For single steps, by the number of pieces at home: development comes before manoeuvres."""
_IN_THE_OPENING = 3
"""With so many pieces at home, no move is drawn out into a route."""
_EXTENSION = 1.2
"""How far a route may trail the same route cut short, and still be shown in its place."""
_ENDING_RULES = {"behind passed pawn": 2.6, "cutting off": 2.6, "confinement": 2.6, "bridge": 5.0}
"""Title matches hold few simple endings, so the ranker undervalues what every manual teaches."""
_MINORITY_ATTACK = 1.5
"""The ranker knows only pieces' manoeuvres, so this plan is scored by the moves that can start it."""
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
    "minority attack",
    "key square",
    "bridge",
    "confinement",
    "mate",
}
_ORDINARY_REASON = -0.5
_NOTHING_NEW = -1.5
"""For a route whose last step adds no reason."""
_WARNING = -1.0
_RUNS = {"uncatchable": 3.0, "open": -1.0, "catchable": -2.5}


class Ranking:
    def __init__(
        self, board: chess.Board, lines: Mapping[chess.Move, Line], weights: Weights, by_engine: bool
    ) -> None:
        self._board, self._lines, self._weights = board, lines, weights
        self._trust = weights.engine if by_engine else weights.built_in
        self._prospects = Prospects(board, weights.moves)
        self._evidence = Evidence(lines)
        self.losses = self._evidence.losses
        self.sound = {move for move in lines if self._holds(move, by_engine)}
        self.move_scores = {
            move: chance - self.losses[move] / _CENTIPAWNS_PER_UNIT
            for move, chance in self._prospects.policy.log_chances.items()
        }
        """For each legal move: how much like a master's it is, less what it loses."""
        for step in self._prospects.single_steps(board.rooks | board.queens):
            self.move_scores[step.line[0]] += self._ending_bonus(step)

    def best_line(self) -> Line:
        """The line of the move to play: a mate, or else the likeliest for a master of the strongest moves."""
        strongest = max(self._lines.values(), key=lambda line: line.score)
        if strongest.mate_in:
            return strongest
        level = [move for move, line in self._lines.items() if line.score > strongest.score - _ENGINE_NOISE]
        return self._lines[max(level, key=self.move_scores.__getitem__)]

    def ideas(self, men: chess.Bitboard, top: int, min_moves: int) -> list[Idea]:
        """The best plans of the men, no two alike. A plan is spelled out only if it may yet be among them."""
        scored = [*self._manoeuvres(men), *self._pawn_plans(men)]
        scored = [(score, each) for score, each in scored if len(each.line) >= min_moves]
        if min_moves == 1:
            scored += self._single_steps(men)
            if self._prospects.features.ours.undeveloped.bit_count() < _IN_THE_OPENING:
                scored = _sequels_first(scored)
        is_overview = min_moves == 1 and men == chess.BB_ALL
        ideas: list[Idea] = []
        chosen: list[Idea] = []
        for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
            if len(chosen) == top and score <= chosen[-1].score:
                break
            if any(mates_at_once(after) for _, after in played(self._board, candidate.line)):
                continue
            ideas.append(self._idea(score, candidate, min_moves))
            chosen = distinct(ideas, may_nest=min_moves > 1, is_overview=is_overview)[:top]
        return chosen or sorted(ideas, key=lambda idea: -idea.score)[:1]

    def _is_sound(self, candidate: Candidate) -> bool:
        """A piece that has to flee is no helper: its flight is the plan."""
        first, ours = candidate.line[0], self._prospects.features.ours
        flees = candidate.helped and chess.BB_SQUARES[first.from_square] & ours.hanging & ~ours.pawns
        return first in self.sound and not flees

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

    def _ending_bonus(self, step: Candidate) -> float:
        ours = self._prospects.features.ours
        if not ours.in_ending:
            return 0
        return max(_ENDING_RULES.get(reason.kind, 0) for reason in reasons_for(PlanContext(ours, step)))

    def _pawn_plans(self, men: chess.Bitboard) -> Iterator[tuple[float, Candidate]]:
        ours, level = self._prospects.features.ours, _total(list(self.move_scores.values()))
        for run in filter(self._is_sound, self._prospects.pawn_runs(men)):
            yield self.move_scores[run.line[0]] - level + _RUNS[_outlook(ours, run.start)], run
        if attacks := list(filter(self._is_sound, self._prospects.minority_attacks(men))):
            pooled = _total([self.move_scores[attack.line[0]] for attack in attacks])
            yield pooled - level + _MINORITY_ATTACK, max(attacks, key=self._textbook_order)

    def _textbook_order(self, attack: Candidate) -> tuple[bool, int, float]:
        """The nearer rook prepares a minority attack, if it can."""
        first = attack.line[0]
        is_rook = self._board.piece_type_at(first.from_square) == chess.ROOK
        distance = chess.square_distance(first.from_square, first.to_square)
        return is_rook, -distance * is_rook, self.move_scores[first]

    def _idea(self, score: float, candidate: Candidate, min_moves: int) -> Idea:
        """Spelling a plan out can only lower its score."""
        ours = self._prospects.features.ours
        context = PlanContext(ours, candidate)
        reasons = reasons_for(context)
        manoeuvre = manoeuvre_of(self._board, candidate.start, candidate.line)
        if reasons[0].kind not in _TEXTBOOK:
            score += _ORDINARY_REASON
        score += _WARNING * bool(manoeuvre.warnings)
        if context.kind in (chess.BISHOP, chess.ROOK, chess.QUEEN):
            score += _DETOUR * max(len(candidate.line) - candidate.helped - 3, 0)
        if len(candidate.line) > max(min_moves, 1 + candidate.helped) and context.kind != chess.PAWN:
            sooner = reasons_for(PlanContext(ours, candidate._replace(line=candidate.line[:-1])))
            score += _NOTHING_NEW * (purposes(reasons) <= purposes(sooner))
        return Idea(score, context, manoeuvre, reasons)


def _outlook(ours: Camp, pawn: chess.Square) -> str:
    if faster_rival(ours, pawn) is not None:
        return "catchable"
    if pawn in runners(ours) or is_escorted(ours, pawn):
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
