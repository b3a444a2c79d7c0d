"""The choice of proof for a board too big to search."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from chessroute.model.board import Board
from chessroute.model.ray import Rays, backwards
from chessroute.model.route import NoRoute
from chessroute.model.square import Square
from chessroute.routing.huge.ends import End
from chessroute.routing.huge.leapers.solve import detour_route, far_route, near_route
from chessroute.routing.huge.moves import is_leaper, narrow_axis, spans
from chessroute.routing.huge.query import Answer, HugeQuery, TooMuchWorkError
from chessroute.routing.huge.riders.rook import squeezed_route
from chessroute.routing.huge.riders.solve import bridged_route, flooded_route
from chessroute.routing.no_route import Obstructions
from chessroute.routing.sightlines import fitting_steps
from chessroute.routing.vectors import minus

_Method: TypeAlias = Callable[[HugeQuery], Answer | None]

# These choose only the order of the methods, and what is not worth a try.
_LONGEST_SHORT_RIDE = 16
_NEAR_IN_LEAPS = 8
_NEAR_IN_SQUARES = 300
_QUICK_SEARCH = 10**6
_LONGEST_FLOOD = 100


def huge_route(rays: Rays, board: Board, start: Square, target: Square, max_squares: int) -> Answer:
    """A shortest route between two different open squares, or proof that there is none, or LimitError."""
    query = HugeQuery(rays, board, start, target, max_squares)
    for method in _methods(query):
        with suppress(TooMuchWorkError):
            if (answer := method(query)) is not None:
                return answer
    raise query.refusal()


def _methods(query: HugeQuery) -> Iterator[_Method]:
    """The methods that apply, quickest first. Each gives a proved answer or None, or runs out of steps."""
    yield obstruction
    rays, board = query.rays, query.board
    leaps = is_leaper(rays, board)
    rides = not leaps or any(fitting_steps(ray, board) > _LONGEST_SHORT_RIDE for ray in rays)
    if not rides:
        yield from _leaper_methods(query)
        if query.at_least > _LONGEST_FLOOD:
            return
    yield from (bridged_route, squeezed_route)
    if query.proved and query.proved.area <= _QUICK_SEARCH:
        yield searched_route
    yield flooded_route
    if rides and leaps:
        yield from _leaper_methods(query)
    yield searched_route


def _leaper_methods(query: HugeQuery) -> tuple[_Method, ...]:
    rays, board = query.rays, query.board
    gap = max(map(abs, minus(query.target, query.start)))
    near = gap <= _NEAR_IN_LEAPS * max(spans(rays, board)) <= _NEAR_IN_SQUARES
    # A one-way piece or a narrow strip may have no route, which a bound shows sooner than a search.
    if near and set(rays) == set(backwards(rays)) and narrow_axis(rays, board) is None:
        return near_route, detour_route, far_route
    return detour_route, far_route, near_route


def searched_route(query: HugeQuery) -> Answer | None:
    """A search of the whole proved window, if it is within the limit."""
    window = query.proved
    if window is None or window.area > query.max_squares:
        return None
    end = End(query, window)
    if end.distances.get(query.target) is None:
        return query.searched_in_vain(window)
    return end.legs(query.target)


def obstruction(query: HugeQuery) -> NoRoute | None:
    """A reason why no moves add up to the way from the start to the target, in any order."""
    return Obstructions(query.rays).between(query.start, query.target)
