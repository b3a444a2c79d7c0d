"""Many positions at once, as arrays with an axis for each man: what is legal in them, and where they lead."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import ForceGoal, MoveKind, always_ends
from chessroute.endings.tables.slices import Seating, Slice, SquareList, seating
from chessroute.endings.tables.sweeps import Mask, Sweep, open_mask
from chessroute.endings.tables.units import Grid, Unit
from chessroute.model.square import Square

_TAKEN = (0,)


@dataclass(frozen=True)
class Placements:
    """Every way to put each man on one of his `squares`. A pawn has only one.

    A man who is taken leaves an axis of size 1, so the arrays from before and after a move broadcast
    together. Where two men share a square, an answer means nothing unless it is `is_legal`.
    """

    grid: Grid
    units: tuple[Unit | None, ...]
    squares: tuple[SquareList, ...]
    white_moves: bool = True
    fast: bool = False
    """Whether the kernels are compiled."""
    mover: int | None = None
    """The man who has just moved."""
    passed: int | None = None
    """The square that he crossed, if he is a pawn and it was a double step."""

    @classmethod
    def of(cls, part: Slice, *, fast: bool = False) -> "Placements":
        """The positions of the slice's table, with White to move."""
        squares = [
            range(part.grid.size) if axis else part.anchoring.squares for axis in range(len(part.pieces))
        ]
        units = (*part.pieces, *(pawn for pawn, _ in part.pawns))
        return cls(part.grid, units, (*squares, *((square,) for _, square in part.pawns)), fast=fast)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.squares))

    def seating(self, goal: ForceGoal) -> Seating:
        pawns = tuple(self.squares[man][0] for man, unit in enumerate(self.units) if unit and unit.is_pawn)
        return seating(self.grid, goal, self.units, pawns)

    def sweep(self) -> Sweep:
        return Sweep(self.grid, self.units, self.squares, self.fast)

    def side(self, is_white: bool) -> dict[int, Unit]:
        return {man: unit for man, unit in enumerate(self.units) if unit and unit.is_white == is_white}

    def pieces(self, is_white: bool) -> list[int]:
        return [man for man, unit in self.side(is_white).items() if not unit.is_pawn]

    def with_squares(self, man: int, squares: SquareList) -> "Placements":
        return replace(self, squares=(*self.squares[:man], squares, *self.squares[man + 1 :]))

    def along(self, man: int) -> NDArray[np.int16]:
        """The man's squares, laid along his axis."""
        shape = [-1 if axis == man else 1 for axis in range(len(self.units))]
        return _square_array(self.squares[man]).reshape(shape)

    # Moves that cannot be undone

    def exits(self) -> Iterator["Exit"]:
        """The captures and the pawn moves of the side to move, legal or not."""
        prey = [man for man, unit in self.side(not self.white_moves).items() if not unit.is_royal]
        for man, unit in self.side(self.white_moves).items():
            if unit.is_pawn:
                yield from self._pawn_exits(man, unit, prey)
            elif unit.man.piece.capture_rays:
                for victim in prey:
                    # The victim's axis now holds the man who took him.
                    after = self._after(victim, unit, self.squares[victim], man)
                    yield Exit(self, after, man, victim)

    def _pawn_exits(self, man: int, pawn: Unit, prey: list[int]) -> Iterator["Exit"]:
        width, height, holes = self.grid
        (start,), ahead = self.squares[man], width if pawn.is_white else -width
        barred = holes | {
            at[0] for unit, at in zip(self.units, self.squares, strict=True) if unit and unit.is_pawn
        }
        rank = start // width if pawn.is_white else height - 1 - start // width
        pieces = self.pieces(not pawn.is_white)
        ends: list[tuple[int, int | None, int | None]] = []
        if start + ahead not in barred:
            ends.append((start + ahead, None, None))
            if rank == 1 and height > 3 and start + 2 * ahead not in barred:
                ends.append((start + 2 * ahead, None, start + ahead))
        for end in (start + ahead + side for side in (-1, 1) if 0 <= start % width + side < width):
            there = (each for each in prey if end in self.squares[each])
            ends += [(end, each, None) for each in there if end not in barred or each not in pieces]
            if end == self.passed and self.mover in prey:
                ends.append((end, self.mover, None))
        for end, victim, crossed in ends:
            promotes = end // width == (height - 1 if pawn.is_white else 0)
            for becomes in pawn.promotions() if promotes else [pawn]:
                after = self._after(man, becomes, (end,), victim, None if promotes else crossed)
                yield Exit(self, after, man, victim, crossed)

    def _after(
        self, man: int, unit: Unit, where: SquareList, gone: int | None, passed: int | None = None
    ) -> "Placements":
        units, squares = list(self.units), list(self.squares)
        units[man], squares[man] = unit, where
        if gone is not None:
            units[gone], squares[gone] = None, _TAKEN
        return Placements(
            self.grid, tuple(units), tuple(squares), not self.white_moves, self.fast, man, passed
        )

    # What holds in each position

    def is_legal(self) -> Mask:
        """Whether each man has an open square of his own, and the side that has moved is not in check."""
        alive = [man for man, unit in enumerate(self.units) if unit]
        faults = [~open_mask(self.grid)[self.along(man)] for man in alive if self.grid.holes]
        faults += [self.along(man) == self.along(other) for man in alive for other in alive if other < man]
        return ~self._any([*faults, *self._checks(not self.white_moves)])

    def is_vacant(self, square: int) -> Mask:
        return ~self._any(self.along(man) == square for man, unit in enumerate(self.units) if unit)

    def attacks(self, man: int, victim: int) -> Mask:
        unit, seen = self.units[man], self
        if unit and all(ray.is_leap for ray in unit.man.piece.capture_rays):
            # Nobody can stand in a leaper's way, so the other men need no axis.
            units = tuple(each if index in (man, victim) else None for index, each in enumerate(self.units))
            squares = tuple(at if each else _TAKEN for each, at in zip(units, self.squares, strict=True))
            seen = replace(self, units=units, squares=squares)
        return seen.sweep().attacks(man, victim)

    def is_checked(self) -> Mask:
        return self._any(self._checks(self.white_moves))

    def can_move(self) -> Mask:
        return self._any([self._can_move_quietly(), *(each.is_legal() for each in self.exits())])

    def can_capture(self) -> Mask:
        return self._any(each.is_legal() for each in self.exits() if each.victim is not None)

    def can_promote(self) -> Mask:
        return self._any(each.is_legal() for each in self.exits() if each.kind.promotes)

    def can_take_mover(self) -> Mask:
        return self._can_take(self.mover)

    def has_arrived(self, target: Square) -> Mask:
        return self._any(
            (self.along(man) == self.grid.number(target)) & ~self._can_take(man)
            for man, unit in self.side(not self.white_moves).items()
            if unit.travels and self.grid.number(target) in self.squares[man]
        )

    def _can_take(self, victim: int | None) -> Mask:
        return self._any(each.is_legal() for each in self.exits() if each.victim == victim)

    def _checks(self, is_white: bool) -> list[Mask]:
        kings = [man for man, unit in self.side(is_white).items() if unit.is_royal]
        return [self.attacks(man, king) for king in kings for man in self.side(not is_white)]

    def _can_move_quietly(self) -> Mask:
        pieces, everywhere = self.pieces(self.white_moves), range(self.grid.size)
        for man in pieces:
            if self.squares[man] != everywhere:
                return self.with_squares(man, everywhere)._can_move_quietly().take(self.squares[man], man)
        sweep = self.sweep()
        refuges = sweep.pack(replace(self, white_moves=not self.white_moves).is_legal())
        stuck = sweep.everything()
        for man in pieces:
            sweep.strike_escapes(man, stuck, refuges)
        return ~sweep.unpack(np.append(stuck[1], np.uint64(0)))

    def _any(self, masks: Iterable[Mask]) -> Mask:
        """Masks are joined by their last long axis, so that few of the joins run over all the positions."""
        nothing: Mask = np.zeros((1,) * len(self.units), np.bool_)
        return reduce(np.logical_or, sorted(masks, key=_extent), nothing)


