"""The plans that are shown: chosen by score, played out, explained, and put in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.plans.candidates import Candidate
from chessroute.adviser.plans.counters import counter_to
from chessroute.adviser.plans.ranking import FAILING_LOSS, Ranking
from chessroute.adviser.plans.themes import thematic_plans
from chessroute.adviser.plans.verdicts import with_verdict
from chessroute.analysis.playout import PlayOut, play_out
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line, Searcher
from chessroute.engine.memory import RememberingSearcher
from chessroute.explain.reasons.choice import telling_reasons
from chessroute.explain.reasons.context import PlanContext
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.progress import report

_SPARE_PLANS = 3
"""How many more plans are tried in place of those that lose outright."""


class Shortlist:
    """Makes the plans of one position. They are played out if they are to be `tested`."""

    def __init__(
        self, board: chess.Board, lines: Mapping[chess.Move, Line], searcher: Searcher, *, tested: bool
    ) -> None:
        self._board, self._lines, self._searcher = board, lines, RememberingSearcher(searcher)
        self._ours = Forces(board, board.turn)
        self._plays_out = tested
        self._played: dict[tuple[chess.Move, ...], PlayOut] = {}

    def best(self, ranking: Ranking, men: chess.Bitboard, top: int, min_moves: int) -> list[Plan]:
        """The ranking's first plans, less any that loses outright. Those that hold come first."""
        for count in range(top, top + _SPARE_PLANS + 1):
            ranked = [plan.context for plan in ranking.plans(men, count, min_moves)]
            chosen = []
            for done, context in enumerate(ranked):
                report("playing plans out", done, len(ranked))
                if not self._loses(context):
                    chosen.append(context)
            if len(chosen) >= top or len(ranked) < count:
                break
        chosen = self._with_themes(chosen[:top], ranking, men, top, min_moves)
        plans: list[Plan] = []
        for context in chosen:
            rivals = (
                plan for plan, other in zip(plans, chosen, strict=False) if other.start == context.start
            )
            plans.append(self._plan(context, served={plan.purpose for plan in rivals}))
        return sorted(plans, key=lambda plan: plan.holds is False)

    def asked(self, candidate: Candidate) -> Plan:
        """The user's own plan, judged as the others are."""
        return replace(self._plan(PlanContext(self._ours, candidate)), asked=True)

    def _with_themes(
        self, chosen: list[PlanContext], ranking: Ranking, men: chess.Bitboard, top: int, min_moves: int
    ) -> list[PlanContext]:
        """A thematic plan takes the place of its man's plan in an overview, or else of the last plan."""
        for routes in thematic_plans(self._ours, men):
            if any(route.line == other.line for route in routes for other in chosen):
                continue
            sound = [
                route
                for route in routes
                if len(route.line) >= min_moves and ranking.losses[route.line[0]] <= FAILING_LOSS / 2
            ]
            theme = min(
                sound, key=lambda route: (len(route.line), ranking.losses[route.line[0]]), default=None
            )
            if theme is None or ((played := self._play_out(theme)) and played.snag):
                continue
            own = [index for index, other in enumerate(chosen) if other.start == theme.start]
            if own and men == chess.BB_ALL:
                chosen[own[0]] = theme
            elif top > 1 or not chosen:
                chosen = [*chosen[: top - 1], theme]
        return chosen

    def _play_out(self, context: PlanContext) -> PlayOut | None:
        if self._plays_out and context.line not in self._played:
            self._played[context.line] = play_out(
                self._board, context.line, self._searcher, lines=self._lines
            )
        return self._played.get(context.line)

    def _loses(self, context: PlanContext) -> bool:
        played = self._play_out(context)
        return played is not None and played.loses_outright

    def _plan(self, context: PlanContext, served: set[str] | None = None) -> Plan:
        played = self._play_out(context)
        foreseen: Sequence[chess.Move] = self._lines[context.line[0]].moves
        if played and not played.snag:
            foreseen = [*(move for move, _ in played.line), *played.sequel]
        plan = explained(context, foreseen, served or set())
        if played is None:
            return plan
        return with_verdict(plan, context.line, played, self._board, self._searcher, self._lines)


def explained(context: PlanContext, foreseen: Sequence[chess.Move], served: set[str]) -> Plan:
    """A plan that is not yet tested, with the reasons that a search's line bears out best."""
    reasons = telling_reasons(context, foreseen, served)
    return Plan(
        **vars(manoeuvre_of(context.before.board, context.start, context.line)),
        reasons=tuple(reason.text for reason in reasons),
        purpose=reasons[0].purpose,
        counter=counter_to(context),
    )
