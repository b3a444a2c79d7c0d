"""The rules of a play-out, against an opponent whose replies and scores are written down here."""

import chess
import pytest

from chessroute.adviser.plans.shortlist import Shortlist
from chessroute.analysis.playout import play_out
from chessroute.analysis.routes import Candidate
from chessroute.engine.lines import Line
from chessroute.explain.reasons.choice import Explainer
from chessroute.positions.safety import is_safe_move, material_won
from tests.adviser.samples import after


class Scripted:
    """Scores a move by `costs` and by whether it is safe, and makes the first legal reply of a list."""

    name = "Scripted"

    def __init__(self, replies, costs=lambda board, san: 0):
        self._replies, self._costs = replies.split(), costs

    def lines(self, board):
        return {move: self._line(board, move) for move in board.legal_moves}

    def best_line(self, board, among=None, **limits):
        if board.turn == chess.BLACK:
            legal = {board.san(each): each for each in board.legal_moves}
            among = among or [legal[san] for san in self._replies if san in legal][:1]
        return max(
            (self._line(board, move) for move in among or board.legal_moves), key=lambda line: line.score
        )

    def _line(self, board, move):
        score = -self._costs(board, board.san(move)) - 300 * (not is_safe_move(board, move))
        score += 100 * material_won(board, move) * (board.turn == chess.BLACK)
        board = board.copy()
        board.push(move)
        legal = {board.san(each): each for each in board.legal_moves}
        takers = [each for each in legal.values() if each.to_square == move.to_square and score <= -300]
        return Line(score, (move, *[*takers, *(legal[san] for san in self._replies if san in legal)][:1]))


def judged(board, route, searcher):
    stops = [*map(chess.parse_square, route.split())]
    candidate = Candidate(stops[0], tuple(map(chess.Move, stops, stops[1:])))
    lines = searcher.lines(board)
    return Shortlist(board, lines, searcher, Explainer(board, lines, searcher), tested=True).asked(candidate)


def roles(plan):
    return " ".join(f"{step.san}:{step.role}" for step in plan.line)


def test_a_plan_that_gets_through_holds():
    plan = judged(chess.Board(), "b1 c3 e4", Scripted("a6 b6"))
    assert (plan.holds, plan.stopped_by, plan.preparation, plan.counter) == (True, None, None, None)
    assert roles(plan) == "Nc3:route a6:reply Ne4:route b6:reply"


def test_a_step_waits_for_another_man():
    def costs(board, san):
        return 0 if san == "h3" or board.piece_at(chess.H3) else 150 * (board.ply() > 0)

    plan = judged(chess.Board(), "b1 c3 e4", Scripted("a6 b6 c6", costs))
    assert roles(plan) == "Nc3:route a6:reply h3:waiting b6:reply Ne4:route c6:reply"
    assert (plan.holds, plan.preparation.san) == (True, "h3")
    assert "After a6, h3 must come before Ne4." in plan.verdict


def test_the_reply_that_closes_the_way_is_named_though_it_came_earlier():
    plan = judged(after("a3 a6"), "g1 f3 d4 f5", Scripted("g6 b6 c6 a5 b5 a4"))
    assert (plan.holds, plan.stopped_by.san) == (False, "g6")
    assert roles(plan) == "Nf3:route g6:reply Nd4:route b6:reply"
    assert plan.counter.startswith("Black stops it with g6: Nf5 allows gxf5, which wins the knight on f5.")


def test_the_move_that_must_come_first_is_found_and_tried():
    def costs(board, san):
        """Only at the start is there time for a pawn's move."""
        return 150 * (board.ply() > 0 and san[0].islower())

    board = chess.Board("6k1/pp1b4/8/8/8/6N1/PP3P2/6K1 w - - 0 1")
    plan = judged(board, "g3 f1 d2 e4", Scripted("Bc6 a6 b6 a5 b5 a4", costs))
    assert (plan.holds, plan.stopped_by.san, plan.preparation.san) == (False, "Bc6", "f3")
    assert plan.counter.endswith("f3 must come first.")


def test_small_losses_add_up():
    def costs(board, san):
        return 40 * san.startswith("N")

    steps = [chess.Move.from_uci(uci) for uci in ("b1c3", "c3e4", "e4g3")]
    searcher = Scripted("a6 b6 c6 a5 b5", costs)
    assert play_out(chess.Board(), steps[:2], searcher).obstacle is None
    assert play_out(chess.Board(), steps, searcher).obstacle.done == 2


def test_a_plan_ends_with_its_man():
    plan = judged(after("d4 e6 a4 Bb4+ Bd2 a6"), "d2 c3 d2", Scripted("Bxc3+"))
    assert (plan.holds, plan.stopped_by.san) == (False, "Bxc3+")
    assert "it takes the bishop on c3" in plan.counter


@pytest.mark.parametrize("route", ["g1 h3", "g1 h3 f4"])
def test_a_first_step_that_fails_does_not_wait(route):
    plan = judged(after("g4 d5 g5 a6 Bg2 b6 Bf3 c6"), route, Scripted("a5"))
    assert (plan.holds, roles(plan)) == (False, "Nh3:route Bxh3:reply")
    assert plan.stopped_by.san == "Bxh3"


def test_a_plan_does_not_fail_while_it_keeps_a_win():
    def costs(board, san):
        return (300 * san.startswith("N") - 900) * (1 if board.turn else -1)

    assert judged(chess.Board(), "b1 c3 e4", Scripted("a6 b6", costs)).holds
