import pytest
from hypothesis import given
from hypothesis import strategies as st

from chessroute import Board, ChessrouteError, InputError, LimitError, Piece
from chessroute.model.setup import parse_setup


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("n.n/.../N.N", "n1n/3/N1N"),
        (" n1n / … / N1N/ ", "n1n/3/N1N"),
        ("n###/...N/nN.#/..##", "n###/3N/nN1#/2##"),
        ("10/N9", "10/N9"),
        ("R..r/", "R2r/"),
        ("8/8/8/8/8/8/4R3/8 w - - 0 1", "8/8/8/8/8/8/4R3/8"),
        ("Nb1,Bd7,qd5", "8/3B4/8/3q4/8/8/8/1N6"),
        ("NB1 bd7; ", "8/3b4/8/8/8/8/8/1N6"),
    ],
)
def test_notation(text, written):
    assert str(parse_setup(text)) == written
    assert parse_setup(written) == parse_setup(text)


def test_the_top_row_is_the_highest_rank_and_capitals_are_white():
    setup = parse_setup("n#/.R")
    assert {square: str(man) for square, man in setup.men.items()} == {
        (0, 1): "black knight",
        (1, 0): "white rook",
    }
    assert setup.board == Board(2, 2, blocked=["b2"])


@pytest.mark.parametrize("define", [{"A": "BN"}, ["a = BN"], "A=archbishop", {"A": Piece.parse("BN")}])
def test_a_fairy_letter(define):
    man = parse_setup("aaa10", Board(30, 10), define).men[26, 9]
    assert (man.piece, man.color) == (Piece.parse("BN"), "black")


def test_a_diagram_keeps_its_own_missing_squares_and_the_boards():
    assert parse_setup("#./N.", Board(2, 2, blocked=["b1"])).board.blocked == {(0, 1), (1, 0)}


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("n.n/../N.N", {}, "row 2, '..', has 2 squares, but row 1 has 3"),
        ("n.n//N.N", {}, "row 2 of the setup is empty"),
        ("n.x/...", {}, "unknown letter 'x'.*define='X="),
        ("Zb1", {}, "unknown letter 'Z'"),
        ("n?n/...", {}, r"'\?' has no meaning"),
        ("n0n/..", {}, "'0' has no meaning"),
        ("n٣/....", {}, "has no meaning"),
        ("e2", {}, "'e2' is not a man on a square"),
        ("Nb1,Bb1", {}, "two men stand on b1"),
        ("Nb9", {}, "b9 is off the 8x8 board"),
        (" ", {}, "is not a setup"),
        (",", {}, "is not a setup"),
        (None, {}, "None is not a setup"),
        ("Nb1", {"board": Board(3, 3, blocked=["b1"])}, "Nb1 stands on a missing square"),
        ("N./..", {"board": Board(3, 3)}, "drawn as 2x2, but the board is 3x3"),
        ("Nb1", {"board": Board(3, 3, cut_corners=False)}, "cut_corners"),
        ("Nb1", {"define": "BN"}, "write A=BN"),
        ("Nb1", {"define": 5}, "write A=BN"),
        ("Nb1", {"define": "AB=N"}, "use one letter"),
        ("Nb1", {"define": ["A=N", "a=B"]}, "A is defined twice"),
    ],
)
def test_bad_input_is_named(text, flags, words):
    with pytest.raises(InputError, match=words):
        parse_setup(text, **flags)


def test_the_limit_on_squares():
    assert parse_setup("/".join(["100"] * 100)).board == Board(100, 100)
    for text, board in [("9" * 50 + "/1", None), ("./" * 10**6, None), ("Na1", Board(101, 100))]:
        with pytest.raises(LimitError, match="10,000 squares"):
            parse_setup(text, board)


@given(st.text("NnqAb#./,0129 w-") | st.text())
def test_any_text_is_refused_or_can_be_written_and_read_back(text):
    try:
        setup = parse_setup(text)
    except ChessrouteError:
        return
    assert parse_setup(str(setup)) == setup
