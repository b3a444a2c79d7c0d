import random
from functools import cache

import numpy as np
import pytest

import chessroute
from chessroute import Board, LimitError
from chessroute.progress import watched
from tests.plain import MOVERS, distances, is_legal, random_grid
from tests.routing.helpers import as_dict, board_of

# The plain search and the kernels are put to the same cases.
known_distances = cache(distances)


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_maps_and_routes_agree_with_plain_search(name):
    rng = random.Random(name)
    for _ in range(14):
        grid = random_grid(rng, 34)
        board, squares = board_of(grid), grid.free_squares()
        starts = rng.choices(squares, k=3)
        most = rng.choice([None, rng.randrange(6)])
        nearest = known_distances(MOVERS[name], grid, *starts)
        found = chessroute.distance_map(name, *starts, board=board, max_moves=most)
        assert as_dict(found) == {
            square: moves for square, moves in nearest.items() if most is None or moves <= most
        }
        assert found.array.min() >= -1

        expected = known_distances(MOVERS[name], grid, starts[0])
        for target in (rng.choice(squares), rng.choice(list(expected)), list(expected)[-1]):
            route = chessroute.route(name, starts[0], target, board=board)
            assert route.moves == expected.get(target)
            if route:
                assert route.squares[-1] == target
                assert is_legal(MOVERS[name], grid, list(route.squares))


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_a_map_by_squares_agrees_with_plain_search(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.distances._SLOWER_BY_SQUARES", 0)
    monkeypatch.setattr("chessroute.routing.search.distances._THINNEST_FOR_TILES", 99)
    rng = random.Random(name)
    for _ in range(4):
        grid = random_grid(rng)
        start = rng.choice(grid.free_squares())
        found = chessroute.distance_map(name, start, board=board_of(grid))
        assert as_dict(found) == known_distances(MOVERS[name], grid, start)


def test_a_search_past_the_limit_is_refused():
    board = Board.from_mask(np.eye(50, k=1))
    assert chessroute.distance("king", (0, 0), (0, 49), board=board, max_squares=2500) == 49
    with pytest.raises(LimitError, match="max_squares="):
        chessroute.distance("king", (0, 0), (0, 49), board=board, max_squares=2499)


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", ["wazir", "R2"])
def test_a_search_in_many_slices_is_right_and_can_be_stopped(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.map_search._MOVES_A_SLICE", {False: 4000, True: 4000})
    monkeypatch.setattr("chessroute.routing.search.distances._SLOWER_BY_SQUARES", 0)
    monkeypatch.setattr("chessroute.routing.search.distances._THINNEST_FOR_TILES", 99)
    reach = chessroute.Piece.parse(name).rays[0].reach
    lanes = -(-np.arange(90) // reach)
    assert (chessroute.distance_map(name, "a1", board=90).array == lanes + lanes[:, None]).all()

    def stop(task, done, total):
        raise TimeoutError

    with watched(stop), pytest.raises(TimeoutError):
        chessroute.distance_map(name, "a1", board=90)


@pytest.mark.usefixtures("either_search")
def test_a_long_thin_board_is_searched():
    mask = np.zeros((30_001, 4), bool)
    mask[1, 2] = mask[-1, 0] = True
    board = Board.from_mask(mask)
    expected = np.where(mask, -1, np.arange(30_001)[:, None] + np.arange(4))
    assert (chessroute.distance_map("wazir", "a1", board=board).array == expected).all()
    assert chessroute.route("wazir", "a1", (3, 30_000), board=board).squares[30_003] == (3, 30_000)
