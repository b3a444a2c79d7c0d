import pickle
import random

import pytest

from chessroute import Board, InputError, LimitError, collect, to_json
from chessroute.puzzles.stars import solve as solver
from chessroute.puzzles.stars.sweep import sweep
from tests.plain import Grid
from tests.puzzles import plain_rules as plain
from tests.support import cases


def random_puzzle(rng):
    number = rng.choice([1, 1, 2, 2, 3])
    width, height = rng.choice([(3, 4), (4, 3)] if number > 1 else [(4, 4), (4, 5), (6, 4)])
    squares = rng.sample([(x, y) for x in range(width) for y in range(height)], 12)
    grid = Grid(width, height, frozenset(squares.pop() for _ in range(rng.randint(0, 2))))
    white = rng.choices("KQRBNPPCGHSY", k=number)
    black = rng.choices("rbnpcgh", k=rng.choice([0, 0, 1, 2]))
    men = {squares.pop(): symbol for symbol in white + black}
    return grid, men, squares[: rng.randint(1, 2 if len(white) == 3 else 4)]


@pytest.mark.parametrize("method", ["sweep", "best first", "in order"])
def test_small_random_puzzles_agree_with_plain_search(method, monkeypatch):
    monkeypatch.setattr(
        solver, "_search", (lambda hunt, _: sweep(hunt)) if method == "sweep" else solver._by_bound
    )
    rng, solved = random.Random(method), 0
    for _ in range(60):
        grid, men, stars = random_puzzle(rng)
        rules = plain.Collect(grid, in_order=method == "in order")
        if rules.in_order:
            stars = rng.choices([*stars, next(iter(men))], k=len(stars) + 1)
        found = collect(plain.diagram(grid, men), stars, in_order=rules.in_order, define=plain.FAIRIES)
        state = rules.state(men, stars)
        assert found.moves == plain.fewest_moves(rules, state), (plain.diagram(grid, men), stars)
        if found:
            assert plain.replayed_moves(rules, state, found.steps) == found.moves
            solved += 1
    assert 15 < solved < 55


@pytest.mark.outside
def test_lichess_lessons():
    for case in cases("stars.jsonl"):
        found = collect(case["setup"], case["stars"])
        grid, men = plain.read_diagram(case["setup"])
        rules = plain.Collect(grid)
        state = rules.state(men, [plain.square(star) for star in case["stars"]])
        assert found.moves == plain.replayed_moves(rules, state, found.steps) == case["expect"]["moves"]


def test_the_classic_drill_takes_158_moves():
    found = collect("Nh8,qd5", drill=True)
    assert [str(star) for star in found.scene.stars[:4]] == ["h8", "f8", "e8", "c8"]
    assert len(found.scene.stars) == 36
    rules = plain.Collect(Grid(8, 8), in_order=True)
    state = rules.state({(7, 7): "N", (3, 4): "q"}, found.scene.stars)
    assert found.moves == plain.replayed_moves(rules, state, found.steps) == 158


def test_both_methods_agree_on_a_full_board(monkeypatch):
    puzzles = [("Nb1,bh8", "a2 c8 d1 e4 f7 g2 h5 b6 d7 h3 a7 f1"), ("Pb2,Kg1", "a4 c5 d8 h7 e3 f5 b8")]
    swept = [collect(*puzzle).moves for puzzle in puzzles]
    monkeypatch.setattr(solver, "_suits_sweep", lambda hunt, max_states: False)
    assert None not in swept
    assert [collect(*puzzle).moves for puzzle in puzzles] == swept


def test_a_star_stops_a_rider_unless_the_stars_are_in_order():
    assert collect("R.../", "d1 b1").steps[0].target == (1, 0)
    assert collect("R.../", "d1 b1", in_order=True).steps[0].target == (3, 0)


def test_a_pawn_promotes_to_a_knight_where_that_is_quicker():
    assert [step.promotion for step in collect("Pa7", "b6").steps] == ["knight", None]


def test_a_piece_does_not_shield_the_square_behind_it():
    assert collect("Ra4,ra8", "a1").reason == "attacked"


def test_nothing_to_do_is_a_success():
    found = collect("Nb1", ["b1"], in_order=True)
    assert found
    assert to_json(found) == {"moves": 0, "steps": []}


def test_a_large_board():
    assert collect("Na1", [(29, 29), (0, 29)], board=30).moves == 30


@pytest.mark.parametrize(
    ("setup", "stars", "reason", "words"),
    [
        ("Bc1", "c2", "unreachable", "the star c2"),
        ("Nb1,qd5", "d2", "attacked", "the star d2"),
        ("Pb2", "b3", "impossible", "takes all the stars"),
    ],
)
def test_no_solution_says_why(setup, stars, reason, words):
    found = collect(setup, stars)
    assert not found
    assert (found.reason, words in found.message) == (reason, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"setup": "N#./...", "stars": "b2"}, "the star b2 is on a missing square"),
        ({"setup": "Nb1", "stars": "b1"}, "the star b1 is under the white knight"),
        ({"setup": "Nb1,qd5", "stars": "d5", "in_order": True}, "under the black queen"),
        ({"setup": "Nb1", "stars": "i9"}, "i9 is off the 8x8 board"),
        ({"setup": "nb1", "stars": "a3"}, "no white man"),
        ({"setup": "Nb1", "stars": 5}, "stars must be a list"),
        ({"setup": "Nb1", "stars": (3, 4)}, "3 is not a square"),
        ({"setup": "Nb1", "stars": "a3", "drill": True}, "takes no stars"),
        ({"setup": "Nb1", "stars": "a3", "max_states": 0}, "max_states must be at least 1"),
        ({"setup": "Nb1", "stars": "a3", "board": Board.infinite()}, "a board with edges"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(InputError, match=words):
        collect(**arguments)


def test_the_limit_reports_a_true_bound():
    question = ("Na1,Nb1", "h8 a8 h1 e5 c7 g4 b5")
    with pytest.raises(LimitError, match=r"limit of 50 states.*max_states=") as caught:
        collect(*question, max_states=50)
    assert 7 <= caught.value.least <= collect(*question).moves
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_too_many_stars_or_moves_are_refused_at_once():
    with pytest.raises(LimitError, match="more moves on this board"):
        collect("Qa1", "c50", board=100)
    with pytest.raises(LimitError, match="limit of 1,000"):
        collect("Na1", drill=True, board=40)


def test_a_solution_is_a_value():
    found = collect("Ra1", ["a5", "e5"])
    assert pickle.loads(pickle.dumps(found)) == found
    assert hash(found) == hash(collect("Ra1", "a5 e5"))
    assert found._repr_svg_().startswith("<svg")
