"""Random pawn endings, and what a proof says of them, held against the tables.

`python -m tests.endings.pawns.random_pawns [SEEDS]` runs many more of them than the tests do.
"""

import random
import sys
from collections import Counter
from dataclasses import replace

from chessroute import Board, Square
from chessroute.endings.goals import NOT_PROVED, WINS, standing_result
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.counting.solver import CountingSolver
from chessroute.endings.pawns.solver import PawnSolver, UndecidedError
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import COLORS, EndingState, opponent
from chessroute.model.setup import parse_setup

GOALS = ("mate", "promote", "square")


def random_pawn_ending(rng, board, goal, pawns):
    """A legal position and its goal. It has come about by a random move, which may allow en passant."""
    while True:
        free = [Square(x, y) for x in range(board.width) for y in range(board.height)]
        free = [square for square in free if board.is_open(square)]
        posts = rng.sample([square for square in free if 0 < square.y < board.height - 1], pawns)
        kings = rng.sample([square for square in free if square not in posts], 2)
        men = [f"K{kings[0]}", f"k{kings[1]}", *(f"{rng.choice('Pp')}{square}" for square in posts)]
        traveller = rng.choice([*kings, *posts]) if goal == "square" else None
        state = EndingState(parse_setup(",".join(men), board), rng.choice(COLORS), None, traveller)
        if state.is_in_check(opponent(state.turn)):
            continue
        quiet = [after for step, after in state.plays() if not step.promotion and not state.taken_by(step)]
        if quiet:
            state = rng.choice([after for after in quiet if after.passed] or quiet)
            return state, rng.choice(free) if goal == "square" else goal


def compare_placements(tables, proofs, state, tally):
    """Every placement of the kings, with either side to move."""
    for turn in COLORS:
        for color in COLORS:
            asked = replace(state, turn=turn, passed=None)
            found, true = proofs.wins_by_kings(asked, color), tables.wins_by_kings(asked, color)
            assert ((found == true) | (found == NOT_PROVED)).all(), (str(state.setup), asked, color)
            tally["placements"] += int((true >= 0).sum())
            tally["won"] += int((found == WINS).sum())
            tally["not proved"] += int((found == NOT_PROVED).sum())


def compare_answer(tables, state, tally, seconds=30):
    """The result, each option and each move of the line, with their lengths wherever those are given."""
    proofs = CountingSolver(tables.goal, state.setup.board, Allowance(seconds))
    try:
        proofs.prepare(state)
    except UndecidedError as error:
        assert tables.worth(state).winner not in error.cannot_win  # noqa: PT017
        tally["refused"] += 1
        return
    worth, line = proofs.worth(state), proofs.line(state)
    assert worth in (tables.worth(state), tables.worth(state)._replace(moves=None)), state
    tally["counted" if worth.moves else "decided"] += 1
    true = {play.step: play.worth for play in tables.plays(state)}
    for play in proofs.plays(state):
        assert play.worth in (true[play.step], true[play.step]._replace(moves=None)), (state, play)
    for before, play, is_only in line:
        true = {each.step: each.worth for each in tables.plays(before)}
        assert true[play.step].winner == worth.winner, (state, before, play)
        assert not worth.moves or true[play.step] == tables.worth(before)
        assert not is_only or [each.winner for each in true.values()].count(worth.winner) == 1


def play_out(rng, state, goal, winner, new_solver, most_plies=300):
    """The winner follows `best_play` with no memory of earlier moves, against a random defence."""
    for _ in range(most_plies):
        solver = new_solver()
        if (result := standing_result(solver.goal, state)) is not None:
            return result.winner == winner
        if state.turn == winner:
            play = solver.best_play(state)
            assert play is not None, (str(state.setup), state, goal)
            if play.is_final:
                return play.worth.winner == winner
            state = play.after
        else:
            state = rng.choice([after for _, after in state.plays()])
    return False


def main(seeds, sizes=((4, 6, 2), (5, 5, 2), (2, 7, 3), (3, 5, 3), (2, 5, 4), (8, 8, 2))):
    for width, height, pawns in sizes:
        for name in GOALS:
            rng, tally = random.Random(f"{width} {height} {name}"), Counter()
            holes = [(rng.randrange(width), rng.randrange(height))] * (width == 4)
            board = Board(width, height, blocked=holes)
            for _ in range(seeds):
                state, goal = random_pawn_ending(rng, board, name, pawns)
                tables, proofs = EndingSolver(goal, board, 10**10), PawnSolver(goal, board, Allowance(60))
                compare_placements(tables, proofs, state, tally)
                if not standing_result(tables.goal, state):
                    compare_answer(tables, state, tally, seconds=1)
            print(f"{width}x{height}, {pawns} pawns, {name}: {dict(tally)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
