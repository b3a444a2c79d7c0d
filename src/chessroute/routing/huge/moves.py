"""What a piece's rays amount to on one board."""

from chessroute.model.board import Board
from chessroute.model.ray import Ray, Rays
from chessroute.model.square import Offset
from chessroute.routing.sightlines import fitting_steps

_MOST_LEAPS = 10_000


def usable(rays: Rays, board: Board) -> Rays:
    """The rays that can ever be played there. With nothing blocked, gates are open and nothing hops."""
    if not board.blocked:
        rays = tuple(ray._replace(gates=()) for ray in rays if not ray.run_up)
    return tuple(ray for ray in rays if fitting_steps(ray, board))


def is_leaper(rays: Rays, board: Board) -> bool:
    """Whether the moves are few enough to list, and the same from every square away from obstacles."""
    if any(ray.run_up or ray.rank is not None for ray in rays):
        return False
    return sum(fitting_steps(ray, board) for ray in rays) <= _MOST_LEAPS


def leaps_of(rays: Rays, board: Board) -> dict[Offset, Ray]:
    """Every move of a leaper, each with the ray that makes it in the fewest steps."""
    return {
        (steps * ray.dx, steps * ray.dy): ray
        for ray in sorted(rays, key=lambda ray: (abs(ray.dx) + abs(ray.dy), not ray.gates))
        for steps in range(1, fitting_steps(ray, board) + 1)
    }


def spans(rays: Rays, board: Board) -> Offset:
    """The most that one move changes x, and y."""
    return (
        max((abs(ray.dx) * fitting_steps(ray, board) for ray in rays), default=0),
        max((abs(ray.dy) * fitting_steps(ray, board) for ray in rays), default=0),
    )


def narrow_axis(rays: Rays, board: Board) -> int | None:
    """The axis (0 is x) along which the board is so short that the order of the moves matters, if any."""
    if board.width is None or board.height is None:
        return None
    for side, axis in sorted([(board.width, 0), (board.height, 1)]):
        parts = [0, *((ray.dx, ray.dy)[axis] * fitting_steps(ray, board) for ray in rays)]
        if min(parts) < 0 < max(parts) and side < max(parts) - min(parts):
            return axis
    return None
