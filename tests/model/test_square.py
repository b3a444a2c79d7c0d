import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chessroute import ChessrouteError, InputError, LimitError, Square
from chessroute.model.square import Spelling, parse_square, parse_squares


@pytest.mark.parametrize(
    "value", ["e4", "E4", " e4 ", "4,3", "4, 3", "(4, 3)", (4, 3), [4, "3"], np.array([4, 3])]
)
def test_every_spelling_gives_the_same_square(value):
    square = parse_square(value)
    assert square == Square(4, 3)
    assert type(square.x) is int


def test_files_go_on_past_z_and_numbers_may_be_negative_or_from_one():
    assert parse_square("aa10") == (26, 9)
    assert parse_square("-5,2") == (-5, 2)
    assert parse_square("5,4", one_based=True) == parse_square("e4", one_based=True) == (4, 3)


@pytest.mark.parametrize(
    "value", [28, "28", "e0", "e", "", "1,2,3", (1.5, 2), (True, 1), b"e4", None, "1e18,0", "٤,٣", {1, 2}]
)
def test_anything_else_is_refused(value):
    with pytest.raises(InputError):
        parse_square(value)


def test_a_coordinate_may_have_a_hundred_digits():
    assert parse_square(f"{'9' * 100},0").x == 10**100 - 1
    for value in (f"1{'0' * 100},0", (10**100, 0), f"{'9' * 5000},0", f"{'z' * 5000}1"):
        with pytest.raises(LimitError, match="100 digits"):
            parse_square(value)


@pytest.mark.parametrize(
    "text", ["a1 b3", "a1,b3", "a1, b3", "a1-b3", "0,0 1,2", "0, 0; 1, 2", "[[0, 0], [1, 2]]", '["a1","b3"]']
)
def test_lists_of_squares(text):
    assert parse_squares(text) == [(0, 0), (1, 2)]


@given(st.integers(-9, 2000), st.integers(-9, 2000), st.booleans(), st.booleans())
def test_a_printed_square_reads_back(x, y, letters, one_based):
    assert parse_square(Spelling(letters, one_based).name((x, y)), one_based=one_based) == (x, y)


@given(st.text("ae109,-() ;[.", max_size=10) | st.text(max_size=5))
def test_any_text_is_squares_or_is_refused(text):
    try:
        squares = parse_squares(text)
    except ChessrouteError:
        return
    assert all(type(square) is Square for square in squares)
