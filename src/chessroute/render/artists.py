"""From any result to its picture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain
from typing import Any

from chessroute.model.errors import InputError
from chessroute.model.result import Result
from chessroute.model.route import Route
from chessroute.render.picture import Picture

# The modules that draw each layer's results. Each is imported on demand, so that
# the picture of a route does not load python-chess.
_ARTISTS = {
    "chessroute": ("schemes", "advice"),
    "chessroute.model": ("routes",),
    "chessroute.routing": ("surveys",),
    "chessroute.positions": ("positions",),
    "chessroute.adviser": ("advice", "review"),
    "chessroute.endings": ("endings",),
    "chessroute.coaching": ("study",),
    "chessroute.puzzles": ("solutions",),
}


def picture_of(result: object) -> Picture:
    """The picture of one result, or of several. An artist's `picture` gives None for another's result."""
    if isinstance(result, Iterable) and not isinstance(result, Result | str):
        return _picture_of_several(iter(result))
    for artist in _ARTISTS.get(".".join(type(result).__module__.split(".")[:2]), ()):
        picture: Picture | None = import_module(f"chessroute.render.results.{artist}").picture(result)
        if picture is not None:
            return picture
    raise InputError(f"a {type(result).__name__} has no picture")


def _picture_of_several(results: Iterator[Any]) -> Picture:
    """One picture of many results: routes that answer one question on one board, and others side by side."""
    first = next(results, None)
    if first is None:
        raise InputError("there is nothing to draw")
    if isinstance(first, Route):
        from chessroute.render.results.routes import drawable_routes, joint_picture

        taken = drawable_routes(chain([first], results))
        if all(isinstance(each, Route) and replace(each, legs=first.legs) == first for each in taken):
            return joint_picture(taken)
        results = chain(taken[1:], results)
    pictures = [picture_of(each) for each in chain([first], results)]
    diagrams = [
        replace(each, caption=picture.title or each.caption)
        for picture in pictures
        for each in picture.diagrams
    ]
    return Picture(
        diagrams, legend=list(dict.fromkeys(key for picture in pictures for key in picture.legend))
    )


def notebook_svg(result: object) -> str | None:
    """The result's picture for Jupyter, or None, which makes it fall back on text."""
    from chessroute.render.svg.document import picture_svg

    try:
        return picture_svg(picture_of(result))
    except InputError:
        return None
