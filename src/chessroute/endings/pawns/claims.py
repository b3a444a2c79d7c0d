"""The claims that the search can prove or refute. Each says "White wins", under rules of its own.

The search follows only kings and pawns, so a claim must say what a promotion is worth. `PROMOTE` and `ARRIVE`
are the goals of `force`. The real game lies between two others: `SURE_MATE` counts a promotion as a win only
if a queen's table shows the mate, and `POSSIBLE_MATE` counts every promotion of White's that is not taken at
once.
"""

from typing import NamedTuple

import numpy as np

from chessroute.endings.goals import ForceGoal
from chessroute.endings.pawns.bits import BIT, FIRST_RANK, WHITE
from chessroute.endings.pawns.loops import Int64
from chessroute.endings.pawns.placing import number_of, open_squares
from chessroute.kernels.kernel import kernel
from chessroute.model.board import Board
from chessroute.model.square import Square
from chessroute.model.step import Color

PROMOTE, ARRIVE, SURE_MATE, POSSIBLE_MATE = range(4)
_KIND_SHIFT, _WITH_QUEENS = 2, 16


class WinClaim(NamedTuple):
    """A claim as compiled code needs it: all numbers, and a truth is every bit or none."""

    number: Int64
    """It tells this claim's tables from those of the others."""
    kind: Int64
    squares: Int64
    height: Int64
    target: Int64
    uses_queens: Int64
    """Whether play with a new queen is looked into, or left in doubt."""
    guide: Int64
    """The number of a cheaper claim. This one takes over its proved wins, its proved holds, or both."""
    inherits_won: Int64
    inherits_held: Int64


class Stage(NamedTuple):
    """A claim, and what its results prove about the goal."""

    claim: WinClaim
    proves_wins: bool
    proves_holds: bool


def stages_for(goal: ForceGoal, board: Board, attacker: Color) -> tuple[Stage, ...]:
    """The claims to try, the cheapest first. The first is that of `promote`, or of the square."""
    height, number = board.height or 0, 1 + (attacker == "black")
    kind, target = (ARRIVE, number_of(goal, attacker, height)) if isinstance(goal, Square) else (PROMOTE, 0)
    first = WinClaim(
        *map(np.int64, (number, kind, open_squares(board, attacker), height, target, 0, 0, 0, 0))
    )
    if kind == ARRIVE:
        return (Stage(first, True, True),)
    if goal == "promote":
        return Stage(first, True, True), Stage(_guided(first, PROMOTE, True, True, True), True, True)
    possible = _guided(first, POSSIBLE_MATE, uses_queens=False, inherits_won=True, inherits_held=False)
    return (
        Stage(first, False, False),
        Stage(
            _guided(first, SURE_MATE, uses_queens=True, inherits_won=False, inherits_held=True), True, False
        ),
        Stage(possible, False, True),
        Stage(_guided(possible, POSSIBLE_MATE, True, True, True), False, True),
    )


def kind_in(tags: Int64) -> Int64:
    """The kind of claim that a structure's tag belongs to. That of `ARRIVE` is not told from `PROMOTE`."""
    return tags >> _KIND_SHIFT & 3


def _guided(
    guide: WinClaim, kind: int, uses_queens: bool, inherits_won: bool, inherits_held: bool
) -> WinClaim:
    return guide._replace(
        number=guide.number | kind << _KIND_SHIFT | _WITH_QUEENS * uses_queens,
        kind=np.int64(kind),
        uses_queens=-np.int64(uses_queens),
        guide=guide.number,
        inherits_won=-np.int64(inherits_won),
        inherits_held=-np.int64(inherits_held),
    )


@kernel
def rank_from(claim: WinClaim, side: Int64, number: Int64) -> Int64:
    """The squares of a rank, counted from 0 on that side's own edge."""
    return (BIT[0] * FIRST_RANK) << 8 * (number if side == WHITE else claim.height - 1 - number)


@kernel
def last_rank(claim: WinClaim, side: Int64) -> Int64:
    return rank_from(claim, side, claim.height - 1)


@kernel
def advance_of(claim: WinClaim, side: Int64, square: Int64) -> Int64:
    """The square's rank, counted from 0 on that side's own edge."""
    return square >> 3 if side == WHITE else claim.height - 1 - (square >> 3)
