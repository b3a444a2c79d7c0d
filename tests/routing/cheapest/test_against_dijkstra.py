import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import chessroute
from chessroute import Board
from tests.routing.cheapest.dijkstra import TERMS, Field, dijkstra, moves_from, price_of
from tests.routing.helpers import as_dict


def random_cases(name, number, *, priced=True):
    """The piece's weights and its notation, then the field and its board."""
    rng = random.Random(f"{name} {number}")
    for _ in range(number):
        names = [name, *rng.sample(sorted(TERMS), rng.choice([0, 0, 1, 2]))]
        weights = {each: rng.choice([1, 1, 2, 3, 1000]) if priced else 1 for each in names}
        width, height = (rng.choice([1, 2, rng.randint(3, 9), rng.randint(5, 12)]) for _ in "xy")
        highest, walls = rng.choice([1, 3, 9, 300, 10**12]) if priced else 1, rng.choice([0, 0.1, 0.3])
        costs = [
            [(rng.random() >= walls) * rng.randint(1, highest) for _ in range(width)] for _ in range(height)
        ]
        costs[rng.randrange(height)][rng.randrange(width)] = 1
        field = Field(costs, rng.choice([None] * 2 * priced + ["x", "y", "both"]), rng.random() < 0.7)
        rules = {"wrap": field.wrap, "cut_corners": field.cut_corners}
        mask = [[not cost for cost in row] for row in costs]
        board = Board.from_costs(costs, **rules) if highest > 1 else Board.from_mask(mask, **rules)
        yield rng, weights, "+".join(f"{each}@{weight}" for each, weight in weights.items()), field, board


