"""A game's winning chances move by move, and each side's accuracy by lichess's formula."""

import math
from collections.abc import Sequence
from statistics import fmean, harmonic_mean, pstdev

import chess

from chessroute.analysis.chances import winning_chances
from chessroute.engine.lines import Line
from chessroute.model.step import Color, color_name
from chessroute.reviewing.turns import Turn

_MOST_CHANCES = winning_chances(Line(1000, ()))
"""lichess counts no lead beyond ten pawns, nor a mate as more."""
_WINDOWS, _WEIGHTS = (2, 8), (0.5, 12)
"""The least and the most: positions in a window, and a move's weight."""


def chances_in(turns: Sequence[Turn], plies: int) -> tuple[float, ...]:
    """White's, at the start and after each of the game's plies. One side's turns are enough to give them."""

    def whites(turn: Turn, line: Line) -> float:
        return round(winning_chances(line) if turn.board.turn else 100 - winning_chances(line), 1)

    known = {turn.ply + 1: whites(turn, turn.played) for turn in turns}
    known |= {turn.ply: whites(turn, turn.best) for turn in turns}
    # An error was searched deepest. A forced move changes nothing.
    known |= {turn.ply + 1: whites(turn, turn.played) for turn in turns if turn.kind}
    chances = [known[min(known)] if known else 50]
    for ply in range(1, plies + 1):
        chances.append(known.get(ply, chances[-1]))
    return tuple(chances)


def accuracy_of(chances: Sequence[float], first: chess.Color) -> dict[Color, float | None]:
    """From 0 to 100, or None for a side that made no move. `first` is the side that moved first.

    It is the mean of the moves' harmonic mean, and of one weighted by how lively the game then was.
    """
    chances = [_within(each, 100 - _MOST_CHANCES, _MOST_CHANCES) for each in chances]
    plies = len(chances) - 1
    size = int(_within(plies // 10, *_WINDOWS))
    accuracy: dict[Color, float | None] = {}
    for color in chess.COLORS:
        own = range(color != first, plies, 2)
        moves = [_of_move((chances[ply] - chances[ply + 1]) * (1 if color else -1)) for ply in own]
        weights = [_within(pstdev(chances[max(ply + 2 - size, 0) :][:size]), *_WEIGHTS) for ply in own]
        means = (harmonic_mean([max(each, 1) for each in moves]), fmean(moves, weights)) if moves else None
        accuracy[color_name(color)] = round(fmean(means), 1) if means else None
    return accuracy


def _of_move(fall: float) -> float:
    return _within(103.1668 * math.exp(-0.04354 * max(fall, 0)) - 3.1669 + 1, 0, 100)


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
