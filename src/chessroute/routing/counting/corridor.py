"""The squares that lie on shortest routes between two squares, move by move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from chessroute.model.board import Board, whole
from chessroute.model.piece import rays_on
from chessroute.model.ray import UNLIMITED, Rays, backwards, landings, longest_move
from chessroute.model.route import Route
from chessroute.model.square import Offset, Square
from chessroute.routing.formulas.choice import Formula
from chessroute.routing.played import move_fault
from chessroute.routing.search.distances import Distances, search
from chessroute.routing.solve import method_for_all, shortest_distance
from chessroute.routing.vectors import cross, minus, plus, speed_limits


@dataclass(frozen=True)
class Corridor:
    """Tells which squares may lie on the routes that have the same ends and length as `route`."""

    route: Route
    rays: Rays
    may_finish: Callable[[Offset, int], bool]
    """Whether an open square may be so many moves from the target. It is never wrongly False."""
    searched: Distances | None = None
    """The distances to the target, if a search found them."""

    @cached_property
    def only_leaps(self) -> bool:
        """Whether the moves from a square are best found by adding each ray's step to it."""
        return self.route.moves > 1 and all(ray.is_leap for ray in self.rays)

    def moves_from(self, square: Offset) -> Iterable[Offset]:
        board = self.route.board
        return dict.fromkeys(landings(self.rays, square, board, board.blocked, board.joins))


@dataclass(frozen=True)
class _ShortCorridor(Corridor):
    """The corridor of a route of at most two moves, found without walking its rays."""

    turns: tuple[Offset, ...] = ()

    def moves_from(self, square: Offset) -> Iterable[Offset]:
        return self.turns if square == self.route.start and self.route.moves == 2 else [self.route.target]


def _turning_squares(route: Route, rays: Rays) -> tuple[Offset, ...] | None:
    """Where two moves from the start to the target can meet; None if a whole line would have to be tried."""
    start, target = route.start, route.target
    whole_way, candidates = minus(target, start), []
    for out, back in product(rays, repeat=2):
        first, second = out[:2], back[:2]
        if determinant := cross(first, second):
            candidates.append(plus(start, first, cross(whole_way, second) // determinant))
        elif cross(whole_way, first) == 0:
            if out.reach == 1 and not out.run_up:
                candidates.append(plus(start, first))
            elif back.reach == 1 and not back.run_up:
                candidates.append(minus(target, second))
            # Two rides along one ray, or there and back, would be one.
            elif not (out.is_plain and out.reach == UNLIMITED and back in (out, out.reversed())):
                return None
    turns = (Square(*each) for each in dict.fromkeys(candidates))
    return tuple(
        turn
        for turn in turns
        if not any(move_fault(route.piece, route.board, *move) for move in ((start, turn), (turn, target)))
    )


def corridor_of(route: Route, max_squares: int, *, exact: bool) -> Corridor:
    """The corridor of a shortest route. With `exact`, `may_finish` is slower but never wrongly True."""
    piece, board, target = route.piece, route.board, route.target
    rays = rays_on(piece, board)
    turns = _turning_squares(route, rays) if route.moves == 2 and longest_move(rays) is None else None
    if route.moves < 2 or turns is not None:
        return _ShortCorridor(route, rays, lambda square, moves: True, turns=turns or ())
    method = method_for_all(route, max_squares)
    if isinstance(method, Formula):
        distance = method.distance
        return Corridor(
            route, rays, lambda square, moves: square in board and distance(square, target, board) == moves
        )
    if method:
        found = search(
            backwards(rays), board, method, [target], max_moves=route.moves, max_squares=max_squares
        )
        return Corridor(route, rays, lambda square, moves: found.get(square) == moves, searched=found)

    within_reach = reach_test(rays, board, target)
    if not exact:
        return Corridor(route, rays, within_reach)

    @lru_cache(maxsize=2**16)
    def moves_left(square: Offset) -> int | None:
        return shortest_distance(piece, board, Square(*square), target, max_squares)

    return Corridor(
        route, rays, lambda square, moves: within_reach(square, moves) and moves_left(square) == moves
    )


def reach_test(rays: Rays, board: Board, target: Square) -> Callable[[Offset, int], bool]:
    """A test of whether the target lies within the moves' convex hull, scaled up by so many moves."""
    window = whole(board)
    limits = speed_limits(
        (ray.dx * (ray.run_up + ray.reach), ray.dy * (ray.run_up + ray.reach))
        for ray in rays
        if window is None or (abs(ray.dx) < window.width and abs(ray.dy) < window.height)
    )

    def within_reach(square: Offset, moves: int) -> bool:
        dx, dy = target.x - square[0], target.y - square[1]
        for a, b, speed in limits:
            if a * dx + b * dy > speed * moves:
                return False
        return board.is_open(square)

    return within_reach
