"""Questions on boards that no search could cover."""

import random
import subprocess
import sys

import pytest

from chessroute.model.board import parse_board, with_blocked
from chessroute.model.errors import LimitError
from chessroute.model.piece import Piece, rays_on
from chessroute.model.square import Square
from chessroute.routing.huge import huge_route
from tests.routing.huge.crosscheck import MAX_SQUARES, huge_trial
from tests.routing.huge.oracle import legs_are_legal
from tests.support import cases

N = 10**18


def answer(piece, board, start, target, blocked=(), max_squares=MAX_SQUARES):
    """The number of moves, once the legs have been checked, or else the NoRoute."""
    board = with_blocked(parse_board(board), blocked)
    rays = rays_on(Piece.parse(piece), board)
    legs = huge_route(rays, board, Square(*start), Square(*target), max_squares)
    if not legs:
        return legs
    moves = [(ray.dx, ray.dy, ray.reach, ray.gates) for ray in rays if not ray.run_up]
    size = board.width and (board.width, board.height)
    assert legs_are_legal(moves, size, board.blocked, tuple(start), target, legs)
    return sum(len(offsets) * times for offsets, times in legs)


def ring(centre, radius, thickness=1):
    steps = range(-radius - thickness + 1, radius + thickness)
    return [(centre[0] + x, centre[1] + y) for x in steps for y in steps if max(abs(x), abs(y)) >= radius]


@pytest.mark.outside
@pytest.mark.parametrize("name", ["huge.jsonl", "leapers.jsonl"])
def test_published_cases(name):
    asked = [case for case in cases(name) if case["start"] != case["target"]]
    assert len(asked) > 150
    for case in asked:
        found = answer(case["piece"], case["board"], case["start"], case["target"], case.get("blocked", ()))
        assert (found or None) == case["expect"]["moves"], case


