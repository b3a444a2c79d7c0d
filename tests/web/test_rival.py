"""The engine as the user's opponent."""

import random

import chess
import pytest

from chessroute.engine.budgets import STRENGTHS
from chessroute.engine.rival import rivals_move
from tests.web.test_calls import ask


def test_a_weaker_engine_gives_more_away(searcher):
    board = chess.Board("r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R b KQkq - 5 4")
    lines, chance = searcher.lines(board, depth=6), random.Random(1)

    def mean_score(name):
        return sum(lines[rivals_move(board, searcher, STRENGTHS[name], chance)].score for _ in range(12)) / 12

    assert mean_score("Beginner") < mean_score("Club") - 50


@pytest.mark.parametrize("strength", STRENGTHS)
def test_each_strength_mates_when_it_can(strength):
    found = ask("reply", fen=chess.STARTING_FEN, moves="f2f3 e7e5 g2g4", strength=strength)
    assert found == {"move": "d8h4", "draw": None}


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        (chess.STARTING_FEN, "g1f3 g8f6 f3g1 f6g8 " * 2, "three times"),
        ("7k/8/8/8/8/8/8/KR6 b - - 99 80", "", "fifty moves"),
    ],
)
def test_a_draw_by_rule_ends_the_game(fen, moves, words):
    assert words in ask("reply", fen=fen, moves=moves, strength="Beginner")["draw"]
