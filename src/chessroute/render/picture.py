"""What a picture shows, apart from how it is drawn."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from chessroute.model.board import Board
from chessroute.model.square import Square
from chessroute.model.step import Color
from chessroute.model.window import Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from chessroute.model.setup import Setup

Tint: TypeAlias = Literal["reach", "target", "unsafe"]


class Man(NamedTuple):
    """A man to draw: an orthodox piece as itself, and any other as a disc with its letter."""

    piece: str
    color: Color = "white"
    letter: str = ""
    """By default, the first capital in its Betza, or the first letter of its name."""

    @property
    def initial(self) -> str:
        capitals = "N" if self.piece == "knight" else "".join(filter(str.isupper, self.piece))
        return (self.letter or capitals or self.piece)[0].upper()


class Arrow(NamedTuple):
    start: Square
    target: Square
    series: int = 0
    """Arrows of one series share a colour."""


class Key(NamedTuple):
    """One line of a legend: a tint or a series of arrows, and what it means."""

    mark: Tint | int
    meaning: str


@dataclass(frozen=True)
class Diagram:
    """One view of one board. Whatever lies outside the window is left out or cut off."""

    board: Board
    window: Window
    men: Mapping[Square, Man] = field(default_factory=dict)
    stars: Set[Square] = frozenset()
    tints: Mapping[Square, Tint] = field(default_factory=dict)
    labels: Mapping[Square, str] = field(default_factory=dict)
    """Short text on squares, such as the number of each stop."""
    arrows: Sequence[Arrow] = ()
    heat: "NDArray[np.signedinteger] | None" = None
    """Distances over the window as `[y, x]`, with -1 for none."""
    caption: str = ""
    flipped: bool = False
    """Seen from Black's side."""
    axes: bool = True
    ghosts: Mapping[Square, Man] = field(default_factory=dict)
    """Men drawn faintly, where their arrows will take them."""

    def heat_at(self, square: Square) -> int:
        return -1 if self.heat is None else int(self.heat[square.y - self.window.y, square.x - self.window.x])


@dataclass(frozen=True)
class Picture:
    """Diagrams in rows of `columns`, with a title above and a legend below."""

    diagrams: Sequence[Diagram]
    title: str = ""
    legend: Sequence[Key] = ()
    columns: int = 4


def fits_square_by_square(window: Window) -> bool:
    """Whether each square can be drawn. A larger window is left out of text, and is a raster in SVG."""
    return max(window.width, window.height) <= 64


def setup_diagram(setup: "Setup") -> Diagram:
    men = {square: Man(man.piece.name, man.color, man.letter) for square, man in setup.men.items()}
    return Diagram(setup.board, setup.window, men)


def columns_for(setup: "Setup") -> int:
    """How many diagrams of the setup's board go in a row, so that a row is about 36 files wide."""
    return max(2, min(8, 36 // setup.width))
