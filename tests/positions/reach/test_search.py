import random

import chess
import pytest

import chessroute
from chessroute.positions.goals import TACTICAL_GOALS
from chessroute.positions.journey import Rules
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.positions.reach.search import count_shortest_lines, lines_from, shortest_line
from chessroute.positions.safety import SAFETY_LEVELS
from tests.positions import plain_chess
from tests.support import cases

ANY = "ppnbrq"


def assert_agrees_with_plain_search(board, start, seed, *rules):
    squares = sorted(set(chess.SQUARES) - {start})
    expected = plain_chess.shortest(board, start, [*squares, *TACTICAL_GOALS], *rules)
    mapped = {square: len(line) for square, line in lines_from(board, start, Rules(*rules)).items()}
    assert mapped == {square: expected[square][0] for square in squares if square in expected}
    for goal in [*random.Random(seed).sample(squares, 8), *TACTICAL_GOALS]:
        assert count_shortest_lines(board, start, goal, Rules(*rules)) == expected.get(goal), goal
        if goal in expected:
            manoeuvre = manoeuvre_of(board, start, shortest_line(board, start, goal, Rules(*rules)))
            assert manoeuvre.moves == expected[goal][0]
            plain_chess.replay(board, manoeuvre, goal, *rules)


@pytest.mark.parametrize("seed", range(24))
def test_one_man_takes_the_fewest_moves(seed):
    own = [ANY, "k", ANY, ANY] if seed % 4 else ["k", ANY, ANY]
    board, start = plain_chess.random_position(seed, own, ["k", *[ANY] * 5])
    assert_agrees_with_plain_search(board, start, seed, SAFETY_LEVELS[seed % 3], False, 0)


@pytest.mark.parametrize("seed", range(6))
def test_captures_on_the_way_take_the_fewest_moves(seed):
    board, start = plain_chess.random_position(seed, ["pnb"], ["k", ANY, ANY, ANY])
    assert_agrees_with_plain_search(board, start, seed, SAFETY_LEVELS[seed % 3], True, 0)


@pytest.mark.parametrize(("seed", "helpers"), [*((seed, 1) for seed in range(8)), (8, 2), (9, 2), (10, 2)])
def test_helpers_take_the_fewest_moves(seed, helpers):
    own = ["pnbk", "p", "pnb", "pn"] if helpers == 1 else ["nb", "p", "pn"]
    board, start = plain_chess.random_position(seed, own, ["k", *[ANY] * 5])
    assert_agrees_with_plain_search(board, start, seed, SAFETY_LEVELS[(seed + 1) % 3], False, helpers)


@pytest.mark.parametrize(
    ("fen", "start", "target", "helpers", "notation"),
    [
        ("6k1/8/8/8/8/8/5PPP/1N3RK1 w", "b1", "f1", 1, "Re1, Nb1–d2–f1"),
        ("4k3/8/4p3/8/8/2N5/8/R6K w", "c3", "d5", 1, "Re1, Nc3–d5"),  # It pins the guard.
        ("3r3k/8/8/8/8/2N5/4P3/K7 w", "c3", "d5", 1, "e4, Nc3–d5"),  # It guards the target.
        ("k3r3/8/8/8/8/8/4N2P/3BK3 w", "e2", "f4", 1, "Kd2, Ne2–f4"),  # It lifts the pin.
        ("k7/8/8/8/8/8/PP6/RB5K w", "a1", "b2", 2, "b3, Bc2, Ra1–b1–b2"),
    ],
)
def test_a_helper_makes_a_way(fen, start, target, helpers, notation):
    assert not chessroute.reach(fen, target, start=start, helpers=helpers - 1)
    (found,) = chessroute.reach(fen, target, start=start, helpers=helpers).manoeuvres
    assert found.moves == notation.count(",") + notation.count("–")
    assert found.notation.split(", ")[-1] == notation.split(", ")[-1]
    plain_chess.replay(chess.Board(fen), found, chess.parse_square(target), helpers=helpers)


@pytest.mark.parametrize("seed", range(30))
def test_every_line_in_a_middlegame_is_legal_and_safe(seed):
    board, dice = plain_chess.random_middlegame(seed), random.Random(seed)
    rules = {"safety": SAFETY_LEVELS[seed % 3], "helpers": int(seed % 5 == 0)}
    for goal in [*dice.sample(chess.SQUARES, 3), TACTICAL_GOALS[seed % 3]]:
        found = chessroute.reach(
            board, chess.square_name(goal) if goal not in TACTICAL_GOALS else goal, **rules
        )
        assert bool(found) != bool(found.message)
        assert [each.moves for each in found.manoeuvres] == sorted(each.moves for each in found.manoeuvres)
        for manoeuvre in found.manoeuvres:
            plain_chess.replay(board, manoeuvre, goal, **rules)


def test_a_target_in_a_pocket_is_ruled_out_in_few_states():
    """The knight could take on f8, but has no safe square to take from, whatever two helpers do."""
    board = chess.Board("r1b1rnk1/pp2qppp/2p5/3p4/3Pn3/2NBPN2/PPQ2PPP/1R3RK1 w")
    assert shortest_line(board, chess.F3, chess.F8, Rules(helpers=2, max_states=1000)) is None


def test_max_moves_cuts_the_search_short():
    board = chess.Board("8/8/8/8/8/8/8/N7 w")
    assert shortest_line(board, chess.A1, chess.H8, max_moves=5) is None
    assert count_shortest_lines(board, chess.A1, chess.H8, max_moves=6) == (6, 108)  # OEIS A120399
    assert set(lines_from(board, chess.A1, max_moves=1)) == {chess.B3, chess.C2}


@pytest.mark.outside
def test_outside_cases():
    for case in cases("reach.jsonl"):
        board = chess.Board(case["fen"])
        start, target = (chess.parse_square(case[end]) for end in ("start", "target"))
        for safety, moves in case["expect"].items():
            line = shortest_line(board, start, target, Rules(safety))
            assert (line and len(line)) == moves, (case, safety)
