"""All the cheapest routes between two squares, on a board with costs or joins or for a piece with weights."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from chessroute.model.limits import MAX_COUNT_STEPS, MAX_COUNTED_SQUARES
from chessroute.model.piece import rays_on
from chessroute.model.ray import landings
from chessroute.model.route import Route
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.check import legs_played
from chessroute.routing.counting.size import BITS_A_STEP, STEPS_A_LANDING, too_many_squares, too_many_steps
from chessroute.routing.solve import search_whole_board

if TYPE_CHECKING:
    from chessroute.routing.cheapest.search import Cheapest

_STOPS_SAMPLED = 16


def cheapest_like(route: Route, max_squares: int) -> Iterator[Route]:
    """Every route as cheap as this cheapest one, depth first."""
    return _depth_first(route, _to_the_target(route, max_squares))


def _depth_first(route: Route, costs_left: "Cheapest") -> Iterator[Route]:
    squares: list[Offset] = []
    untried: list[tuple[int, Offset]] = [(0, route.start)]
    while untried:
        moves, square = untried.pop()
        squares[moves:] = [square]
        if square == route.target:
            yield replace(route, legs=legs_played(route.piece, route.board, squares))
        untried += [(moves + 1, end) for end in reversed(dict(costs_left.nearer(square)))]


def count_cheapest(route: Route, mod: int | None, max_squares: int) -> int:
    """The ways to each square on the routes, added up in the order of the cost that is left from it."""
    costs_left = _to_the_target(route, max_squares)
    squares = _squares_crossed(route, costs_left, max_squares)
    ways: dict[Offset, int] = {route.start: 1}
    waiting: list[tuple[int, Offset]] = [(-route.cost, route.start)]
    for done in range(squares):
        report("counting", done, squares)
        square = heappop(waiting)[1]
        count = ways.pop(square) % mod if mod else ways.pop(square)
        if square == route.target:
            break
        ends = dict(costs_left.nearer(square))
        if (squares - done) * len(ends) * (count.bit_length() // BITS_A_STEP) > MAX_COUNT_STEPS:
            raise too_many_steps()
        for end in ends:
            if end not in ways:
                heappush(waiting, (-(costs_left.get(end) or 0), end))
            ways[end] = ways.get(end, 0) + count
    return count


def _to_the_target(route: Route, max_squares: int) -> "Cheapest":
    return search_whole_board(
        route.piece, route.board, [route.target], max_squares, target=route.start, backward=True
    )


def _squares_crossed(route: Route, costs_left: "Cheapest", max_squares: int) -> int:
    """No fewer than the squares on the routes. A count that they would make too long is refused."""
    board, stops = route.board, route.squares[:: 1 + route.moves // _STOPS_SAMPLED]
    rays = rays_on(route.piece, board)
    moves = sum(1 for stop in stops for _ in landings(rays, stop, board, board.blocked, board.joins))
    steps_a_square = 1 + STEPS_A_LANDING * moves // len(stops)
    squares = costs_left.window.area
    if squares > min(MAX_COUNTED_SQUARES, MAX_COUNT_STEPS // steps_a_square):
        spent = search_whole_board(route.piece, board, [route.start], max_squares, target=route.target).array
        squares = int(((spent >= 0) & (costs_left.array == route.cost - spent.astype("int64"))).sum())
    if squares > MAX_COUNTED_SQUARES:
        raise too_many_squares()
    if squares * steps_a_square > MAX_COUNT_STEPS:
        raise too_many_steps()
    return squares
