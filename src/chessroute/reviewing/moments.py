"""The moments of a game: its worst errors, with some places kept for plans that were played or missed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import chess

from chessroute.adviser.advice import Advice, Moment, MomentKind
from chessroute.adviser.advise import advice_on
from chessroute.adviser.outcomes.proved import proved_advice
from chessroute.adviser.plans.verdicts import line_steps
from chessroute.adviser.schemes.book import Book
from chessroute.adviser.schemes.scheme import usual_scheme
from chessroute.analysis.chances import INACCURACY, fall_between
from chessroute.analysis.playout import Role
from chessroute.engine.budgets import MOMENT_PLANS_DEPTH
from chessroute.engine.lines import Line, Searcher, capped
from chessroute.explain.claims import Claim, paragraph
from chessroute.explain.lessons import good_plan, missed_plan
from chessroute.explain.precedents import good_scheme, missed_scheme
from chessroute.model.step import color_name
from chessroute.positions.lines import first_mans_steps, move_of, steps_of
from chessroute.positions.manoeuvre import notation_of, step_of
from chessroute.reviewing.lessons import lesson_of
from chessroute.reviewing.manoeuvres import GoodPlan, aimless, good_plans
from chessroute.reviewing.progress import PERCENT_FOR_TURNS, reported_as
from chessroute.reviewing.schemes import comparison_of, comparisons_in, neglected, route_moves, well_played
from chessroute.reviewing.turns import Turn

_PLACES_FOR_PLANS = 0.4
_MOVES_APART = 4
"""The same plan, missed again sooner than this, is the same lesson."""
_SCHEMES_TRIED, _FIRST_SCHEME_MOVE = 2, 9


def moments_of(
    turns: Sequence[Turn], moves: Sequence[chess.Move], searcher: Searcher, book: Book, top: int
) -> tuple[list[Moment], int]:
    """Up to `top` moments in the game's order, and the number of errors for which there was no room.

    No blunder gives way to a plan, and nor does the worst mistake.
    """
    errors = sorted((turn for turn in turns if turn.kind), key=lambda turn: (not turn.proved, -turn.severity))
    certain = min(sum(turn.kind == "blunder" for turn in errors) + 1, sum(map(_is_grave, errors)))
    places = max(min(int(top * _PLACES_FOR_PLANS), top - certain), top - len(errors), 0)
    with reported_as(PERCENT_FOR_TURNS):
        moments = list(islice(_schemes(turns, moves, searcher, book), min(places, 1)))
        taken = {(each.move, each.side) for each in moments}
        free = [
            turn
            for turn in turns
            if not turn.kind and (turn.board.fullmove_number, color_name(turn.board.turn)) not in taken
        ]
        moments += islice(_plans(free, searcher, places), places - len(moments))
    shown = errors[: top - len(moments)]
    for done, turn in enumerate(shown):
        with reported_as(PERCENT_FOR_TURNS + (100 - PERCENT_FOR_TURNS) * done // len(shown)):
            moments.append(_error(turn, searcher))
    moments.sort(key=lambda moment: (moment.move, moment.side == "black"))
    return moments, len(errors) - len(shown)


def lines_at(turn: Turn, searcher: Searcher) -> dict[chess.Move, Line]:
    """A line for every move, from a shallow search. None is rated above the best, which was seen deeper."""
    shallow = searcher.lines(turn.board, depth=MOMENT_PLANS_DEPTH)
    return capped(shallow, turn.best) | {turn.move: turn.played, turn.better: turn.best}


def _is_grave(turn: Turn) -> bool:
    return turn.kind in ("blunder", "mistake")


def _plans(turns: Sequence[Turn], searcher: Searcher, tries: int) -> Iterator[Moment]:
    """The best manoeuvre that was played, then plans that were missed, and then other good ones."""
    good = good_plans(turns)
    yield from (_praise(plan, searcher) for plan in good[:1])
    praised = {turn.ply for plan in good for turn in plan.turns}
    missed: list[Moment] = []
    for turn in [turn for turn in aimless(turns) if turn.ply not in praised][:tries]:
        if not any(_repeats(turn, other) for other in missed) and (moment := _missed_plan(turn, searcher)):
            missed.append(moment)
            yield moment
    yield from (_praise(plan, searcher) for plan in good[1:])


def _schemes(
    turns: Sequence[Turn], moves: Sequence[chess.Move], searcher: Searcher, book: Book
) -> Iterator[Moment]:
    """Schemes that were carried out well, and then those that were neglected and hold against the engine."""
    sound = [turn for turn in turns if not turn.kind and turn.board.fullmove_number >= _FIRST_SCHEME_MOVE]
    compared = list(comparisons_in(sound, moves, book))
    for turn, comparison in well_played(compared, turns):
        ways = [comparison.way_of(route) for route in comparison.followed]
        steps = {move for way in ways for move in way}
        length = max(ply for ply, move in enumerate(comparison.sequel, 1) if ply % 2 and move in steps)
        line = comparison.sequel[:length]
        roles: list[tuple[chess.Move, Role]] = [
            (move, "reply" if ply % 2 else "route" if move in steps else "waiting")
            for ply, move in enumerate(line)
        ]
        claim = good_scheme(turn.board, comparison.scheme.structure, ways, line)
        advice = replace(_advice(turn, searcher, turn.move), scheme=comparison.scheme)
        yield _moment(turn, "good plan", (claim,), advice, line=line_steps(turn.board, roles))
    for turn, _ in neglected(compared)[:_SCHEMES_TRIED]:
        scheme = usual_scheme(turn.board, book, searcher)
        if scheme and neglected([(turn, comparison := comparison_of(scheme, moves, turn.ply))]):
            usual = [route_moves(route) for route in scheme.routes]
            ways = [comparison.way_of(route) for route in comparison.followed]
            claim = missed_scheme(turn.board, scheme.structure, usual, ways, len(comparison.sequel[::2]))
            advice = replace(_advice(turn, searcher, turn.better), scheme=scheme)
            played = step_of(turn.board, turn.move)
            yield _moment(turn, "missed plan", (claim,), advice, line=(played,), better=scheme.line)


def _repeats(turn: Turn, other: Moment) -> bool:
    is_near = abs(turn.board.fullmove_number - other.move) < _MOVES_APART
    return is_near and step_of(turn.board, turn.better) == other.advice.best_move


def _error(turn: Turn, searcher: Searcher) -> Moment:
    assert turn.kind
    lesson = lesson_of(turn, searcher)
    motifs = [motif.code for each in (lesson.allowed, lesson.missed) if each for motif in each.motifs]
    return _moment(
        turn,
        turn.kind,
        lesson.claims,
        _advice(turn, searcher, turn.better),
        cause=lesson.cause,
        motifs=tuple(dict.fromkeys(motifs)),
        line=steps_of(turn.board, lesson.refutation),
        better=steps_of(turn.board, lesson.better),
    )


def _missed_plan(turn: Turn, searcher: Searcher) -> Moment | None:
    """A plan of the advice must start with the best move, and none with the move played."""
    lines = lines_at(turn, searcher)
    advice = advice_on(turn.board, searcher, lines, best=turn.better, tested=False)
    plan, firsts = advice.best_plan, [move_of(plan.steps[0]) for plan in advice.plans]
    if (
        not plan
        or turn.move in firsts
        or fall_between(turn.best, lines[move_of(plan.steps[0])]) >= INACCURACY
    ):
        return None
    claims = missed_plan(turn.board, turn.better, plan.notation), *plan.claims[: len(plan.reasons)]
    played = step_of(turn.board, turn.move)
    return _moment(turn, "missed plan", claims, advice, line=(played,), better=plan.steps[:1])


def _praise(plan: GoodPlan, searcher: Searcher) -> Moment:
    turn = plan.turns[0]
    line = steps_of(turn.board, plan.line)
    notation = notation_of(line[0].start, first_mans_steps(line))
    claims = good_plan(turn.board, plan.line, notation), plan.reason
    return _moment(turn, "good plan", claims, _advice(turn, searcher, turn.move), line=line)


def _advice(turn: Turn, searcher: Searcher, best: chess.Move) -> Advice:
    if turn.proof:
        return proved_advice(turn.proof, searcher, best=best)
    return advice_on(turn.board, searcher, lines_at(turn, searcher), best=best, tested=False)


def _moment(turn: Turn, kind: MomentKind, claims: tuple[Claim, ...], advice: Advice, **lines: Any) -> Moment:
    board, played = turn.board, turn.played
    outcome_before, outcome = turn.proved[:2] if turn.proved else (None, None)
    return Moment(
        board.fullmove_number,
        color_name(board.turn),
        kind,
        step_of(board, turn.move),
        round(max(turn.best.damped_score - played.damped_score, 0)),
        paragraph(claims),
        advice,
        evaluation=None if turn.proved or played.mate_in else played.score,
        mate_in=played.mate_in or None,
        outcome=outcome,
        outcome_before=outcome_before,
        claims=claims,
        **lines,
    )
