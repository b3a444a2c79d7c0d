"""The parts of a large board that a leaper's search between two squares may keep to.

Each is an array over blocks of `BLOCK` squares a side, `[y, x]`, that is True where the search may go.
"""

import numpy as np
from numpy.typing import NDArray

from chessroute.model.square import Offset
from chessroute.routing.search.terrain import Terrain
from chessroute.routing.vectors import speed_limits

BLOCK = 32
_BAND_RADIUS = 3 * BLOCK


def band(terrain: Terrain, start: Offset, target: Offset) -> NDArray[np.bool_]:
    """The blocks near the straight line. A route found there shows how long a shortest one can be."""
    x, y = _centres(terrain)
    dx, dy = target[0] - start[0], target[1] - start[1]
    share = np.clip(((x - start[0]) * dx + (y - start[1]) * dy) / max(dx * dx + dy * dy, 1), 0, 1)
    return np.asarray(np.hypot(x - start[0] - share * dx, y - start[1] - share * dy) <= _BAND_RADIUS)


def within(moves: int, terrain: Terrain, start: Offset, target: Offset) -> NDArray[np.bool_]:
    """The blocks that a route of so many moves could stop in, were there no walls."""
    x, y = _centres(terrain)
    moves_there = moves_on = np.int64(0)
    for a, b, speed in speed_limits((ray.dx, ray.dy) for ray in terrain.rays):
        if speed:
            # No square of a block is farther than this from its centre, as ax + by measures.
            slack = (abs(a) + abs(b)) * BLOCK // 2
            moves_there = np.maximum(moves_there, (a * (x - start[0]) + b * (y - start[1]) - slack) // speed)
            moves_on = np.maximum(moves_on, (a * (target[0] - x) + b * (target[1] - y) - slack) // speed)
    return np.asarray(moves_there + moves_on <= moves)


def _centres(terrain: Terrain) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    y, x = np.mgrid[0 : terrain.height : BLOCK, 0 : terrain.width : BLOCK].astype(np.int64)
    return x + BLOCK // 2, y + BLOCK // 2
