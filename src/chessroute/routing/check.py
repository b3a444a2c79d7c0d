"""Judging a route that someone else has written down."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chessroute.model.board import Board
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import Ray
from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.routing.sightlines import Sightlines
from chessroute.routing.solve import shortest_distance

_Fault = tuple[str, str]


@dataclass(frozen=True)
class RouteCheck(Result):
    """The verdict on a written route. It is truthy only if the route is both legal and shortest."""

    piece: Piece
    board: Board
    squares: tuple[Square, ...]
    moves: int
    legal: bool
    shortest: bool
    fewest_moves: int | None
    """Between the route's ends; None if the route is illegal."""
    illegal_move: int | None
    """The number of the first illegal move, from 1."""
    reason: str | None
    message: str

    def __bool__(self) -> bool:
        return self.shortest

    def __str__(self) -> str:
        return self.message


def judge_route(
    piece: Piece, board: Board, squares: Sequence[Square], max_squares: int = MAX_SQUARES
) -> RouteCheck:
    moves = len(squares) - 1
    asked = (piece, board, tuple(squares), moves)
    for number, (start, end) in enumerate(pairwise(squares), 1):
        if fault := move_fault(piece, board, start, end):
            reason, cause = fault
            message = f"move {number}, {start} to {end}, is illegal: {cause}"
            return RouteCheck(*asked, False, False, None, number, reason, message)
    fewest = shortest_distance(piece, board, squares[0], squares[-1], max_squares) or 0
    if spare := moves - fewest:
        message = f"legal, but {plural(spare, 'move')} longer than the shortest route, which takes {fewest}"
        return RouteCheck(*asked, True, False, fewest, None, "not_shortest", message)
    return RouteCheck(*asked, True, True, fewest, None, None, f"legal and shortest: {plural(moves, 'move')}")


def move_fault(piece: Piece, board: Board, start: Square, end: Square) -> _Fault | None:
    """Why the move is illegal, as a reason code and a clause; None if it is legal."""
    if end not in board:
        return "off_board", f"{end} is off the {board} board"
    faults = []
    for ray in rays_on(piece, board):
        steps = ray.steps_in((end.x - start.x, end.y - start.y))
        if 0 < steps <= ray.reach + ray.run_up and ray.rank in (None, start.y):
            fault = _ray_fault(ray, Sightlines(board), start, steps)
            if fault is None:
                return None
            faults.append(fault)
    return faults[0] if faults else ("not_its_move", f"the {piece} does not move that way")


def _ray_fault(ray: Ray, sightlines: Sightlines, start: Square, steps: int) -> _Fault | None:
    hurdle = sightlines.steps_to_obstacle(start, (ray.dx, ray.dy), steps) if ray.run_up else 0
    if hurdle > min(steps, ray.run_up) or steps - hurdle > ray.reach:
        where = " just before it lands" if hurdle < steps else ""
        return "no_hurdle", f"it needs a blocked square to hop over{where}"
    # To land on the hurdle is to be blocked by it.
    barred, wall = sightlines.stop(ray, start, hurdle % steps, steps)
    return ("blocked", f"it is blocked at {Square(*wall)}") if barred <= steps else None
