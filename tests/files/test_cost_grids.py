import numpy as np
import pytest

from chessroute import Board, InputError, LimitError, read_board
from tests.support import run

COSTS = [[3, 0, 250], [1, 1000, 7]]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "grid.csv").write_bytes(text.encode())
        return tmp_path / "grid.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "3,0,250\n1,1000,7\n",
        "3,0,250,\n1,1000,7,\n",
        "\ufeffsep=;\r\n3;-1;250,00\r\n\r\n1;1000;7",
        '"3","inf","250"\n"1","1000","7"\n',
        "  3.0   Inf  250.0\n  1.0  1000.0  7.0\n",
        "3.000e+00\t-inf\t2.500e+02\n1.000e+00\t1.000e+03\t7.000e+00\n",
    ],
)
def test_costs_read_alike_however_they_were_saved(saved, text):
    assert read_board(saved(text), costs=True, wrap="y") == Board.from_costs(COSTS, wrap="y")


def test_an_array_of_costs_reads_and_is_never_taken_for_walls(tmp_path):
    np.save(tmp_path / "costs.npy", np.where(COSTS, COSTS, np.inf).astype(np.float32))
    assert read_board(tmp_path / "costs.npy", costs=True) == Board.from_costs(COSTS)
    assert "--costs" in run("map", "king", "0,0", "--board", tmp_path / "costs.npy").stderr
    np.save(tmp_path / "mask.npy", np.eye(2, dtype=bool))
    with pytest.raises(InputError, match="mask of walls"):
        read_board(tmp_path / "mask.npy", costs=True)


@pytest.mark.parametrize("text", ["1,1\n1,5\n", "1,inf\n1,1\n", "inf,1\n1,1\n", "131\n111\n"])
def test_without_the_flag_the_refusal_names_it(saved, text):
    result = run("route", "king", "0,1", "1,1", "--board", saved(text))
    assert (result.exit_code, "--costs" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,1.5\n1,1\n", "line 1.*multiply"),
        ("1;1\n1;1,500\n", "line 2.*thousands"),
        ('1,"1,500"\n1,"2,500"\n', "thousands"),
        ("1,1.23457E+11\n", "lost digits"),
        ("1,,3\n", "empty cell"),
        ("1,nan\n", "not a cost"),
        ("..#\n...\n", "not a cost"),
        ("TRUE,FALSE\n", "not a cost"),
        ("1,2,3\n1,2,\n", "ragged"),
        ("type octile\nheight 1\nwidth 1\nmap\n.\n", "walls and no costs"),
    ],
)
def test_what_is_not_surely_costs_is_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_board(saved(text), costs=True)


def test_a_cost_past_the_limit_is_refused(saved):
    with pytest.raises(LimitError, match=r"line 1.*past the limit"):
        read_board(saved(f"1,{2**63}\n"), costs=True)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("1,0\n1,1\n", "reverse of a file of walls"),
        ("15\n22\n", "each digit"),
        ("0,1,2\n5,5,5\n", "columns' numbers"),
    ],
)
def test_a_file_that_could_mean_something_else_gets_a_notice(saved, text, notice):
    assert notice in run("map", "king", "0,1", "--board", saved(text), "--costs").stderr
