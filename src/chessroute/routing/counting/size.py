"""How many squares a count would have to visit, judged before it begins."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, islice, product

from chessroute.graph import waves
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_COUNT_STEPS, MAX_COUNTED_SQUARES
from chessroute.model.ray import backwards, longest_move
from chessroute.model.route import Route
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.routing.counting.corridor import Corridor, reach_test
from chessroute.routing.formulas.choice import Formula
from chessroute.routing.search.distances import search
from chessroute.routing.solve import method_for_all
from chessroute.routing.vectors import dot, minus, plus, speed_limits

BITS_A_STEP, STEPS_A_LANDING = 4000, 6
"""A step of work tries a leap, or adds numbers of so many bits. Walking a ray to a square takes more."""

_STRETCHES = 8


def too_many_squares() -> LimitError:
    return LimitError(f"the shortest routes cross more squares than the limit of {MAX_COUNTED_SQUARES:,}")


def too_many_steps() -> LimitError:
    return LimitError(f"the count would take more steps than the limit of {MAX_COUNT_STEPS:,}")


def is_too_wide(corridor: Corridor, max_squares: int) -> bool:
    """Whether the shortest routes are already seen to cross more squares than a count may."""
    route, back = corridor.route, corridor.searched
    if back:
        if back.window.area <= MAX_COUNTED_SQUARES:
            return False
        starts, moves = [route.start], route.moves
        out = search(
            corridor.rays, route.board, back.window, starts, max_moves=moves, max_squares=max_squares
        )
        return int((out.array + back.array == moves).sum()) > MAX_COUNTED_SQUARES
    longest = longest_move(corridor.rays)
    if longest is None or Window.around([route.start], route.moves * longest).area <= MAX_COUNTED_SQUARES:
        return False
    # Among few walls the corridor is convex, so it is no narrower than a straight line between two of its
    # widths. A wall may narrow it, so each is taken to cost a square on either side.
    stretch, squares, hidden = route.moves // _STRETCHES, 0, 2 * len(route.board.blocked)
    for done in range(stretch, stretch * _STRETCHES, stretch) if stretch else ():
        enough = (MAX_COUNTED_SQUARES - squares) // stretch + 1 + hidden
        width = sum(1 for _ in islice(_abreast(corridor, done, max_squares), enough))
        if width == enough:
            return True
        squares += stretch * max(width - hidden, 0)
    return False


def _abreast(corridor: Corridor, done: int, max_squares: int) -> Iterator[Offset]:
    """Squares that shortest routes reach in so many moves: those found by swapping one move for another."""
    route = corridor.route
    moves, may_start = _from_the_start(route, max_squares)
    swaps = {minus(*pair) for pair in product(moves, repeat=2)}

    @cache
    def belongs(square: Offset) -> bool:
        return corridor.may_finish(square, route.moves - done) and may_start(square, done)

    def swapped(square: Offset) -> Iterator[Offset]:
        return filter(belongs, (plus(square, swap) for swap in swaps))

    return chain.from_iterable(waves([route.squares[done]], swapped))


def _from_the_start(route: Route, max_squares: int) -> tuple[list[Offset], Callable[[Offset, int], bool]]:
    """The moves that may be swapped, and a test of whether a square is so many moves from the start."""
    board = route.board
    rays = tuple(ray for ray in route.piece.rays if not ray.run_up and ray.rank is None)
    moves = [(ray.dx * ray.reach, ray.dy * ray.reach) for ray in rays]
    method = method_for_all(route, max_squares)
    if isinstance(method, Formula):
        return moves, lambda square, done: method.distance(route.start, square, board) == done
    # A bound lets in squares that no shortest route has, unless the swaps keep to the fastest moves.
    way = minus(route.target, route.start)
    limits = [limit for limit in speed_limits(moves) if limit[2]]
    a, b, speed = max(limits, key=lambda limit: Fraction(dot(limit[:2], way), limit[2]), default=(0, 0, 1))
    fastest = [move for move in moves if dot((a, b), move) == speed]
    return fastest, reach_test(backwards(rays), board, route.start)
