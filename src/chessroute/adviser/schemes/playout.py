"""Playing a scheme out against the engine, to find an order for its routes and to drop those that fail.

A plan's steps come in one order, and it fails with the first that does. A scheme's men take turns as the
position allows, and it goes on without a man who cannot.
"""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.choice import MOST_ROUTES, Way, is_quiet
from chessroute.analysis.playout import Role
from chessroute.engine.budgets import SCHEME_DEPTH
from chessroute.engine.lines import Line, Searcher
from chessroute.engine.memory import RememberingSearcher

_MOST_STEP_LOSS, _MOST_LOSS = 60, 150
"""The centipawns that one step may lose, and all of them together."""
_MOST_WAITS, _MOST_PLIES = 3, 32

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
    remembering = RememberingSearcher(searcher)
    trial = _trial(ways, _steps(board, ways, remembering, first))
    failed = [way for way in ways[:MOST_ROUTES] if way not in trial.ways]
    if not failed:
        return trial
    # The engine may have had time to stop a route that would work at once.
    others = [way for way in ways if way not in failed]
    again = _trial(ways, _steps(board, failed + others, remembering, first))
    return max(trial, again, key=lambda each: sum(way.worth for way in each.ways))


def _steps(
    board: chess.Board, ways: Sequence[Way], searcher: Searcher, first: chess.Move | None
) -> list[_Step]:
    """Both sides' moves. Earlier ways go first where they can."""
    board, left = board.copy(), {way: way.moves for way in ways}
    steps: list[_Step] = []
    expected, waits = searcher.best_line(board, depth=SCHEME_DEPTH, among=[first] if first else None), 0
    floor = expected.score - _MOST_LOSS
    while len(steps) < _MOST_PLIES and any(way in left for way in ways[:MOST_ROUTES]):
        due = {moves[0]: way for way, moves in left.items() if is_quiet(board, moves[0])}
        if first and not steps:
            line = expected
        elif not due:
            break
        elif sound := _sound_step(board, list(due), expected, floor, searcher):
            line = sound
        else:
            line = searcher.best_line(board, depth=SCHEME_DEPTH)
            waits += not board.is_capture(line.moves[0])
        if waits > _MOST_WAITS or len(line.moves) < 2:
            break
        move, reply = line.moves[:2]
        steps += [(move, way := due.get(move)), (reply, None)]
        if way:
            del left[way][0]
        board.push(move)
        board.push(reply)
        # A way ends when its man arrives, is taken, or is called away.
        men = chess.SquareSet(board.occupied_co[board.turn])
        left = {way: moves for way, moves in left.items() if moves and moves[0].from_square in men}
        expected = Line(line.score, line.moves[2:])
    return steps


def _sound_step(
    board: chess.Board, due: list[chess.Move], expected: Line, floor: int, searcher: Searcher
) -> Line | None:
    """The first step if it loses little, or else the best. If a capture is called for, only the best."""
    is_sharp = expected.moves and board.is_capture(expected.moves[0])
    for among in [due] if is_sharp else [due[:1], due]:
        line = searcher.best_line(board, depth=SCHEME_DEPTH, among=among)
        if line.score >= max(expected.score - _MOST_STEP_LOSS, floor):
            return line
    return None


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
