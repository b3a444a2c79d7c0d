"""Each method for huge boards, forced on boards that are small enough to search."""

import random
from collections import Counter

import pytest

from chessroute.model.board import Board
from chessroute.model.legs import Leg, Squares
from chessroute.model.piece import Piece, rays_on
from chessroute.model.square import Square
from chessroute.routing.huge.leapers.solve import detour_route
from chessroute.routing.huge.query import HugeQuery
from chessroute.routing.huge.riders.solve import bridged_route, flooded_route
from tests import plain
from tests.routing.huge.crosscheck import (
    MAX_SQUARES,
    Trial,
    cross_check,
    differences,
    moves_of,
    random_leaper,
)
from tests.routing.huge.oracle import legs_are_legal


def test_leapers_agree_with_a_search():
    found, tally = cross_check(seed=1, cases=700, longest=7, riders=0)
    assert found == []
    assert min(tally["far_route"], tally["near_route"], tally["no route"]) > 200


def test_riders_agree_with_a_search():
    found, tally = cross_check(seed=1, cases=150, riders=1)
    assert found == []
    assert min(tally["bridged_route"], tally["flooded_route"], tally["searched_route"]) > 60
    assert tally["squeezed_route"] > 5


def test_detours_from_a_blocked_line_agree_with_a_search():
    rng, tally = random.Random(1), Counter()
    for _ in range(150):
        piece = random_leaper(rng, 4)
        dx, dy, reach, _ = rng.choice(piece)
        start = tuple(rng.randint(0, 3) if part >= 0 else 119 - rng.randint(0, 3) for part in (dx, dy))
        leaps = 110 // (reach * max(abs(dx), abs(dy)))
        obstacle, target = (
            (start[0] + count * reach * dx, start[1] + count * reach * dy) for count in (leaps // 2, leaps)
        )
        trial = Trial(piece, (120, 120), 0, frozenset([obstacle]), start, [target])
        assert list(differences(trial, [detour_route], tally)) == []
    assert tally["detour_route"] > 80


@pytest.mark.parametrize("name", plain.MOVERS)
def test_short_routes_of_any_piece_agree_with_a_search(name):
    rng, mover = random.Random(name), plain.MOVERS[name]
    for _ in range(8):
        grid = plain.random_grid(rng, 14)
        board = Board(grid.width, grid.height, blocked=grid.blocked, cut_corners=grid.cut_corners)
        start, *others = rng.sample(grid.free_squares(), len(grid.free_squares()))
        distances = plain.distances(mover, grid, start)
        for target in [*others[:3], *list(distances)[1:][::7][:3]]:
            asked = (rays_on(Piece.parse(name), board), board, Square(*start), Square(*target), MAX_SQUARES)
            if not HugeQuery(*asked).rays:
                continue
            bridged, flooded = bridged_route(HugeQuery(*asked)), flooded_route(HugeQuery(*asked))
            assert bridged or distances.get(target, 3) > 2
            assert flooded is not None
            assert bool(flooded) == (target in distances)
            for legs in filter(None, (bridged, flooded)):
                squares = list(Squares(Square(*start), legs))
                assert (len(squares) - 1, squares[-1]) == (distances[target], target)
                assert plain.is_legal(mover, grid, squares)


@pytest.mark.parametrize(
    ("size", "blocked", "target", "leg"),
    [
        ((50, 3), [], (12, 6), Leg(((2, 1),), 6)),
        ((50, 50), [(6, 3)], (12, 6), Leg(((2, 1),), 6)),
        ((50, 50), [], (12, 6), Leg(((4, 2),), 3)),
        ((50, 50), [], (12, 7), Leg(((2, 1),), 6)),
        ((50, 50), [], (12, 0), Leg(((2, -1), (2, 1)), 3)),
    ],
)
def test_the_check_of_legs_catches_faults(size, blocked, target, leg):
    assert not legs_are_legal(moves_of(plain.around(2, 1)), size, blocked, (0, 0), target, [leg])
