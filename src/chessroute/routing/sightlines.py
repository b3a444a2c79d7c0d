"""How far each ray gets from a square, by arithmetic, so that a ride of any length costs the same."""

from bisect import bisect_right
from collections import defaultdict

from chessroute.model.board import Board
from chessroute.model.ray import UNLIMITED, Ray, Rays
from chessroute.model.square import Offset
from chessroute.routing.vectors import dot, plus


class Sightlines:
    def __init__(self, rays: Rays, board: Board) -> None:
        self._rays, self._board = rays, board
        # For each step and each line of such steps, the places of the obstacles on it, in order.
        self._obstacles: dict[tuple[Offset, Offset], list[int]] = defaultdict(list)
        for step in {(ray.dx, ray.dy) for ray in rays}:
            for line, place in sorted(_located(square, step) for square in board.blocked):
                self._obstacles[step, line].append(place)

    def rides(self, square: Offset) -> list[tuple[Offset, range]]:
        """For each ray that can move from there, its step and the numbers of steps that it may take."""
        return [
            ((ray.dx, ray.dy), counts)
            for ray in self._rays
            if ray.rank in (None, square[1]) and (counts := self._step_counts(ray, square))
        ]

    def _step_counts(self, ray: Ray, square: Offset) -> range:
        step = (ray.dx, ray.dy)
        hurdle = self._steps_to_obstacle(square, step) if ray.run_up else 0
        if hurdle > ray.run_up:
            return range(0)
        limits = [hurdle + ray.reach, hurdle + self._steps_to_obstacle(plus(square, step, hurdle), step) - 1]
        limits += [
            self._steps_to_obstacle(plus(plus(square, gate), step, -1), step) - 1 for gate in ray.gates
        ]
        for side, at, part in zip((self._board.width, self._board.height), square, step, strict=True):
            if side and part:
                limits.append((side - 1 - at if part > 0 else at) // abs(part))
        return range(hurdle + 1, min(limits) + 1)

    def _steps_to_obstacle(self, square: Offset, step: Offset) -> int:
        line, place = _located(square, step)
        places = self._obstacles.get((step, line), ())
        index = bisect_right(places, place)
        return places[index] - place if index < len(places) else UNLIMITED + 1


def _located(square: Offset, step: Offset) -> tuple[Offset, int]:
    """A square that stands for the whole line of steps through this one, and the steps from it."""
    place = dot(square, step) // dot(step, step)
    return plus(square, step, -place), place
