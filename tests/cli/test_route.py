import json

import numpy as np
import pytest

from tests.support import run


def test_the_board_is_drawn_with_numbered_stops_and_then_the_moves():
    assert run("route", "knight", "a1", "c2", "--board", "3x3", "--block", "b1").stdout == (
        "3  . + .\n2  . . 1\n1  N # .\n   a b c\n\nknight from a1 to c2: 1 move\na1 c2\n"
    )


def test_json_has_the_designed_keys():
    assert json.loads(run("route", "N", "1,1", "3,2", "--one-based", "--json", "--count").stdout) == {
        "piece": "knight",
        "board": "8x8",
        "start": [0, 0],
        "target": [2, 1],
        "moves": 1,
        "cost": 1,
        "squares": [[0, 0], [2, 1]],
        "legs": [{"offsets": [[2, 1]], "times": 1}],
        "count": "1",
    }


@pytest.mark.parametrize(
    ("arguments", "last_line"),
    [
        ("A1 b3", "a1 b3"),
        ("0,0 b3", "0,0 1,2"),
        ("1,1 2,3 --one-based", "1,1 2,3"),
        ("-1,-2 0,0 --board infinite", "-1,-2 0,0"),
    ],
)
def test_squares_are_printed_as_they_were_typed(arguments, last_line):
    assert run("route", "knight", *arguments.split()).stdout.splitlines()[-1] == last_line


def test_all_routes_are_listed():
    assert sorted(run("route", "N", "c3", "c1", "--board", 5, "--all").stdout.splitlines()[-2:]) == [
        "c3 a2 c1",
        "c3 e2 c1",
    ]
    assert len(run("route", "N", "a1", "h8", "--all", "--json").stdout.splitlines()) == 108


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("route knight a1 h9", 2, "h9 is off the 8x8 board; use --board"),
        ("route knight 0,0 1,1 --one-based", 2, "coordinates count from 1"),
        ("route knight a1 h8 --block a1", 2, "the start a1 is blocked"),
        ("route knight a1 h8 --block j1", 2, "j1 is off"),
        ("route nite a1 h8", 2, "unknown piece"),
        ("route knight a1 h8 --bord 9", 2, "--bord"),
        ("route knight --jsn a1 h8", 2, "--json"),
        ("route knight a1 h8 --moves 8", 2, "No such option"),
        ("route knight a1 h8 -z", 2, "No such option"),
        ("route knight a1 b3 c5", 2, "'c5' is too much"),
        ("route knight a1", 2, "TARGET"),
        ("route knight a1 h8 --board missing.txt", 2, "cannot read missing.txt"),
        ("route knight a1 h8 --board 8by8", 2, "not a board"),
        ("route knight a1 h8 -o picture.gif", 2, ".svg or .png"),
        ("route knight a1 h8 -o no/such/picture.svg", 2, "cannot write"),
        ("route knight a1 h8 -o one.svg -o two.png", 2, "-o is given twice"),
        ("route knight a1 h8 --mod 0", 2, "at least 1"),
        ("map knight a1 --board 100000", 3, "--radius"),
        ("piece knight --board 1000", 3, "40,000"),
        ("rout", 2, "rout"),
    ],
)
def test_a_fault_gets_one_line_and_its_status(arguments, status, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_bad_betza_is_marked_under_the_character():
    assert run("route", "BjN", "a1", "h8").stderr.splitlines()[1:] == ["  BjN", "   ^"]


def test_no_route_is_status_1():
    result = run("route", "bishop", "a1", "a2", "--count", "--json")
    assert (result.exit_code, json.loads(result.stdout)["count"]) == (1, "0")


def test_a_map_is_written_with_row_i_as_y_i(tmp_path):
    for name in ("map.npy", "map.csv"):
        assert run("map", "fW", "a2", "--board", "2x3", "-o", tmp_path / name).exit_code == 0
    assert np.load(tmp_path / "map.npy").tolist() == [[-1, -1], [0, -1], [1, -1]]
    assert (tmp_path / "map.csv").read_text() == "-1,-1\n0,-1\n1,-1\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("knight a1 b3 c5", 0, "legal and shortest: 2 moves"),
        ("rook a1 a2 a3", 1, "1 move longer"),
        ("knight a1 b3 b4", 1, "move 2, b3 to b4, is illegal: the knight does not move that way"),
        ("rook a1 a9", 1, "a9 is off the 8x8 board"),
        ("rook a1 a8 --block a6 --block a4", 1, "blocked at a4"),
        ("horse a1 b3 --block a2", 1, "blocked at a2"),
        ("king a1 b2 --block b1 --no-cut-corners", 1, "blocked at b1"),
        ("grasshopper a1 a3", 1, "hop over"),
        (f"rook 0,0 {10**30},0 --board infinite --block {10**20},0", 1, f"blocked at {10**20},0"),
    ],
)
def test_check_names_the_first_fault(arguments, status, message):
    result = run("check", *arguments.split())
    assert result.exit_code == status
    assert message in result.stdout.splitlines()[-1]


def test_pieces_stand_side_by_side():
    table = run("piece", "knight", "bishop").stdout
    assert "6 (a1 to h8)" in table
    assert "yes            no: 2 parts" in table
    assert "nightrider" in run("piece").stdout
