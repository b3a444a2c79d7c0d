"""The reasons for no route that every method gives."""

from chessroute.model.errors import LimitError
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute
from chessroute.model.square import Square


class InexactError(LimitError):
    """The distance is past a limit, but no route has fewer moves than `at_least`."""

    at_least: int


def wrong_color(rays: Rays, start: Square, target: Square) -> NoRoute | None:
    """No route, if every move keeps its colour and the two squares differ in theirs."""
    if sum(start + target) % 2 and not any((ray.dx + ray.dy) % 2 for ray in rays):
        return NoRoute("wrong_color", f"the piece keeps to one colour, and {target} is of the other")
    return None


def unreachable(message: str) -> NoRoute:
    return NoRoute("unreachable", message)
