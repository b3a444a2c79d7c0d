"""Playing a scheme out against the engine, to find an order for its routes and to drop those that fail.

A plan's steps come in one order, and it fails with the first that does. A scheme's men take turns as the
position allows, and it goes on without a man who cannot.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.choice import MOST_ROUTES, Way, is_quiet
from chessroute.analysis.gains import settled
from chessroute.analysis.playout import Role
from chessroute.engine.budgets import SCHEME_DEPTH, SCHEME_SEARCHES
from chessroute.engine.lines import Line, Searcher
from chessroute.engine.memory import RememberingSearcher

_NATURAL_LOSS, _MOST_STEP_LOSS, _MOST_LOSS = 35, 80, 180
"""In centipawns: what a step may lose to go before better ones, or to be played at all, and what all may."""
_MOST_WAITS, _MOST_PLIES = 4, 32
"""Quiet moves that are no step, and the length of the whole line."""
_FEW_STEPS = 2
"""With no more to choose from, the spare ways join in."""

_Step = tuple[chess.Move, Way | None]
"""A move, with the way of which it is a step."""


class Trial(NamedTuple):
    """The ways as far as they were played, in the order in which they began, and both sides' moves."""

    ways: list[Way]
    line: list[tuple[chess.Move, Role]]


def played_out(
    board: chess.Board, ways: Sequence[Way], searcher: Searcher, first: chess.Move | None = None
) -> Trial:
    """`ways` come the worthiest first. Any past the sixth stand in for those that fail."""
    play = partial(_steps, board, first, RememberingSearcher(searcher))
    # The moves that were played most often come first, which is the natural order.
    order = [*sorted(ways[:MOST_ROUTES], key=lambda way: -way.legs[0].share), *ways[MOST_ROUTES:]]
    trial = _trial(ways, play(order))
    failed = [way for way in ways[:MOST_ROUTES] if way not in trial.ways]
    if not failed:
        return trial
    # The engine may have had time to stop a route that would work at once.
    # Where only one way got through, it was that which led the game astray.
    astray = trial.ways if len(trial.ways) == 1 else []
    again = _trial(ways, play([*failed, *(way for way in order if way not in failed + astray)]))
    return max(trial, again, key=lambda each: sum(way.worth for way in each.ways))


def _steps(
    board: chess.Board, first: chess.Move | None, searcher: RememberingSearcher, ways: Sequence[Way]
) -> list[_Step]:
    """Both sides' moves. The earliest way that can move does so, if that loses little."""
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

    while len(steps) < _MOST_PLIES and any(way in left for way in ways[:MOST_ROUTES]):
        due = {moves[0]: way for way, moves in left.items() if is_quiet(board, moves[0])}
        if first and not steps:
            line: Line | None = expected
        elif not due or searcher.searches >= SCHEME_SEARCHES:
            break
        else:
            main = [move for move, way in due.items() if way in ways[:MOST_ROUTES]]
            choices = main if len(main) > _FEW_STEPS else [*due]
            line = sound([*due][:1], _NATURAL_LOSS) or sound(choices, _MOST_STEP_LOSS)
            if line is None:
                expected = search()  # The last search may have promised too much.
                line = sound(choices, _MOST_STEP_LOSS)
        line = line or expected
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


def _trial(ways: Sequence[Way], steps: list[_Step]) -> Trial:
    """The six worthiest ways that were begun, each cut short at the stop that it reached."""
    owners = [way for _, way in steps]
    kept = sorted([way for way in ways if way in owners][:MOST_ROUTES], key=owners.index)
    end = max((ply + 2 for ply, way in enumerate(owners) if way in kept), default=0)
    return Trial(
        [
            Way(way.legs[: (n := owners.count(way))], way.worth * ((1 + n / len(way.legs)) / 2))
            for way in kept
        ],
        [
            (move, "reply" if ply % 2 else "route" if way in kept else "waiting")
            for ply, (move, way) in enumerate(steps[:end])
        ],
    )
