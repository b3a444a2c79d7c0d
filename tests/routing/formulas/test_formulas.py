import itertools
import os
import pickle
import random

import numpy as np
import pytest

import chessroute
from chessroute import Board
from tests.plain import ORTHODOX, Grid, distances, is_legal

# All pairs take minutes, so by default each board gives a seeded sample.
EVERY_PAIR = bool(os.environ.get("CHESSROUTE_EVERY_PAIR"))
SIZES = sorted({size for w in range(1, 9) for h in range(1, 15) for size in ((w, h), (h, w))})
LONG_SIZES = [size for w in range(1, 7) for size in ((w, 45), (45, w))] + [(40, 40)]


def check_pairs(name, width, height, starts, targets):
    grid, board = Grid(width, height), Board(width, height)
    for start in starts:
        expected = distances(ORTHODOX[name], grid, start)
        squares = grid.free_squares()
        in_bulk = chessroute.pair_distances(name, [start] * len(squares), squares, board=board)
        assert in_bulk.tolist() == [expected.get(square, -1) for square in squares], (board, start)
        for target in targets:
            found = chessroute.route(name, start, target, board=board)
            assert found.moves == expected.get(target), (board, start, target)
            assert chessroute.distance(name, start, target, board=board) == found.moves
            if found:
                stops = list(found.squares)
                assert (stops[0], stops[-1], len(stops)) == (start, target, found.moves + 1)
                assert is_legal(ORTHODOX[name], grid, stops), (board, stops)


@pytest.mark.parametrize("name", ORTHODOX)
def test_formulas_agree_with_plain_search(name):
    rng = random.Random(name)
    for width, height in SIZES + LONG_SIZES:
        squares = Grid(width, height).free_squares()
        if EVERY_PAIR and (width, height) != (40, 40):
            check_pairs(name, width, height, squares, squares)
        else:
            starts = [(0, 0), rng.choice(squares)]
            check_pairs(name, width, height, starts, rng.sample(squares, min(len(squares), 25)))


@pytest.mark.parametrize("name", ORTHODOX)
def test_the_infinite_board_is_like_the_middle_of_a_large_one(name):
    middle = 22 if name == "knight" else 6
    expected = distances(ORTHODOX[name], Grid(4 * middle, 4 * middle), (2 * middle, 2 * middle))
    for x, y in itertools.product(range(middle, 3 * middle), repeat=2):
        found = chessroute.route(name, (2 * middle - 100, 2 * middle), (x - 100, y), board="infinite")
        assert found.moves == expected.get((x, y))
        assert not found or found.squares[-1] == (x - 100, y)


@pytest.mark.parametrize("name", ORTHODOX)
@pytest.mark.parametrize("width", [2, 3, 4, 5, 1000, 10**18])
def test_huge_routes_have_few_legs_of_legal_moves(name, width):
    rng = random.Random(width)
    grid = Grid(width, 10**18)
    for _ in range(30):
        start, target = (
            (rng.choice([0, width - 1, rng.randrange(width)]), rng.randrange(10**18)) for _ in "st"
        )
        board = Board(grid.width, grid.height)
        found = chessroute.route(name, start, target, board=board)
        assert found.moves == chessroute.distance(name, start, target, board=board)
        assert chessroute.pair_distances(name, [start], [target], board=board) == (found.moves or -1)
        if found:
            assert len(found.legs) < 16
            assert found.squares[-1] == found.squares[found.moves] == target
            for index in itertools.accumulate(leg.moves for leg in found.legs):
                nearby = found.squares[max(index - 3, 0) : index + 3]
                assert chessroute.check_route(name, nearby, board=board)


def test_the_knight_is_exact_where_floats_are_not():
    assert chessroute.distance("knight", (0, 0), (10**18 + 2, 0), board="infinite") == 500000000000000002


@pytest.mark.parametrize("spelling", ["N", "leaper:1,2", "fhNbhN", "KNIGHT"])
def test_any_spelling_gets_the_formula(spelling):
    assert chessroute.distance(spelling, (0, 0), (10**90, 0), board="infinite", max_squares=1) == 10**90 // 2


def test_a_long_route_is_never_expanded():
    found = chessroute.route("knight", (0, 0), (10**18 - 1, 10**18 - 1), board=10**18)
    here, there = found.squares[10**16], found.squares[10**16 + 1]
    assert sorted(map(abs, np.subtract(there, here))) == [1, 2]
    assert pickle.loads(pickle.dumps(found)) == found
    assert max(map(len, (str(found), repr(found), repr(found.squares)))) < 1000
    assert chessroute.to_json(found)["squares"] is None
