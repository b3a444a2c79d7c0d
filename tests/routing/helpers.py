"""Between the plain search's values and chessroute's."""

import numpy as np

from chessroute import Board


def board_of(grid):
    return Board(grid.width, grid.height, blocked=grid.blocked, cut_corners=grid.cut_corners)


def as_dict(found):
    ys, xs = np.nonzero(found.array >= 0)
    return {(found.corner.x + x, found.corner.y + y): found.array[y, x] for x, y in zip(xs, ys, strict=True)}
