"""The board and the men as tables see them: squares are numbers, and a man is only his moves and his role."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from chessroute.endings.state import PROMOTIONS, is_pawn, is_royal, opponent
from chessroute.model.ray import Ray, Rays, jump
from chessroute.model.setup import Chessman
from chessroute.model.square import Square

Symmetry: TypeAlias = tuple[int, ...]
"""The image of each square."""


class Grid(NamedTuple):
    """A board whose squares are numbered rank by rank."""

    width: int
    height: int
    holes: frozenset[int]

    @property
    def size(self) -> int:
        return self.width * self.height

    def number(self, square: Square) -> int:
        return square.y * self.width + square.x

    def square(self, number: int) -> Square:
        return Square(number % self.width, number // self.width)

    def turned(self) -> "Grid":
        """As Black sees it."""
        return self._replace(holes=frozenset(self.size - 1 - hole for hole in self.holes))


class Unit:
    """A kind of man. `unit_of` makes each only once, so units are compared by identity, which is quick."""

    def __init__(self, man: Chessman, travels: bool) -> None:
        self.man, self.travels = man, travels
        self.is_white, self.is_royal, self.is_pawn = man.color == "white", is_royal(man), is_pawn(man)
        moves = [sorted(map(repr, rays)) for rays in (man.piece.rays, man.piece.capture_rays)]
        self.signature = repr((not self.is_white, not self.is_royal, travels, self.is_pawn, moves))
        """The same for men who play alike. It sorts White's men first, and in each side the king."""

    def promotions(self) -> list["Unit"]:
        return [unit_of(Chessman.of(name, self.man.color), self.travels) for name in PROMOTIONS]


_units: dict[tuple[Chessman, bool, bool], Unit] = {}


def unit_of(man: Chessman, travels: bool = False, *, swapped: bool = False) -> Unit:
    """The man's unit, or that of his like in the other colour."""
    if (unit := _units.get(key := (man, travels, swapped))) is None:
        other = man._replace(color=opponent(man.color))
        unit = _units.setdefault(key, unit_of(other, travels) if swapped else Unit(man, travels))
    return unit


@lru_cache(maxsize=512)
def symmetries(grid: Grid, units: frozenset[Unit], target: Square | None) -> tuple[Symmetry, ...]:
    """The turns and mirrors that change no hole, no move and no target. The identity comes first."""
    tables = [rays for unit in units for rays in (unit.man.piece.rays, unit.man.piece.capture_rays)]
    kept = [grid.holes] if target is None else [grid.holes, frozenset([grid.number(target)])]
    found = []
    for code in range(8 if grid.width == grid.height else 4):
        if all(_keeps_rays(code, rays) for rays in tables):
            images = _images(code, grid.width, grid.height)
            if all(images[square] in squares for squares in kept for square in squares):
                found.append(images)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=64)
def _images(code: int, width: int, height: int) -> Symmetry:
    """The board under one of its eight turns and mirrors, which are numbered as `jump` numbers a leap's."""
    # Doubled coordinates put the centre of any board on (0, 0).
    centred = ((2 * x + 1 - width, 2 * y + 1 - height) for y in range(height) for x in range(width))
    images = (jump(code, *offset) for offset in centred)
    return tuple((y + height - 1) // 2 * width + (x + width - 1) // 2 for x, y in images)


@lru_cache(maxsize=1024)
def _keeps_rays(code: int, rays: Rays) -> bool:
    def image(code: int, ray: Ray) -> Ray:
        dx, dy = jump(code, ray.dx, ray.dy)
        return ray._replace(dx=dx, dy=dy, gates=tuple(sorted(jump(code, *gate) for gate in ray.gates)))

    if code > 1 and any(ray.rank is not None for ray in rays):
        return False
    return {image(code, ray) for ray in rays} == {image(0, ray) for ray in rays}
