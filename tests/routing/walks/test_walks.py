import json
import random
from collections import Counter
from functools import cache

import pytest

import chessroute
from chessroute import Board, InputError, LimitError
from chessroute.progress import watched
from tests.plain import MOVERS, Grid, is_legal, random_grid
from tests.routing.helpers import board_of
from tests.support import run


def walks(name, grid, start, longest):
    """For each length from 0, the number of walks to each square."""
    ends_from = cache(lambda square: MOVERS[name](*square, grid))
    table = [Counter([start])]
    for _ in range(longest):
        table.append(Counter())
        for square, ways in table[-2].items():
            for end in ends_from(square):
                table[-1][end] += ways
    return table


def assert_walks(name, grid, board, start, target, moves, ways):
    found = chessroute.route(name, start, target, board=board, exactly=moves, count=True)
    assert (bool(found), found.count) == (ways > 0, ways)
    if found:
        assert (found.moves, found.squares[-1]) == (moves, target)
        assert is_legal(MOVERS[name], grid, list(found.squares))


@pytest.mark.parametrize("name", MOVERS)
def test_walks_agree_with_a_plain_table(name):
    rng = random.Random(name)
    for longest in (4, 6, 9, 13):
        grid = random_grid(rng, longest)
        board, start = board_of(grid), rng.choice(grid.free_squares())
        table = walks(name, grid, start, 45)
        for moves in (0, 1, 2, 3, rng.randrange(4, 12), rng.randrange(12, 46)):
            for target in (rng.choice(grid.free_squares()), rng.choice([*table[moves]] or [start])):
                ways, mod = table[moves][target], rng.choice([1, 7, 10**9 + 7, 2**64 + 13])
                assert_walks(name, grid, board, start, target, moves, ways)
                asked = {"board": board, "exactly": moves}
                assert chessroute.count_routes(name, start, target, mod=mod, **asked) == ways % mod
                if ways < 30:
                    listed = [
                        tuple(each.squares) for each in chessroute.all_routes(name, start, target, **asked)
                    ]
                    assert len(set(listed)) == len(listed) == ways
                    assert all(
                        len(each) == moves + 1 and is_legal(MOVERS[name], grid, each) for each in listed
                    )


@pytest.mark.parametrize("name", ["knight", "king", "silver", "fNbW", "horse", "R3F", "pawn+bF"])
@pytest.mark.parametrize("board", [Board.infinite, lambda blocked: Board(10**18, 10**18, blocked=blocked)])
def test_a_board_too_big_to_search_has_the_walks_of_a_large_one(name, board):
    grid, start, rng = Grid(41, 41, frozenset({(21, 21), (19, 20)})), (20, 20), random.Random(name)
    table = walks(name, grid, start, 5)
    for moves in range(6):
        for target in (start, rng.choice([*table[moves]]), rng.choice([*table[4]])):
            assert_walks(name, grid, board(blocked=grid.blocked), start, target, moves, table[moves][target])


@pytest.mark.parametrize("name", ["knight", "king", "rook", "silver", "fNbW", "pawn+bF"])
def test_a_walk_of_any_length_is_a_few_legal_legs(name):
    grid, moves = Grid(6, 6, frozenset({(2, 2)})), 10**30 + 3
    # Which squares can be reached repeats, with a period that divides 60 for these pieces.
    reached = walks(name, grid, (3, 1), 60 + moves % 60)[-1]
    assert reached
    for target in grid.free_squares()[::3]:
        found = chessroute.route(name, (3, 1), target, board=board_of(grid), exactly=moves)
        assert bool(found) == (target in reached)
        if found:
            assert (found.moves, found.squares[moves]) == (moves, target)
            assert is_legal(MOVERS[name], grid, found.squares[:80])
            assert is_legal(MOVERS[name], grid, found.squares[moves - 80 :])


@pytest.mark.parametrize("name", ["king", "rook", "bishop", "queen", "gold"])
@pytest.mark.parametrize("spare", [1, 2, 7])
def test_spare_moves_are_spent_between_far_ends(name, spare):
    ends, board = ((0, 0), (10**18, 10**17)), Board.infinite()
    moves = chessroute.distance(name, *ends, board=board) + spare
    found = chessroute.route(name, *ends, board=board, exactly=moves)
    assert (found.moves, found.squares[moves]) == (moves, ends[1])
    assert chessroute.check_route(name, found.squares[:12], board=board).legal


@pytest.mark.parametrize("name", ["knight", "silver", "dabbaba"])
def test_a_length_of_the_wrong_parity_needs_no_search(name):
    found = chessroute.route(name, (0, 0), (10**18, 0), board="infinite", exactly=10**19 + 1)
    assert "even number" in found.message


def test_a_count_of_any_length_is_given_modulo_a_number():
    # A king on 2x2 walks the complete graph of four squares.
    moves, mod = 10**18, 10**9 + 7
    expected = (pow(3, moves, 4 * mod) + 3) // 4 % mod
    assert chessroute.count_routes("king", "a1", "a1", board=2, exactly=moves, mod=mod) == expected


@pytest.mark.parametrize(
    ("piece", "board", "mod", "message"),
    [
        ("knight", 8, None, "19,764 moves; mod= goes further"),
        ("king", 100, 7, "12,500 moves$"),
        ("king", "infinite", 7, "past the limit of 100,000,000"),
        ("rook", "infinite", 7, "without number"),
    ],
)
def test_a_count_past_the_limit_is_refused_before_it_begins(piece, board, mod, message):
    def watcher(task, done, total):
        assert task != "counting"

    with watched(watcher), pytest.raises(LimitError, match=message):
        chessroute.count_routes(piece, "a1", "h8", board=board, exactly=10**6, mod=mod)


@pytest.mark.parametrize("moves", [-1, 2.0, True, "few"])
def test_a_length_is_a_whole_number(moves):
    with pytest.raises(InputError, match="exactly must be"):
        chessroute.route("knight", "a1", "h8", exactly=moves)


def test_the_command_finds_counts_and_lists_walks():
    assert run("route", "N", "a1", "a1", "--exactly", 2, "--count").stdout.endswith("walks: 2\n")
    assert len(run("route", "N", "a1", "a1", "--exactly", 2, "--all", "--json").stdout.splitlines()) == 2
    assert f": {10**18} moves" in run("route", "N", "a1", "h8", "--exactly", 10**18).stdout
    refused = run("route", "N", "a1", "h8", "--exactly", 7, "--json")
    assert (refused.exit_code, json.loads(refused.stdout)["reason"]) == (1, "wrong_length")


def test_batch_takes_the_length_in_json_and_in_csv():
    query = {"piece": "N", "start": "a1", "target": "a1", "with_count": True}
    lines = "\n".join(json.dumps(query | {"exactly": moves}) for moves in (0, 2, 3))
    answers = map(json.loads, run("batch", stdin=lines).stdout.splitlines())
    assert [(each["moves"], each["count"]) for each in answers] == [(0, "1"), (2, "2"), (None, "0")]
    table = run("batch", stdin="piece,start,target,exactly,with_count\nN,a1,a1,2,yes\nN,a1,a1,,yes\n").stdout
    assert [row.split(",")[4:6] for row in table.splitlines()[1:]] == [["2", "2"], ["0", "1"]]
