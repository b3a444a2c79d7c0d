"""Distances for many pairs of squares at once."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chessroute.kernels.choice import kernels_pay
from chessroute.model.board import Board, square_on, start_on, whole
from chessroute.model.errors import InputError, LimitError
from chessroute.model.piece import Piece, rays_on
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.progress import report
from chessroute.routing.formulas.arrays import ARRAY_FORMULAS
from chessroute.routing.formulas.choice import Formula
from chessroute.routing.loading import UNNOTICED_SECONDS
from chessroute.routing.search.distances import plain_seconds, search
from chessroute.routing.search.route_finder import get_ready
from chessroute.routing.solve import method_for, shortest_distance

SquareRows = NDArray[np.int64]
"""An (n, 2) array of x and y."""

# Pairs in one pass, so that a formula's temporary arrays stay in the processor's cache.
_BATCH = 2**14
# A formula's sums are at most this many times the largest coordinate.
_HEADROOM = 16
# Setting up one route, and one map, takes as long as mapping so many squares.
_SQUARES_A_ROUTE, _SQUARES_A_MAP = 500, 5000
_NEAR_PAIRS_A_REPORT = 1000
# A map in plain Python takes about this many times as long as a route that covers as many squares.
_SLOWER_THAN_A_ROUTE = 10


def distances_between(
    piece: Piece, board: Board, starts: SquareRows, targets: SquareRows, max_squares: int
) -> NDArray[np.int64]:
    """The fewest moves from each start to its target, or -1."""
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

    order, window, rays = np.lexsort(starts.T), whole(board), rays_on(piece, board)
    firsts = np.flatnonzero(np.append(True, np.diff(starts[order], axis=0).any(axis=1)))
    sizes = np.diff(firsts, append=len(order))
    alone = np.ones(len(firsts), bool)
    if window and window.area <= max_squares:
        # Pairs that share a start share a map, if their own searches would cover more squares than it has.
        gaps = np.abs(starts - targets).sum(axis=1, dtype=float)[order]
        covered = np.add.reduceat(gaps**2 / 2 + _SQUARES_A_ROUTE, firsts)
        alone = (sizes == 1) | (covered < window.area + _SQUARES_A_MAP)
        seconds = plain_seconds(rays, int(np.minimum(covered, window.area).sum())) / _SLOWER_THAN_A_ROUTE
        if kernels_pay(seconds, UNNOTICED_SECONDS):
            get_ready()

    rows = order[np.repeat(alone, sizes)]
    moves[rows] = list(_one_by_one(piece, board, starts[rows], targets[rows], max_squares))
    done = len(rows)
    for first, size in zip(firsts[~alone].tolist(), sizes[~alone].tolist(), strict=True):
        report("searching", done, len(moves))
        rows, done = order[first : first + size], done + size
        moves[rows] = _from_one(piece, board, start_on(board, starts[rows[0]]), targets[rows], max_squares)
    return moves


def _one_by_one(
    piece: Piece, board: Board, starts: SquareRows, targets: SquareRows, max_squares: int
) -> Iterator[int]:
    for done, (x1, y1, x2, y2) in enumerate(np.hstack([starts, targets]).tolist()):
        finder = board._finders.get(piece.name)
        if done % _NEAR_PAIRS_A_REPORT == 0:
            report("searching", done, len(starts))
        if finder and (moves := finder.find((x1, y1), (x2, y2), None)):
            yield moves
            continue
        report("searching", done, len(starts))
        yield _fitting(
            shortest_distance(piece, board, start_on(board, (x1, y1)), Square(x2, y2), max_squares)
        )


def _from_one(piece: Piece, board: Board, start: Square, ends: SquareRows, max_squares: int) -> ArrayLike:
    if isinstance(method := method_for(piece, board, max_squares, len(ends)), Window):
        found = search(rays_on(piece, board), board, method, [start], max_squares=max_squares)
        return found.array[ends[:, 1], ends[:, 0]]
    return list(_one_by_one(piece, board, np.tile(start, (len(ends), 1)), ends, max_squares))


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
