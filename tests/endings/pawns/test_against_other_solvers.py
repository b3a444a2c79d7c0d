"""No proved result may differ from that of the tables, the plain solver, python-chess's rules or Syzygy."""

import random
from collections import Counter

import chess
import chess.syzygy
import pytest

from chessroute import Board, Square
from chessroute.endings.goals import standing_result
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.counting.solver import CountingSolver
from chessroute.endings.pawns.solver import PawnSolver
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState
from chessroute.model.setup import parse_setup
from chessroute.positions.lines import move_of as chess_move
from tests.endings.pawns.chess_rules import COLOR_NAMES, check_against_moves, random_board, state_of
from tests.endings.pawns.random_pawns import GOALS, compare_answer, compare_placements, random_pawn_ending
from tests.endings.plain_solver import NO_WINNER, PlainSolver
from tests.endings.random_endings import WINNERS, move_of
from tests.endings.test_published import samples
from tests.support import SHARED


@pytest.mark.parametrize("name", GOALS)
def test_random_endings_agree_with_the_tables(name):
    rng, tally, board = random.Random(name), Counter(), Board(3, 5, blocked=[(2, 2)])
    for _ in range(3):
        state, goal = random_pawn_ending(rng, board, name, 2)
        tables = EndingSolver(goal, board)
        compare_placements(tables, PawnSolver(goal, board), state, tally)
        if not standing_result(tables.goal, state):
            compare_answer(tables, state, tally, seconds=0.3)
    assert tally["won"] > 20
    assert tally["not proved"] < tally["placements"] / 4


def test_a_race_agrees_with_the_plain_solver():
    setup = parse_setup("1k/p1/2/1P/K1")
    root = tuple(sorted((tuple(at), man.symbol, False) for at, man in setup.men.items())), True, None
    plain, solver = PlainSolver(2, 5, [], "promote"), CountingSolver("promote", setup.board, Allowance())
    assert plain.solve(root, 20_000)
    solver.prepare(state := EndingState(setup))
    winner, moves = solver.worth(state)
    assert (WINNERS[winner], moves) == plain.results.get(root, NO_WINNER)
    options = {
        move_of(play.step): (WINNERS[play.worth.winner], play.worth.moves) for play in solver.plays(state)
    }
    assert options == plain.options(root)


@pytest.mark.parametrize("goal", ["promote", Square(3, 4)], ids=str)
def test_results_with_many_pawns_follow_from_their_moves(goal):
    rng, solver, tally = random.Random(1), PawnSolver(goal), Counter()
    for _ in range(30):
        board, color = random_board(rng, rng.randint(3, 6)), rng.random() < 0.5
        solver.allowance.grant(0.02)
        tally[
            check_against_moves(solver, board, color, None if goal == "promote" else board.king(color))
        ] += 1
    assert min(tally[True], tally[False]) > 3


@pytest.mark.outside
@pytest.mark.parametrize("material", ["kpkp", "kppk", "kqkp"])
def test_results_of_the_game_agree_with_syzygy(material):
    solver, tally = PawnSolver("mate"), Counter()
    with chess.syzygy.open_tablebase(str(SHARED / "files" / "tablebases" / "syzygy")) as tablebase:
        for board in samples(material, 40):
            wins = solver.wins(state_of(board), COLOR_NAMES[board.turn])
            assert wins in (None, tablebase.probe_wdl(board) > 0), board.fen()
            tally[wins] += 1
    assert tally[None] < 15


@pytest.mark.parametrize("fen", ["5k2/8/8/8/1P6/8/8/3K4 w", "8/8/8/3k4/8/8/8/Q3K3 b"])
def test_no_stage_of_a_win_is_longer_than_the_proof_says(fen):
    solver, board, longest = PawnSolver(), chess.Board(fen), 0
    while not board.is_checkmate():
        step = solver.best_play(EndingState.of(board)).step
        longest = max(longest, board.halfmove_clock + 1)
        board.push(chess_move(step))
    assert 10 < longest <= solver.quiet_plies < 60
