"""Which move to play in a proved position, when the proof does not say how long the win takes.

The winner's choice depends on the position alone, and always makes progress: it is a move that cannot be
undone, or a step that shortens the way to one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from chessroute.endings.goals import final_result, standing_result
from chessroute.endings.pawns.bits import BLACK, SQUARED_DISTANCE, WHITE, is_passed
from chessroute.endings.pawns.evident import runaway_moves
from chessroute.endings.pawns.kings import guarded_square
from chessroute.endings.pawns.loops import Int64Array, run_plain
from chessroute.endings.pawns.placing import Placed, number_of, place
from chessroute.endings.pawns.wins import WinProver
from chessroute.endings.state import PAWN, PROMOTIONS, EndingState, opponent
from chessroute.model.step import Color, Step

_SHORT_CUT_SECONDS = 0.05
"""The work for finding out whether an obvious move wins, before the way to win is asked for."""


class _Candidate(NamedTuple):
    step: Step
    after: EndingState
    placed: Placed
    """The position after the move, as the winner sees it."""
    start: int
    target: int
    takes: bool


def winning_move(prover: WinProver, state: EndingState) -> Step | None:
    """For the side to move, which is proved to win."""
    color, candidates = state.turn, _candidates(state, state.turn)

    def first_that_wins(some: Iterator[_Candidate]) -> Step | None:
        return next(
            (each.step for each in some if prover.wins_after(state, each.step, each.after, color)), None
        )

    for step, after, *_ in candidates:
        result = final_result(prover.goal, state, step, after) or standing_result(prover.goal, after)
        if result is not None and result.winner == color:
            return step
    if place(state, color).pieces:
        return first_that_wins(each for each in candidates if each.takes) or _queen_move(
            prover, state, candidates
        )
    for candidate in _obvious(prover, state, candidates):
        with prover.search.allowance.at_most(_SHORT_CUT_SECONDS):
            if first_that_wins(iter([candidate])):
                return candidate.step
    placed = place(state, color)
    claim = prover.winning_claim(placed, color)
    way = None if claim is None else prover.search.way_to_win(claim, placed)
    if way is None or placed.is_in(way.waves[0, WHITE]):
        # Without a way, the win is one that the structure's tables do not see, such as a capture en passant.
        exits = (each for each in candidates if each.takes or each.step.piece == PAWN.name)
        return first_that_wins(
            each
            for each in exits
            if way is None or {(each.start, each.target), (-1, each.target)} & set(way.exits)
        )
    nearer = way.waves[_first_wave(placed, way.waves[:, WHITE]) - 1, BLACK]
    steps = [each for each in candidates if _is_king_step(each) and each.placed.is_in(nearer)]
    aim = way.exits[-1][1] if way.exits else int(claim.target if claim else 0)
    return min(steps, key=lambda each: SQUARED_DISTANCE[each.target, aim]).step


def resisting_move(prover: WinProver, state: EndingState) -> Step:
    """For the side to move, which is proved to lose: a promotion or capture, or else the longest delay."""
    winner = opponent(state.turn)
    candidates, placed = _candidates(state, winner), place(state, winner)
    if candidates[0].takes or candidates[0].step.promotion:
        return candidates[0].step
    delays = dict.fromkeys((each.step for each in candidates), 0)
    steps = [each for each in candidates if _is_king_step(each)]
    if (found := prover.queen_structure(state)) is not None:
        for table in prover.search.queens.rounds(found[2]):
            for each in steps:
                delays[each.step] += each.placed.is_in(table.unwon[placed.pieces[0][0]])
    elif not placed.pieces and (claim := prover.winning_claim(placed, winner)) is not None:
        way = prover.search.way_to_win(claim, placed)
        for each in steps if way else ():
            delays[each.step] = _first_wave(each.placed, way.waves[:, WHITE]) if way else 0
    post = run_plain(guarded_square, placed.white, placed.black, placed.kings[WHITE])

    def merit(each: _Candidate) -> tuple[int, ...]:
        runs = each.step.piece == PAWN.name and is_passed(each.target, BLACK, placed.white)
        nearness = -(each.target >> 3) if runs else -SQUARED_DISTANCE[each.placed.kings[BLACK], post]
        return delays[each.step], runs, nearness

    return max(candidates, key=merit).step


def _candidates(state: EndingState, winner: Color) -> list[_Candidate]:
    """The legal moves: promotions first, a queen before the others, then captures of pieces and of pawns."""
    found, height = [], state.setup.height
    for step, after in state.plays():
        start, target = (number_of(square, winner, height) for square in (step.start, step.target))
        found.append(
            _Candidate(step, after, place(after, winner), start, target, state.taken_by(step) is not None)
        )
    kinds = (*PROMOTIONS, None)
    return sorted(
        found, key=lambda each: (kinds.index(each.step.promotion), len(each.placed.pieces), not each.takes)
    )


def _is_king_step(candidate: _Candidate) -> bool:
    return candidate.target in candidate.placed.kings and not candidate.takes


def _first_wave(placed: Placed, waves: Int64Array) -> int:
    return next((number for number, wave in enumerate(waves) if placed.is_in(wave)), len(waves))


def _obvious(prover: WinProver, state: EndingState, candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """Promotions, the steps of a pawn that cannot be caught, and captures; unless the goal is a square."""
    if state.traveller is not None:
        return
    placed, claim = place(state, state.turn), prover.stages[state.turn][0].claim
    yield from (each for each in candidates if each.step.promotion == "queen")
    pushes = [each for each in candidates if each.step.piece == PAWN.name and not each.takes]
    for each in sorted(pushes, key=lambda each: -(each.target >> 3)):
        if run_plain(runaway_moves, claim, placed.white, placed.black, *placed.kings, each.start):
            yield each
    yield from (each for each in candidates if each.takes)


def _queen_move(prover: WinProver, state: EndingState, candidates: list[_Candidate]) -> Step | None:
    """The move of king or queen that leads soonest to a capture or to mate."""
    found = prover.queen_structure(state)
    quiet = [each for each in candidates if each.step.piece != PAWN.name and not each.takes]
    for table in prover.search.queens.rounds(found[2]) if found else ():
        for each in quiet:
            queen = each.placed.pieces[0][0]
            if each.placed.is_in(table.lost[queen] & table.kept[queen]):
                return each.step
    return None
