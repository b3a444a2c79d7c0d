import pickle
import random
import sys
from collections import defaultdict

import pytest

import chessroute
from chessroute import Board, InputError
from tests.plain import MOVERS, Grid, distances, is_legal, random_grid


def moves_to(name, grid, goals):
    """Each square's distance to the nearest goal, by a search over the moves turned round."""
    sources = defaultdict(set)
    for square in grid.free_squares():
        for end in MOVERS[name](*square, grid):
            sources[end].add(square)
    return distances(lambda x, y, _: sources[x, y], grid, *goals)


def assert_leads_home(name, grid, field, square, moves):
    found = field.route_from(square)
    assert found.moves == moves
    if found:
        assert found.squares[0] == square
        assert found.squares[-1] == found.target in field.starts
        assert is_legal(MOVERS[name], grid, list(found.squares))


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("name", MOVERS)
def test_the_route_to_the_nearest_start_is_legal_and_shortest(name):
    rng = random.Random(name)
    for _ in range(4):
        grid = random_grid(rng, 19)
        board = Board(grid.width, grid.height, blocked=grid.blocked, cut_corners=grid.cut_corners)
        starts, most = rng.choices(grid.free_squares(), k=3), rng.choice([None, None, 3])
        field = chessroute.distance_map(
            name, *starts, board=board, max_moves=most, radius=rng.choice([None, 2])
        )
        field = rng.choice([field, pickle.loads(pickle.dumps(field))])
        near = {
            square: moves
            for square, moves in moves_to(name, grid, starts).items()
            if moves <= (most or moves)
        }
        for square in rng.choices([each for each in grid.free_squares() if field.window.holds(each)], k=15):
            assert_leads_home(name, grid, field, square, near.get(square))


@pytest.mark.parametrize("name", ["knight", "silver", "horse"])
def test_a_route_may_leave_a_map_of_the_infinite_board(name):
    grid = Grid(25, 25, frozenset({(12, 13)}))
    field = chessroute.distance_map(name, (12, 12), board=Board.infinite(blocked=grid.blocked), radius=1)
    expected = moves_to(name, grid, [(12, 12)])
    for square in set(field.window.squares()) - grid.blocked:
        assert_leads_home(name, grid, field, square, expected[square])


@pytest.mark.parametrize(("name", "searches"), [("king", 0), ("rook", 0), ("silver", 1), ("horse", 1)])
def test_many_units_share_at_most_one_more_search(name, searches, monkeypatch):
    field = chessroute.distance_map(name, "a1", board=Board(9, 9, blocked=["e5"], cut_corners=False))
    module, made = sys.modules[type(field).__module__], []
    search = module.search
    monkeypatch.setattr(module, "search", lambda *each, **named: made.append(1) or search(*each, **named))
    assert all(field.route_from((x, 8)) for x in range(9))
    assert len(made) == searches


def test_a_square_with_no_way_home_says_why():
    assert chessroute.distance_map("pawn", "a2").route_from("a4").reason == "unreachable"
    assert chessroute.distance_map("king", "a1", max_moves=2).route_from("h8").reason == "too_far"
    field = chessroute.distance_map("king", "a1", board=Board(8, 8, blocked=["b2"]), radius=2)
    for square, message in (("b2", "blocked"), ("h8", "outside the map")):
        with pytest.raises(InputError, match=message):
            field.route_from(square)


def test_a_map_is_a_frozen_value():
    found = chessroute.distance_map("bishop", "a1")
    assert (found["h8"], found[1, 0], found["a1"]) == (1, None, 0)
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found != chessroute.distance_map("bishop", "c1")
    with pytest.raises(ValueError, match="read-only"):
        copy.array[0, 0] = 5
    with pytest.raises(InputError, match="outside the map"):
        chessroute.distance_map("king", (0, 0), board="infinite", radius=2)[3, 0]
