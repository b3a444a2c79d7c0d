"""Exact answers on open boards. A formula is chosen by the rays, so any spelling of a piece gets it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from chessroute.model.board import Board
from chessroute.model.legs import Leg, Legs, legs_of, tidied
from chessroute.model.piece import Piece
from chessroute.model.ray import Rays
from chessroute.model.square import Offset, Square
from chessroute.routing.formulas.bishop import bishop_distance, bishop_legs
from chessroute.routing.formulas.knight import knight_distance, knight_legs


class Formula(NamedTuple):
    """A piece's distance and route on an open board. `legs` needs two different squares with a route."""

    name: str
    distance: Callable[[Offset, Offset, Board], int | None]
    legs: Callable[[Square, Square, Board], Legs]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _king_distance(start: Offset, target: Offset, board: Board) -> int:
    return max(abs(target[0] - start[0]), abs(target[1] - start[1]))


def _king_legs(start: Square, target: Square, board: Board) -> Legs:
    dx, dy = target.x - start.x, target.y - start.y
    straight = (_sign(dx), 0) if abs(dx) > abs(dy) else (0, _sign(dy))
    return tidied(
        [Leg(((_sign(dx), _sign(dy)),), min(abs(dx), abs(dy))), Leg((straight,), abs(abs(dx) - abs(dy)))]
    )


def _rook_distance(start: Offset, target: Offset, board: Board) -> int:
    return (start[0] != target[0]) + (start[1] != target[1])


def _rook_legs(start: Square, target: Square, board: Board) -> Legs:
    return legs_of(offset for offset in ((target.x - start.x, 0), (0, target.y - start.y)) if any(offset))


def _queen_distance(start: Offset, target: Offset, board: Board) -> int:
    dx, dy = abs(target[0] - start[0]), abs(target[1] - start[1])
    return min(dx, 1) if dx == dy else _rook_distance(start, target, board)


def _queen_legs(start: Square, target: Square, board: Board) -> Legs:
    diagonal = abs(target.x - start.x) == abs(target.y - start.y)
    return (bishop_legs if diagonal else _rook_legs)(start, target, board)


def _double_steps(start: Offset, target: Offset) -> bool:
    return start[1] <= 1 and target[1] >= 3


def _pawn_distance(start: Offset, target: Offset, board: Board) -> int | None:
    if start[0] != target[0] or target[1] < start[1]:
        return None
    return target[1] - start[1] - _double_steps(start, target)


def _pawn_legs(start: Square, target: Square, board: Board) -> Legs:
    step = ((0, 1),)
    if not _double_steps(start, target):
        return (Leg(step, target.y - start.y),)
    return tidied([Leg(step, 1 - start.y), Leg(((0, 2),), 1), Leg(step, target.y - 3)])


FORMULAS = (
    Formula("king", _king_distance, _king_legs),
    Formula("queen", _queen_distance, _queen_legs),
    Formula("rook", _rook_distance, _rook_legs),
    Formula("bishop", bishop_distance, bishop_legs),
    Formula("knight", knight_distance, knight_legs),
    Formula("pawn", _pawn_distance, _pawn_legs),
)
_BY_RAYS = {frozenset(Piece.parse(formula.name).rays): formula for formula in FORMULAS}


@lru_cache(maxsize=256)
def formula_for(rays: Rays) -> Formula | None:
    return _BY_RAYS.get(frozenset(rays))
