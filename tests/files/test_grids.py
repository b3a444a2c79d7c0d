import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chessroute
from chessroute import Board, ChessrouteError, InputError, read_board
from chessroute.files.grids.read import parse_grid
from tests.support import SHARED, run

BOARD = Board(3, 2, blocked=[(1, 0), (2, 0)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "text",
    [
        "...\n.##\n",
        "\r\n. . . \r\n\r\n. # #",
        "011\n000\n",
        "0 1 1\r0 0 0\r",
        "0,1,1\n,,\n0,0,0\n",
        "sep=;\n0;1,0;1\n0; 0 ;0\n",
        '"0"\t"1"\t"1"\n0\t0\t0\n',
        "FALSE,TRUE,true\n0.0,0.000e+00,0E+00\n",
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nGS.\n",
    ],
)
def test_every_form_gives_the_same_board(tmp_path, text, encoding):
    (tmp_path / "grid").write_bytes(text.encode(encoding))
    assert read_board(tmp_path / "grid") == BOARD


def test_only_a_drawing_has_y_up(tmp_path):
    (tmp_path / "drawing").write_text(".##\n...\n")
    np.save(tmp_path / "mask.npy", np.array([[0, 1, 1], [0, 0, 0]]))
    turned, array = read_board(tmp_path / "drawing", y_down=True), read_board(tmp_path / "mask.npy")
    assert turned == array == BOARD != read_board(tmp_path / "drawing")
    assert (turned.y_down, array.y_down, read_board(tmp_path / "drawing").y_down) == (True, True, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"...\n..\n", "ragged: line 2"),
        (b"..\n.x\n", "line 2 .* has 'x'"),
        (b"0,,1\n", "an empty cell"),
        (b"0,2\n", "has '2'"),
        (b"10 10\n0101\n", "has '10'"),
        (b"..\n01\n", "line 2"),
        (b"My maze\n..\n", "no title"),
        (b"\n", "is empty"),
        (b"type octile\nheight 3\nwidth 2\nmap\n..\n", "says that it is 2x3"),
        (b"\x93NUMPY\x01\x00junk", "damaged"),
        (b"PK\x03\x04", "zip"),
    ],
)
def test_a_bad_grid_names_its_fault(tmp_path, content, message):
    (tmp_path / "grid").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_board(tmp_path / "grid")


@given(
    st.lists(st.text('.#01,; \t"e', max_size=6) | st.sampled_from(["map", "width 1", "height 1"]), max_size=5)
)
def test_any_text_is_a_grid_or_is_refused(lines):
    try:
        board = parse_grid(lines, "text")
    except ChessrouteError:
        return
    assert all(square in board for square in board.blocked)


@pytest.mark.outside
def test_movingai_maps():
    for path in (SHARED / "files" / "maps").glob("*.map"):
        rows = path.read_text().splitlines()[4:]
        assert read_board(path) == chessroute.Board.from_mask(
            [[sign not in ".GS" for sign in row] for row in rows]
        )


@pytest.mark.parametrize("text", ["0,1,\n0,0,\n", "0;1;\n0;0;\n", "0\t1\t\n0\t0\t\n", '.,#,""\n.,.,""\n'])
def test_an_empty_last_column_is_refused(text):
    with pytest.raises(InputError, match=r"line 1 .* an empty cell"):
        parse_grid(text.splitlines(), "grid")


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("-1,17,18\n-1,-1,3\n", {"walls": "17 18"}),
        ("-1;17,0;18,0\n-1;-1;3\n", {"walls": "17,18"}),
        (" -1  17  18\n -1  -1   3\n", {"walls": [17, 18]}),
        ("-1,0,0\n-1,-1,-1\n", {"open": -1}),
        ("−1,0,0\n−1,−1,−1\n", {"open": "-1"}),
        ("100\n111\n", {"open": "1"}),
        ("023\n000\n", {"open": "0", "walls": "2 3"}),
        ("K.@\n.##\n", {"walls": "#"}),
        ("K.@\n.#~\n", {"open": ".K@"}),
        ("  K . @\n  . X X\n", {"open": ". K @"}),
        ("K.,\n.##\n", {"walls": "#"}),
        ("K @\n ##\n", {"open": [" ", "K", "@"]}),
        ("   \n ##\n", {"open": " "}),
        ("grass,grass,road\ngrass,wall,wall\n", {"walls": "wall"}),
        ("type octile\nheight 2\nwidth 3\nmap\n.@@\nTW.\n", {"walls": "@"}),
    ],
)
def test_walls_or_open_squares_may_be_named(tmp_path, text, legend):
    (tmp_path / "grid").write_text(text, "utf-8")
    assert read_board(tmp_path / "grid", **legend) == BOARD


def test_a_maze_may_be_drawn_with_spaces(tmp_path):
    (tmp_path / "grid").write_text("#####\n#   #\n# # #\n")
    board = read_board(tmp_path / "grid", walls="#")
    assert (str(board), len(board.blocked), board.is_open((1, 0))) == ("5x3", 10, True)


def test_an_array_of_other_numbers(tmp_path):
    np.save(tmp_path / "grey.npy", np.array([[0, 255, 128], [0, 0, 0]], np.uint8))
    assert read_board(tmp_path / "grey.npy", open="0") == BOARD
    with pytest.raises(InputError, match="walls="):
        read_board(tmp_path / "grey.npy")


@pytest.mark.parametrize(
    ("text", "legend", "message"),
    [
        ("a,b\n0,5\n", {"open": "0"}, "no title or labels"),
        ("(1),17\n(1),18\n", {"open": "-1"}, "has numbers"),
        (",0,1\n0,0,5\n", {"open": "0"}, "an empty cell"),
        ("0,5\n0,x\n", {"open": "0"}, "line 2 .* 'x' among numbers"),
        ("0,5,6\n", {"open": "0", "walls": "5"}, "'6', which is named neither"),
        ("0,5\n", {"open": "0 5", "walls": "5.0"}, "cannot be both"),
        ("0,5\n", {"open": ""}, "does not name the open squares"),
    ],
)
def test_a_legend_hides_no_fault(tmp_path, text, legend, message):
    (tmp_path / "grid").write_text(text)
    with pytest.raises(InputError, match=message):
        read_board(tmp_path / "grid", **legend)


def test_the_command_names_the_flags_and_takes_them(tmp_path):
    (tmp_path / "tiles.csv").write_text("-1,-1,-1\n0,7,-1\n-1,-1,-1\n")
    command = ("route", "wazir", "0,0", "0,2", "--board", str(tmp_path / "tiles.csv"))
    assert re.search("has '-1'.* --walls.* --open", run(*command).stderr)
    result = run(*command, "--open", "-1")
    assert "6 moves" in result.stdout
    assert "the squares with 0, 7 are read as blocked" in result.stderr
    assert run("route", "wazir", "a1", "a3", "--walls", "a2").exit_code == 2
