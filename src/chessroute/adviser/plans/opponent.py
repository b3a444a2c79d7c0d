"""What the other side wants to do next, and whether the advised move stops it."""

from dataclasses import replace

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.ranking import Ranking
from chessroute.adviser.plans.shortlist import explained
from chessroute.adviser.plans.verdicts import judged, line_steps, plan_of
from chessroute.analysis.combinations import Combination, is_only_put_off, what_remains
from chessroute.analysis.material import value_taken
from chessroute.analysis.obstacles import stopping_ply
from chessroute.analysis.playout import play_out
from chessroute.engine.budgets import THEIR_PLAN_DEPTH
from chessroute.engine.lines import Searcher
from chessroute.explain import verdicts
from chessroute.explain.alerts import Alerts
from chessroute.explain.reasons.choice import Explainer
from chessroute.explain.reasons.context import TELLING_REASON
from chessroute.positions.board import continued, with_turn
from chessroute.positions.manoeuvre import manoeuvre_of, step_of

_PLANS_WEIGHED = 3


def their_plan(board: chess.Board, best: chess.Move, alerts: Alerts, searcher: Searcher) -> Plan | None:
    """Their threat, or else their best plan that has a point. None if our own tactic comes first."""
    if alerts.threat:
        return _threat(board, best, alerts.threat, searcher)
    passed = with_turn(board, not board.turn)
    if alerts.urgency or not passed.legal_moves or not continued(board, [best]).legal_moves:
        return None
    lines = searcher.lines(passed, depth=THEIR_PLAN_DEPTH)
    ranked = Ranking(passed, lines, shipped_weights()).plans(chess.BB_ALL, _PLANS_WEIGHED, 1)
    context = next((each.context for each in ranked if each.reasons[0].weight >= TELLING_REASON), None)
    if context is None:
        return None
    steps, advised = context.line, step_of(board, best)
    reason = Explainer(passed, lines, searcher).reason(context)
    told = context.claim_of(reason)
    aims, takes_it = told.squares[2:], told.gain and advised.start in (step.target for step in told.line)
    if takes_it or (len(aims) == 1 and aims[0] in (advised.start, advised.target)):
        return None  # It is aimed at a man that the advised move takes away, or at that very move.
    played = play_out(board, steps, searcher, first_reply=best)
    warnings = list(verdicts.left_to_be_won(board, played.line, searcher))
    plan = explained(context, reason, warnings)
    line = line_steps(board, played.line)
    if not played.obstacle:
        return judged(plan, True, line, [verdicts.not_stopped(board, played)])
    ply, step = stopping_ply(board, steps, played), steps[played.obstacle.done]
    later = line[ply].san if ply else None
    verdict = verdicts.their_plan_stopped(played.obstacle, step, advised.san, later, searcher)
    return replace(judged(plan, False, line, [verdict]), stopped_by=line[ply] if ply else advised)


def _threat(board: chess.Board, best: chess.Move, threat: Combination, searcher: Searcher) -> Plan:
    """A threat as a plan of one move, which holds if it still mates or wins after the advised move."""
    move = threat.moves[0]
    remains = what_remains(threat, continued(board, [best]), searcher, value_taken(board, best))
    line = line_steps(board, [(best, "reply"), (move, "route")] if remains else [(best, "reply")])
    manoeuvre = manoeuvre_of(threat.board, move.from_square, [move])
    plan = plan_of(manoeuvre, "threat", [verdicts.threat_reason(threat)])
    if board.gives_check(best) and is_only_put_off(threat, board, searcher.best_line(board, among=[best])):
        return judged(plan, True, line, [verdicts.threat_put_off(board, best)])
    plan = judged(plan, bool(remains), line, [verdicts.threat_verdict(board, best, remains)])
    return replace(plan, stopped_by=None if remains else step_of(board, best))
