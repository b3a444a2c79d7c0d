import random
import tracemalloc
from itertools import count, permutations, product

import pytest

from chessroute import InputError, LimitError, regroup
from chessroute.graph import best_first
from chessroute.progress import watched
from chessroute.puzzles.regroup import solve as solver
from chessroute.puzzles.regroup import two_ended
from chessroute.puzzles.regroup.assignment import least_total
from tests.plain import Grid
from tests.puzzles import plain_rules as plain
from tests.support import cases

SEARCHES = {
    "both ends": two_ended.from_both_ends,
    "best first": solver._by_bound,
}
FIVE_BY_FIVE = "nnnnn/Nnnnn/NN.nn/NNNNn/NNNNN"


def random_puzzle(rng, flags):
    """Most goals are a few random moves away, and the rest are shuffles, which are often impossible."""
    width, height = rng.choice([(3, 3), (3, 4), (4, 3), (2, 5)])
    squares = rng.sample([(x, y) for x in range(width) for y in range(height)], 6)
    grid = Grid(width, height, frozenset(squares.pop() for _ in range(rng.randint(0, 2))))
    symbols = [rng.choice("KRBNPCGHSY"), rng.choice("krbnpcghsy")]
    symbols += rng.choices([*symbols, "N"], k=1)
    men = dict(zip(squares, symbols, strict=False))
    if rng.random() < 0.3:
        return grid, men, dict(zip(rng.sample(squares, len(men)), symbols, strict=True))
    rules = plain.Regroup(grid, frozenset(), **flags)
    state = rules.state(men)
    for _ in range(12):
        moves = sorted(rules.moves(state), key=lambda move: move[0][:2])
        state = rng.choice(moves)[1] if moves else state
    return grid, men, dict(state[0])


@pytest.mark.parametrize(("alternate", "no_attack", "runs"), list(product([False, True], repeat=3)))
def test_small_random_puzzles_agree_with_plain_search(alternate, no_attack, runs, monkeypatch):
    flags = {"alternate": alternate, "no_attack": no_attack, "runs": runs}
    rng, lengths = random.Random(str(flags)), set()
    for _ in range(20):
        grid, men, goal = random_puzzle(rng, flags)
        rules = plain.Regroup(grid, frozenset(goal.items()), **flags)
        expected = plain.fewest_moves(rules, rules.state(men))
        lengths.add(expected)
        texts = plain.diagram(grid, men), plain.diagram(grid, goal)
        for search in SEARCHES.values():
            monkeypatch.setattr(solver, "_search", search)
            found = regroup(*texts, define=plain.FAIRIES, **flags)
            assert found.moves == expected, texts
            assert not found or plain.replayed_moves(rules, rules.state(men), found.steps) == expected
    assert None in lengths
    assert len(lengths) > 2


def replayed(start, goal, **flags):
    found = regroup(start, goal, **flags)
    grid, men = plain.read_diagram(start)
    rules = plain.Regroup(grid, frozenset(plain.read_diagram(goal or start.swapcase())[1].items()), **flags)
    assert not found or plain.replayed_moves(rules, rules.state(men), found.steps) == found.moves
    return found.moves


@pytest.mark.outside
def test_published_optima():
    for case in cases("regroup.jsonl"):
        flags = {option[2:].replace("-", "_"): True for option in case["options"]}
        assert replayed(case["start"], case.get("goal"), **flags) == case["expect"]["moves"]


def test_guarini_takes_16_moves_or_7_runs():
    assert replayed("n.n/.../N.N", None) == 16
    assert replayed("n.n/.../N.N", None, runs=True) == 7


@pytest.mark.parametrize("flags", [{}, {"alternate": True}, {"runs": True}, {"no_attack": True}])
def test_states_wider_than_a_word_and_waves_in_slices(flags, monkeypatch):
    """The missing squares take bits too."""
    monkeypatch.setattr(two_ended, "_SLICE", 512)
    lengths = []
    for search in SEARCHES.values():
        monkeypatch.setattr(solver, "_search", search)
        lengths.append(replayed("nnn######/3######/3######/NNN######", None, **flags))
    assert lengths[0] == lengths[1] is not None


