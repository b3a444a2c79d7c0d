"""Costs, weights and joins as their users meet them."""

import csv
import json
import pickle

import numpy as np
import pytest

import chessroute
from chessroute import Board, InputError, LimitError, Piece
from chessroute.render.artists import picture_of
from tests.support import cases, run

ROOM = Board.from_costs([[1, 9, 1], [1, 2, 1]])


def test_a_route_has_its_cost_on_every_board():
    found = chessroute.route("wazir", (0, 0), (2, 0), board=ROOM)
    assert (found.cost, found.moves, found.headline[-18:]) == (5, 4, "cost 5, in 4 moves")
    assert pickle.loads(pickle.dumps(found)) == found
    assert chessroute.to_json(chessroute.route("knight", "a1", "h8"))["cost"] == 6
    assert chessroute.route("ferz", (0, 0), (1, 0), board=ROOM).cost is None
    assert chessroute.distance("king", (0, 0), (2, 0), board=ROOM) == 3


def test_legs_hold_the_offsets_as_played():
    board = Board(8, 8, wrap="x", blocked=["c1"])
    found = chessroute.route("rook", "a1", "d1", board=board)
    assert (found.legs[0].offsets, list(found.squares)) == (((-5, 0),), [(0, 0), (3, 0)])
    assert picture_of(found).diagrams[0].arrows == [((0, 0), (-5, 0), 0), ((8, 0), (3, 0), 0)]
    assert chessroute.distance("king", "a1", "h1", board=Board(8, 8, wrap="x")) == 1
    walk = chessroute.route("rW", "a1", "c1", board=Board(3, 1, wrap="x"), exactly=10**18 + 1)
    assert {offset for leg in walk.legs for offset in leg.offsets} == {(1, 0)}


def test_cheapest_routes_of_different_lengths_are_drawn_together():
    routes = list(chessroute.all_routes("W+D@2", "a1", "c1"))
    assert sorted(each.moves for each in routes) == [1, 2]
    assert len(picture_of(routes).diagrams[0].arrows) == 3


@pytest.mark.parametrize(
    ("text", "name", "betza"),
    [
        ("wazir@5 + ferz @ 7", "wazir@5+ferz@7", "W@5+F@7"),
        ("king@1", "king", "K"),
        ("WD@2+N", "WD@2+knight", "WD@2+N"),
    ],
)
def test_weights_are_spelt_so_that_they_read_back(text, name, betza):
    piece = Piece.parse(text)
    assert (piece.name, piece.betza) == (name, betza)
    assert Piece.parse(betza) == piece != Piece.parse(f"{betza}+K@3")


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Piece.parse("W@1.4"), "multiply"),
        (lambda: Piece.parse("W@0"), "at least 1"),
        (lambda: Piece.parse("W@5F@7"), "put a +"),
        (lambda: Board.from_costs([[1, 0.5]]), "1,0 is 0.5.*multiply"),
        (lambda: Board.from_costs([[1, np.nan]]), "nan"),
        (lambda: Board.from_mask([[1, 5]]), "from_costs"),
        (lambda: Board(3, 3, wrap=True), "x, y or both"),
        (lambda: chessroute.route("W", "a1", "b1", board=ROOM, exactly=3), "cannot take a board with costs"),
        (lambda: chessroute.distance_map("W@2", "a1", max_moves=3), "cannot take the weights"),
        (lambda: chessroute.collect("Ra1", "b1", board=ROOM), "cannot have costs"),
        (lambda: chessroute.force("Ka1,Rb2,kh8", board=Board(8, 8, wrap="x")), "joined edges"),
        (lambda: chessroute.describe_ending("KXvK", define="X=R@2"), "weights"),
        (lambda: chessroute.make_puzzles("route", piece="N@2"), "weights"),
    ],
)
def test_what_is_wrong_or_cannot_take_them_says_so(ask, cause):
    with pytest.raises(InputError, match=cause):
        ask()


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Board.from_costs([[1, 2**70]]), "a square's cost"),
        (
            lambda: chessroute.distance("W@10", "a1", "b1", board=Board.from_costs([[1, 10**18]])),
            "a move's cost",
        ),
        (
            lambda: chessroute.distance_map("W", "a1", board=Board.from_costs([[10**18] * 12])),
            "a route's cost",
        ),
        (lambda: chessroute.route("K@2", (0, 0), (1, 1), board="infinite"), "weights take a search"),
        (
            lambda: chessroute.pair_distances("K", [(0, 0)], [(1, 1)], board=Board(10**9, 9, wrap="y")),
            "joined edges",
        ),
    ],
)
def test_what_would_overflow_or_cannot_be_searched_is_refused(ask, cause):
    with pytest.raises(LimitError, match=cause):
        ask()


@pytest.mark.usefixtures("either_search")
@pytest.mark.parametrize("cost", [2**30, 2**31 - 2, 10**17])
def test_large_costs_are_exact(cost):
    found = chessroute.distance_map("W", "a1", board=Board.from_costs([[cost] * 5]))
    assert [int(each) for each in json.loads(json.dumps(chessroute.to_json(found)))["array"][0]] == [
        cost * n for n in range(5)
    ]
    assert isinstance(chessroute.to_json(found)["array"][0][4], str) == (cost > 2**53)


def test_batch_takes_costs_and_wrap(tmp_path):
    (grid := tmp_path / "room.csv").write_text("1,9,1\n1,2,1\n", encoding="utf-8")
    queries = "piece,start,target,board,costs,wrap,id\n"
    queries += f"W,a1,c1,{grid},true,,7\nW,a1,c1,{grid},true,x,8\nW,a1,c1,8,true,,9\n"
    header, *rows = csv.reader(run("batch", stdin=queries).stdout.splitlines())
    assert header[11:] == ["error", "id", "cost"]
    assert [row[-1] for row in rows] == ["5", "1", ""]
    assert "grid file" in rows[2][11]


def test_commands_for_men_refuse_the_flags():
    result = run("force", "Ka1,Rb2,kh8", "--wrap", "x")
    assert (result.exit_code, "--wrap is for one piece" in result.stderr) == (2, True)


@pytest.mark.outside
def test_published_costs_and_wraps():
    for case in cases("costs_and_wraps.jsonl"):
        piece, wrap = case["piece"], case.get("wrap")
        if "costs" in case:
            costs = case["costs"]
            board, ranks = Board.from_costs(costs, wrap=wrap), range(len(costs))
            starts = [case["start"]] if "start" in case else [(0, y) for y in ranks]
            targets = [case["target"]] if "target" in case else [(len(costs[0]) - 1, y) for y in ranks]
            answer = min(
                costs[y][x] + chessroute.distance(piece, (x, y), end, board=board)
                for x, y in starts
                for end in targets
            )
        else:
            width, height = case["board"]
            board = Board(width, height, wrap=wrap)
            answer = (
                sum(
                    chessroute.distance_map(piece, (x, y), board=board).array.sum()
                    for x in range(width)
                    for y in range(height)
                )
                // 2
            )
        assert answer == case["answer"], case
