"""The open-board formulas again, for whole arrays of queries at once. -1 stands for no route."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.model.board import Board
from chessroute.routing.formulas.knight import NEAR, ROOMY, knight_distance

Column: TypeAlias = Any
"""A one-dimensional array of signed integers, of whatever width is enough."""

_UNKNOWN = -2


def _king(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    return np.maximum(abs(x2 - x1), abs(y2 - y1))


def _rook(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    return np.add(x1 != x2, y1 != y2, dtype=np.int8)


def _queen(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    on_a_diagonal = (abs(x2 - x1) == abs(y2 - y1)) & (x1 != x2)
    return np.subtract(_rook(x1, y1, x2, y2, board), on_a_diagonal, dtype=np.int8)


def _pawn(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    return _only_where((x1 == x2) & (y2 >= y1), y2 - y1 - ((y1 <= 1) & (y2 >= 3)))


def _only_where(has_route: NDArray[np.bool_], moves: Column) -> Column:
    """Like `np.where(has_route, moves, -1)`, which is slow where its branches are unpredictable."""
    return np.bitwise_or(moves, has_route.view(np.int8) - 1)


def _bishop(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    dx, dy = abs(x2 - x1), abs(y2 - y1)
    moves: Column = np.add(dx != dy, dx + dy > 0, dtype=x1.dtype)
    width, height = board.width, board.height
    if width and height and width != height:
        # Only ground along the longer side can call for more than one turn.
        ground, lane, last_lane = (dy, x1, x2) if width < height else (dx, y1, y2)
        crossing = min(width, height) - 1
        if not crossing:
            return _only_where(ground == 0, moves)
        # The best reach is (n - 1) * crossing + `bonus`, for n moves.
        even_bonus, odd_bonus = abs(lane + last_lane - crossing), abs(lane - last_lane)
        even = 2 * ((ground - even_bonus + 3 * crossing - 1) // (2 * crossing))
        odd = 2 * ((ground - odd_bonus + 2 * crossing - 1) // (2 * crossing)) + 1
        moves = np.maximum(moves, np.minimum(even, odd) * (ground > 0))
    return _only_where((dx + dy) & 1 == 0, moves)


def _knight(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    if board.width and board.height and max(board.width, board.height) <= NEAR:
        return _knight_nearby(x1, y1, x2, y2, board)
    dx, dy = abs(x2 - x1), abs(y2 - y1)
    long, both = np.maximum(dx, dy), dx + dy
    moves: Column = np.maximum((long + 1) >> 1, (both + 2) // 3)
    moves += (moves + both) & 1
    lanes = min(board.width, board.height) if board.width and board.height else ROOMY
    if lanes < 3:
        return _only_where((long & 3 == 2 * (both - long)) & ((lanes == 2) | (long == 0)), long >> 1)
    # The edges and the exceptions touch only ends that lie close together.
    close = np.flatnonzero(long < (NEAR if lanes < ROOMY else 3))
    if close.size:
        moves[close] = _knight_nearby(x1[close], y1[close], x2[close], y2[close], board)
    return moves


def _knight_nearby(x1: Column, y1: Column, x2: Column, y2: Column, board: Board) -> Column:
    """Look the answers up on a small board with the same edges near the start, working out any new ones."""
    (x, width), (y, height) = _shrunk(x1, board.width), _shrunk(y1, board.height)
    table, span = _nearby_table(width, height), 2 * NEAR
    entries = ((x * height + y) * span + (x2 - x1 + NEAR)) * span + (y2 - y1 + NEAR)
    moves = table.take(entries)
    if moves.min() > _UNKNOWN:
        return moves
    small = Board(width, height)
    for entry in np.unique(entries[moves == _UNKNOWN]).tolist():
        square, step = divmod(entry, span * span)
        (x, y), (dx, dy) = divmod(square, height), divmod(step, span)
        found = knight_distance((x, y), (x + dx - NEAR, y + dy - NEAR), small)
        table[entry] = -1 if found is None else found
    return table.take(entries)


def _shrunk(at: Column, side: int | None) -> tuple[Column, int]:
    """The coordinates and the side, once all that is far from both edges has become one lane."""
    room = 2 * NEAR
    if side is None:
        return np.full_like(at, room), 2 * room + 1
    if side <= 2 * room:
        return at, side
    return np.minimum(at, room) + np.maximum(at - (side - 1 - room), 0), 2 * room + 1


@lru_cache(maxsize=8)
def _nearby_table(width: int, height: int) -> NDArray[np.int8]:
    return np.full(width * height * (2 * NEAR) ** 2, _UNKNOWN, np.int8)


ARRAY_FORMULAS = {
    "king": _king,
    "queen": _queen,
    "rook": _rook,
    "bishop": _bishop,
    "knight": _knight,
    "pawn": _pawn,
}
