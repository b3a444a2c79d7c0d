"""Counts beyond a search, held to a plain one on boards where both can be had."""

import random
from contextlib import suppress
from math import comb

import pytest

import chessroute
from chessroute import Board, LimitError
from chessroute.routing.counting.leapers import count_leaps
from tests.plain import DIAGONAL, MOVERS, STRAIGHT, Grid, around, explore, leaper
from tests.support import cases

PRIME = 10**9 + 7
LEAPERS = {name: MOVERS[name] for name in ("king", "knight", "zebra", "silver", "R3F", "fNbW", "horse")} | {
    "ferz": leaper(DIAGONAL),
    "wazir": leaper(STRAIGHT),
    "squirrel": leaper(around(2, 1) | around(2, 2) | around(2, 0)),
    "bison": leaper(around(3, 1) | around(3, 2)),
    "vWfD": leaper({(0, 1), (0, -1), (0, 2)}),
}


@pytest.mark.parametrize("name", LEAPERS)
def test_a_leapers_formula_is_right_or_refuses(name):
    rng, answered, in_full = random.Random(name), 0, 0
    for width, height in [(45, 45), (rng.randint(2, 9), 50), (50, rng.randint(1, 9))]:
        start = (
            (width // 2, height // 2) if width == height else (rng.randrange(width), rng.randrange(height))
        )
        expected = explore(LEAPERS[name], Grid(width, height), start)
        for target in rng.sample(sorted(expected.keys() - {start}), min(40, len(expected) - 1)):
            mod = rng.choice([1, 12, 1024, PRIME, 2**61, 10**30])
            route = chessroute.route(name, start, target, board=Board(width, height))
            try:
                assert count_leaps(route, mod) == expected[target][1] % mod, route
                answered += 1
                with suppress(LimitError):
                    assert count_leaps(route, None) == expected[target][1], route
                    in_full += 1
            except LimitError:
                assert name not in ("king", "ferz", "wazir"), route
    assert answered >= in_full >= 20


def test_a_bishops_routes_are_counted_on_any_open_board():
    rng = random.Random(0)
    for _ in range(25):
        width, height = rng.sample([rng.randint(2, 8), rng.randint(2, 45)], 2)
        start = (rng.randrange(width), rng.randrange(height))
        for target, (_, ways) in explore(MOVERS["bishop"], Grid(width, height), start).items():
            assert chessroute.count_routes("bishop", start, target, board=Board(width, height)) == ways


@pytest.mark.parametrize("mod", [PRIME, 10**9, 2**61 - 1, 2**64])
def test_a_long_count_is_exact_for_any_modulus(mod):
    found = chessroute.count_routes("wazir", (0, 0), (30_000, 20_000), board=30_001, mod=mod)
    assert found == comb(50_000, 20_000) % mod


def test_chess_rush_across_a_billion_ranks():
    def count(piece, first, last, width=1000):
        return chessroute.count_routes(
            piece, (first, 0), (last, 10**9 - 1), board=Board(width, 10**9), mod=PRIME
        )

    assert [count(piece, 5, 5) for piece in ("pawn", "fW", "rook")] == [1, 1, 1]
    assert count("king", 0, 1, width=2) == pow(2, 10**9 - 2, PRIME)
    assert count("king", 3, 800) == count("king", 199, 996) != count("king", 3, 801)
    # From a corner, 1,001,001 crossings end on the far wall.
    assert count("bishop", 0, 999) == 1


@pytest.mark.parametrize(
    ("piece", "target", "board", "cause"),
    [
        ("king", (10**9, 0), "infinite", "terms, past the limit"),
        ("knight", (4, 10**9 - 1), "1000x1000000000", "edges are in the way"),
        ("king", (10**6, 0), Board.infinite(blocked=[(5, 0)]), "more squares"),
    ],
)
def test_what_no_formula_covers_is_refused(piece, target, board, cause):
    with pytest.raises(LimitError, match=cause):
        chessroute.count_routes(piece, (0, 0), target, board=board, mod=PRIME)


@pytest.mark.outside
def test_published_counts():
    for case in cases("huge_counts.jsonl"):
        board = case["board"] if case["board"] == "infinite" else Board(*case["board"])
        found = chessroute.route(case["piece"], case["start"], case["target"], board=board, mod=case["mod"])
        assert case["answer"] in (found.count, [found.moves or 0, found.count]), case
