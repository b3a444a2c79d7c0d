"""All the cheapest routes between two squares, on a board with costs or joins or for a piece with weights."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from heapq import heappop, heappush

from chessroute.model.board import changed
from chessroute.model.limits import MAX_COUNT_STEPS, MAX_COUNTED_SQUARES
from chessroute.model.piece import has_costs, rays_on
from chessroute.model.ray import landings, longest_move
from chessroute.model.route import Route
from chessroute.model.square import Offset, Square
from chessroute.progress import report
from chessroute.routing.counting.corridor import corridor_of
from chessroute.routing.counting.size import (
    BITS_A_STEP,
    STEPS_A_LANDING,
    is_too_wide,
    too_many_squares,
    too_many_steps,
)
from chessroute.routing.played import legs_played
from chessroute.routing.search.distances import Distances
from chessroute.routing.solve import search_whole_board, shortest_route

_STOPS_SAMPLED = 16


def cheapest_like(route: Route, max_squares: int) -> Iterator[Route]:
    """Every route as cheap as this cheapest one, depth first."""
    return _depth_first(route, _to_the_target(route, max_squares))


def _depth_first(route: Route, costs_left: Distances) -> Iterator[Route]:
    nearer = _moves_nearer(route, costs_left)
    squares: list[Offset] = []
    untried: list[tuple[int, Offset]] = [(0, route.start)]
    while untried:
        moves, square = untried.pop()
        squares[moves:] = [square]
        if square == route.target:
            yield replace(route, legs=legs_played(route.piece, route.board, squares))
        untried += [(moves + 1, end) for end in reversed(nearer(square))]


def count_cheapest(route: Route, mod: int | None, max_squares: int) -> int:
    """The ways to each square on the routes, added up in the order of the cost that is left from it."""
    if _is_too_wide_unjoined(route, max_squares):
        raise too_many_squares()
    costs_left = _to_the_target(route, max_squares)
    squares = _squares_crossed(route, costs_left, max_squares)
    nearer = _moves_nearer(route, costs_left)
    ways: dict[Offset, int] = {route.start: 1}
    waiting: list[tuple[int, Offset]] = [(-route.cost, route.start)]
    for done in range(squares):
        report("counting", done, squares)
        square = heappop(waiting)[1]
        count = ways.pop(square) % mod if mod else ways.pop(square)
        if square == route.target:
            break
        ends = nearer(square)
        if (squares - done) * len(ends) * (count.bit_length() // BITS_A_STEP) > MAX_COUNT_STEPS:
            raise too_many_steps()
        for end, left in ends.items():
            if end not in ways:
                heappush(waiting, (-left, end))
            ways[end] = ways.get(end, 0) + count
    return count


def _is_too_wide_unjoined(route: Route, max_squares: int) -> bool:
    """Whether those routes alone are too many that cross no join, which is seen with no search."""
    piece, board, (width, height) = route.piece, route.board, route.board.joins or (0, 0)
    if (
        board.blocked
        or has_costs(piece, board)
        or (board.width or 0) * (board.height or 0) <= MAX_COUNTED_SQUARES
    ):
        return False
    if not longest_move(piece.rays) or any(ray.rank is not None for ray in piece.rays):
        return False
    # An open board looks the same wherever it is cut, so the cut is made far from the route.
    x, y = (sum(leg.times * offset[axis] for leg in route.legs for offset in leg.offsets) for axis in (0, 1))
    start = Square(
        (width - x) // 2 if width else route.start.x, (height - y) // 2 if height else route.start.y
    )
    target, cut = Square(start.x + x, start.y + y), changed(board, wrap=None)
    if start not in cut or target not in cut:
        return False
    flat = shortest_route(piece, cut, start, target, max_squares)
    if not isinstance(flat, Route) or flat.moves > route.moves:
        return False
    return is_too_wide(corridor_of(flat, max_squares, exact=False), max_squares)


def _moves_nearer(route: Route, costs_left: Distances) -> Callable[[Offset], dict[Offset, int]]:
    """What gives the squares one move on from a square by its cheapest routes, each with its cost left."""
    board, cells, (width, height) = route.board, costs_left.cells, costs_left.window[2:]
    costs = board.costs and board.costs.cells
    rays = [(ray, ray.dx, ray.dy, ray.weight, ray.is_leap) for ray in rays_on(route.piece, board)]

    def nearer(square: Offset) -> dict[Offset, int]:
        (x, y), found = square, {}
        spent = cells[y * width + x]
        for ray, dx, dy, weight, is_leap in rays:
            # Most moves are leaps well inside the board, and these need no walk.
            ends: Iterable[Offset] = ((x + dx, y + dy),)
            if not (is_leap and 0 <= x + dx < width and 0 <= y + dy < height):
                ends = ray.walk(square, board, board.blocked, board.joins)
            for end in ends:
                there = end[1] * width + end[0]
                if spent - weight * (costs[there] if costs else 1) == cells[there] >= 0:
                    found[end] = cells[there]
        return found

    return nearer


def _to_the_target(route: Route, max_squares: int) -> Distances:
    return search_whole_board(
        route.piece, route.board, [route.target], max_squares, target=route.start, backward=True
    )


def _squares_crossed(route: Route, costs_left: Distances, max_squares: int) -> int:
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
