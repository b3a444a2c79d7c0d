import random
from importlib.util import find_spec

import pytest

import chessroute
from chessroute import Board, LimitError
from chessroute.progress import watched
from chessroute.routing.counting.corridor import corridor_of
from chessroute.routing.counting.size import is_too_wide
from tests.plain import MOVERS, Grid, distances, explore, is_legal, random_grid
from tests.routing.helpers import as_dict, board_of


@pytest.mark.parametrize("name", MOVERS)
def test_counts_and_lists_agree_with_plain_search(name):
    rng = random.Random(name)
    for _ in range(12):
        grid = random_grid(rng, 9)
        grid = rng.choice([grid, Grid(grid.width, grid.height)])
        board, start = board_of(grid), rng.choice(grid.free_squares())
        expected = explore(MOVERS[name], grid, start)
        for target in (rng.choice(grid.free_squares()), list(expected)[-1]):
            moves, ways = expected.get(target, (None, 0))
            assert chessroute.count_routes(name, start, target, board=board) == ways
            assert chessroute.count_routes(name, start, target, board=board, mod=7) == ways % 7
            if ways < 300:
                routes = [
                    tuple(each.squares) for each in chessroute.all_routes(name, start, target, board=board)
                ]
                assert len(set(routes)) == len(routes) == ways
                assert all(each[-1] == target and len(each) == moves + 1 for each in routes)
                assert all(is_legal(MOVERS[name], grid, each) for each in routes)


@pytest.mark.parametrize("name", ["knight", "king", "zebra", "silver", "R3F", "queen", "bishop", "amazon"])
def test_the_infinite_board_has_the_maps_and_counts_of_a_large_one(name):
    blocked = {(31, 31), (29, 30), (32, 29)} if name in ("knight", "R3F", "amazon") else set()
    expected = explore(MOVERS[name], Grid(61, 61, frozenset(blocked)), (30, 30))
    board = Board.infinite(blocked=blocked)
    near = {
        square: found for square, found in expected.items() if max(abs(each - 30) for each in square) <= 5
    }
    found = chessroute.distance_map(name, (30, 30), board=board, radius=5)
    assert found.corner == (25, 25)
    assert as_dict(found) == {square: moves for square, (moves, _) in near.items()}
    for square in random.Random(name).sample(sorted(near), 12):
        assert chessroute.count_routes(name, (30, 30), square, board=board) == near[square][1]
        if near[square][1] < 100:
            assert len(list(chessroute.all_routes(name, (30, 30), square, board=board))) == near[square][1]


def test_a1_to_h8_has_108_knight_routes():
    assert chessroute.count_routes("knight", "a1", "h8") == 108


def test_routes_are_listed_lazily():
    first = next(chessroute.all_routes("king", (0, 0), (500, 0), board="infinite"))
    assert first.moves == 500


def test_a_count_of_thousands_of_digits_prints():
    found = chessroute.route("king", (0, 0), (15_000, 0), board="15001x2", count=True)
    assert found.count == 2**14_999
    assert len(chessroute.to_json(found)["count"]) == 4516


@pytest.mark.parametrize("target", [(100_000, 0), (10**18, 10**18)])
def test_a_count_past_the_limit_is_refused(target):
    with pytest.raises(LimitError, match="10,000,000"):
        chessroute.count_routes("king", (0, 0), target, board="infinite")


@pytest.mark.parametrize(
    ("piece", "target", "board"),
    [
        ("king", (10_001, 0), "infinite"),
        ("king", (5000, 0), Board.infinite(blocked=[(-1, 0)])),
        ("king", (20_000, 0), "20001x700"),
        ("knight", (20_001, 1), "infinite"),
        ("wazir", (3500, 3500), Board.infinite(blocked=[(1, 1)])),
        ("zebra", (30_003, 0), "infinite"),
        pytest.param(
            "king",
            (998, 14_999),
            Board(1000, 15_000, wrap="x"),
            marks=pytest.mark.skipif(not find_spec("numba"), reason="only a kernel finds this route at once"),
        ),
    ],
)
def test_a_wide_count_is_refused_before_it_begins(piece, target, board):
    with watched(refuse_to_count), pytest.raises(LimitError, match="10,000,000"):
        chessroute.count_routes(piece, (0, 0), target, board=board)


@pytest.mark.parametrize(("target", "board"), [((3 * 10**6, 0), "3000001x3"), ((9_900_000, 0), "9900001x1")])
def test_a_count_that_would_take_minutes_is_refused_in_its_first_waves(target, board):
    def watch(task, done, total):
        assert done < 1000

    with watched(watch), pytest.raises(LimitError, match=r"steps.*mod= may go further"):
        chessroute.count_routes("king", (0, 0), target, board=board)


def refuse_to_count(task, done, total):
    assert task not in ("counting", "searching")


@pytest.mark.parametrize("name", ["king", "knight", "zebra", "silver", "R3F"])
@pytest.mark.parametrize("side", [(400, 26), (3000, 7), (80, 7)])
def test_no_count_within_the_limit_is_taken_for_too_wide(name, side, monkeypatch):
    grid, start, target = Grid(80, side[1]), (2, 3), (70, min(20, side[1] - 1))
    out = distances(MOVERS[name], grid, start)
    wave, crossed = {target}, 0
    for moves in range(out[target] - 1, -2, -1):
        crossed += len(wave)
        nearer = [square for square, away in out.items() if away == moves]
        wave = {square for square in nearer if MOVERS[name](*square, grid) & wave}
    corridor = corridor_of(chessroute.route(name, start, target, board=Board(*side)), 10**8, exact=False)
    monkeypatch.setattr("chessroute.routing.counting.size.MAX_COUNTED_SQUARES", crossed)
    assert not is_too_wide(corridor, 10**8)
    if corridor.searched:
        monkeypatch.setattr("chessroute.routing.counting.size.MAX_COUNTED_SQUARES", crossed - 1)
        assert is_too_wide(corridor, 10**8)


def test_routes_too_long_to_list_are_refused_at_once():
    with pytest.raises(LimitError, match="100,000"):
        chessroute.all_routes("king", (0, 0), (9_000_000, 9_000_000), board="infinite")