class Exit(NamedTuple):
    """A capture or a pawn move, which leaves the slice, in all the positions where it can be made."""

    before: Placements
    after: Placements
    man: int
    victim: int | None
    crossed: int | None = None

    @property
    def kind(self) -> MoveKind:
        victim = None if self.victim is None else self.before.units[self.victim]
        promotes = self.after.units[self.man] not in (None, self.before.units[self.man])
        return MoveKind(victim is not None, promotes, victim is not None and victim.travels)

    def may_go_on(self, goal: ForceGoal) -> bool:
        """Whether the game can outlast the move, so that the table after it is needed."""
        kind = self.kind
        # Only under `mate` does play go on after a safe promotion, and no pawn can take on its first rank.
        is_final = kind.promotes and goal != "mate" and not self.after.pieces(self.after.white_moves)
        return not (is_final or always_ends(goal, kind))

    def is_possible(self) -> Any:
        """Whether the man can get there. With `after.is_legal` that makes the move legal."""
        before, end = self.before, self.after.squares[self.man][0]
        if self.victim is None:
            return True if self.crossed is None else before.is_vacant(self.crossed)
        if self.after.units[self.man] is None:
            return before.attacks(self.man, self.victim)
        return self.is_en_passant or before.along(self.victim) == end

    @property
    def is_en_passant(self) -> bool:
        is_by_pawn = self.after.mover == self.man
        return (
            is_by_pawn
            and self.victim == self.before.mover
            and self.after.squares[self.man][0] == self.before.passed
        )

    def is_legal(self) -> Mask:
        legal: Mask = self.is_possible() & self.after.is_legal()
        return legal


def _square_array(squares: SquareList) -> NDArray[np.int16]:
    return (
        np.arange(len(squares), dtype=np.int16) if isinstance(squares, range) else np.array(squares, np.int16)
    )


def _extent(mask: Mask) -> tuple[int, int]:
    return max((axis for axis, size in enumerate(mask.shape) if size > 1), default=-1), mask.size
