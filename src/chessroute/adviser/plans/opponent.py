"""What the other side wants to do next, and whether the advised move stops it."""

from dataclasses import replace

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.ranking import Ranking
from chessroute.adviser.plans.shortlist import explained
from chessroute.adviser.plans.verdicts import line_steps, stopping_ply, why_stopped
from chessroute.analysis.gains import forced_gain, value_taken
from chessroute.analysis.playout import play_out
from chessroute.engine.budgets import THEIR_PLAN_DEPTH
from chessroute.engine.lines import Searcher
from chessroute.explain.alerts import Alert
from chessroute.explain.reasons.context import FILLER
from chessroute.explain.reasons.finders import reasons_for
from chessroute.positions.board import position_after, side_name, with_turn
from chessroute.positions.manoeuvre import manoeuvre_of, step_of

_PLANS_WEIGHED = 3


def their_plan(board: chess.Board, best: chess.Move, alerts: list[Alert], searcher: Searcher) -> Plan | None:
    """Their threat, or else their best plan that has a point. None if our own tactic comes first."""
    if threat := next((alert for alert in alerts if alert.threat), None):
        return _threat(board, best, threat, searcher)
    passed = with_turn(board, not board.turn)
    if alerts or not passed.legal_moves or not position_after(board, [best]).legal_moves:
        return None
    lines = searcher.lines(passed, depth=THEIR_PLAN_DEPTH)
    ranking = Ranking(passed, lines, shipped_weights())
    contexts = [plan.context for plan in ranking.plans(chess.BB_ALL, _PLANS_WEIGHED, 1)]
    if not contexts:
        return None
    context = next((each for each in contexts if reasons_for(each)[0].weight > FILLER), contexts[0])
    steps, advised = context.line, step_of(board, best)
    plan = replace(explained(context, lines[steps[0]].moves, set()), counter=None)
    played = play_out(board, steps, searcher, first_reply=best)
    plan = replace(plan, holds=not played.snag, line=line_steps(board, played.line))
    if not played.snag:
        return replace(plan, verdict=f"{advised} does not stop it.")
    ply, why = stopping_ply(board, steps, played), why_stopped(played.snag, steps, searcher)
    later = f"{advised} does not stop it, but {side_name(board.turn)} can with {plan.line[ply]} later"
    verdict = f"{later if ply else f'{advised} stops it'}: {why}."
    return replace(plan, verdict=verdict, stopped_by=plan.line[ply] if ply else advised)


def _threat(board: chess.Board, best: chess.Move, alert: Alert, searcher: Searcher) -> Plan:
    """A threat as a plan of one move, which holds if it still mates or wins after the advised move."""
    assert alert.threat is not None
    move, reason = alert.threat
    after, advised = position_after(board, [best]), step_of(board, best)
    stands = False
    if after.is_legal(move):
        line = searcher.best_line(after, among=[move])
        stands = (
            line.mate_in > 0 or forced_gain(after, line, searcher, owed=value_taken(board, best)).gain > 0
        )
    played = line_steps(board, [(best, "reply"), (move, "route")] if stands else [(best, "reply")])
    manoeuvre = manoeuvre_of(with_turn(board, not board.turn), move.from_square, [move])
    return Plan(
        **vars(replace(manoeuvre, warnings=())),
        reasons=(reason,),
        purpose="threat",
        counter=None,
        holds=stands,
        line=played,
        verdict=f"{advised} {'does not stop' if stands else 'stops'} it.",
        stopped_by=None if stands else advised,
    )
