"""How a diagram is turned, and what its files and ranks are called."""

from typing import NamedTuple

from chessroute.model.square import current_spelling, file_letters
from chessroute.render.picture import Diagram

_MOST_DIGITS = 5


class Axis(NamedTuple):
    coordinates: range
    """From left to right, or from top to bottom."""
    letters: bool
    first_number: int

    def place(self, coordinate: int) -> int:
        """How many squares from the left or the top; this may lie outside the window."""
        return (coordinate - self.coordinates.start) * self.coordinates.step

    def name(self, coordinate: int) -> str:
        return file_letters(coordinate) if self.letters else str(coordinate + self.first_number)

    def short_name(self, coordinate: int) -> str:
        """The name, cut to its last digits if it is long. The caption gives one square in full."""
        name = self.name(coordinate)
        return name if len(name) <= _MOST_DIGITS else f"'{name[-2:]}"


def axes_of(diagram: Diagram) -> tuple[Axis, Axis]:
    """The files and the ranks."""
    window, spelling = diagram.window, current_spelling()
    letters = spelling.has_letters_for(window.corner) and spelling.has_letters_for(window.far_corner)
    files, ranks = range(window.x, window.x + window.width), range(window.y, window.y + window.height)
    return (
        Axis(files[::-1] if diagram.flipped else files, letters, spelling.one_based),
        Axis(
            ranks if diagram.flipped != diagram.board.y_down else ranks[::-1],
            False,
            letters or spelling.one_based,
        ),
    )
