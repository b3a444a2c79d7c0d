import numpy as np
import pytest

import chessroute
from chessroute import Board, InputError, LimitError


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: chessroute.route("knight", 28, "h8"), "28 is not a square"),
        (lambda: chessroute.distance("knight", (0, 0), (8, 0)), "8,0 is off the 8x8 board"),
        (lambda: chessroute.distance(["knight"], (0, 0), (1, 2)), "not a piece"),
        (lambda: chessroute.all_routes("knight", "a1", "z9"), "z9 is off"),
        (lambda: chessroute.count_routes("knight", "a1", "b3", mod=0), "mod must be at least 1"),
        (lambda: chessroute.route("knight", "a1", "b3", max_squares="many"), "max_squares"),
        (lambda: chessroute.distance_map("king", [(0, 0), (3, 3)]), "argument of its own"),
        (lambda: chessroute.distance_map("king", ["a1", "d4", "h8"]), "argument of its own"),
        (lambda: chessroute.distance_map("king", np.zeros((1, 2), int)), "argument of its own"),
        (lambda: chessroute.distance_map("king", [0, 9]), "0,9 is off"),
        (lambda: chessroute.distance_map("knight"), "at least one start"),
        (lambda: chessroute.distance_map("knight", "a1", radius=-1), "radius"),
        (lambda: chessroute.check_route("knight", []), "at least one square"),
        (lambda: chessroute.pair_distances("knight", [[0, 0]], []), "1 starts but 0 targets"),
        (lambda: chessroute.pair_distances("knight", [0, 0], [1, 2]), r"shape \(n, 2\)"),
        (lambda: chessroute.pair_distances("knight", [[0.5, 0]], [[1, 2]]), "integers"),
        (lambda: chessroute.pair_distances("knight", [[0, 0]] * 2, [[1, 2], [-1, 2]]), "pair 1: -1,2 is off"),
        (lambda: chessroute.pair_distances("R", [[0, 0]], [[5, 0]], board="3x9"), "5,0 is off"),
        (
            lambda: chessroute.pair_distances("R", [[0, 0]], [[1, 0]], board=Board(8, 8, blocked=["a1"])),
            "blocked",
        ),
        (lambda: chessroute.to_json(5), "not a chessroute result"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_repeated_questions_give_the_same_answers_in_any_spelling():
    spellings = [("a1", "b2"), ((0, 0), (1, 1)), ([0, 0], [1, 1]), (np.zeros(2, int), np.ones(2, int))]
    assert [chessroute.distance("knight", *ends) for ends in spellings * 2] == [4] * 8
    assert chessroute.distance("knight", "a1", "b2", board="infinite") == 2


@pytest.mark.parametrize("start", [(0.0, 0.0), (0, 0.0), (False, False), (np.float64(0), 0)])
def test_what_is_no_square_is_refused_whatever_was_asked_before(start):
    assert chessroute.distance("knight", (0, 0), (7, 7)) == 6
    with pytest.raises(InputError, match="whole number"):
        chessroute.distance("knight", start, (7, 7))


@pytest.mark.parametrize("square", ["h8", (-1, 0), (0, 5), (1, 2, 3)])
def test_distance_refuses_what_is_not_on_its_board(square):
    with pytest.raises(InputError):
        chessroute.distance("king", "a1", square, board=Board(9, 5))


def test_pairs_never_overflow():
    edge = 2**62
    assert chessroute.pair_distances("knight", [[-edge, 0]], [[edge, 0]], board="infinite").tolist() == [edge]
    with pytest.raises(LimitError, match="64 bits"):
        chessroute.pair_distances("king", [[-edge, 0]], [[edge, 0]], board="infinite")


def test_pairs_take_any_integer_array():
    starts = np.asfortranarray(np.array([[0, 0], [7, 7]], np.uint8))
    assert chessroute.pair_distances("knight", starts, starts[::-1]).tolist() == [6, 6]
    assert chessroute.pair_distances("knight", [], []).shape == (0,)
