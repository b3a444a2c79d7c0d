"""A search from one end of a route, confined to a window."""

from functools import cached_property

from chessroute.model.legs import Legs
from chessroute.model.ray import backwards
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.routing.huge.moves import spans
from chessroute.routing.huge.query import HugeQuery
from chessroute.routing.search.distances import Distances, search


class End:
    """Distances from the start, or with `backward` to the target. The search stops at the other end."""

    def __init__(self, query: HugeQuery, window: Window, *, backward: bool = False) -> None:
        self._query, self._window, self._backward = query, window, backward
        self.square = query.target if backward else query.start

    @cached_property
    def distances(self) -> Distances:
        query = self._query
        rays = backwards(query.rays) if self._backward else query.rays
        other = query.start if self._backward else query.target
        return search(
            rays, query.board, self._window, [self.square], target=other, max_squares=query.max_squares
        )

    @cached_property
    def rim(self) -> dict[Offset, int]:
        """The distances of the squares that are reached and lie within one move of a way out.

        A side on the edge of the proved window is no way out, since a shortest route need not cross it.
        """
        if self._window.area == 1:
            return {self.square: 0}
        query, (left, bottom), (right, top) = self._query, self._window.corner, self._window.far_corner
        in_play = query.proved.holds if query.proved else query.board.__contains__
        span_x, span_y = spans(query.rays, query.board)
        all_x, all_y = range(left, right + 1), range(bottom, top + 1)
        rim_x = _near_ends(all_x, span_x, in_play((left - 1, bottom)), in_play((right + 1, bottom)))
        rim_y = set(_near_ends(all_y, span_y, in_play((left, bottom - 1)), in_play((left, top + 1))))
        moves_to = self.distances.get
        return {
            (x, y): moves
            for y in all_y
            for x in (all_x if y in rim_y else rim_x)
            if (moves := moves_to((x, y))) is not None
        }

    def legs(self, square: Offset) -> Legs:
        """The moves between this end and a square that was reached, as they are played."""
        if square == self.square:
            return ()
        return self.distances.legs_from(square) if self._backward else self.distances.legs_to(square)


def _near_ends(numbers: range, depth: int, low: bool, high: bool) -> list[int]:
    return [*numbers[: depth * low], *numbers[::-1][: depth * high]]


def overlap(first: Window, second: Window) -> Window | None:
    left, bottom = max(first.x, second.x), max(first.y, second.y)
    right, top = map(min, first.far_corner, second.far_corner)
    return Window.around([(left, bottom), (right, top)]) if left <= right and bottom <= top else None
