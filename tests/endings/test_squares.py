"""Corresponding squares and key squares."""

from itertools import product

import pytest

from chessroute import InputError, Square, force, to_json
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState
from chessroute.model.setup import parse_setup
from chessroute.render.results.endings import picture
from tests.support import cases

LASKER_REICHHELM = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"


def names(squares):
    return " ".join(map(str, squares))


@pytest.fixture(scope="module")
def study():
    return force(LASKER_REICHHELM, "promote", corresponding=True, key_squares=True)


@pytest.mark.parametrize(
    ("men", "side", "keys"),
    [
        ("Kc1,Pb2,kc7", "white", "a4 b4 c4"),
        ("Kc1,Pe5,kc7", "white", "d6 d7 e6 e7 f6 f7"),
        ("Kc1,pe5,kc7", "black", "d3 e3 f3"),
    ],
)
def test_a_lone_pawn_has_the_key_squares_of_the_books(men, side, keys):
    found = force(men, key_squares=True)
    assert (found.key_side, names(found.key_squares)) == (side, keys)


def test_squares_correspond_just_where_the_side_to_move_does_worse():
    found = force("Ka1,Pb2,kd6", board="4x6", corresponding=True)
    board, solver, expected = found.state.setup.board, EndingSolver("mate", found.state.setup.board), []
    squares = [Square(x, y) for x in range(4) for y in range(6) if (x, y) != (1, 1)]
    for white, black in product(squares, repeat=2):
        setup = parse_setup(f"K{white},Pb2,k{black}", board) if white != black else None
        if setup and not EndingState(setup).is_in_check("black"):
            winners = [solver.worth(EndingState(setup, turn)).winner for turn in ("white", "black")]
            expected += [(white, black)] * (winners == [None, "white"])
    assert list(found.corresponding) == expected != []


def test_the_study_has_the_entry_squares_of_the_books(study):
    assert (names(study.key_entries), study.squares_incomplete) == ("b5 g5 h5", False)
    assert "Key squares of White's king: b5 g5 h5 (and 19 beyond)" in str(study)


def test_squares_share_a_number_just_if_they_correspond(study):
    white, black = study.square_numbers.values()
    shared = {(w, b) for w in white for b in black if set(white[w].split(",")) & set(black[b].split(","))}
    # With Black's king behind White's pawns, a pair is left to the JSON.
    assert [names(pair) for pair in set(study.corresponding) ^ shared] == ["g5 e4"]
    assert (white[Square(2, 3)], black[Square(1, 5)]) == ("1", "1")
    assert picture(study).diagrams[1].labels == white | black


@pytest.mark.outside
def test_the_published_pairs_are_found(study):
    (case,) = (each for each in cases("studies.jsonl") if "corresponding" in each["expect"])
    assert case["position"] == LASKER_REICHHELM
    assert set(case["expect"]["corresponding"]) <= set(map(names, study.corresponding))


def test_the_json_has_the_squares_only_when_they_are_asked_for():
    assert not {"corresponding", "key_squares"} & to_json(force("Kf6,Ra1,kh8")).keys()
    assert to_json(force("Kf6,Pa5,kh8", corresponding=True))["corresponding"] == []


def test_squares_that_the_work_does_not_cover_are_said_to_be_missing():
    found = force(LASKER_REICHHELM, corresponding=True, max_states=8 * 10**7)
    assert to_json(found)["squares_incomplete"] is True
    assert "There may be more" in str(found)


def test_both_kings_are_needed():
    with pytest.raises(InputError, match="one king on each side"):
        force("Na1,kd4", "capture", key_squares=True)
