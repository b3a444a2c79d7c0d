"""All shortest routes: listed one at a time, or counted without listing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from chessroute.model.errors import LimitError
from chessroute.model.legs import legs_through
from chessroute.model.limits import MAX_COUNTED_SQUARES, MAX_MOVES_OF_ALL_ROUTES, MAX_SQUARES
from chessroute.model.route import Route
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.counting.corridor import Corridor, corridor_of
from chessroute.routing.counting.size import is_too_wide

_Wave = dict[Offset, int]


def routes_like(route: Route, max_squares: int = MAX_SQUARES) -> Iterator[Route]:
    """Every route as short as this shortest one, lazily."""
    require_listable(route)
    return routes_through(corridor_of(route, max_squares, exact=True))


def require_listable(route: Route) -> None:
    if route.moves > MAX_MOVES_OF_ALL_ROUTES:
        limit = f"the limit of {MAX_MOVES_OF_ALL_ROUTES:,}"
        raise LimitError(f"routes of {route.moves:,} moves are past {limit} for listing them all")


def routes_through(corridor: Corridor) -> Iterator[Route]:
    """Every route that keeps to the corridor, depth first."""
    route = corridor.route
    squares: list[Offset] = []
    untried: list[Iterator[Offset]] = [iter([route.start])]
    while untried:
        del squares[len(untried) - 1 :]
        moves_left = route.moves - len(squares)
        square = next((each for each in untried[-1] if corridor.may_finish(each, moves_left)), None)
        if square is None:
            untried.pop()
            continue
        squares.append(square)
        report("listing", len(squares), route.moves + 1)
        if moves_left:
            untried.append(iter(corridor.moves_from(square)))
        else:
            yield replace(route, legs=legs_through(squares))


def count_like(route: Route, mod: int | None = None, max_squares: int = MAX_SQUARES) -> int:
    """How many routes are as short as this shortest one: the ways to each square, added up wave by wave."""
    if route.moves >= MAX_COUNTED_SQUARES:
        raise _too_many_squares()
    corridor = corridor_of(route, max_squares, exact=False)
    if is_too_wide(corridor, max_squares):
        raise _too_many_squares()
    before: _Wave = {}
    wave: _Wave = {route.start: 1}
    squares = 1
    for moves_left in reversed(range(route.moves)):
        following = {
            square: ways % mod if mod else ways
            for square, ways in _spread(corridor, wave).items()
            if square not in before and square not in wave and corridor.may_finish(square, moves_left)
        }
        before, wave = wave, following
        squares += len(wave)
        # Among few walls the corridor is convex, so it narrows no faster than a triangle does.
        if squares + (0 if corridor.searched else len(wave) * moves_left // 2) > MAX_COUNTED_SQUARES:
            raise _too_many_squares()
        report("counting", route.moves - moves_left, route.moves)
    return wave[route.target] % mod if mod else wave[route.target]


def _spread(corridor: Corridor, wave: _Wave) -> _Wave:
    """For each square one move on, the sum of the ways to the squares that lead to it."""
    following: _Wave = defaultdict(int)
    if corridor.route.moves > 1 and all(ray.is_leap for ray in corridor.rays):
        # No two leaps end on one square, and `may_finish` drops the squares that are not open.
        for dx, dy, *_ in corridor.rays:
            for (x, y), ways in wave.items():
                following[x + dx, y + dy] += ways
        return following
    for done, (square, ways) in enumerate(wave.items()):
        report("counting", done, len(wave))
        for end in corridor.moves_from(square):
            following[end] += ways
    return following


def _too_many_squares() -> LimitError:
    return LimitError(f"the shortest routes cross more squares than the limit of {MAX_COUNTED_SQUARES:,}")
