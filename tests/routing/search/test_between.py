import json
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import numpy as np
import pytest

import chessroute
from chessroute import Board, Route
from chessroute.routing import loading
from tests.plain import MOVERS, Grid, distances, is_legal
from tests.routing.helpers import board_of


@cache
def case(name, seed):
    """Scattered walls, and some long ones that make a near route leave its first window."""
    rng = random.Random(f"{name} {seed}")
    width, height, share = rng.randint(40, 75), rng.choice([5, 40, 60]), (0.02, 0.2, 0.38)[seed % 3]
    blocked = {(x, y) for x in range(width) for y in range(height) if rng.random() < share}
    for _ in range(3):
        x, y, length, thickness = (
            rng.randrange(width),
            rng.randrange(height),
            rng.randint(15, 45),
            rng.randint(1, 3),
        )
        across, up = rng.choice([(length, thickness), (thickness, length)])
        blocked |= {((x + a) % width, (y + b) % height) for a in range(across) for b in range(up)}
    grid = Grid(width, height, frozenset(blocked), rng.random() < 0.5)
    squares = grid.free_squares()
    start = rng.choice(squares)
    expected = distances(MOVERS[name], grid, start)
    near = [square for square in squares if max(abs(square[0] - start[0]), abs(square[1] - start[1])) < 9]
    targets = rng.choices(near, k=25) + rng.choices(squares, k=6) + rng.choices(list(expected), k=6)
    return grid, start, {target: expected.get(target) for target in targets}


def check(name, seed):
    grid, start, expected = case(name, seed)
    board = board_of(grid)
    for target, moves in expected.items():
        route = chessroute.route(name, start, target, board=board)
        assert route.moves == moves, (start, target)
        if route:
            assert (route.squares[0], route.squares[-1], len(route.squares)) == (start, target, moves + 1)
            assert is_legal(MOVERS[name], grid, list(route.squares))
    found = chessroute.pair_distances(name, [start] * len(expected), list(expected), board=board)
    assert found.tolist() == [-1 if moves is None else moves for moves in expected.values()]


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_routes_agree_with_plain_search(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.route_finder._FIRST_MARGIN", 4)
    monkeypatch.setattr("chessroute.routing.search.between._FAR", 20)
    for seed in range(3):
        check(name, seed)


@pytest.mark.usefixtures("either_search")
def test_a_search_that_runs_out_of_work_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.route_finder._NARROWING", 10**6)
    monkeypatch.setattr("chessroute.routing.search.route_finder._ENTRIES_A_MAP", 0)
    monkeypatch.setattr("chessroute.routing.search.between._MOST_PLAIN_SECONDS", 1e-5)
    mask = np.zeros((120, 120), bool)
    mask[1:, 60] = True
    board = Board.from_mask(mask)
    assert [chessroute.distance("wazir", (59, y), (61, y), board=board) for y in (119, 3, 100)] == [
        240,
        8,
        202,
    ]


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_routes_read_from_narrowed_maps_agree_with_plain_search(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.solve._route_between", lambda: lambda *_: None)
    check(name, 1)


@pytest.mark.usefixtures("either_search")
def test_ends_that_are_no_squares_are_refused_once_a_piece_has_been_searched():
    board = Board.from_mask(np.eye(40, k=1))
    assert chessroute.route("K", [0, 0], (0, 5), board=board).moves == 5
    assert chessroute.route("king", tuple(np.array([0, 0])), (0, 5), board=board).start == (0, 0)
    for end in [(40, 0), (0, -1), (0, 2**32), (0, 2**70), (0.5, 1), (0, 1, 2), {0, 3}, (1, 0)]:
        with pytest.raises(chessroute.InputError):
            chessroute.route("king", end, (0, 5), board=board)


@pytest.mark.usefixtures("either_search")
def test_threads_do_not_share_their_room():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check, ["king", "horse", "rook", "knight"] * 2, [1] * 8))


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", ["king", "queen", "horse", "dabbaba"])
def test_memory_follows_the_route(name):
    mask = np.random.default_rng(1).integers(0, 5, (3000, 3000), np.uint8) == 0
    mask[2000:2021, 2000:2021], mask[2005:2016, 2005:2016], mask[1500, 1500:1511] = True, False, False
    ends = [((1500, 1500), (1509, 1500)), ((1500, 1500), (2010, 2010)), ((2010, 2010), (1500, 1500))]
    board = Board.from_mask(mask)
    chessroute.route("king", *ends[0], board=board)
    tracemalloc.start()
    found = [chessroute.route(name, *each, board=board) for each in ends]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [bool(each) for each in found] == [name != "dabbaba", False, False]
    assert peak < mask.size // 8


