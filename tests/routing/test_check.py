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


def test_a_route_that_meets_the_bound_is_shortest_though_no_search_could_find_it():
    squares = [(0, 0), (1333330, 666665), (1333331, 666663), (2000000, 1999999 + 2)]
    found = chessroute.check_route("nightrider", squares, board=2000002)
    assert (found.shortest, found.fewest_moves) == (True, 3)
    with pytest.raises(chessroute.LimitError, match=r"legal, but may not be shortest: .*at least 3"):
        chessroute.check_route("nightrider", [(0, 0), (2, 1), *squares[1:]], board=2000002)
