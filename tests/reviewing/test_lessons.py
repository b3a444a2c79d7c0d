"""What a review says of an error: the simple fact first, then its cause."""

import chess
import pytest

import chessroute
from chessroute.reviewing.accuracy import accuracy_of


def error_in(fen, moves):
    side = "white" if chess.Board(fen).turn else "black"
    return chessroute.review(f'[FEN "{fen}"]\n\n{moves}', side=side, top=1).moments[0]


@pytest.mark.parametrize(
    ("fen", "move", "cause", "opening"),
    [
        (
            "8/pkp5/3p4/2p2R2/2P5/5P1P/P1P2r1r/3R2K1 w - - 0 1",
            "Rxc5",
            "moved into capture",
            "The rook on c5 can be taken by the pawn: dxc5.",
        ),
        (
            "4r1k1/3q1B2/pp4pp/2p5/2P5/P2Q3P/2P2PP1/R5K1 b - - 0 1",
            "Kxf7",
            "ignored threat",
            "The queen on d7 can be taken by the queen on d3: Qxd7+. Kxf7 leaves the queen on d7 where",
        ),
        (
            "r5k1/pp3ppp/1b6/8/3N4/8/PP3PPP/3R2K1 w - - 0 1",
            "Rb1",
            "unguarded",
            "The knight on d4 can be taken by the bishop: Bxd4. Rb1 leaves the knight on d4 without",
        ),
        (
            "1r2k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 30",
            "Ra8",
            "allowed tactic",
            "This allows Nc7+, which wins the rook on a8: ",
        ),
        ("6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - - 0 1", "h3 h6", "missed tactic", "This misses mate in 1: "),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 0 1", "Rb2", "missed tactic", "This misses mate in 1: Rb8#."),
        ("8/8/4k3/8/8/3K4/4P3/8 w - - 0 60", "e4", "ending", "This gives up the win: "),
    ],
)
def test_the_simple_fact_comes_first_and_the_cause_follows(fen, move, cause, opening):
    moment = error_in(fen, move)
    assert moment.comment.startswith(opening)
    assert (moment.cause, moment.comment) == (cause, " ".join(each.text for each in moment.claims))


def test_a_man_that_is_free_is_the_better_move():
    moment = error_in("5rk1/6p1/2pb1p1p/4p3/1pR5/3N1P1P/r5PK/B7 b - - 0 1", "Rf2")
    assert "Rxa1, which wins the bishop on a1" in moment.comment


@pytest.mark.parametrize(
    ("fen", "moves", "kind"),
    [
        ("1n2k3/ppp5/8/8/8/8/PPP5/QN2K3 w - - 0 1", "Nc3 Nc6 Nb1 Nb8 Nc3 Nc6 Nb1 Nb8 Nc3", "repetition"),
        ("1n2k3/ppp5/8/8/8/8/PPP5/QN2K3 w - - 99 80", "Nc3", "fifty moves"),
        ("7k/8/8/7p/2Q4P/8/PPPP4/KN6 w - - 0 1", "Qf7", "stalemate"),
    ],
)
def test_a_draw_by_rule_is_named(fen, moves, kind):
    assert error_in(fen, moves).claims[0].kind == kind


def test_accuracy_follows_lichesss_formula():
    assert accuracy_of([50, 50, 50], chess.WHITE) == {"white": 100, "black": 100}
    # A fall of 20 points: 103.1668 e^(-0.8708) - 3.1669 + 1.
    assert accuracy_of([50, 70], chess.BLACK) == {"white": None, "black": 41.0}
    # White's two moves, of 100 and 41.02, weigh 0.5 and 10: the means are 58.17 and 43.83.
    assert accuracy_of([50, 50, 50, 30], chess.WHITE)["white"] == 51.0


def test_one_sides_review_has_the_accuracy_of_both():
    review = chessroute.review("1. e4 e5 2. Nf3 Qg5 3. Nxg5", side="white")
    assert review.accuracy["black"] < 50 < 90 < review.accuracy["white"]
    assert len(review.chances) == 6
