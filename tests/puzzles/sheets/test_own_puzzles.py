import pytest

from chessroute import InputError, LimitError, make_puzzles


@pytest.fixture
def read(tmp_path):
    def read(kind, text, encoding="utf-8", **flags):
        (tmp_path / "own.txt").write_bytes(text.encode(encoding))
        return make_puzzles(kind, file=tmp_path / "own.txt", **flags)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ra1,nh8 a5 e5 | Zoë\n#../R.. c2",
        "# Saturday\r\n\r\n  Ra1, nh8   a5, e5|Zoë  \r\n#\r\n#../R.. 2,1\r\n",
        'Week 3\nSetup;Stars\n"Ra1,nh8";a5;e5;| Zoë;\n;;\n#../R..;c2;;',
        "Ra1 nh8\tA5\tE5 | Zoë\n#2/R2,c2",
        "7n/8/8/8/8/8/8/R7 w - - 0 1 a5 e5 | Zoë\n#../R.. w - - 2,1",
    ],
)
def test_a_file_as_people_save_it(read, text, encoding):
    puzzles = read("stars", text, encoding)
    assert [(each.setup, each.stars, each.name, each.par) for each in puzzles] == [
        ("7n/8/8/8/8/8/8/R7", ((0, 4), (4, 4)), "Zoë", 2),
        ("#2/R2", ((2, 1),), "", 2),
    ]


def test_lists_take_the_board_and_letters_given(read):
    first, second = read("route", "Aa1 j10\nR./.. b1", board=10, define="A=BN")
    assert (str(first.board), first.par, first.define, str(second.board)) == ("10x10", 1, {"A": "BN"}, "2x2")


def test_a_star_past_file_z_is_not_taken_for_a_man(read):
    assert read("stars", "Ra1,nc2 ba1 f1", board="60x2")[0].stars == ((52, 0), (5, 0))


def test_a_route_may_have_guards(read):
    assert read("route", "Nh8,qd5 e8")[0].par == 5


def test_a_repeat_and_a_maze_with_two_answers_are_mentioned(read, caplog):
    assert len(read("maze", "Ra1,ke5\n8/8/8/4k3/8/8/8/R7 w")) == 1
    assert "the maze has 2 shortest solutions" in caplog.text
    assert "repeats line 1" in caplog.text


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("stars", "", "holds no puzzle"),
        ("stars", "Ra1 a5\nMy puzzles", "line 2 of .*own.txt: 'My puzzles' does not begin with a setup"),
        ("stars", "Setup: Ra1 a5\nRa1 a6", "line 1 of .* does not begin with a setup"),
        ("stars", "Ra1", "followed by its stars"),
        ("stars", "Ra1 a5 easy", "'easy' is not a square"),
        ("stars", "Ra1 a5 Nb1", "nb1 is off the 8x8 board"),
        ("stars", "Bc1 c2", "no solution: no white man can get to the star c2"),
        ("stars", "R../.. a1", "rows differ in length"),
        ("route", "Ra1 a5 e5", "one target square"),
        ("route", "Ra1 a1", "on its target already"),
        ("route", "R#/#. b1", "no solution"),
        ("maze", "Ra1,Nb1,ke5", "one white man"),
        ("maze", "Ra1,ka8", "in check"),
        ("maze", "Ra1,ke5 e1", "e1 follows it"),
        ("maze", "R../..k", "its board is 8x8"),
        ("maze", "8/8/8/4k3/8/8/8/R7 b - - 0 1", "Black to move"),
        ("maze", "8/8/8/4k3/8/8/8/R7 b", "Black to move"),
        ("maze", "Bb1,ka1,pa2,pb2,pc2,pd3", "no solution"),
    ],
)
def test_a_bad_line_is_named(read, kind, text, words):
    with pytest.raises(InputError, match=words):
        read(kind, text)


def test_a_limit_names_its_line(read):
    with pytest.raises(LimitError, match=r"line 1 of .*10,000 squares"):
        read("stars", "R9999/10000 b1")
    with pytest.raises(LimitError, match=r"line 1 of .*100 characters"):
        read("stars", "Ra1 a5 | " + "x" * 101)
