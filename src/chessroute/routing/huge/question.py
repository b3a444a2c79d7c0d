"""One question, and what is known about its answer so far."""

from dataclasses import dataclass
from typing import TypeAlias

from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute
from chessroute.model.square import Square

Answer: TypeAlias = Legs | NoRoute

# A step of a search over Python objects costs about as much time and memory as so many squares.
_SQUARES_A_STEP = 5
FEW_STEPS = 200_000
"""Work that is always allowed, since it takes a moment."""


@dataclass
class Question:
    rays: Rays
    board: Board
    start: Square
    target: Square
    max_squares: int
    at_least: int = 1
    at_most: int | None = None

    @property
    def max_steps(self) -> int:
        return max(self.max_squares // _SQUARES_A_STEP, FEW_STEPS)

    def shut_in(self, end: Square) -> NoRoute:
        """The answer once all squares that connect with one end are known, and the other is not one."""
        if end == self.start:
            return unreachable(f"the piece is shut in around {end}, and cannot get out to {self.target}")
        return unreachable(f"{end} is shut in, and the piece cannot get in from {self.start}")

    def refusal(self, cause: str) -> LimitError:
        if self.at_most is None:
            bounds = f"a route, if there is one, takes at least {self.at_least}"
        else:
            bounds = f"the shortest route takes from {self.at_least} to {self.at_most}"
        plural = "s" if (self.at_most or self.at_least) > 1 else ""
        return LimitError(
            f"no exact answer: {bounds} move{plural}, but {cause};"
            f" the limit is {self.max_squares:,} squares, and --max-squares raises it"
        )


class TooMuchWorkError(Exception):
    """A bound would take more steps than the limit allows."""


def unreachable(message: str) -> NoRoute:
    return NoRoute("unreachable", message)
