import pickle

import chess
import pytest

from chessroute import InputError, LimitError, Square, reach, to_json
from chessroute.render.artists import picture_of

QUEENS_GAMBIT = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5"


@pytest.mark.parametrize(
    ("fen", "start", "target", "notation"),
    [
        ("8/4P3/8/8/8/8/8/8 w", "e7", "f6", "e7–e8=N–f6"),
        ("8/8/8/3pP3/8/8/8/8 w - d6", "e5", "d6", "e5xd6"),
        ("4k3/8/4p3/3q4/8/8/8/1N2K3 w", "b1", "d5", "Nb1–c3xd5"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "a1", "mate", "Ra1–a8#"),
        ("r3k3/8/8/8/8/N7/8/4K3 w", "a3", "fork", "Na3–b5–c7+"),
        ("4k3/8/8/2p1p3/8/8/3P4/7K w", "d2", "d3", "d2–d3"),
        ("4k3/8/8/8/8/8/3PPP2/4K2R w K", "e1", "g1", "Ke1–f1–g1"),  # No castling.
        ("4k3/8/8/8/8/8/8/4K1N1 w", "g1", "g1", "Ng1"),
        (chess.STARTING_FEN, "g8", "f6", "Ng8–f6"),
    ],
)
def test_notation(fen, start, target, notation):
    assert [each.notation for each in reach(fen, target, start=start).manoeuvres] == [notation]


def test_each_man_gets_a_manoeuvre_soonest_first():
    found = reach("7k/8/8/8/8/8/8/R2K2N1 w", "f3")
    assert [(each.piece, each.moves) for each in found.manoeuvres] == [
        ("knight", 1),
        ("rook", 2),
        ("king", 2),
    ]


def test_in_a_maze_taking_a_guard_opens_squares():
    fen = "7k/6pp/8/8/3p4/2p1p3/8/1N6 w"
    assert not reach(fen, "e3", safety="strict")
    (found,) = reach(fen, "e3", safety="strict", captures=True).manoeuvres
    assert found.notation.count("x") == 2
    assert "xd4" in found.notation


def test_a_step_that_leaves_a_man_to_be_won_carries_a_warning():
    (found,) = reach(QUEENS_GAMBIT, "h5", start="f6").manoeuvres
    assert found.warnings == ("Nh5 leaves the queen on d8 to be won",)


def test_a_man_that_was_loose_before_brings_no_warning():
    assert reach("3rk3/8/8/3B4/8/8/8/4K1N1 w", "f3", start="g1").manoeuvres[0].warnings == ()


def test_of_equally_short_lines_one_without_warnings_wins():
    """The knight may go by a3 or by c3, and on one of them it would cut the rook off from the pawn."""
    assert reach("2r4k/8/8/8/2P5/8/7K/1NR5 w", "b5", start="b1").manoeuvres[0].notation == "Nb1–a3–b5"
    assert reach("r6k/8/P7/8/8/8/7K/RN6 w", "b5", start="b1").manoeuvres[0].notation == "Nb1–c3–b5"
    (found,) = reach("2r4k/8/8/8/2P5/8/7K/1NR5 w", "c3", start="b1").manoeuvres
    assert found.warnings == ("Nc3 leaves the pawn on c4 to be won",)


def test_the_first_move_answers_a_check():
    found = reach("4k3/4r3/8/8/8/8/8/R3K1N1 w", "c3", safety="ignore").manoeuvres
    assert {each.piece: each.moves for each in found} == {"king": 2}


