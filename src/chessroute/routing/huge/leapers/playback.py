"""Playing a leaper's moves on the real board, any number of times over, without visiting the squares."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chessroute.model.board import Board
from chessroute.model.legs import Leg, Legs
from chessroute.model.ray import Rays
from chessroute.model.square import Offset
from chessroute.routing.huge.moves import leaps_of
from chessroute.routing.sightlines import Sightlines
from chessroute.routing.vectors import minus, plus, total


class Crossing(NamedTuple):
    """The best way from one set of squares to another, under rules that are looser than the real ones."""

    moves: int
    """A lower bound on the whole route, the moves to `start` and from `end` included."""
    start: Offset
    end: Offset
    legs: Legs | None
    """A legal way from `start` to `end` that meets the bound, if one was found."""
    too_near: bool = False
    """Whether the bound takes a move a negative number of times, as it may when the ends are close."""


class Playback:
    """Checks and orders a leaper's moves against the board's edges and obstacles."""

    def __init__(self, rays: Rays, board: Board) -> None:
        self.board, self.sightlines = board, Sightlines(board)
        self.leaps = leaps_of(rays, board)

    def allows(self, here: Offset, legs: Iterable[Leg]) -> bool:
        for offsets, times in legs:
            shift, square = total(Counter(offsets)), here
            for move in offsets:
                if not self._allows_move(square, move, shift, times):
                    return False
                square = plus(square, move)
            here = plus(here, shift, times)
        return True

    def ordered(self, here: Offset, counts: Mapping[Offset, int], times: int) -> list[Offset] | None:
        """An order in which these moves can be played `times` over. It keeps to one move while it can."""
        shift, left = total(counts), +Counter(counts)
        order: list[Offset] = []
        while left:
            for move in (*order[-1:], *left):
                if move in left and self._allows_move(here, move, shift, times):
                    break
            else:
                return None
            order.append(move)
            here = plus(here, move)
            left[move] -= 1
            if not left[move]:
                del left[move]
        return order

    def _allows_move(self, here: Offset, move: Offset, shift: Offset, times: int) -> bool:
        """Whether the move is legal from `here` and, `times` in all, from squares `shift` apart."""
        landing = plus(here, move)
        # The board is convex, so the first and the last landing answer for all.
        if landing not in self.board or plus(landing, shift, times - 1) not in self.board:
            return False
        return not self.board.blocked or not any(
            self._meets_obstacle(plus(here, offset), shift, times) for offset in self._footprint(move)
        )

    def _footprint(self, move: Offset) -> list[Offset]:
        """The squares that must be open, as offsets from where the move begins."""
        ray = self.leaps[move]
        step = (ray.dx, ray.dy)
        return [plus(each, step, done) for done in range(ray.steps_in(move)) for each in (step, *ray.gates)]

    def _meets_obstacle(self, first: Offset, shift: Offset, times: int) -> bool:
        if times == 1:
            return first in self.board.blocked
        return self.sightlines.steps_to_obstacle(minus(first, shift), shift, times) <= times