@pytest.mark.parametrize(
    ("piece", "board", "target", "moves"),
    [
        ("zebra", N, (N - 1, 10**17 + 1), 333333333333333334),
        ("antelope", "infinite", (230, 165), 59),
        ("R4", N, (N - 1, 5), N // 4 + 2),
        ("R4", f"{N}x1", (N - 1, 0), N // 4),
        ("gold", "infinite", (-N, -N), 2 * N),
        ("shogi-knight", "infinite", (0, 4 * N), 2 * N),
        ("horse", "infinite", (2 * N, N), N),
        ("wazir", 10**99, (10**99 - 1, 7), 10**99 + 6),
        ("leaper:1000000,1000001", "infinite", (1, -1), 2),
        ("leaper:1000,2000", "infinite", (4000 * N, 0), 2 * N),
        ("archbishop", f"{7 * N + 1}x8", (7 * N, 0), N),
        ("archbishop", N, (N - 1, 0), 3),
        ("nightrider", "infinite", (4 * N, 0), 2),
        ("DD+HH", "infinite", (6 * N + 1, 0), 2),
        ("cannon", N, (N - 1, N - 1), 2),
    ],
)
def test_open_boards(piece, board, target, moves):
    assert answer(piece, board, (0, 0), target) == moves


@pytest.mark.parametrize(
    ("piece", "board", "target", "blocked", "moves"),
    [
        ("zebra", "infinite", (-2, -2), [(-1, -1)], 4),
        ("queen", "infinite", (100, 0), [(50, 0)], 2),
        ("rook", "infinite", (N, 0), [(50, 0)], 3),
        ("knight", "infinite", (2 * N, N), [(2, 1)], N + 2),
        ("knight", "infinite", (2 * N, N), [(N, N // 2)], N + 2),
        ("king", N, (N - 1, N - 1), [(N // 2, N // 2)], N),
        ("king", N, (N - 1, 0), [(N // 2, 0), (N // 2, N // 2 - 1)], N - 1),
        ("wazir", "infinite", (N, 0), set(ring((0, 0), 2)) - {(-2, 0)}, N + 12),
        ("wazir", "infinite", (2, 0), [(1, 0), (N, N)], 4),
        ("rook", "infinite", (N, 0), set(ring((0, 0), 1) + ring((N, 0), 1)) - {(-1, 0), (N + 1, 0)}, 5),
        ("bishop", f"{N}x2", (N - 2, 0), [(1, 0)], N - 2),
    ],
)
def test_obstacles(piece, board, target, blocked, moves):
    assert answer(piece, board, (0, 0), target, blocked) == moves


@pytest.mark.parametrize(
    ("piece", "board", "start", "target", "blocked", "words"),
    [
        ("pR", N, (0, 0), (0, 5), [], "no move on this board"),
        ("alfil", N, (0, 0), (N - 2, 0), [], "keep to a grid"),
        ("knight", f"{N}x2", (0, 0), (N - 2, 0), [], "keep to a grid"),
        ("shogi-knight", "infinite", (0, 0), (4 * N, 4 * N), [], "to a side of"),
        ("leaper:4,5", f"8x{N}", (0, 7), (5, 0), [], "no moves that fit on the board lead"),
        ("fhN", N, (0, 0), (N - 1, 1), [], "to a side of"),
        ("lfNbrN", N, (0, 0), (N // 2, N // 2), [], "the piece is shut in"),
        ("king", f"{N}x3", (N // 2, 0), (N - 1, 0), [(N // 2 + 2, y) for y in range(3)], "shut in"),
        ("knight", f"3x{N}", (0, 5), (1, N // 2), ring((1, N // 2 - 3), 0, 2), "shut in"),
        ("fW", "infinite", (0, 0), (0, N), [(0, N // 2)], "straight line"),
        ("knight", "infinite", (0, 0), (N, 0), ring((0, 0), 3, 2), "the piece is shut in"),
        ("knight", "infinite", (0, 0), (N, 0), ring((N, 0), 3, 2), "cannot get in"),
        ("queen", N, (0, 0), (N // 2, 9), ring((N // 2, 9), 4), "cannot get in"),
        ("nightrider", "infinite", (0, 0), (N, 0), ring((0, 0), 3, 2), "the piece is shut in"),
        ("king", f"{N}x3", (N // 2 - 1, 0), (N // 2 + 1, 0), [(N // 2, y) for y in range(3)], "finds none"),
        ("queen", f"{N}x3", (N // 2 - 1, 0), (N // 2 + 1, 0), [(N // 2, y) for y in range(3)], "finds none"),
    ],
)
def test_no_route_comes_with_its_proof(piece, board, start, target, blocked, words):
    found = answer(piece, board, start, target, blocked)
    assert found.reason == "unreachable"
    assert words in found.message


def test_a_piece_bound_to_one_colour_says_so():
    assert answer("camel", N, (0, 0), (N - 1, 0)).reason == "wrong_color"


def test_a_refusal_names_the_bound_and_the_limit():
    wall = [(N // 2, y) for y in range(3)]
    with pytest.raises(LimitError, match=f"at least {N - 1} moves.* 100,000,000.*max_squares="):
        answer("king", f"{N}x3", (0, 0), (N - 1, 1), wall)


def test_a_route_that_is_not_proved_shortest_is_only_a_bound():
    with pytest.raises(LimitError, match=f"takes from {N + 1} to {N + 2} moves"):
        answer("R2", "infinite", (0, 0), (2 * N, 0), [(N, 0)])


def test_other_riders_are_refused_where_nothing_is_proved():
    with pytest.raises(LimitError, match=r"at least \d+ moves.*use a finite board="):
        answer("fRW", "infinite", (0, 0), (N, 0))


def test_no_leaper_is_refused_on_an_open_board_and_all_legs_are_legal():
    rng, routes = random.Random(1), 0
    for _ in range(1000):
        trial = huge_trial(rng, 7)
        start, target = trial.start, trial.targets[0]
        if legs := huge_route(trial.rays, trial.board, Square(*start), Square(*target), MAX_SQUARES):
            assert legs_are_legal(trial.piece, None if trial.room else trial.size, (), start, target, legs)
            routes += 1
    assert routes > 400


def test_short_leaps_load_no_numpy():
    script = (
        "import sys; from chessroute import Board, route;"
        f"assert route('leaper:4,5', (0, 0), ({N} - 1, 0), board=Board({N}, {N}));"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
