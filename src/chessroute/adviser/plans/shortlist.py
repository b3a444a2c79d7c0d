"""The plans that are shown: chosen by score, played out, explained, and put in order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.plans.candidates import MAX_MOVES
from chessroute.adviser.plans.ranking import FAILING_LOSS, Ranking
from chessroute.adviser.plans.themes import thematic_plans
from chessroute.adviser.plans.verdicts import plan_of, with_verdict
from chessroute.analysis.playout import PlayOut, play_out
from chessroute.analysis.routes import Candidate, is_open
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim
from chessroute.explain.reasons.choice import Explainer
from chessroute.explain.reasons.context import PlanContext, Reason
from chessroute.explain.reasons.finders import reasons_for
from chessroute.explain.verdicts import left_to_be_won
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.progress import report

_SPARE_PLANS = 3
"""How many more plans are tried in place of those that lose outright."""


class Shortlist:
    """Makes the plans of one position. They are played out if they are to be `tested`."""

    def __init__(
        self,
        board: chess.Board,
        lines: Mapping[chess.Move, Line],
        searcher: Searcher,
        explainer: Explainer,
        *,
        tested: bool,
    ) -> None:
        self._board, self._lines, self._searcher = board, lines, searcher
        self._explainer = explainer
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
        is_overview = min_moves == 1 and men == chess.BB_ALL
        chosen = [each for each in chosen if not is_overview or self._starts(each)]
        for context in chosen:
            rivals = (
                plan for plan, other in zip(plans, chosen, strict=False) if other.start == context.start
            )
            served = {plan.purpose for plan in rivals}
            plans.append(self._plan(self.to_its_point(context, served) if is_overview else context, served))
        careful = [plan for plan in plans if not is_overview or plan.claims[0].kind != "neglect"]
        return sorted(careful or plans, key=lambda plan: plan.holds is False)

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
            if theme is None or ((played := self._play_out(theme)) and played.obstacle):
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

    def _starts(self, context: PlanContext) -> bool:
        """Whether its first step stands up to the play-out, and gives no more away in a game that is lost."""
        played, own = self._play_out(context), self._lines[context.line[0]].score
        is_careless = own < 0 and own + FAILING_LOSS < max(line.score for line in self._lines.values())
        return not is_careless and (played is None or bool(played.line))

    def _loses(self, context: PlanContext) -> bool:
        played = self._play_out(context)
        return played is not None and played.loses_outright

    def to_its_point(self, context: PlanContext, served: Collection[str] = ()) -> PlanContext:
        """The route as far as where its purpose is served: cut short, or carried on if it then holds."""
        reason = self._reason(context, served)
        for stop in context.earlier_stops() if context.kind != chess.PAWN else ():
            if reason.purpose in (each.purpose for each in reasons_for(stop)):
                return stop
        line = context.line + reason.sequel
        if reason.kind != "way on" or len(line) > MAX_MOVES or context.board.is_check():
            return context
        if not is_open(self._board, line):
            return context
        longer = PlanContext(self._ours, Candidate(context.start, line))
        played = self._play_out(longer)
        return context if played and played.obstacle else longer

    def _reason(self, context: PlanContext, served: Collection[str]) -> Reason:
        played = self._play_out(context)
        foreseen = [*played.moves, *played.sequel] if played and not played.obstacle else ()
        return self._explainer.reason(context, foreseen, served)

    def _plan(self, context: PlanContext, served: Collection[str] = ()) -> Plan:
        played = self._play_out(context)
        line = played.line if played else ((context.line[0], "route"),)
        warnings = left_to_be_won(self._board, line, self._searcher)
        plan = explained(context, self._reason(context, served), list(warnings))
        if played is None:
            return plan
        return with_verdict(plan, context.line, played, self._board, self._searcher, self._lines)


def explained(context: PlanContext, reason: Reason, warnings: Sequence[Claim]) -> Plan:
    manoeuvre = manoeuvre_of(context.before.board, context.start, context.line)
    return plan_of(manoeuvre, reason.purpose, [context.claim_of(reason)], warnings)
