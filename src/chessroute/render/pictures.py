"""From any result to its picture."""

from importlib import import_module

from chessroute.model.errors import InputError
from chessroute.render.diagram import Picture

# The module that draws each layer's results. Each is imported on demand, so that
# the picture of a route does not load python-chess.
_ARTISTS = {
    "chessroute.model": "routes",
    "chessroute.routing": "surveys",
    "chessroute.positions": "positions",
    "chessroute.adviser": "advice",
    "chessroute.puzzles": "solutions",
}


def picture_of(result: object) -> Picture:
    """Each artist's `picture(result)` returns None for a result that has no picture."""
    artist = _ARTISTS.get(".".join(type(result).__module__.split(".")[:2]))
    picture: Picture | None = import_module(f"chessroute.render.{artist}").picture(result) if artist else None
    if picture is None:
        raise InputError(f"a {type(result).__name__} has no picture")
    return picture


def notebook_svg(result: object) -> str | None:
    """None makes Jupyter fall back on text."""
    from chessroute.render.svg import picture_svg

    try:
        return picture_svg(picture_of(result))
    except InputError:
        return None