def test_near_routes_never_load_numba_if_the_first_had_few_walls():
    code = """
import random, sys, chessroute
rng = random.Random(1)
chessroute.route("king", "a1", "k1", board=chessroute.Board(3000, 3000, blocked=["b1"]))
walls = {(rng.randrange(300), rng.randrange(300)) for _ in range(18_000)}
board = chessroute.Board(3000, 3000, blocked=walls, cut_corners=False)
for x, y in {(rng.randrange(50, 250), rng.randrange(50, 250)) for _ in range(100)} - walls:
    for piece in ("king", "knight", "queen", "wazir@5+ferz@7"):
        chessroute.route(piece, (x, y), (x + 10, y + 3), board=board)
print({"numba", "numpy"} & set(sys.modules))
"""
    assert by_default(code) == "set()"


@pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")
def test_nothing_is_loaded_after_a_games_first_route():
    code = """
import sys, numpy as np, chessroute
mask = np.random.default_rng(1).random((300, 300)) < 0.02
mask[1:, 150:153], mask[290, 149], mask[290, 153] = True, False, False
chessroute.route("king", (149, 290), (149, 290), board=chessroute.Board.from_mask(mask))
modules, loads = set(sys.modules), []
sys.modules["chessroute.kernels.jit"]._ForgivingCache.load_overload = lambda *_: loads.append(_)
boards = [chessroute.Board.from_costs(np.where(mask, 0, cost)) for cost in (9, 900)]
for board in [chessroute.Board.from_mask(mask), *boards]:
    for piece in ("king", "horse", "rook", "pR", "wazir@5+ferz@7"):
        chessroute.route(piece, (149, 290), (153, 290), board=board)
print(set(sys.modules) - modules, loads)
"""
    assert by_default(code) == "set() []"


@pytest.mark.parametrize(("walls", "loads"), [([60], 1), ([5], 0), ([0, 60], 0)])
def test_listed_walls_load_the_kernels_at_the_first_route_or_never(walls, loads, monkeypatch):
    made = []
    monkeypatch.setattr(loading, "_may_pause", False)
    monkeypatch.setattr(loading, "load_kernels", lambda: made.append(True))
    loading._routes_asked.cache_clear()
    for number in walls:
        chessroute.route("king", "a1", "c1", board=Board(70, 70, blocked=[(x, 5) for x in range(number)]))
    assert len(made) == loads


@pytest.mark.parametrize(("lines", "loads"), [(1, False), (400, True)])
def test_batch_loads_kernels_once_they_pay(tmp_path, lines, loads):
    np.save(tmp_path / "walls.npy", np.eye(40, k=1))
    query = {"piece": "king", "board": str(tmp_path / "walls.npy"), "start": "a1"}
    queries = (json.dumps(query | {"target": [row % 20, 20 + row // 20]}) for row in range(lines))
    (tmp_path / "queries").write_text("\n".join(queries), encoding="utf-8")
    code = f"""
import sys
from chessroute.cli import main
from chessroute.kernels import choice
choice._LOAD_SECONDS = 0.005
sys.argv[1:] = ["batch", {str(tmp_path / "queries")!r}]
try:
    main()
except SystemExit:
    print("numba" in sys.modules)
"""
    assert by_default(code).split()[-1] == str(loads and bool(find_spec("numba")))


def by_default(code):
    settings = {key: value for key, value in os.environ.items() if key != "CHESSROUTE_KERNELS"}
    return subprocess.check_output([sys.executable, "-c", code], env=settings, text=True).strip()


def test_a_listed_route_is_like_any_other():
    found = chessroute.route("king", "a1", "h3", board=Board(8, 8, blocked=["b2"]))
    built = Route(found.piece, found.board, found.start, found.target, found.legs)
    assert found == built == pickle.loads(pickle.dumps(found)) == replace(found)
    assert (hash(found), repr(found), str(found)) == (hash(built), repr(built), str(built))
    assert found.squares == built.squares == list(found.squares)
    assert (found.squares[1:3], repr(found.squares)) == (built.squares[1:3], repr(built.squares))
