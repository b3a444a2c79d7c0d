"""One query, and what is known about its answer so far."""

from functools import cached_property
from typing import TypeAlias

from chessroute.model.board import Board, whole
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import plural
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.progress import report
from chessroute.routing.huge.margins import USE_A_FINITE_BOARD, window_if_proved
from chessroute.routing.huge.moves import usable
from chessroute.routing.no_route import InexactError, unreachable

Answer: TypeAlias = Legs | NoRoute

FEW_STEPS = 400_000
"""Work that is always allowed, since it takes a moment."""
STEPS_TO_STORE = 8
"""What it counts for to keep one more state, which holds memory to that of a search."""

_SQUARES_A_STEP = 3
_STEPS_A_REPORT = 100_000


class HugeQuery:
    """A start and a target, with the bounds on their distance that the methods have found so far."""

    def __init__(self, rays: Rays, board: Board, start: Square, target: Square, max_squares: int) -> None:
        self._all_rays, self.rays = rays, usable(rays, board)
        self.board, self.start, self.target, self.max_squares = board, start, target, max_squares
        self.max_steps = max(max_squares // _SQUARES_A_STEP, FEW_STEPS)
        self.at_least = 1
        self.at_most: int | None = None

    @cached_property
    def proved(self) -> Window | None:
        """A window that holds a shortest route if there is any, however large; None if none is known."""
        box = Window.around([self.start, self.target])
        return window_if_proved(self._all_rays, self.board, box) or whole(self.board)

    def shut_in(self, end: Square) -> NoRoute:
        """The answer once all squares that connect with one end are known, and the other is not one."""
        if end == self.start:
            return unreachable(f"the piece is shut in around {end}, and cannot get out to {self.target}")
        return unreachable(f"{end} is shut in, and the piece cannot get in from {self.start}")

    def searched_in_vain(self, proved: Window) -> NoRoute:
        return unreachable(
            f"if there were a route from {self.start} to {self.target}, there would be one in the"
            f" {proved.width}x{proved.height} squares around them, and a search of those finds none"
        )

    def refusal(self) -> LimitError:
        if self.at_most is None:
            bounds = f"a route, if there is one, takes at least {plural(self.at_least, 'move')}"
        else:
            bounds = f"the shortest route takes from {self.at_least} to {self.at_most} moves"
        limit = f"the limit of {self.max_squares:,}"
        if self.proved is None:
            cause = f"for this piece no search of the infinite board is proved wide enough, within {limit}"
            cause, remedy = f"{cause} squares or any other", USE_A_FINITE_BOARD
        else:
            size = f"{self.proved.width}x{self.proved.height}"
            cause = f"a search of {size} squares would settle it, but is past {limit}"
            remedy = Remedy("{} raises it", Option("max_squares"))
        error = InexactError(f"no exact answer: {bounds}; {cause}", remedy)
        error.at_least = self.at_least
        return error


class TooMuchWorkError(Exception):
    """A bound would take more steps than the limit allows."""


class Budget:
    """The steps left to a search over Python objects."""

    def __init__(self, steps: int) -> None:
        self._most, self._spent, self._reported = steps, 0, 0

    def require(self, steps: int) -> None:
        if self._spent + steps > self._most:
            raise TooMuchWorkError

    def spend(self, steps: int) -> None:
        self.require(steps)
        self._spent += steps
        if self._spent > self._reported + _STEPS_A_REPORT:
            self._reported = self._spent
            report("bounding the route", self._spent)
