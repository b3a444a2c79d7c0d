"""Every goal on small boards, against a solver that shares no code with the tables."""

import pytest

from chessroute import Square
from chessroute.model.setup import parse_setup
from tests.endings.plain_solver import DEFINITIONS, PlainSolver
from tests.endings.random_endings import GOALS, compare, random_ending

SMALL = [(3, 3), (3, 3), (3, 4), (4, 3), (2, 5)]


@pytest.fixture(autouse=True)
def _compiled(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_KERNELS", "always")


@pytest.mark.parametrize("goal", GOALS)
def test_random_fairy_endings_agree(goal):
    # Few random endings have a mate in them, so those are slow to find.
    for seed in range(3 if goal in ("mate", "promote") else 6):
        compare(*random_ending(seed, goal, SMALL, [2, 3, 3, 3], 1200), 100)


@pytest.mark.parametrize(
    ("diagram", "goal", "start"),
    [
        pytest.param("2k/3/3/P1K", "mate", None, id="a pawn on its first rank, and every promotion"),
        pytest.param("3/p1p/3/3/PP1/3", "promote", None, id="a race with en passant for both sides"),
        pytest.param("w#/#1/1p/2/P1/#1", "capture", None, id="a capture en passant"),
        pytest.param("w#/#1/1p/2/P1/#1", "a4", "a2", id="an arrival that can be taken en passant"),
        pytest.param("1w1/P2/3/2F", "capture", None, id="a promotion that can be taken"),
        pytest.param("2w/P2/3/1#1", "c1", "a3", id="a traveller who promotes"),
        pytest.param("2k/3/3/KH1", "mate", None, id="a lame leaper under symmetry"),
        pytest.param("G8/9/2#3#2/9/4#4/9/2#3#2/9/8v", "capture", None, id="hoppers on two words"),
        pytest.param("X8/9/9/4#4/9/9/9/8h", "e6", "a8", id="a lame defender on two words"),
    ],
)
def test_chosen_endings_agree(diagram, goal, start):
    setup = parse_setup(diagram, define=DEFINITIONS)
    men = tuple(sorted((tuple(at), man.symbol, str(at) == start) for at, man in setup.men.items()))
    target = goal if start is None else tuple(Square(ord(goal[0]) - ord("a"), int(goal[1]) - 1))
    plain = PlainSolver(setup.width, setup.height, setup.board.blocked, target)
    root = men, True, None
    assert plain.solve(root, 15_000)
    compare(plain, root, 300)
