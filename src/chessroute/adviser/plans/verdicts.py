"""A plan put together: its route, its reasons, and the verdict of its play-out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import LineStep, Plan
from chessroute.analysis.obstacles import preparation_for, stopping_ply
from chessroute.analysis.playout import PlayOut, Role
from chessroute.engine.lines import Line, Searcher
from chessroute.explain import verdicts
from chessroute.explain.claims import Claim, paragraph, texts
from chessroute.positions.lines import steps_of
from chessroute.positions.manoeuvre import Manoeuvre, step_of


def plan_of(
    manoeuvre: Manoeuvre, purpose: str, reasons: Sequence[Claim], warnings: Sequence[Claim] = ()
) -> Plan:
    """A plan that has no verdict yet. The manoeuvre's own warnings were not checked, so they are dropped."""
    route = vars(replace(manoeuvre, warnings=texts(warnings)))
    return Plan(**route, reasons=texts(reasons), purpose=purpose, counter=None, claims=(*reasons, *warnings))


def judged(
    plan: Plan,
    holds: bool | None,
    line: tuple[LineStep, ...],
    verdict: Sequence[Claim],
    counter: Sequence[Claim] = (),
) -> Plan:
    """The claims stay in the order in which they are read."""
    reasons, warnings = plan.claims[: len(plan.reasons)], plan.claims[len(plan.reasons) :]
    return replace(
        plan,
        holds=holds,
        line=line,
        verdict=paragraph(verdict) or None,
        counter=paragraph(counter) or None,
        claims=(*reasons, *verdict, *counter, *warnings),
    )


def with_verdict(
    plan: Plan,
    steps: Sequence[chess.Move],
    played: PlayOut,
    board: chess.Board,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
) -> Plan:
    """The plan, with the result of its play-out from the position whose lines these are."""
    obstacle, line = played.obstacle, played.line
    if obstacle is None:
        plan = judged(plan, True, line_steps(board, line), verdicts.holding(board, played))
        return replace(plan, preparation=next((step for step in plan.line if step.role == "waiting"), None))
    if not line and obstacle.tried:
        line = tuple(zip(obstacle.tried.moves, ("route", "reply"), strict=False))
    spelled, step = line_steps(board, line), steps[obstacle.done]
    last = spelled[stopping_ply(board, steps, played) if played.line else -1]
    reply = last if last.role == "reply" else None
    counter = [verdicts.countered(obstacle, step, reply.san if reply and played.line else None, searcher)]
    if preparation := preparation_for(board, steps, played, searcher, lines):
        counter.append(verdicts.must_come_first(board, preparation))
    elif obstacle.best and obstacle.best.moves[0] != step:
        counter.append(verdicts.needed_instead(obstacle.board, obstacle.best.moves[0]))
    plan = judged(plan, False, spelled, [verdicts.failing(board, [move for move, _ in line])], counter)
    return replace(plan, stopped_by=reply, preparation=step_of(board, preparation) if preparation else None)


def line_steps(board: chess.Board, line: Sequence[tuple[chess.Move, Role]]) -> tuple[LineStep, ...]:
    steps = steps_of(board, (move for move, _ in line))
    return tuple(LineStep(**vars(step), role=role) for step, (_, role) in zip(steps, line, strict=True))
