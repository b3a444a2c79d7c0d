"""Advice on one position: the search, the ranking and the words, put together."""

from collections.abc import Mapping

import chess

from chessroute.adviser.advice import UNCHECKED, Advice, Plan
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.counters import counter_to
from chessroute.adviser.plans.diversity import Idea
from chessroute.adviser.plans.onward import way_on
from chessroute.adviser.plans.ranking import Ranking
from chessroute.adviser.reasons.finders import MOST_REASONS, PLAIN
from chessroute.adviser.search.lines import Line, Searcher
from chessroute.adviser.tactics.alerts import alerts_for
from chessroute.model.errors import InputError
from chessroute.model.messages import Command, Remedy
from chessroute.model.numbers import plural
from chessroute.positions.board import man_on, side_name
from chessroute.positions.manoeuvre import step_of


def check_playable(board: chess.Board) -> None:
    """Engines crash on positions that no game can reach."""
    if board.status() & chess.Status.MISSING_KING:
        raise InputError(
            "advice needs a king on each side", Remedy("{} finds routes without them", Command("reach"))
        )
    if not board.is_valid():
        raise InputError("advice needs a position that a game can reach, and no game reaches this one")


def ending_of(board: chess.Board) -> str | None:
    if board.is_checkmate():
        return f"The game is over: {side_name(board.turn)} is checkmated."
    if board.is_stalemate():
        return f"The game is over: {side_name(board.turn)} is stalemated."
    if board.is_insufficient_material():
        return "The game is over: it is a draw, as neither side can mate."
    return None


def advice_on(
    board: chess.Board,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
    *,
    start: chess.Square | None = None,
    top: int = 3,
    min_moves: int = 1,
) -> Advice:
    """`lines` are the searcher's for this position."""
    ranking = Ranking(board, lines, shipped_weights(), by_engine=searcher.name is not None)
    ideas = ranking.ideas(chess.BB_ALL if start is None else chess.BB_SQUARES[start], top, min_moves)
    best = ranking.best_line()
    alerts = alerts_for(board, lines, best, searcher)
    warnings = [alert.text for alert in alerts]
    if not ideas and (start is not None or not alerts):
        warnings.append(_no_plan(board, start, min_moves))
    if searcher.name is None:
        warnings.append(UNCHECKED)
    plans = tuple(map(_plan, ideas))
    tactic = alerts[0].urgency if alerts else None
    return Advice(
        board.fen(),
        step_of(board, best.moves[0]),
        searcher.name,
        tuple(warnings),
        plans,
        tactic,
        mate_in=best.mate_in or None,
        evaluation=best.score if searcher.name and not best.mate_in else None,
        motifs=next((alert.motifs for alert in alerts if alert.motifs), ()),
    )


def _no_plan(board: chess.Board, start: chess.Square | None, min_moves: int) -> str:
    length = f" of {plural(min_moves, 'move')} or more" if min_moves > 1 else ""
    owner = "" if start is None else f" for {man_on(board, start)}"
    return f"There is no safe plan{length}{owner} whose first move holds."


def _plan(idea: Idea) -> Plan:
    """The way on is found only now, so it has no say in the ranking."""
    reasons = idea.reasons
    if onward := way_on(idea.context):
        reasons = [*(each for each in reasons[: MOST_REASONS - 1] if each.kind != PLAIN), onward]
    return Plan(
        **vars(idea.manoeuvre),
        reasons=tuple(reason.text for reason in reasons),
        purpose=reasons[0].purpose,
        counter=counter_to(idea.context),
    )
