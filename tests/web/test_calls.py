"""The page's own calls, made directly."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chessroute
from chessroute.puzzles.classics import CLASSICS
from chessroute.web.calls import answer
from chessroute.web.messages import Call
from tests import plain
from tests.support import SHARED

QUESTION = {"piece": "knight", "board": "8x8", "start": "a1", "target": "h8"}
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def reply_to(name, **fields):
    return answer(Call(f"/_ui/{name}", body=json.dumps(fields).encode()))


def ask(name, **fields):
    return json.loads(reply_to(name, **fields).body)


def read(content, number=1):
    body = content.encode() if isinstance(content, str) else content
    return json.loads(answer(Call("/_ui/game", f"number={number}", body)).body)


@pytest.mark.parametrize("piece", ["knight", "king", "rook"])
def test_stepping_meets_each_shortest_route_once(piece):
    question = QUESTION | {"piece": piece, "target": "e6", "walls": "c3"}
    moves, count = plain.explore(plain.ORTHODOX[piece], plain.Grid(8, 8, frozenset({(2, 2)})), (0, 0))[4, 5]
    routes = {tuple(ask("route", **question, number=number + 1)["stops"]) for number in range(count)}
    assert ask("count", **question) == {"count": str(count)}
    assert (len(routes), {len(stops) for stops in routes}) == (count, {moves + 1})
    assert "no route number" in ask("route", **question, number=count + 1)["error"]


def test_the_map_runs_rank_by_rank():
    body = reply_to("map", piece="king", board="3x2", start="a1", target="a1", walls="b1").body
    assert np.frombuffer(body, "<i4").tolist() == [0, -1, 2, 1, 1, 2]


@pytest.mark.parametrize(
    ("board", "size", "expected"),
    [
        ("8x8", "20", ["20x20", "a1", "t20", "d4 g2", "h5*3"]),
        ("8x8", "4", ["4x4", "a1", "d4", "", ""]),
        ("9x9", "infinite", ["infinite", "0,0", "7,7", "3,3 6,1", "7,4*3"]),
        ("nonsense", "9x5", ["9x5", "a1", "h5", "d4 g2", "h5*3"]),
    ],
)
def test_resizing_keeps_what_fits(board, size, expected):
    assert (
        list(ask("resize", **QUESTION | {"board": board}, walls="d4 g2", costs="h5*3", size=size).values())
        == expected
    )


@pytest.mark.parametrize(
    "text",
    [
        START,
        '[White "A \\"B\\" \\\\ C"]\n\n{First} 1. e4!? $14 {[%clk 0:01:00] a < b} e5 (1... c5) 2. Nf3 1-0',
        '[FEN "4k3/8/8/8/8/8/p7/4K3 b - - 0 31"]\n\n31... a1=N 32. Kd1 *',
        '[Variant "Chess960"]\n[FEN "1k6/8/8/8/8/8/8/RK6 w A - 0 1"]\n\n1. O-O-O *',
        "1. e4 e5 2. Sf3 Sc6 3. Lb5",
    ],
)
def test_the_text_in_the_address_reads_as_the_same_game(text):
    game = read(text)
    of_the_file = dict.fromkeys(["notices", "titles", "pgn"])
    assert read(game["text"]) | of_the_file == game | of_the_file
    first, *later = game["frames"]
    moves = " ".join(frame["uci"] for frame in later)
    line = ask("line", fen=first["fen"], chess960=game["chess960"], moves=moves)
    assert [frame["fen"] for frame in line["frames"]] == [frame["fen"] for frame in later]


@pytest.mark.outside
def test_real_games_survive_the_address():
    games = [read(path.read_bytes()) for path in sorted((SHARED / "files" / "pgn").glob("*.pgn"))]
    games = [game for game in games if "frames" in game]
    assert len(games) > 10
    for game in games:
        assert read(game["text"]).get("frames") == game["frames"]


@pytest.mark.parametrize(
    ("fen", "gestures"),
    [
        (
            "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1",
            {"e1g1": "e1g1", "e1h1": "e1g1", "e1c1": "e1c1", "e1a1": "e1c1"},
        ),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", {}),
        ("4k3/8/8/8/8/8/8/RK5R w HA - 0 1", {"b1a1": "b1a1", "b1h1": "b1h1", "b1g1": "b1h1"}),
    ],
)
def test_castling_takes_the_place_of_no_step_of_the_kings(fen, gestures):
    assert read(fen)["frames"][0]["castlings"] == gestures


def test_a_message_that_names_a_menu_says_which():
    answer = read("1. e4 e5 2. Re2")
    assert "the language menu" in answer["error"]
    assert answer["controls"] == ["language"]


def test_a_bad_game_hides_no_other():
    text = '[White "A"]\n\n1. e5 *\n\n[White "B"]\n\n1. e4 *\n'
    assert read(text) == {
        "titles": ["A – ?", "B – ?"],
        "fault": "game 1: at move 1w, 'e5' is illegal",
        "controls": [],
    }
    assert read(text, 2)["frames"][1]["san"] == "e4"


def test_a_review_is_the_librarys_with_each_moment_placed():
    fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
    moments = ask("review", fen=fen, moves="g8f6 h5f7")["moments"]
    expected = chessroute.review(f'[FEN "{fen}"]\n\n3... Nf6 4. Qxf7#').moments
    assert [(each["ply"], each["title"], each["comment"]) for each in moments] == [
        (0, "3... Nf6", expected[0].comment)
    ]


@pytest.mark.parametrize(
    "puzzle",
    [
        *({"kind": kind, "level": "3"} for kind in ("route", "stars", "maze")),
        {"kind": "stars", "piece": "pawn"},
        *({"kind": "regroup", "classic": key} for key in list(CLASSICS)[:2]),
    ],
    ids=str,
)
def test_following_the_hints_solves_a_puzzle_at_par(puzzle):
    game = ask("puzzle", **puzzle)
    while not game["solved"]:
        hint = ask("hint", **puzzle, steps=game["steps"])["step"]
        words = [*(str(chessroute.Square(*hint[end])) for end in ("start", "target")), hint["promotion"]]
        assert "-".join(filter(None, words)) in [move["code"] for move in game["legal"]]
        game = ask("puzzle", **puzzle, steps=game["steps"], step="-".join(filter(None, words)))
    assert game["moves"] == game["par"] == len(ask("solution", **puzzle)["frames"]) - 1


SOUND = QUESTION | {"size": "9", "fen": START, "safety": "strict", "kind": "stars", "classic": "guarini"}
KEYS = [*SOUND, "walls", "corners", "number", "moves", "chess960", "steps", "step", "level", "png"]
ODD_TEXT = [
    "",
    "b1",
    "0",
    "-1,2",
    "infinite",
    "1x1",
    "pawn",
    "regroup",
    "0000",
    "e2e4",
    "a1-b3",
    "a1-z9-x",
    "\ud800",
]
ODD_VALUES = st.sampled_from(ODD_TEXT) | st.text(max_size=6) | st.none() | st.floats(0, 9) | st.just([[]])
QUICK_CALLS = "piece resize route count map picture line reach puzzle hint solution".split()  # noqa: SIM905


@settings(max_examples=150)
@given(st.sampled_from(QUICK_CALLS), st.dictionaries(st.sampled_from(KEYS), ODD_VALUES, max_size=3))
def test_any_link_gets_an_answer_or_a_refusal(name, odd):
    assert reply_to(name, **SOUND | odd).status in (200, 400, 422)
