"""Playing a scheme out against the engine, to find an order for its routes and to drop those that fail.

A plan's steps come in one order, and it fails with the first that does. A scheme's men take turns as the
position allows, and it goes on without a man who cannot.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.choice import LEAST_ROUTES, MOST_ROUTES, Way, is_quiet
from chessroute.analysis.gains import settled
from chessroute.analysis.playout import Role
from chessroute.analysis.variation import Variation
from chessroute.engine.budgets import SCHEME_DEPTH, SCHEME_SEARCHES
from chessroute.engine.lines import Line, Searcher
from chessroute.engine.memory import RememberingSearcher

_NATURAL_LOSS, _MOST_STEP_LOSS, _MOST_LOSS = 35, 80, 180
"""In centipawns: what a step may lose to go before better ones, or to be played at all, and what all may."""
_MOST_WAITS, _MOST_PLIES = 4, 32
"""Quiet moves that are no step, and the length of the whole line."""
_FEW_STEPS = 2
"""With no more to choose from, the spare ways join in."""

_KEPT_BY_A_CAPTURE = 0.985
"""The part of a line's merit that each capture leaves, since it takes the game away from the structure."""

_Step = tuple[chess.Move, Way | None]
"""A move, with the way of which it is a step."""


class Trial(NamedTuple):
    """The ways as far as they were played, in the order in which they began, and both sides' moves."""

    ways: list[Way]
    line: list[tuple[chess.Move, Role]]
    merit: float


def played_out(
    board: chess.Board, ways: Sequence[Way], searcher: Searcher, first: chess.Move | None = None
) -> Trial:
    """`ways` come the worthiest first. Any past the sixth stand in for those that fail."""
    searcher, main = RememberingSearcher(searcher), ways[:MOST_ROUTES]
    best, tried = Trial([], [], 0), list[list[Way]]()
    untried: list[list[Way]] = [[]]
    while untried and searcher.searches < SCHEME_SEARCHES:
        tried.append(untried[0])
        trial = _trial(board, ways, _steps(board, first, searcher, ways, hurried=untried[0]))
        best = max(best, trial, key=_rank)
        # The engine may have had time to stop a route that would work at once.
        kept = {way.trip.start: way.ideas for way in best.ways}
        failed = [way for way in main if kept.get(way.trip.start, 0) < way.ideas / 2]
        untried = [each for each in (failed, *([way] for way in failed)) if each not in tried]
    return best


def _rank(trial: Trial) -> tuple[bool, float]:
    return len(trial.ways) >= LEAST_ROUTES, trial.merit


def _steps(
    board: chess.Board,
    first: chess.Move | None,
    searcher: RememberingSearcher,
    ways: Sequence[Way],
    hurried: Sequence[Way],
) -> list[_Step]:
    """Both sides' moves. The most urgent way that can move does so, if that loses little."""
    board, left = board.copy(), {way: way.moves for way in ways}
    search = partial(searcher.best_line, board, depth=SCHEME_DEPTH)
    steps: list[_Step] = []
    expected, waits = search(among=[first] if first else None), 0
    floor = expected.score - _MOST_LOSS

    def sound(moves: list[chess.Move], most_loss: int) -> Line | None:
        line = expected if not steps and expected.moves[0] in moves else search(among=moves)
        if settled(board, line.moves).gain < settled(board, expected.moves).gain:
            most_loss = _NATURAL_LOSS  # A step may give material away only for nearly its whole worth.
        return line if line.score >= max(expected.score - most_loss, floor) else None

    def urgency(way: Way) -> tuple[bool, bool, float]:
        """A step that is usual, and leads to much, comes early. A pawn break waits for the pieces."""
        rest = Way(way.legs[-len(left[way]) :], way.chances[-len(left[way]) :])
        leg = rest.legs[0]
        is_break = board.pawns >> leg.via & 1 and board.pawns & board.attackers_mask(
            not board.turn, leg.target
        )
        return way in ways[:MOST_ROUTES], way in hurried, rest.worth * leg.share / (2 if is_break else 1)

    while len(steps) < _MOST_PLIES and any(way in left for way in ways[:MOST_ROUTES]):
        ready = (way for way in sorted(left, key=urgency, reverse=True) if is_quiet(board, left[way][0]))
        due = {left[way][0]: way for way in ready}
        if searcher.searches >= SCHEME_SEARCHES or not (due or board.is_check()):
            break
        if (first and not steps) or not due:
            line: Line | None = expected
        else:
            main = [move for move, way in due.items() if way in ways[:MOST_ROUTES]]
            choices = main if len(main) > _FEW_STEPS else [*due]
            line = sound([*due][:1], _NATURAL_LOSS) or sound(choices, _MOST_STEP_LOSS)
            if line is None:
                expected = search()  # The last search may have promised too much.
                line = sound(choices, _MOST_STEP_LOSS)
        line = line or expected
        line = line if line.moves else search()
        way = due.get(line.moves[0])
        waits += not way and not board.is_capture(line.moves[0])
        board.push(line.moves[0])
        if waits > _MOST_WAITS or not board.legal_moves:
            break
        answer = Line(-line.score, line.moves[1:]) if line.moves[1:] else search()
        steps += [(line.moves[0], way), (answer.moves[0], None)]
        if way:
            del left[way][0]
        board.push(answer.moves[0])
        # A way ends when its man arrives, is taken, or is called away.
        men = chess.SquareSet(board.occupied_co[board.turn])
        left = {way: moves for way, moves in left.items() if moves and moves[0].from_square in men}
        expected = Line(-answer.score, answer.moves[1:])
    return steps


def _trial(board: chess.Board, ways: Sequence[Way], steps: list[_Step]) -> Trial:
    """The line as far as it is worth following, with the six worthiest ways that it begins."""
    owners, played = [way for _, way in steps], Variation(board, (move for move, _ in steps))

    def cut_at(end: int) -> Trial:
        kept = sorted([way for way in ways if way in owners[:end]][:MOST_ROUTES], key=owners.index)
        begun = [Way(way.legs[: (n := owners[:end].count(way))], way.chances[:n]) for way in kept]
        roles: list[Role] = [
            "reply" if ply % 2 else "route" if way in kept else "waiting" for ply, way in enumerate(owners)
        ]
        merit = sum(way.ideas for way in begun) * _KEPT_BY_A_CAPTURE ** sum(map(played.takes, range(end)))
        return Trial(begun, list(zip(played.moves[:end], roles, strict=False)), merit)

    return max(map(cut_at, range(0, len(steps) + 1, 2)), key=_rank)
