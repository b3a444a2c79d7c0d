"""How far each ray gets from a square, by arithmetic, so that a ride of any length costs the same."""

from bisect import bisect_right
from collections import defaultdict

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board
from chessroute.model.ray import UNLIMITED, Ray, Rays
from chessroute.model.square import Offset, wrapped
from chessroute.model.window import Window
from chessroute.routing.vectors import dot, minus, plus


def fitting_steps(ray: Ray, area: Board | Window, joins: Offset | None = None) -> int:
    """The most steps that one move along the ray can take in an area of this size, with these joins."""
    if joins:
        edged = ray._replace(dx=0 if joins[0] else ray.dx, dy=0 if joins[1] else ray.dy)
        return min(fitting_steps(edged, area), ray.steps_round(joins) - 1)
    sides = ((area.width, ray.dx), (area.height, ray.dy))
    return min([ray.run_up + ray.reach, *((side - 1) // abs(part) for side, part in sides if side and part)])


class Sightlines:
    """The rides on one board. Where an obstacle lies beyond `most` steps, it may go unnoticed."""

    def __init__(self, board: Board, rays: Rays = ()) -> None:
        self._rays, self._board = rays, board
        # For each step and each line of such steps, the places of the obstacles on it, in order.
        self._obstacles: dict[Offset, dict[Offset, list[int]]] = {}

    def rides(self, square: Offset) -> list[tuple[Offset, range]]:
        """For each ray that can move from there, its step and the numbers of steps that it may take."""
        return [
            ((ray.dx, ray.dy), counts)
            for ray in self._rays
            if ray.rank in (None, square[1]) and (counts := self._step_counts(ray, square))
        ]

    def _step_counts(self, ray: Ray, square: Offset) -> range:
        step = (ray.dx, ray.dy)
        hurdle = self.steps_to_obstacle(square, step) if ray.run_up else 0
        if hurdle > ray.run_up:
            return range(0)
        limits = [hurdle + ray.reach, self.stop(ray, square, hurdle)[0] - 1]
        for side, at, part in zip((self._board.width, self._board.height), square, step, strict=True):
            if side and part:
                limits.append((side - 1 - at if part > 0 else at) // abs(part))
        return range(hurdle + 1, min(limits) + 1)

    def stop(self, ray: Ray, square: Offset, hurdle: int, most: int = UNLIMITED) -> tuple[int, Offset]:
        """The first step that is barred, by an obstacle past the hurdle or in a gate, and that obstacle."""
        step, stops = (ray.dx, ray.dy), []
        gates = [(minus(plus(square, each), step), 0) for each in ray.gates]
        for origin, passed in [(square, hurdle), *gates]:
            steps = passed + self.steps_to_obstacle(plus(origin, step, passed), step, most)
            stops.append((steps, wrapped(*plus(origin, step, steps), self._board.joins)))
        return min(stops)

    def steps_to_obstacle(self, square: Offset, step: Offset, most: int = UNLIMITED) -> int:
        """The steps to the first obstacle, or more than `UNLIMITED`. A short way is simply walked."""
        blocked, joins = self._board.blocked, self._board.joins
        if joins:
            squares = (wrapped(*plus(square, step, n), joins) for n in range(1, most + 1))
            return next((n for n, each in enumerate(squares, 1) if each in blocked), UNLIMITED + 1)
        if most < (UNLIMITED if isinstance(blocked, BitGrid) else len(blocked)):
            return next((n for n in range(1, most + 1) if plus(square, step, n) in blocked), UNLIMITED + 1)
        if step not in self._obstacles:
            self._obstacles[step] = defaultdict(list)
            for line, place in sorted(_located(each, step) for each in blocked):
                self._obstacles[step][line].append(place)
        line, place = _located(square, step)
        places = self._obstacles[step].get(line, ())
        index = bisect_right(places, place)
        return places[index] - place if index < len(places) else UNLIMITED + 1


def _located(square: Offset, step: Offset) -> tuple[Offset, int]:
    """A square that stands for the whole line of steps through this one, and the steps from it."""
    place = dot(square, step) // dot(step, step)
    return plus(square, step, -place), place