@pytest.mark.parametrize(
    ("fen", "target", "flags", "reason", "words"),
    [
        ("4k3/4r3/8/8/8/8/4N3/4K3 w", "f4", {"start": "e2"}, "pinned", "pinned by the rook on e7"),
        ("4k3/8/4p3/8/8/8/8/1N2K3 w", "d5", {"start": "b1"}, "guarded", "d5 is guarded by the pawn on e6"),
        ("4k3/8/4p3/8/8/8/8/1N2K3 w", "d5", {}, "guarded", "safety='ignore' allows Nb1–c3–d5"),
        (
            "3rk3/8/8/8/4P3/2N5/8/4K3 w",
            "d5",
            {"start": "c3", "safety": "strict"},
            "guarded",
            "safety='exchange'",
        ),
        ("4k3/8/4p3/8/8/8/8/1N2K3 w", "d5", {"start": "e1"}, "guarded", "d5 is guarded by the pawn on e6"),
        ("4k3/8/8/8/2p5/1p6/8/N3K3 w", "d4", {"start": "a1"}, "unsafe", "c2 is guarded by the pawn on b3"),
        ("4k3/8/8/8/8/8/8/1N3RK1 w", "f1", {"start": "b1"}, "target_blocked", "helpers=1 allows"),
        ("4k3/8/8/8/8/8/8/1N2K3 w", "e8", {}, "target_blocked", "the king on e8 cannot be captured"),
        (chess.STARTING_FEN, "c4", {"start": "f1"}, "blocked", "helpers=1 allows e3, Bf1–c4"),
        ("8/8/8/8/8/8/1p6/B7 w", "h8", {"start": "a1"}, "blocked", "captures=True allows Ba1xb2–h8"),
        (chess.STARTING_FEN, "d4", {"start": "f1"}, "wrong_color", "keeps to one colour"),
        ("4k3/4r3/8/8/8/8/8/R3K3 w", "a4", {"start": "a1"}, "in_check", "cannot answer the check"),
        ("4k3/4r3/8/8/8/8/8/R3K3 w", "a7", {"start": "e7"}, "in_check", "White is in check"),
        ("1. f3 e5 2. g4 Qh4#", "e4", {}, "game_over", "White is checkmated; move="),
        ("8/8/8/8/8/8/8/N7 w", "check", {}, "no_king", "Black has no king"),
        ("4k3/8/8/8/8/8/8/N7 w", "mate", {}, "unreachable", "no white man can give mate"),
        ("6rk/6R1/8/8/8/8/8/2K5 w", "mate", {"helpers": 1}, "unreachable", "at most 1 move by helpers"),
        (chess.STARTING_FEN, "h8", {"start": "a1"}, "unreachable", "by the knight on b1 and the pawn on a2"),
        (
            "8/8/8/4k3/8/8/8/N3K3 w",
            "h8",
            {"start": "a1"},
            "unreachable",
            "every way there gives check too soon",
        ),
        ("8/8/8/p7/P7/8/8/8 w", None, {"start": "a4"}, "unreachable", "cannot go anywhere"),
    ],
)
def test_no_route_says_what_stops_it(fen, target, flags, reason, words):
    found = reach(fen, target, **flags)
    assert (bool(found), found.moves, found.reason) == (False, None, reason)
    assert words in found.message
    assert to_json(found).keys() >= {"fen", "manoeuvres", "reason", "message"}


def test_a_map_has_a_manoeuvre_to_each_safe_square():
    found = reach("8/8/8/8/8/8/8/N7 w", start="a1")
    distances = {str(each.target): each.moves for each in found.manoeuvres}
    assert (len(distances), distances["b3"], distances["b2"], distances["h8"]) == (63, 1, 4, 6)
    assert picture_of(found).diagrams[0].labels[Square(7, 7)] == "6"


def test_json():
    step = {"piece": "knight", "color": "white", "start": [6, 0], "target": [5, 2], "promotion": None}
    assert to_json(reach(chess.STARTING_FEN, (5, 2), start="g1")) == {
        "fen": chess.STARTING_FEN,
        "manoeuvres": [
            {
                "piece": "knight",
                "start": [6, 0],
                "target": [5, 2],
                "moves": 1,
                "steps": [step | {"uci": "g1f3", "san": "Nf3"}],
                "notation": "Ng1–f3",
                "warnings": [],
            }
        ],
    }


def test_the_result_pickles_and_the_board_is_left_unchanged():
    board = chess.Board()
    board.push_san("e4")
    before = board.copy()
    found = reach(board, "f5", helpers=1)
    assert (board, board.move_stack) == (before, before.move_stack)
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_picture_has_arrows_and_marks_unsafe_squares():
    found = reach("4k3/8/4p3/8/8/8/8/1N2K3 w", "e4", start="b1")
    (diagram,) = picture_of(found).diagrams
    assert [arrow[:2] for arrow in diagram.arrows] == [(s.start, s.target) for s in found.manoeuvres[0].steps]
    unsafe = {str(square) for square, tint in diagram.tints.items() if tint == "unsafe"}
    assert unsafe == {"d5", "f5", "d7", "e7", "f7", "d8", "f8"}
    assert found._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("target", "flags", "words"),
    [
        ("e9", {}, "off the chessboard"),
        ("pin", {}, "not a square, check, mate or fork"),
        (chess.E4, {}, "not a square"),
        (None, {}, "give a target"),
        ("e4", {"start": "e5"}, "no man stands on e5"),
        ("e4", {"safety": "safe"}, "ignore, exchange or strict"),
        ("e4", {"helpers": -1}, "at least 0"),
        ("e4", {"captures": "no"}, "True or False"),
    ],
)
def test_bad_questions(target, flags, words):
    with pytest.raises(InputError, match=words):
        reach(chess.STARTING_FEN, target, **flags)


@pytest.mark.parametrize(
    ("flags", "words"), [({"helpers": 3}, "limit of 2"), ({"max_states": 5}, "max_states=")]
)
def test_limits(flags, words):
    with pytest.raises(LimitError, match=words):
        reach("8/8/8/8/8/8/8/N7 w", "h8", **flags)


def test_a_helper_steps_aside_first_and_no_farther_than_it_must():
    (found,) = reach("6k1/8/8/8/8/8/5PPP/1N3RK1 w", "f1", start="b1", helpers=2).manoeuvres
    assert (found.notation, found.moves) == ("Re1, Nb1–d2–f1", 3)
