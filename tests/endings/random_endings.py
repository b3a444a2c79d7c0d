"""Random small endings, and their comparison with the plain solver."""

import random

from chessroute import Board, force
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState
from chessroute.model.setup import parse_setup
from chessroute.model.square import Square
from tests.endings.plain_solver import DEFINITIONS, NO_WINNER, PIECES, PlainSolver

GOALS = ("mate", "capture", "promote", "square")
WINNERS = {"white": True, "black": False, None: None}
PROMOTIONS = {"queen": "Q", "rook": "R", "bishop": "B", "knight": "N", None: ""}


def random_ending(seed, goal, sizes, men_counts, most):
    """A legal position that leads to no more than `most`, some of them won, and its plain solver."""
    rng = random.Random(f"{seed} {goal}")
    while True:
        width, height = rng.choice(sizes)
        squares = [(x, y) for x in range(width) for y in range(height)]
        rng.shuffle(squares)
        holes = [squares.pop() for _ in range(rng.choice([0, 0, 0, 1, 2]))]
        pool = "PPPPPPPPPPPP"[: rng.choice([0, 6, 12]) if goal != "promote" else 12] * 2 + "".join(PIECES)[1:]
        letters = [
            rng.choice("KK" + rng.choice(pool)),
            rng.choice("k" * (9 if goal == "mate" else 1) + rng.choice(pool).lower()),
        ]
        letters += [
            rng.choice([str.upper, str.lower])(rng.choice(pool)) for _ in range(rng.choice(men_counts) - 2)
        ]
        traveller = rng.randrange(len(letters)) if goal == "square" else None
        men = tuple(sorted((squares[n], letter, n == traveller) for n, letter in enumerate(letters)))
        plain = PlainSolver(width, height, holes, rng.choice(squares) if goal == "square" else goal)
        root = men, rng.random() < 0.5, None
        is_promoted = any((letter, y) in (("P", height - 1), ("p", 0)) for (_, y), letter, _ in men)
        if is_promoted or plain.in_check(men, not root[1]) or not plain.solve(root, most):
            continue
        if any(moves for _, moves in plain.results.values()):
            return plain, root


def listed(men):
    return ",".join(f"{letter}{Square(*square)}" for square, letter, _ in men)


def traveller_of(men):
    return next((Square(*square) for square, _, travels in men if travels), None)


def move_of(step):
    return step.start, step.target, PROMOTIONS[step.promotion]


def compare(plain, root, samples):
    """Check `force` at the root, and positions that can follow."""
    board, (men, white, _) = Board(plain.width, plain.height, blocked=plain.holes), root
    goal = plain.goal if isinstance(plain.goal, str) else Square(*plain.goal)
    turn = "white" if white else "black"
    found = force(listed(men), goal, start=traveller_of(men), turn=turn, board=board, define=DEFINITIONS)
    assert (WINNERS[found.winner], found.moves) == plain.results.get(root, NO_WINNER)
    assert {move_of(o.step): (WINNERS[o.winner], o.moves) for o in found.options} == plain.options(root)
    position, ending = root, plain.standing_result(root)
    for step in found.steps:
        assert ending is None
        assert plain.options(position)[move_of(step)] == plain.results.get(position, NO_WINNER)
        ending, position = plain.edges[position][move_of(step)]
    assert found.winner is None or ending == (WINNERS[found.winner], 0)

    solver, positions = EndingSolver(goal, board), list(plain.edges)
    crossings = [each for each in positions if each[2]]
    for position in [*positions[:: max(1, len(positions) // samples)], *crossings[:samples]]:
        men, white, crossed = position
        setup = parse_setup(listed(men), board, DEFINITIONS)
        state = EndingState(
            setup, "white" if white else "black", crossed and Square(*crossed), traveller_of(men)
        )
        winner, moves = solver.worth(state)
        assert (WINNERS[winner], moves) == plain.results.get(position, NO_WINNER), position
