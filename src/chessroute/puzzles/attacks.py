"""Where one man of a setup can go, read straight from his rays."""

from collections.abc import Iterable, Set

from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.model.step import Color


def squares_reached(setup: Setup, start: Square, occupied: Set[Square], *, capturing: bool) -> set[Square]:
    """The squares that the man on `start` gets to. `occupied` stops him, and is included where it does."""
    rays = setup.men[start].rays(setup.height, capturing=capturing)
    return {square for ray in rays for square in ray.walk(start, setup.board, occupied)}


def guards(setup: Setup, color: Color, stars: Iterable[Square] = ()) -> dict[Square, Square]:
    """For each square that this side attacks, the square of a man who does."""
    occupied = {*setup.men, *setup.board.blocked, *stars}
    return {
        square: guard
        for guard in setup.squares_of(color)
        for square in squares_reached(setup, guard, occupied, capturing=True)
    }


def any_attack(setup: Setup) -> str | None:
    """In words, an attack by one man on a man of the other colour."""
    for color in ("white", "black"):
        for square, guard in guards(setup, color).items():
            if square in setup.men and setup.men[square].color != color:
                return f"the {setup.men[guard]} on {guard} attacks the {setup.men[square]} on {square}"
    return None