@pytest.mark.parametrize("name", TERMS)
@pytest.mark.usefixtures("either_search")
def test_maps_and_routes_are_cheapest(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.map_search._SHORT_SLICE", 20)
    monkeypatch.setattr("chessroute.routing.search.trace._RUNS_A_SLICE", 2)
    for rng, weights, piece, field, board in random_cases(name, 25):
        squares = field.open_squares()
        starts = rng.choices(squares, k=2)
        found = chessroute.distance_map(piece, *starts, board=board)
        assert as_dict(found) == {end: cost for end, (cost, _) in dijkstra(weights, field, *starts).items()}

        start, targets = rng.choice(squares), rng.choices(squares, k=3)
        least = {end: cost for end, (cost, _) in dijkstra(weights, field, start).items()}
        home = found.route_from(start)
        assert home.cost == min((least[each] for each in starts if each in least), default=None)
        pairs = chessroute.pair_distances(piece, [start] * 3, targets, board=board)
        assert pairs.tolist() == [least.get(each, -1) for each in targets]
        for route in [home, *(chessroute.route(piece, start, each, board=board) for each in targets)]:
            if route.target:
                assert (
                    route.cost
                    == least.get(route.target)
                    == chessroute.distance(piece, start, route.target, board=board)
                )
            if route:
                assert price_of(weights, field, list(route.squares)) == route.cost
                assert route.squares[-1] == route.target


@pytest.mark.parametrize("name", TERMS)
def test_counts_lists_and_checks_go_by_cost(name):
    for rng, weights, piece, field, board in random_cases(name, 20):
        start = rng.choice(squares := field.open_squares())
        expected = dijkstra(weights, field, start)
        target = list(expected)[-1]
        cost, ways = expected[target]
        assert chessroute.count_routes(piece, start, target, board=board) == ways
        assert chessroute.count_routes(piece, start, target, board=board, mod=2) == ways % 2
        routes = list(islice(chessroute.all_routes(piece, start, target, board=board), 20))
        assert len({tuple(each.squares) for each in routes}) == min(ways, 20)
        assert {(price_of(weights, field, list(each.squares)), each.cost) for each in routes} == {
            (cost, cost)
        }

        prices = moves_from(weights, field, start)
        for end in {*rng.choices(squares, k=4), *islice(prices, 4)}:
            verdict = chessroute.check_route(piece, [start, end], board=board)
            assert (verdict.legal, verdict.cost) == (end in prices, prices.get(end))
            assert verdict.shortest == (end in prices and prices[end] == expected[end][0])


@pytest.mark.parametrize("name", TERMS)
def test_walks_and_short_maps_cross_the_joins(name):
    for rng, weights, piece, field, board in random_cases(name, 10, priced=False):
        start, moves = rng.choice(field.open_squares()), rng.randint(0, 6)
        near = {end: cost for end, (cost, _) in dijkstra(weights, field, start).items() if cost <= moves}
        assert as_dict(chessroute.distance_map(piece, start, board=board, max_moves=moves)) == near
        ways = Counter([start])
        for _ in range(moves):
            ways = sum(
                (Counter(dict.fromkeys(moves_from(weights, field, at), n)) for at, n in ways.items()),
                Counter(),
            )
        for target in rng.choices(sorted(near), k=3):
            walk = chessroute.route(piece, start, target, board=board, exactly=moves, count=True)
            assert walk.count == ways[target]
            for each in islice(chessroute.all_routes(piece, start, target, board=board, exactly=moves), 2):
                for squares in (list(walk.squares), list(each.squares)):
                    assert (price_of(weights, field, squares), squares[-1]) == (moves, target)


@pytest.mark.parametrize("name", ["king", "rook", "fNrW"])
def test_a_pieces_report_goes_by_cost(name):
    for _, weights, piece, field, board in random_cases(name, 8):
        squares = field.open_squares()
        costs = [cost for start in squares for cost, _ in dijkstra(weights, field, start).values() if cost]
        report = chessroute.describe_piece(piece, board=board)
        assert report.diameter == max(costs, default=0)
        assert report.mean_distance == (sum(costs) / len(costs) if costs else None)
        assert report.mean_mobility == sum(len(moves_from(weights, field, at)) for at in squares) / len(
            squares
        )


@pytest.mark.parametrize("name", TERMS)
@pytest.mark.usefixtures("either_search")
def test_routes_that_are_sought_from_both_ends_are_cheapest(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.between.ALWAYS_PLAIN", 0)
    monkeypatch.setattr("chessroute.routing.search.between._QUICK_TO_MAP", 0)
    monkeypatch.setattr("chessroute.routing.search.route_finder._FIRST_MARGIN", 1)
    # A short ring of stacks, so that keys are blurred and fall beyond it.
    monkeypatch.setattr("chessroute.routing.search.route_finder._MOST_STACK_BITS", 5)
    monkeypatch.setattr("chessroute.routing.search.route_finder._spare_rooms", {False: [], True: []})
    for rng, weights, piece, field, board in random_cases(name, 12):
        start = rng.choice(squares := field.open_squares())
        least = dijkstra(weights, field, start)
        for target in rng.choices(squares, k=5):
            found = chessroute.route(piece, start, target, board=board)
            assert found.cost == chessroute.distance(piece, start, target, board=board)
            assert found.cost == least.get(target, [None])[0]
            if found:
                assert (price_of(weights, field, list(found.squares)), found.squares[-1]) == (
                    found.cost,
                    target,
                )


@pytest.mark.parametrize("name", ["king", "fNrW", "horse"])
@pytest.mark.usefixtures("either_search")
def test_a_near_route_is_cheapest_even_if_it_leaves_its_frame(name, monkeypatch):
    monkeypatch.setattr("chessroute.routing.search.route_finder._FIRST_MARGIN", 4)
    rng = random.Random(name)
    costs = [[rng.choice([0, 1, 1, 1, 2, 9]) for _ in range(70)] for _ in range(12)]
    costs[4:8] = [[255] * 60 + row[60:] for row in costs[4:8]]
    costs[2][9] = 1
    field, board = Field(costs, None, False), Board.from_costs(costs, cut_corners=False)
    least = dijkstra({name: 2}, field, (9, 2))
    for target in rng.sample([each for each in field.open_squares() if each[0] < 40], 25):
        found = chessroute.route(f"{name}@2", (9, 2), target, board=board)
        assert found.cost == chessroute.distance(f"{name}@2", (9, 2), target, board=board)
        assert found.cost == least.get(target, [None])[0]
        assert not found or price_of({name: 2}, field, list(found.squares)) == found.cost


@pytest.mark.usefixtures("either_search")
def test_a_near_route_that_is_too_dear_for_a_label_is_exact():
    board = Board.from_costs(np.full((150, 150), 2**27))
    assert chessroute.distance("wazir", (0, 0), (20, 20), board=board) == 40 * 2**27


@pytest.mark.usefixtures("either_search")
def test_squares_that_wait_twice_do_not_overrun_the_queue():
    costs = [[int((x * x + 3 * y) % 23 > 0) for x in range(30)] for y in range(30)]
    found = chessroute.distance_map(
        "pR@5+rook@4+rook@3+rook@2", (1, 0), board=Board.from_costs(costs, wrap="both")
    )
    expected = dijkstra({"pR": 5, "rook": 2}, Field(costs, "both"), (1, 0))
    assert as_dict(found) == {end: cost for end, (cost, _) in expected.items()}
