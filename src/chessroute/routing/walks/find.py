"""A walk of an exact length, or proof that there is none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from math import gcd

from chessroute.model.board import Board, clipped
from chessroute.model.errors import LimitError
from chessroute.model.legs import Leg, Legs, legs_through, tidied
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, rays_on, refuse_costs
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Offset, Square
from chessroute.model.window import Window
from chessroute.routing.counting.corridor import Corridor
from chessroute.routing.counting.routes import require_listable, routes_like, routes_through
from chessroute.routing.played import legs_played, move_fault, offset_of
from chessroute.routing.search.distances import require_searchable
from chessroute.routing.solve import searchable, shortest_distance, shortest_route
from chessroute.routing.vectors import minus, plus
from chessroute.routing.walks.layers import Layers
from chessroute.routing.walks.table import MoveTable, window_of_walks

# How far from the start spare moves are first tried, in steps of the piece.
_STEPS_OF_ROOM = 3


def exact_walk(
    piece: Piece, board: Board, start: Square, target: Square, moves: int, max_squares: int
) -> Route | NoRoute:
    """The shortest route settles most cases, on a board of any size. The rest take a search."""

    def no_walk(why: str = "") -> NoRoute:
        message = f"no walk of exactly {plural(moves, 'move')} leads from {start} to {target}{why}"
        return NoRoute("wrong_length", message, piece, board, start, target)

    refuse_costs(piece, board, "a walk of an exact length")
    rays = rays_on(piece, board)
    with suppress(LimitError):
        shortest = shortest_route(piece, board, start, target, max_squares)
        if isinstance(shortest, NoRoute) or shortest.moves == moves:
            return shortest
        if moves < shortest.moves:
            return no_walk(f"; the shortest route takes {shortest.moves}")
        if (moves - shortest.moves) % 2 and _alternates(rays, board):
            return no_walk(f"; every walk takes an {'odd' if shortest.moves % 2 else 'even'} number")
        if (moves, start) == (1, target):
            return no_walk("; a piece cannot stand still")
        if not board.wrap and (legs := _lengthened(shortest, moves)):
            return replace(shortest, legs=legs)
    table = table_for(piece, board, start, target, moves, max_squares)
    found = Layers(table, [target], moves).legs_from(start)
    if found is None:
        return no_walk()
    return Route(
        piece, board, start, target, _across_joins(piece, board, start, found[0]) if board.wrap else found[0]
    )


def _across_joins(piece: Piece, board: Board, start: Offset, legs: Legs) -> Legs:
    """The legs with their moves as played. In a table of moves, one across a join is a leap the other way."""
    played = []
    for offsets, times in legs:
        stops = list(accumulate(offsets, plus, initial=start))
        if stops[-1] == start:
            played.append(Leg(tuple(offset_of(piece, board, *move) for move in pairwise(stops)), times))
        else:
            stops = list(accumulate(offsets * times, plus, initial=start))
            played += legs_played(piece, board, stops)
        start = stops[-1]
    return tidied(played)


def table_for(
    piece: Piece, board: Board, start: Square, target: Square, moves: int, max_squares: int
) -> MoveTable:
    """The moves that the walks of this length may use."""
    rays = rays_on(piece, board)
    window = (
        searchable(piece, board, max_squares)
        if board.wrap
        else window_of_walks(rays, board, start, target, moves)
    )
    table = MoveTable(rays, board, window)
    require_searchable(table.window, max_squares)
    return table


def is_shortest(walk: Route, max_squares: int) -> bool:
    """Whether the walks as long as this one are known to be the shortest routes."""
    with suppress(LimitError):
        return shortest_distance(walk.piece, walk.board, walk.start, walk.target, max_squares) == walk.moves
    return False


def walks_like(walk: Route, max_squares: int) -> Iterator[Route]:
    """Every walk as long as this one, lazily."""
    if is_shortest(walk, max_squares):
        return routes_like(walk, max_squares)
    require_listable(walk)
    table = table_for(walk.piece, walk.board, walk.start, walk.target, walk.moves, max_squares)
    layers = Layers(table, [walk.target], walk.moves)
    return routes_through(Corridor(walk, rays_on(walk.piece, walk.board), layers.holds))


def _alternates(rays: Rays, board: Board) -> bool:
    """Whether every move changes colour, when its grid is coloured by file, by rank or as in chess."""
    unit = gcd(*(part for ray in rays for part in (ray.dx, ray.dy)))
    if any(side % (2 * unit) for side in board.joins or () if unit):
        return False
    return all(ray.reach == 1 and not ray.run_up for ray in rays) and any(
        all((a * ray.dx + b * ray.dy) // unit % 2 for ray in rays) for a, b in ((1, 0), (0, 1), (1, 1))
    )


def _lengthened(route: Route, moves: int) -> Legs | None:
    """The route with its spare moves spent near the start, if they can be."""
    piece, board, start = route.piece, route.board, route.start
    rays = rays_on(piece, board)
    step = max((max(abs(ray.dx), abs(ray.dy)) for ray in rays), default=0)
    table = MoveTable(rays, board, clipped(Window.around([start], _STEPS_OF_ROOM * step), board))
    if not route.moves:
        found = Layers(table, [start], moves).legs_from(start)
        return found and found[0]
    # The spare moves end on any square from which the route's first stop is one move away.
    stop, room = route.squares[1], max(table.window.width, table.window.height)
    in_line = []
    for ray in rays:
        about = max(map(abs, minus(stop, start))) // max(abs(ray.dx), abs(ray.dy))
        counts = range(max(about - room, 1), min(about + room, ray.run_up + ray.reach) + 1)
        in_line += [plus(stop, (ray.dx, ray.dy), -steps) for steps in counts]
    near = {Square(*square) for square in in_line if table.window.holds(square) and board.is_open(square)}
    goals = [square for square in near if not move_fault(piece, board, square, stop)]
    found = Layers(table, goals, moves - route.moves).legs_from(start)
    if found is None:
        return None
    (offsets, times), *later = route.legs
    rest = [Leg(offsets[1:], 1), Leg(offsets, times - 1), *later]
    return tidied([*found[0], *legs_through([found[1], stop]), *rest])
