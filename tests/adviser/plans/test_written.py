import chess
import pytest

import chessroute
from chessroute.adviser.plans.written import read_plan
from chessroute.reading.moves.notation import parse_language
from tests.adviser.samples import RUY_LOPEZ, advise, after

ITALIAN = after("e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6")
SPANISH = after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7")


def read(board, text, language=None):
    return " ".join(move.uci() for move in read_plan(board, text, parse_language(language)).line)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Nd2-f1-g3",
            "Nd2–f1–g3",
            "Nd2 - f1 - g3",
            "Nd2→f1→g3",
            "Nd2->f1->g3",
            "Nd2 to f1 to g3",
            "d2-f1-g3",
        ),
        *(
            "Nf1-g3",
            "Nf1 Ng3",
            "Nf1, Ng3!",
            "Nd2-Nf1-Ng3",
            "Nd2 Nf1 Ng3",
            "12. Nf1 13. Ng3",
            "Nf1 and then Ng3",
        ),
        *("d2 f1 g3", "Nd2 f1 g3", "d2f1 f1g3", "d2f1g3", "nd2-f1-g3", "ND2-F1-G3", "♘d2-f1-g3", "Sd2-f1-g3"),
        *("Sf1 Sg3", " Nd2-f1, Nf1-g3. "),
    ],
)
def test_one_route_in_many_spellings(text):
    assert read(SPANISH, text) == "d2f1 f1g3"


@pytest.mark.parametrize(
    ("board", "text", "moves"),
    [
        (ITALIAN, "Nbd2-f1-g3", "b1d2 d2f1 f1g3"),
        (ITALIAN, "O-O, Re1", "e1g1 f1e1"),
        (ITALIAN, "0-0 Rf1-e1", "e1g1 f1e1"),
        (ITALIAN, "c3 d4", "c2c3 d3d4"),
        (ITALIAN, "a3-b4", "a2a3 b2b4"),
        (ITALIAN, "Nc3 d4", "b1c3 d3d4"),
        (ITALIAN, "Nf3–g5xf7", "f3g5 g5f7"),
        (chess.Board(), "g3, Bf1–g2", "g2g3 f1g2"),
        (chess.Board(), "g3-Bg2", "g2g3 f1g2"),
        (chess.Board(), "b4-b5", "b2b4 b4b5"),
        (after("e4"), "...Nf6-g4", "g8f6 f6g4"),
        (chess.Board("7k/8/P7/8/8/8/8/K7 w"), "a6-a7-a8", "a6a7 a7a8q"),
        (chess.Board("7k/8/P7/8/8/8/8/K7 w"), "a6–a7–a8=N", "a6a7 a7a8n"),
    ],
)
def test_helpers_castling_captures_and_promotions(board, text, moves):
    assert read(board, text) == moves


def test_the_language_says_what_a_letter_means():
    assert read(ITALIAN, "Rf1-g1", "french") == "e1f1 f1g1"
    assert read(ITALIAN, "Rf1-g1") == "h1f1 f1g1"


def test_every_plan_that_is_printed_can_be_read_back():
    board = after(RUY_LOPEZ)
    for plan in advise(board, top=6, engine=None).plans:
        assert read(board, plan.notation) == " ".join(step.uci for step in plan.steps)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Nd2-f1-g3", "could be Nbd2 or Nfd2"),
        ("Nbd2-f1-g4", "the knight on f1 cannot go to g4"),
        ("Bb1-d2", "the knight on b1 stands there"),
        ("Nb1", "does not say where the knight on b1 goes"),
        ("Nc3 Bb4", "Bb4 in the plan is no legal move for White"),
        ("attack!", "'attack' in the plan is not a move or a square"),
        ("Nf3-j9", "'j9' in the plan is not a move"),
        (" ", "the plan has no moves"),
        ("Bxf7-e8", "takes the king"),
        (7, "7 is not a plan"),
    ],
)
def test_a_plan_that_cannot_be_followed_is_refused_by_its_step(text, message):
    with pytest.raises(chessroute.InputError, match=message):
        advise(ITALIAN, plan=text, engine="no-such-engine")


def test_a_plan_has_a_limit():
    with pytest.raises(chessroute.LimitError, match="12 moves at most"):
        advise(ITALIAN, plan="Rh1" + "-g1-h1" * 7, engine=None)


@pytest.mark.parametrize(
    "plan",
    [
        ["d2", "f1", "g3"],
        [(3, 1), (5, 0), (6, 2)],
        [chess.Move.from_uci("d2f1"), chess.Move.from_uci("f1g3")],
    ],
)
def test_a_program_may_give_squares_or_moves(plan):
    asked = advise(SPANISH, plan=plan, top=1, engine=None).plans[0]
    assert (asked.notation, asked.asked) == ("Nd2–f1–g3", True)
    assert advise(SPANISH, plan=asked, top=1, engine=None).plans[0] == asked


@pytest.mark.parametrize("text", ["O-O", "O-O, Rfe1", "O-O Kh1", "O-O-O Rd1-e1"])
def test_castling_in_chess960_is_a_step_like_another(text):
    board = chess.Board("rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1", chess960=True)
    assert advise(board, plan=text, top=1, engine=None).plans[0].steps[0].san.startswith("O-O")
