import random

import pytest

import chessroute
from tests.plain import MOVERS, random_grid
from tests.routing.helpers import board_of


@pytest.mark.parametrize("name", MOVERS)
def test_check_accepts_exactly_the_legal_moves(name):
    rng = random.Random(name)
    for _ in range(10):
        grid = random_grid(rng, 11)
        board, start = board_of(grid), rng.choice(grid.free_squares())
        everywhere = [(x, y) for x in range(-1, grid.width + 1) for y in range(-1, grid.height + 1)]
        legal = {end for end in everywhere if chessroute.check_route(name, [start, end], board=board).legal}
        assert legal == MOVERS[name](*start, grid)
