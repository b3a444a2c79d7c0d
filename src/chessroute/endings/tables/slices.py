"""Slices: all the positions that share what cannot be undone, namely the men alive and the pawns' squares."""

from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from chessroute.endings.goals import ForceGoal
from chessroute.endings.tables.units import Grid, Symmetry, Unit, symmetries
from chessroute.model.piece import Piece
from chessroute.model.square import Square

SquareList: TypeAlias = range | tuple[int, ...]
"""Where a man may stand. Only the whole board is a `range`."""

_KING = Piece.parse("king")


class Slice(NamedTuple):
    """A slice's table has one axis for each of the `pieces`.

    The last axis is packed into the bits of words. It is Black's king if there is one, since the
    defender's moves are tried most often. Symmetry shortens the first axis.
    """

    grid: Grid
    goal: ForceGoal
    pieces: tuple[Unit, ...]
    pawns: tuple[tuple[Unit, int], ...]

    @property
    def anchoring(self) -> "Anchoring":
        is_reduced = not self.pawns and len(self.pieces) > 1 and self.pieces[0].is_white
        return _anchoring(self.grid, self.pieces if is_reduced else (), _target(self.goal))

    @property
    def shape(self) -> tuple[int, ...]:
        others = (self.grid.size,) * (len(self.pieces) - 1)
        return (len(self.anchoring.squares), *others) if self.pieces else ()

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def is_hopeless(self) -> bool:
        """Whether White's men could not win even with Black's help."""
        units = [*self.pieces, *(pawn for pawn, _ in self.pawns)]
        white, black = ([unit for unit in units if unit.is_white == side] for side in (True, False))
        if isinstance(self.goal, Square):
            return not any(unit.travels for unit in white)
        if self.goal == "capture":
            return not white or all(unit.is_royal for unit in black)
        if self.goal == "promote" and any(unit.is_pawn for unit in white):
            return False
        has_bare_king = all(unit.is_royal and unit.man.piece == _KING for unit in white)
        return has_bare_king or not any(unit.is_royal for unit in black)


class Anchoring(NamedTuple):
    """How symmetry confines a table's first piece, its anchor, to a part of the board."""

    squares: SquareList
    """The squares that the table holds: one of each set that symmetry makes alike."""
    rows: dict[int, int]
    """The place of each of those squares on the first axis."""
    folds: tuple[tuple[Symmetry, ...], ...]
    """For each square of the board, the symmetries that take it to a square of the table."""


class Seating(NamedTuple):
    """Where some men are found in the table of their slice."""

    slice: Slice
    order: tuple[int, ...]
    """For each axis of the table, which of the men it is."""
    mirror: Symmetry
    """Of two slices that mirror each other only one is solved. This takes the men's squares to it."""


@lru_cache(maxsize=2**14)
def seating(grid: Grid, goal: ForceGoal, units: tuple[Unit | None, ...], pawns: tuple[int, ...]) -> Seating:
    """Which slice holds these men, and how they map onto its axes.

    `pawns` holds the squares of the pawns among `units`, in the same order. A taken man is None.
    """
    alive = {index: unit for index, unit in enumerate(units) if unit}
    order = sorted((index for index in alive if not alive[index].is_pawn), key=lambda i: alive[i].signature)
    if defenders := [index for index in order if not alive[index].is_white]:
        order.append(order.pop(order.index(defenders[0])))
    pawn_units = [unit for unit in alive.values() if unit.is_pawn]

    def placed(symmetry: Symmetry) -> list[tuple[int, Unit]]:
        images = (symmetry[square] for square in pawns)
        return sorted(zip(images, pawn_units, strict=True), key=lambda pawn: pawn[0])

    group = symmetries(grid, frozenset(alive.values()), _target(goal))
    mirror = min(group, key=lambda each: [(square, pawn.signature) for square, pawn in placed(each)])
    # With no pawn left, only a mate can win `promote`, so the two goals share their tables.
    goal = "mate" if goal == "promote" and not pawns else goal
    pieces = tuple(alive[index] for index in order)
    standing = tuple((pawn, square) for square, pawn in placed(mirror))
    return Seating(Slice(grid, goal, pieces, standing), tuple(order), mirror)


def _target(goal: ForceGoal) -> Square | None:
    return goal if isinstance(goal, Square) else None


@lru_cache(maxsize=512)
def _anchoring(grid: Grid, pieces: tuple[Unit, ...], target: Square | None) -> Anchoring:
    everywhere = range(grid.size)
    group = symmetries(grid, frozenset(pieces), target)[: None if pieces else 1]
    least = [min(symmetry[square] for symmetry in group) for square in everywhere]
    squares = tuple(sorted(set(least))) if len(group) > 1 else everywhere
    folds = (tuple(each for each in group if each[square] == least[square]) for square in everywhere)
    return Anchoring(squares, {square: row for row, square in enumerate(squares)}, tuple(folds))
