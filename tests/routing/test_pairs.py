import random

import numpy as np
import pytest

import chessroute
from tests.plain import MOVERS, Grid, distances
from tests.routing.helpers import board_of


@pytest.mark.parametrize("name", ["knight", "rook", "silver", "zebra", "grasshopper"])
def test_pairs_among_walls_agree_with_plain_search(name):
    rng = random.Random(name)
    grid = Grid(12, 9, frozenset((rng.randrange(12), rng.randrange(9)) for _ in range(20)))
    starts = rng.choices(grid.free_squares(), k=150)
    targets = [(rng.randrange(12), rng.randrange(9)) for _ in starts]
    expected = [
        distances(MOVERS[name], grid, start).get(end, -1) for start, end in zip(starts, targets, strict=True)
    ]
    found = chessroute.pair_distances(name, starts, targets, board=board_of(grid))
    assert found.dtype == np.int64
    assert found.tolist() == expected
