"""The bishop on an open board of any size. On a long, narrow one it zigzags."""

from math import comb
from typing import NamedTuple

from chessroute.model.board import Board
from chessroute.model.errors import LimitError
from chessroute.model.legs import Leg, Legs, tidied
from chessroute.model.limits import MAX_BINOMIAL_BITS
from chessroute.model.square import Offset, Square


class _Zigzag(NamedTuple):
    """Moves that all gain ground along one axis, and swing to and fro across the other."""

    moves: int
    first: int
    """The length of the first move, were it to run to the wall."""
    crossing: int
    """The length of a move from wall to wall."""
    last: int
    heading: int
    """The sign of the first move across."""
    early: int
    """The squares by which the turns together stop short of the walls. Each gives up two of ground."""


def bishop_distance(start: Offset, target: Offset, board: Board) -> int | None:
    dx, dy = abs(target[0] - start[0]), abs(target[1] - start[1])
    if dx == dy:
        return min(dx, 1)
    if (dx + dy) % 2 or 1 in (board.width, board.height):
        return None
    return _shortest_zigzag(start, target, board).moves


def _shortest_zigzag(start: Offset, target: Offset, board: Board) -> _Zigzag:
    return min(_zigzags(start, target, board), key=lambda zigzag: zigzag.moves)


def _zigzags(start: Offset, target: Offset, board: Board) -> list[_Zigzag]:
    """For each first wall and last, the fewest moves that gain enough ground if each turn is at a wall."""
    along = int(abs(target[1] - start[1]) > abs(target[0] - start[0]))
    ground = abs(target[along] - start[along])
    lane, last_lane = start[1 - along], target[1 - along]
    lanes = board.width if along else board.height
    if lanes is None:
        # With no walls, any that are far enough away will do.
        lane, last_lane, lanes = ground, ground + last_lane - lane, 2 * ground + 1
    crossing = lanes - 1
    zigzags = []
    for heading, first in ((1, crossing - lane), (-1, lane)):
        for last_wall, last in ((1, crossing - last_lane), (-1, last_lane)):
            crossings = max(0, -((first + last - ground) // crossing))
            # An even number of crossings ends at the wall that the first move ran to.
            crossings += (crossings + (heading != last_wall)) % 2
            early = (first + crossings * crossing + last - ground) // 2
            zigzags.append(_Zigzag(crossings + 2, first, crossing, last, heading, early))
    return zigzags


def bishop_count(start: Offset, target: Offset, board: Board, moves: int) -> int:
    """The routes of the fewest `moves`, two or more: the ways to share the early squares among the turns."""
    shares = [each.early for each in _zigzags(start, target, board) if each.moves == moves]
    if any(min(early, moves - 2) * (early + moves).bit_length() > MAX_BINOMIAL_BITS for early in shares):
        raise LimitError(f"their formula takes a number past the limit of {MAX_BINOMIAL_BITS:,} bits")
    return sum(comb(early + moves - 2, early) for early in shares)


def bishop_legs(start: Square, target: Square, board: Board) -> Legs:
    dx, dy = target.x - start.x, target.y - start.y
    if abs(dx) == abs(dy):
        return (Leg(((dx, dy),), 1),)
    moves, first, crossing, last, heading, early = _shortest_zigzag(start, target, board)
    ground = max(dx, dy, key=abs)

    def move(index: int, length: int) -> Offset:
        across, along = (
            -heading * length if index % 2 else heading * length,
            length if ground > 0 else -length,
        )
        return (across, along) if abs(dy) > abs(dx) else (along, across)

    # The first turn can take all the early squares: a move that shrank to nothing would leave fewer moves.
    opening = [move(0, first - early), move(1, (last if moves == 2 else crossing) - early)]
    legs = [Leg((offset,), 1) for offset in opening]
    if moves > 2:
        pairs, odd = divmod(moves - 3, 2)
        there, back = move(2, crossing), move(3, crossing)
        legs += [Leg((there, back), pairs), Leg((there,), odd), Leg((move(moves - 1, last),), 1)]
    return tidied(legs)