def test_many_men_with_room_need_few_states():
    assert regroup("Nb1,Ng1,Bc1,Bf1,nb8,ng8,bc8,bf8", max_states=10_000).moves == 24


@pytest.mark.parametrize("head_start", [-99, 99])
def test_either_method_may_go_on_after_the_trials(head_start, monkeypatch):
    monkeypatch.setattr(solver, "_TRIAL_STATES", 5)
    monkeypatch.setattr(solver, "_HEAD_START", head_start)
    assert replayed("R2r/4/4", None) == 4


def test_like_pieces_are_interchangeable_whatever_their_letters():
    assert regroup("Na1,Ab1", "Aa1,Nb1", define="A=knight").moves == 0


@pytest.mark.parametrize(
    ("arguments", "reason", "words"),
    [
        ({"setup": "n.n/.../N.N", "goal": "n.N/.../N.n"}, "impossible", "impossible"),
        ({"setup": "Bc1,bc8"}, "unreachable", "nobody in the way"),
        ({"setup": "Ra1,ra8", "no_attack": True}, "attacked", "in the start, the white rook on a1 attacks"),
        ({"setup": "Ra1,rb8", "goal": "Ra1,ra8", "no_attack": True}, "attacked", "in the goal"),
    ],
)
def test_no_solution_says_why(arguments, reason, words):
    found = regroup(**arguments)
    assert (found.moves, found.reason, words in found.message) == (None, reason, True)


@pytest.mark.parametrize(
    ("setup", "goal", "words"),
    [
        ("n.n/.../N.N", "n.n/.../N.B", "the start has 2 white knights, but the goal has 1"),
        ("Na1", "Na1,bb2", "the start has 0 black bishops, but the goal has 1"),
        ("NN./..n", None, "2 white knights, but the goal, with the colours swapped, has 1"),
        ("n.n/.../N.N", "n.n/N.N", "3x3 board, but the goal is on 3x2"),
        ("n.n/.#./N.N", "N.N/.../n.n", "b2 is missing in only one"),
        ("3/3", None, "no men"),
        ("Na1", 7, "7 is not a setup"),
    ],
)
def test_bad_input_is_named(setup, goal, words):
    with pytest.raises(InputError, match=words):
        regroup(setup, goal)


@pytest.mark.parametrize("max_states", [1, 30, 100])
def test_the_limit_reports_a_true_bound(max_states):
    with pytest.raises(LimitError, match=f"limit of {max_states} states.*at least") as caught:
        regroup("n.n/.../N.N", max_states=max_states)
    assert 8 <= caught.value.least <= 16


@pytest.mark.parametrize("width", [64, 500, 4000])
def test_best_first_takes_about_100_bytes_for_each_state_of_its_limit(width):
    states = count(1 << width)
    tracemalloc.start()
    try:
        with pytest.raises(LimitError):
            best_first(next(states), lambda _: [next(states), next(states)], lambda _: 1, 20_000)
        assert 40 < tracemalloc.get_traced_memory()[1] / 20_000 < 120
    finally:
        tracemalloc.stop()


def test_a_long_search_reports_progress_and_can_be_stopped():
    def stop_at_twelve(task, done, total):
        if "at least 12 moves" in task:
            raise TimeoutError

    with watched(stop_at_twelve), pytest.raises(TimeoutError):
        regroup(FIVE_BY_FIVE)


def test_the_assignment_is_the_best_of_all_pairings():
    rng = random.Random(1)
    for size in [1, 2, 3, 4, 5] * 40:
        costs = [rng.choices([0, 1, 2, 3, 7, 10**9], k=size) for _ in range(size)]
        totals = (
            sum(costs[row][column] for row, column in enumerate(each)) for each in permutations(range(size))
        )
        assert least_total(costs) == min(totals)
