import os
import pickle
import random

import numpy as np
import pytest

import chessroute
from chessroute import Board, InputError, LimitError
from chessroute.progress import watched
from chessroute.routing.counting.corridor import corridor_of
from chessroute.routing.counting.size import is_too_wide
from tests.plain import MOVERS, Grid, distances, explore, is_legal, random_grid


def board_of(grid):
    return Board(grid.width, grid.height, blocked=grid.blocked, cut_corners=grid.cut_corners)


def as_dict(found):
    ys, xs = np.nonzero(found.array >= 0)
    return {(found.corner.x + x, found.corner.y + y): found.array[y, x] for x, y in zip(xs, ys, strict=True)}


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_maps_and_routes_agree_with_plain_search(name):
    rng = random.Random(name)
    for _ in range(14):
        grid = random_grid(rng, 34)
        board, squares = board_of(grid), grid.free_squares()
        starts = rng.choices(squares, k=3)
        most = rng.choice([None, rng.randrange(6)])
        nearest = distances(MOVERS[name], grid, *starts)
        found = chessroute.distance_map(name, *starts, board=board, max_moves=most)
        assert as_dict(found) == {
            square: moves for square, moves in nearest.items() if most is None or moves <= most
        }
        assert found.array.min() >= -1

        expected = distances(MOVERS[name], grid, starts[0])
        for target in (rng.choice(squares), rng.choice(list(expected)), list(expected)[-1]):
            route = chessroute.route(name, starts[0], target, board=board)
            assert route.moves == expected.get(target)
            if route:
                assert route.squares[-1] == target
                assert is_legal(MOVERS[name], grid, list(route.squares))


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


@pytest.mark.parametrize("name", MOVERS)
def test_check_accepts_exactly_the_legal_moves(name):
    rng = random.Random(name)
    for _ in range(10):
        grid = random_grid(rng, 11)
        board, start = board_of(grid), rng.choice(grid.free_squares())
        everywhere = [(x, y) for x in range(-1, grid.width + 1) for y in range(-1, grid.height + 1)]
        legal = {end for end in everywhere if chessroute.check_route(name, [start, end], board=board).legal}
        assert legal == MOVERS[name](*start, grid)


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


@pytest.mark.parametrize("name", ["knight", "bishop", "silver", "pawn", "horse", "fNbW"])
@pytest.mark.parametrize("blocked", [(), ((1, 1), (3, 1)), ((2, 0),)])
def test_a_survey_agrees_with_plain_search(name, blocked):
    grid = Grid(5, 5, frozenset(blocked))
    table = {start: distances(MOVERS[name], grid, start) for start in grid.free_squares()}
    finite = [moves for row in table.values() for moves in row.values() if moves]
    parts = {frozenset(end for end in row if start in table[end]) for start, row in table.items()}
    report = chessroute.describe_piece(name, board=board_of(grid))
    assert report.mean_mobility == pytest.approx(finite.count(1) / len(table))
    assert report.mean_distance == pytest.approx(sum(finite) / len(finite))
    assert report.diameter == max(finite) == table[report.farthest_pair[0]][report.farthest_pair[1]]
    assert report.connected == (len(parts) == 1)
    assert sorted(part.size for part in report.parts) == sorted(map(len, parts))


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
        ("king", (9000, 0), "infinite"),
        ("king", (5000, 0), "infinite"),
        ("king", (20_000, 0), "20001x700"),
        ("knight", (8000, 1), "infinite"),
        ("wazir", (3500, 3500), Board.infinite(blocked=[(1, 1)])),
        ("zebra", (30_000, 0), "infinite"),
    ],
)
def test_a_wide_count_is_refused_before_it_begins(piece, target, board):
    with watched(refuse_to_count), pytest.raises(LimitError, match="10,000,000"):
        chessroute.count_routes(piece, (0, 0), target, board=board)


def refuse_to_count(task, done, total):
    assert task != "counting"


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


def test_a_search_past_the_limit_is_refused():
    board = Board.from_mask(np.eye(50, k=1))
    assert chessroute.distance("king", (0, 0), (0, 49), board=board, max_squares=2500) == 49
    with pytest.raises(LimitError, match="max_squares="):
        chessroute.distance("king", (0, 0), (0, 49), board=board, max_squares=2499)


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", ["wazir", "R2"])
def test_a_search_in_many_slices_is_right_and_can_be_stopped(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.queue_search._SQUARES_A_SLICE", {False: 500, True: 500})
    reach = chessroute.Piece.parse(name).rays[0].reach
    lanes = -(-np.arange(90) // reach)
    assert (chessroute.distance_map(name, "a1", board=90).array == lanes + lanes[:, None]).all()

    def stop(task, done, total):
        raise TimeoutError

    with watched(stop), pytest.raises(TimeoutError):
        chessroute.distance_map(name, "a1", board=90)


def test_a_map_is_a_frozen_value():
    found = chessroute.distance_map("bishop", "a1")
    assert (found["h8"], found[1, 0], found["a1"]) == (1, None, 0)
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found != chessroute.distance_map("bishop", "c1")
    with pytest.raises(ValueError, match="read-only"):
        copy.array[0, 0] = 5
    with pytest.raises(InputError, match="outside the map"):
        chessroute.distance_map("king", (0, 0), board="infinite", radius=2)[3, 0]


@pytest.mark.parametrize(
    ("piece", "target", "blocked", "reason"),
    [
        ("bishop", "a2", [], "wrong_color"),
        ("king", "b2", ["b2"], "target_blocked"),
        ("pawn", "a4", ["a3"], "unreachable"),
    ],
)
def test_no_route_is_falsy_and_has_a_reason(piece, target, blocked, reason):
    found = chessroute.route(piece, "a1", target, board=Board(10**20, 10**20, blocked=blocked))
    assert (bool(found), found.moves, found.reason) == (False, None, reason)


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", ["knight", "king", "zebra", "silver", "fNbW", "leaper:2,9+wazir"])
def test_a_narrowed_search_finds_a_shortest_route(name, monkeypatch):
    if os.environ["CHESSROUTE_KERNELS"] == "always":
        monkeypatch.setattr("chessroute.routing.search.tile_search._NARROWEST_FOR_A_BAND", 0)
        monkeypatch.setattr("chessroute.routing.search.narrowing.BLOCK", 8)
        monkeypatch.setattr("chessroute.routing.search.narrowing._BAND_RADIUS", 9)
    rng = random.Random(name)
    for share in (0.1, 0.35):
        blocked = frozenset((x, y) for x in range(83) for y in range(70) if rng.random() < share)
        grid = Grid(83, 70, blocked)
        board, (start, *targets) = board_of(grid), rng.sample(grid.free_squares(), 16)
        expected = distances(MOVERS[name], grid, start)
        for target in targets:
            route = chessroute.route(name, start, target, board=board)
            assert route.moves == expected.get(target)
            assert not route or (
                route.squares[-1] == target and is_legal(MOVERS[name], grid, list(route.squares))
            )


@pytest.mark.usefixtures("either_search")
def test_a_large_board_comes_back_from_the_queue_without_its_margins():
    mask = np.zeros((30_001, 4), bool)
    mask[1, 2] = mask[-1, 0] = True
    board = Board.from_mask(mask)
    expected = np.where(mask, -1, np.arange(30_001)[:, None] + np.arange(4))
    assert (chessroute.distance_map("wazir", "a1", board=board).array == expected).all()
    assert chessroute.route("wazir", "a1", (3, 30_000), board=board).squares[30_003] == (3, 30_000)
