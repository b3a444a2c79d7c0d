"""Judging a route that someone else has written down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.legs import Legs, legs_of, legs_through
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, has_costs, rays_on
from chessroute.model.ray import Ray
from chessroute.model.result import Result
from chessroute.model.square import Offset, Square
from chessroute.routing.no_route import InexactError
from chessroute.routing.sightlines import Sightlines
from chessroute.routing.solve import needs_whole_board, searchable, shortest_distance

_Fault = tuple[str, str]


@dataclass(frozen=True)
class RouteCheck(Result):
    """The verdict on a written route. It is truthy only if the route is both legal and cheapest."""

    piece: Piece
    board: Board
    squares: tuple[Square, ...]
    moves: int
    legal: bool
    shortest: bool
    fewest_moves: int | None
    """Between the route's ends; None if the route is illegal, or is judged by its cost."""
    illegal_move: int | None
    """The number of the first illegal move, from 1."""
    reason: str | None
    message: str
    cost: int | None = None
    least_cost: int | None = None

    def __bool__(self) -> bool:
        return self.shortest

    def __str__(self) -> str:
        return self.message


def judge_route(
    piece: Piece, board: Board, squares: Sequence[Square], max_squares: int = MAX_SQUARES
) -> RouteCheck:
    moves = len(squares) - 1
    asked = (piece, board, tuple(squares), moves)
    if needs_whole_board(piece, board):
        searchable(piece, board, max_squares)
    for number, (start, end) in enumerate(pairwise(squares), 1):
        if fault := move_fault(piece, board, start, end):
            reason, cause = fault
            message = f"move {number}, {start} to {end}, is illegal: {cause}"
            return RouteCheck(*asked, False, False, None, number, reason, message)
    least = _least(piece, board, squares, max_squares)
    if has_costs(piece, board):
        cost = sum(_as_played(piece, board, *move)[0] * board.cost_of(move[1]) for move in pairwise(squares))
        fewest, best = None, f"legal and cheapest: cost {cost}, in {plural(moves, 'move')}"
        worse = f"legal, but it costs {cost}, and the cheapest route costs {least}"
    else:
        cost, fewest, best = moves, least, f"legal and shortest: {plural(moves, 'move')}"
        worse = (
            f"legal, but {plural(moves - least, 'move')} longer than the shortest route, which takes {least}"
        )
    if cost > least:
        return RouteCheck(*asked, True, False, fewest, None, "not_shortest", worse, cost, least)
    return RouteCheck(*asked, True, True, fewest, None, None, best, cost, least)


def _least(piece: Piece, board: Board, squares: Sequence[Square], max_squares: int) -> int:
    """The distance between the ends of a legal route, which is itself the proof if it meets a bound."""
    try:
        return shortest_distance(piece, board, squares[0], squares[-1], max_squares) or 0
    except LimitError as error:
        at_least = error.at_least if isinstance(error, InexactError) else 1
        if len(squares) - 1 == at_least and not has_costs(piece, board):
            return at_least
        raise error.about("the route is legal, but may not be shortest") from None


def move_fault(piece: Piece, board: Board, start: Square, end: Square) -> _Fault | None:
    """Why the move is illegal, as a reason code and a clause; None if it is legal."""
    if end not in board:
        return "off_board", f"{end} is off the {board} board"
    faults = []
    for _, _, fault in _tries(piece, board, start, end):
        if fault is None:
            return None
        faults.append(fault)
    return faults[0] if faults else ("not_its_move", f"the {piece} does not move that way")


def offset_of(piece: Piece, board: Board, start: Offset, end: Offset) -> Offset:
    """A move as it is played, which may be across a join. An illegal one is taken to go straight."""
    is_played = board.wrap and not move_fault(piece, board, Square(*start), Square(*end))
    return _as_played(piece, board, start, end)[2] if is_played else (end[0] - start[0], end[1] - start[1])


def legs_played(piece: Piece, board: Board, squares: Sequence[Offset]) -> Legs:
    if board.wrap is None:
        return legs_through(squares)
    return legs_of(offset_of(piece, board, *move) for move in pairwise(squares))


def _as_played(piece: Piece, board: Board, start: Offset, end: Offset) -> tuple[int, int, Offset]:
    """The weight, length and offset of a legal move, played in the cheapest way and then the shortest."""
    return min(
        (ray.weight, steps * (abs(ray.dx) + abs(ray.dy)), (steps * ray.dx, steps * ray.dy))
        for ray, steps, fault in _tries(piece, board, start, end)
        if fault is None
    )


def _tries(
    piece: Piece, board: Board, start: Offset, end: Offset
) -> Iterator[tuple[Ray, int, _Fault | None]]:
    """Each ray that leads from the one square to the other, with its steps and what stops it."""
    joins = board.joins
    for ray in rays_on(piece, board):
        steps = ray.steps_between(start, end, joins)
        if 0 < steps <= ray.reach + ray.run_up and ray.starts_on(start[1], joins):
            yield ray, steps, _ray_fault(ray, Sightlines(board), start, steps)


def _ray_fault(ray: Ray, sightlines: Sightlines, start: Offset, steps: int) -> _Fault | None:
    hurdle = sightlines.steps_to_obstacle(start, (ray.dx, ray.dy), steps) if ray.run_up else 0
    if hurdle > min(steps, ray.run_up) or steps - hurdle > ray.reach:
        where = " just before it lands" if hurdle < steps else ""
        return "no_hurdle", f"it needs a blocked square to hop over{where}"
    # To land on the hurdle is to be blocked by it.
    barred, wall = sightlines.stop(ray, start, hurdle % steps, steps)
    return ("blocked", f"it is blocked at {Square(*wall)}") if barred <= steps else None
