"""Windows: the part of a board that is searched or drawn."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chessroute.model.square import Square


class Window(NamedTuple):
    """A rectangle of squares. `x` and `y` are those of the corner with the lowest coordinates."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, squares: Iterable[tuple[int, int]], margin: int = 0) -> "Window":
        """The smallest window that holds the squares, with `margin` more on every side."""
        xs, ys = zip(*squares, strict=True)
        x, y = min(xs) - margin, min(ys) - margin
        return cls(x, y, max(xs) + margin + 1 - x, max(ys) + margin + 1 - y)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def corner(self) -> Square:
        return Square(self.x, self.y)

    @property
    def far_corner(self) -> Square:
        return Square(self.x + self.width - 1, self.y + self.height - 1)

    def holds(self, square: tuple[int, int]) -> bool:
        return 0 <= square[0] - self.x < self.width and 0 <= square[1] - self.y < self.height

    def widened(self, x: int, y: int) -> "Window":
        """With `x` more files on the left and on the right, and `y` more ranks above and below."""
        return Window(self.x - x, self.y - y, self.width + 2 * x, self.height + 2 * y)

    def squares(self) -> Iterator[Square]:
        """Row by row, from the lowest y."""
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield Square(x, y)
