"""Pictures of schemes."""

from dataclasses import replace
from itertools import pairwise

import chess

from chessroute.adviser.schemes.results import Scheme
from chessroute.render.picture import Arrow, Diagram, Key, Picture
from chessroute.render.results.positions import position_diagram


def picture(result: object) -> Picture | None:
    if not isinstance(result, Scheme):
        return None
    legend = [Key(series, str(route)) for series, route in enumerate(result.routes)]
    return Picture([scheme_diagram(result)], result.title, legend)


def scheme_diagram(scheme: Scheme, series: int | None = None) -> Diagram:
    """Each man's route, and his ghost where it ends. Routes differ in colour, unless `series` is given."""
    diagram = position_diagram(chess.Board(scheme.fen))
    arrows = [
        Arrow(start, target, number if series is None else series)
        for number, route in enumerate(scheme.routes)
        for start, target in pairwise(route.squares)
    ]
    ghosts = {route.target: diagram.men[route.start] for route in scheme.routes}
    return replace(diagram, arrows=arrows, ghosts=ghosts)
