import chess
import pytest

from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.plans.candidates import Prospects
from chessroute.adviser.plans.ranking import Ranking
from chessroute.engine.lines import MATE, Line
from tests.adviser.samples import RUY_LOPEZ, after

KINGS_WALK = "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w"


def ranking_of(board, scores):
    """By an engine that finds all moves level, but for those given."""
    lines = {move: Line(scores.get(board.san(move), 0), (move,)) for move in board.legal_moves}
    return Ranking(board, lines, shipped_weights())


def test_a_king_may_walk_in_the_middlegame():
    prospects = Prospects(chess.Board(KINGS_WALK), shipped_weights().network)
    assert chess.H6 in {each.candidate.target for each in prospects.manoeuvres(chess.BB_H2)}


def test_a_natural_move_is_preferred_only_while_it_loses_little():
    board = chess.Board()
    assert board.san(ranking_of(board, {"Na3": 2}).best_line().moves[0]) in {"e4", "d4", "Nf3", "c4"}
    assert board.san(ranking_of(board, {"Na3": 100}).best_line().moves[0]) == "Na3"


def test_the_shortest_mate_is_best():
    board = chess.Board()
    assert ranking_of(board, {"e4": MATE - 9, "Na3": MATE - 8}).best_line().mate_in == 8


def test_a_plan_scores_the_same_whichever_men_are_asked_about(searcher):
    board = after(RUY_LOPEZ)
    ranking = Ranking(board, searcher.lines(board), shipped_weights())
    for scored in ranking.plans(chess.BB_ALL, 3, 1):
        (alone,) = ranking.plans(chess.BB_SQUARES[scored.context.start], 1, 1)
        assert alone.score >= scored.score - 1e-3
    (first,) = ranking.plans(chess.BB_ALL, 1, 2)
    assert ranking.plans(chess.BB_SQUARES[first.context.start], 1, 2)[0].score == pytest.approx(
        first.score, abs=1e-3
    )


def test_a_line_that_takes_a_piece_somewhere_counts_for_that_plan():
    board = after(RUY_LOPEZ)
    route = tuple(map(chess.Move.from_uci, ["b1d2", "c8b7", "d2f1", "f8e8", "f1g3"]))
    silent = {move: Line(0, (move,)) for move in board.legal_moves}
    scores = [
        {
            scored.context.target: scored.score
            for scored in Ranking(board, lines, shipped_weights()).plans(chess.BB_B1, 30, 3)
        }
        for lines in (silent, silent | {route[0]: Line(0, route)})
    ]
    assert scores[1][chess.G3] > scores[0][chess.G3]
