"""Distances for many pairs of squares at once."""

import numpy as np
from numpy.typing import NDArray

from chessroute.kernels.choice import kernels_pay
from chessroute.model.board import Board, square_on, start_on, whole
from chessroute.model.errors import InputError, LimitError
from chessroute.model.piece import Piece, rays_on
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.progress import report
from chessroute.routing.formulas.arrays import ARRAY_FORMULAS
from chessroute.routing.formulas.choice import Formula
from chessroute.routing.search.distances import plain_seconds, search
from chessroute.routing.solve import method_for, needs_whole_board, search_whole_board, shortest_distance

SquareRows = NDArray[np.int64]
"""An (n, 2) array of x and y."""

# Pairs in one pass, so that a formula's temporary arrays stay in the processor's cache.
_BATCH = 2**14
# A formula's sums are at most this many times the largest coordinate.
_HEADROOM = 16


def distances_between(
    piece: Piece, board: Board, starts: SquareRows, targets: SquareRows, max_squares: int
) -> NDArray[np.int64]:
    """The fewest moves from each start to its target, or -1. Pairs that share a start share a search."""
    moves = np.empty(len(starts), np.int64)
    if not len(starts):
        return moves
    extents = (_checked_extent(board, starts), _checked_extent(board, targets))
    largest_sum = _HEADROOM * max(*extents, board.width or 0, board.height or 0)
    method = method_for(piece, board, max_squares)
    if isinstance(method, Formula) and largest_sum < 2**63:
        kind = np.int32 if largest_sum < 2**31 else np.int64
        for first in range(0, len(moves), _BATCH):
            batch = slice(first, first + _BATCH)
            x1, y1, x2, y2 = (ends[batch, axis].astype(kind) for ends in (starts, targets) for axis in (0, 1))
            moves[batch] = ARRAY_FORMULAS[method.name](x1, y1, x2, y2, board)
        return moves

    order = np.lexsort(starts.T)
    groups = np.split(order, np.flatnonzero(np.diff(starts[order], axis=0).any(axis=1)) + 1)
    window, rays = whole(board), rays_on(piece, board)
    if window and window.area <= max_squares:
        kernels_pay(plain_seconds(rays, window.area) * len(groups))
    for done, rows in enumerate(groups):
        report("searching", done, len(groups))
        start, ends = start_on(board, starts[rows[0]]), targets[rows]
        if isinstance(method := method_for(piece, board, max_squares, len(rows)), Window):
            target = Square(*ends[0].tolist()) if len(rows) == 1 else None
            if needs_whole_board(piece, board):
                cheapest = search_whole_board(
                    piece, board, [start], max_squares, target=target, route_only=True
                )
                moves[rows] = [_fitting(cheapest.get(end)) for end in ends.tolist()]
                continue
            found = search(rays, board, method, [start], target=target, max_squares=max_squares)
            moves[rows] = found.array[ends[:, 1], ends[:, 0]]
        else:
            moves[rows] = [
                _fitting(shortest_distance(piece, board, start, Square(*end), max_squares))
                for end in ends.tolist()
            ]
    return moves


def _checked_extent(board: Board, squares: SquareRows) -> int:
    """The largest size of a coordinate, once all the squares are known to be on the board."""
    if board.width is None or board.height is None:
        return max(-int(squares.min()), int(squares.max()))
    # Read as unsigned, a negative number is larger than any other, so one pass finds both faults.
    unsigned, width, height = squares.view(np.uint64), min(board.width, 2**63), min(board.height, 2**63)
    largest = int(unsigned.max())
    if largest >= min(width, height) and (unsigned[:, 0].max() >= width or unsigned[:, 1].max() >= height):
        row = int(((unsigned[:, 0] >= width) | (unsigned[:, 1] >= height)).argmax())
        try:
            square_on(board, squares[row])
        except InputError as error:
            raise error.about(f"pair {row}") from None
    return largest


def _fitting(moves: int | None) -> int:
    if moves is not None and moves >= 2**63:
        raise LimitError(f"a distance of {moves} does not fit in 64 bits; use distance() for this pair")
    return -1 if moves is None else moves
