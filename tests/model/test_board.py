import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from chessroute import Board, InputError, Square
from chessroute.model.board import parse_board, with_blocked
from chessroute.model.legs import Leg, Squares


def test_a_mask_is_copied_and_equals_the_same_squares_listed():
    mask = np.zeros((3, 11), bool)
    mask[2, 9] = mask[0, 1] = True
    board = Board.from_mask(mask)
    mask[:] = True
    listed = Board(11, 3, blocked=["j3", (1, 0)])
    assert board == listed == pickle.loads(pickle.dumps(board))
    assert hash(board) == hash(listed)
    assert with_blocked(board, ["k1"]) == with_blocked(listed, "k1") != board


@pytest.mark.parametrize("mask", [[[0, 2]], [[0.5]], [[np.nan]], [0, 1], [[]], [[0], [0, 1]], [["#"]], None])
def test_a_mask_that_is_not_zeros_and_ones_is_refused(mask):
    with pytest.raises(InputError):
        Board.from_mask(mask)


def test_sizes():
    assert [parse_board(text) for text in ("3x40", "3 X 40", "3×40")] == [Board(3, 40)] * 3
    assert parse_board("1000") == parse_board(1000) == Board(1000, 1000)
    assert {parse_board(text) for text in ("10^18", "10**18", "10¹⁸x1000^6")} == {Board(10**18, 10**18)}
    assert parse_board("Infinite") == Board.infinite()


@pytest.mark.parametrize("text", ["0x8", "-1", "8x", "8x8x8", "1E+18", 8.0, True])
def test_bad_sizes_are_refused(text):
    with pytest.raises(InputError):
        parse_board(text)


def test_a_board_is_frozen_and_its_walls_lie_on_it():
    with pytest.raises(FrozenInstanceError):
        Board(8, 8).width = 9
    with pytest.raises(InputError, match="h9 is off the 8x8 board"):
        Board(8, 8, blocked=["h9"])


def test_lazy_squares_behave_as_a_list():
    squares = Squares(Square(0, 0), (Leg(((2, 1), (2, -1)), 2), Leg(((0, 3),), 1)))
    expected = [(0, 0), (2, 1), (4, 0), (6, 1), (8, 0), (8, 3)]
    assert squares == expected == [squares[index] for index in range(-6, 0)]
    assert (len(squares), squares[1:5:2], list(reversed(squares))) == (6, expected[1:5:2], expected[::-1])
    with pytest.raises(IndexError):
        squares[6]
