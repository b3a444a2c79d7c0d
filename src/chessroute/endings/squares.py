"""Corresponding squares and key squares: where the kings should be, with all other men where they stand."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import DOES_NOT_WIN, ILLEGAL, NOT_PROVED, WINS
from chessroute.endings.pairs import Pair
from chessroute.endings.state import COLORS, EndingState, is_pawn, king_square, opponent
from chessroute.graph import steps_from
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.model.step import Color

_FEW = 8


class KingsSolver(Protocol):
    """A solver that answers for every placement of the two kings at once."""

    def wins_by_kings(
        self, state: EndingState, color: Color, asked: NDArray[np.bool_] | None = None
    ) -> NDArray[np.int8]: ...


class Correspondence(NamedTuple):
    """The corresponding squares of a position. It is not complete if some pair is left unproved."""

    pairs: list[Pair]
    """Every pair that is proved."""
    in_play: list[Pair]
    """Those in which the defender is on his own side of the pawns, or the kings are where they now stand."""
    is_complete: bool


class KeySquares(NamedTuple):
    """One king's key squares. It is not complete if some square is left unproved."""

    squares: list[Square]
    entries: list[Square]
    """Of more than a few, those that the king can get to without crossing another."""
    is_complete: bool


def find_correspondence(solver: KingsSolver, state: EndingState) -> Correspondence:
    """The white and the black king's squares on which whoever is to move would rather not be."""
    squares = list(state.setup.window.squares())
    now = king_square(state, "white"), king_square(state, "black")
    homes = {color: _as_placements(_own_side(state, opponent(color)), color) for color in COLORS}
    # If the work runs out, it has gone into the pairs that matter most.
    for color in COLORS:
        _zugzwangs(solver, state, color, homes[color])
    pairs, in_play, is_complete = set[Pair](), set[Pair](), True
    for color in COLORS:
        found, is_open = _zugzwangs(solver, state, color, np.ones_like(homes[color]))
        pairs.update((squares[white], squares[black]) for white, black in np.argwhere(found))
        in_play.update((squares[white], squares[black]) for white, black in np.argwhere(found & homes[color]))
        is_complete &= not is_open.any()
    return Correspondence(sorted(pairs), sorted(in_play | pairs & {now} or pairs), is_complete)


def find_key_squares(solver: KingsSolver, state: EndingState, color: Color) -> KeySquares:
    """Where this side's king wins, whoever is to move and wherever the defender stands on his own side.

    A placement does not count if the defender is to move there and his king can take a man.
    """
    squares, is_lone = list(state.setup.window.squares()), sum(map(is_pawn, state.setup.men.values())) == 1
    home, axes = _own_side(state, opponent(color)) | is_lone, (0, 1) if color == "white" else (1, 0)
    asked, posts = _as_placements(home, color), np.flatnonzero(home)
    with_move, without = (
        solver.wins_by_kings(_with_turn(state, turn), color, asked).transpose(axes)
        for turn in (color, opponent(color))
    )

    def occurs(result: int, king: int) -> bool:
        defenders = (squares[post] for post in posts if without[king, post] == result)
        return result in with_move[king, posts] or _any_counts(state, color, squares[king], defenders)

    standing = [king for king in range(len(squares)) if (without[king] != ILLEGAL).any()]
    hopeful = [king for king in standing if not occurs(DOES_NOT_WIN, king)]
    doubtful = [king for king in hopeful if occurs(NOT_PROVED, king)]
    found = {squares[king] for king in hopeful if king not in doubtful and occurs(WINS, king)}
    entries = _entries(state, color, found, {squares[king] for king in standing})
    return KeySquares(
        sorted(found), sorted(entries if entries and len(found) > _FEW else found), not doubtful
    )


def _entries(state: EndingState, color: Color, keys: set[Square], walkable: set[Square]) -> set[Square]:
    """The key squares that a king who walks up from his back rank can come to first."""
    back_rank = 0 if color == "white" else state.setup.height - 1

    def steps(square: Square) -> set[Square]:
        around = {Square(square.x + dx, square.y + dy) for dx, dy in product((-1, 0, 1), repeat=2)}
        return set() if square in keys else around & walkable

    return keys & steps_from([square for square in walkable if square.y == back_rank], steps).keys()


def _zugzwangs(
    solver: KingsSolver, state: EndingState, color: Color, asked: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where this side wins only if the other must move, and where that is still open."""
    with_move = solver.wins_by_kings(_with_turn(state, color), color, asked)
    may_fail = np.isin(with_move, (DOES_NOT_WIN, NOT_PROVED))
    without = solver.wins_by_kings(_with_turn(state, opponent(color)), color, asked & may_fail)
    found = (with_move == DOES_NOT_WIN) & (without == WINS)
    return found, may_fail & np.isin(without, (WINS, NOT_PROVED)) & ~found


def _own_side(state: EndingState, defender: Color) -> NDArray[np.bool_]:
    """By square: two ranks or more ahead of the other side's pawn on the nearest file, or the back rank."""
    men, last = state.setup.men, state.setup.height - 1

    def rank(square: Square) -> int:
        return square.y if defender == "black" else last - square.y

    pawns = [square for square, man in men.items() if is_pawn(man) and man.color != defender]
    fronts = [
        min(((abs(pawn.x - x), min(rank(pawn) + 2, last)) for pawn in pawns), default=(0, 0))[1]
        for x in range(state.setup.width)
    ]
    return np.array([rank(square) >= fronts[square.x] for square in state.setup.window.squares()])


def _as_placements(defenders_squares: NDArray[np.bool_], attacker: Color) -> NDArray[np.bool_]:
    placements = np.tile(defenders_squares, (len(defenders_squares), 1))
    return placements if attacker == "white" else placements.T


def _any_counts(state: EndingState, color: Color, square: Square, defenders: Iterable[Square]) -> bool:
    """Whether the defending king, on one of these squares, can take nothing at once."""
    men, own, other = state.setup.men, king_square(state, color), king_square(state, opponent(color))
    rest = {at: man for at, man in men.items() if at not in (own, other)}
    for defender in defenders:
        setup = Setup(state.setup.board, rest | {square: men[own], defender: men[other]})
        steps = (step for step, _ in EndingState(setup, opponent(color)).plays())
        if not any(step.start == defender and step.target in rest for step in steps):
            return True
    return False


def _with_turn(state: EndingState, turn: Color) -> EndingState:
    return replace(state, turn=turn, passed=None)
