"""The moments of a game at which the move played differs most from the advice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.advice import Advice, Moment, MomentKind
from chessroute.adviser.advise import advice_on
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.ranking import FAILING_LOSS, Ranking
from chessroute.adviser.search.evidence import worth
from chessroute.adviser.search.lines import Line, Searcher
from chessroute.adviser.tactics.alerts import cost_of
from chessroute.model.step import color_name
from chessroute.positions.manoeuvre import step_of
from chessroute.progress import report

_BLUNDER_LOSS = 200
_LEAST_PLAN_LOSS = 25
"""What a missed plan must cost by an engine's count. The built-in search cannot tell."""
_LEAST_PLAN_GAP = 2.0
_FIRST_PLAN_MOVE = 6
"""Before this move, a choice between sound moves is a choice of opening."""
_PLACES_FOR_PLANS = 0.4
_TASK = "reviewing"


class _Turn(NamedTuple):
    board: chess.Board
    played: chess.Move
    loss: float
    gap: float
    """How far the move's score is behind the best, as a log of odds."""
    is_excused: bool
    """At worst it passes up or leaves a pawn, which for all the built-in search knows is poisoned."""


def moments_of(
    game: chess.Board, colors: Sequence[chess.Color], searcher: Searcher, top: int
) -> list[Moment]:
    """A quick search of each move finds the suspects, and the full advice then confirms them."""
    positions = list(_choices(game, colors))
    total = len(positions) + 2 * top
    turns: list[_Turn] = []
    for board, played in positions:
        report(_TASK, len(turns), total)
        turns.append(_judged(board, played, searcher))
    suspects = (turn for turn in turns if turn.loss >= 0.7 * FAILING_LOSS and not turn.is_excused)
    errors = sorted(suspects, key=lambda turn: -turn.loss)
    drifts = sorted(
        (turn for turn in turns if _may_miss_plan(turn) and turn not in errors), key=lambda turn: -turn.gap
    )
    found: list[Moment] = []
    for done, turn in enumerate([*errors[: 2 * top], *drifts[: 2 * top]]):
        report(_TASK, len(positions) + done // 2, total)
        if moment := _confirmed(turn, searcher):
            found.append(moment)
    return sorted(_chosen(found, top), key=lambda moment: (moment.move, moment.side == "black"))


def _choices(game: chess.Board, colors: Sequence[chess.Color]) -> Iterator[tuple[chess.Board, chess.Move]]:
    board = game.root()
    for move in game.move_stack:
        if move and board.turn in colors and board.legal_moves.count() > 1 and board.is_valid():
            yield board.copy(stack=board.halfmove_clock + 1), move
        board.push(move)


def _judged(board: chess.Board, played: chess.Move, searcher: Searcher) -> _Turn:
    ranking = Ranking(board, searcher.lines(board, quick=True), shipped_weights(), searcher.name is not None)
    played = _as_listed(board, played)
    gap = max(ranking.move_scores.values()) - ranking.move_scores[played]
    return _Turn(
        board, played, ranking.losses[played], gap, searcher.name is None and played in ranking.sound
    )


def _as_listed(board: chess.Board, move: chess.Move) -> chess.Move:
    """Castling has two spellings."""
    return board.parse_uci(board.uci(move))


def _may_miss_plan(turn: _Turn) -> bool:
    return turn.gap >= _LEAST_PLAN_GAP and turn.board.fullmove_number >= _FIRST_PLAN_MOVE


def _confirmed(turn: _Turn, searcher: Searcher) -> Moment | None:
    board, lines = turn.board, searcher.lines(turn.board)
    advice = advice_on(board, searcher, lines, tested=False)
    assert advice.best_move is not None
    best, played = lines[board.parse_uci(advice.best_move.uci)], lines[turn.played]
    loss = round(max(worth(best) - worth(played), 0))
    if loss >= (_BLUNDER_LOSS if turn.is_excused else FAILING_LOSS):
        kind: MomentKind = "blunder" if loss >= _BLUNDER_LOSS else "mistake"
        comment = _on_error(board, played, best, advice)
    elif _misses_plan(turn, advice, lines, searcher):
        kind, plan = "missed plan", advice.plans[0]
        comment = f"The plan was {plan.notation}. {' '.join(plan.reasons)}"
    else:
        return None
    step = step_of(board, turn.played)
    return Moment(board.fullmove_number, color_name(board.turn), kind, step, loss, comment, advice)


def _misses_plan(turn: _Turn, advice: Advice, lines: Mapping[chess.Move, Line], searcher: Searcher) -> bool:
    firsts = [turn.board.parse_uci(plan.steps[0].uci) for plan in advice.plans]
    if (
        not firsts
        or turn.played in firsts
        or not _may_miss_plan(turn)
        or advice.plans[0].steps[0] != advice.best_move
    ):
        return False
    return searcher.name is None or worth(lines[firsts[0]]) - worth(lines[turn.played]) >= _LEAST_PLAN_LOSS


def _on_error(board: chess.Board, played: Line, best: Line, advice: Advice) -> str:
    if advice.tactic in ("mate", "win"):
        better = f"Instead, {advice.warnings[0]}"
    elif (plan := advice.best_plan) and plan.moves == 1:
        better = f"Better was {plan.notation}. {plan.reasons[0]}"
    else:
        better = f"Better was {advice.best_move}."
    return f"{cost_of(board, played, best, misses_win=advice.tactic == 'win')} {better}"


def _chosen(found: Sequence[Moment], top: int) -> list[Moment]:
    """The costliest errors, with some places kept for plans; but no blunder gives way to a plan."""
    fresh: list[Moment] = []
    for moment in sorted(found, key=lambda moment: -moment.loss):
        if not any(_repeats(moment, other) for other in fresh):
            fresh.append(moment)
    blunders = [moment for moment in fresh if moment.kind == "blunder"]
    mistakes = [moment for moment in fresh if moment.kind == "mistake"]
    plans = [moment for moment in fresh if moment.kind == "missed plan"]
    kept = int(top * _PLACES_FOR_PLANS)
    return [*blunders, *mistakes[:1], *plans[:kept], *mistakes[1:], *plans[kept:]][:top]


def _repeats(moment: Moment, other: Moment) -> bool:
    """The same plan, missed again a move or two later, is one lesson."""
    same_advice = moment.advice.best_move == other.advice.best_move and abs(moment.move - other.move) <= 3
    return same_advice and moment.kind != "blunder"
