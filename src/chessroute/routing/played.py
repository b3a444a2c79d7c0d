"""A move that is known by its two ends: whether it is legal, and which way it was played."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from chessroute.model.board import Board
from chessroute.model.legs import Legs, legs_of, legs_through
from chessroute.model.piece import Piece, rays_on
from chessroute.model.ray import Ray, longest_move
from chessroute.model.square import Offset, Square
from chessroute.routing.sightlines import Sightlines

_Fault = tuple[str, str]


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
    return as_played(piece, board, start, end)[2] if is_played else (end[0] - start[0], end[1] - start[1])


def legs_played(piece: Piece, board: Board, squares: Sequence[Offset]) -> Legs:
    if board.wrap is None:
        return legs_through(squares)
    rays, (width, height) = rays_on(piece, board), board.joins or (0, 0)
    longest = longest_move(rays)

    def offset(start: Offset, end: Offset) -> Offset:
        x, y = end[0] - start[0], end[1] - start[1]
        # Round a join these ends are too far apart for any move, so the walls need not be looked at.
        if longest and not (0 < width <= longest + abs(x) or 0 < height <= longest + abs(y)):
            return x, y
        return offset_of(piece, board, start, end)

    return legs_of(starmap(offset, pairwise(squares)))


def as_played(piece: Piece, board: Board, start: Offset, end: Offset) -> tuple[int, int, Offset]:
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
