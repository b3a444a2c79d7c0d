"""Winning chances, by which a move is judged: a pawn matters in a level game, and not in a decided one."""

import math
from typing import Literal, TypeAlias

from chessroute.engine.lines import Line

ErrorKind: TypeAlias = Literal["blunder", "mistake", "inaccuracy"]

INACCURACY, MISTAKE, BLUNDER = 5, 10, 15
"""The falls in winning chances, in points of a hundred, by which lichess names errors."""

_SLOPE = 0.00368208
"""For each centipawn, as lichess fitted it to its players' games."""
SEARCH_ERROR = 2
"""The points allowed for a search's error, so that few blunders are missed and few good moves refused."""


def winning_chances(line: Line) -> float:
    """From 0 to 100, for the side that starts the line."""
    return 50 * (1 + math.tanh(_SLOPE * line.score / 2))


def fall_between(best: Line, other: Line) -> float:
    return winning_chances(best) - winning_chances(other)


def error_kind(fall: float) -> ErrorKind | None:
    if fall >= BLUNDER - SEARCH_ERROR:
        return "blunder"
    return "mistake" if fall >= MISTAKE else "inaccuracy" if fall >= INACCURACY else None


def is_lost(line: Line) -> bool:
    """Whether the side that starts has too little left to blunder away."""
    return winning_chances(line) < BLUNDER


def is_won(line: Line) -> bool:
    return winning_chances(line) > 100 - BLUNDER
