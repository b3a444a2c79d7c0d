import random

import pytest

from chessroute import InputError, Square, make_puzzles
from chessroute.puzzles.classics import CLASSICS, classic
from chessroute.puzzles.kinds import playthrough_of
from tests.puzzles import plain_rules as plain


def played(game, steps):
    for step in steps:
        game = game.play(step.start, step.target, step.promotion)
    return game


def legal_steps(game):
    return [(start, target) for start in sorted(game.scene.setup.men) for target in game.targets(start)]


@pytest.fixture
def own(tmp_path):
    def game(kind, line):
        (tmp_path / "own.txt").write_text(line)
        return playthrough_of(make_puzzles(kind, file=tmp_path / "own.txt")[0])

    return game


def test_the_classics_have_their_known_pars():
    assert [classic(key).par for key in CLASSICS] == [16, 7, 16, 22, 36, 40]
    with pytest.raises(InputError, match="unknown classic 'hanoi'"):
        classic("hanoi")


@pytest.mark.parametrize("name", ["route", "stars", "maze", *CLASSICS])
def test_the_solution_makes_par_and_a_hint_finishes_after_any_detour(name):
    puzzle = classic(name) if name in CLASSICS else make_puzzles(name, level=4, number=1, seed=5)[0]
    game, rng = playthrough_of(puzzle), random.Random(name)
    assert not played(game, puzzle.solution.steps[:-1]).solved
    finished = played(game, puzzle.solution.steps)
    assert (finished.solved, finished.moves, finished.best_continuation().moves) == (True, puzzle.par, 0)
    assert legal_steps(finished) == []
    for _ in range(3):
        game = game.play(*rng.choice(legal_steps(game)))
        rest = game.best_continuation()
        finished = played(game, rest.steps)
        assert finished.solved
        assert finished.moves == game.moves + rest.moves >= puzzle.par


def test_a_hint_in_the_middle_of_a_run_keeps_to_par():
    game = playthrough_of(classic("guarini-runs"))
    for step in game.puzzle.solution.steps:
        game = game.play(step.start, step.target)
        assert game.moves + game.best_continuation().moves == 7


@pytest.mark.parametrize("name", ["stars", "bishops", "six-knights-apart"])
def test_the_referee_allows_just_what_the_plain_rules_do(name, own):
    game = own(name, "3n/1#2/4/P3/1N1R b3 c5 d4") if name == "stars" else playthrough_of(classic(name))
    grid, men = plain.read_diagram(game.puzzle.setup)
    rules = plain.Collect(grid) if name == "stars" else plain.Regroup(grid, frozenset(), *game.puzzle.rules)
    state, rng = (
        rules.state(men, game.puzzle.stars) if name == "stars" else rules.state(men),
        random.Random(1),
    )
    while len(game.steps) < 25 and not game.solved:
        legal = {move: after for move, after, _ in rules.moves(state)}
        assert set(legal_steps(game)) == {move[:2] for move in legal}
        if not legal:
            break
        move = rng.choice(sorted(legal, key=str))
        game, state = game.play(*move), legal[move]


@pytest.mark.parametrize(
    ("kind", "line", "start", "target", "reason"),
    [
        ("route", "R#./... c2", "a2", "c2", "the wall on b2 is in the way"),
        ("route", "R#./... c2", "a2", "b2", "b2 is a wall"),
        ("route", "R#./... c2", "a2", "b1", "the rook cannot move from a2 to b1"),
        ("route", "R#./... c2", "a2", "a2", "the rook must leave a2"),
        ("route", "R#./... c2", "a1", "b1", "no man stands on a1"),
        ("stars", "Ra1,Nc1,nh8 a3 a5", "a1", "a5", "the star on a3 is in the way"),
        ("stars", "Ra1,Nc1,nh8 a3 a5", "a1", "d1", "the white knight on c1 is in the way"),
        ("stars", "Ra1,Nc1,nh8 a3 a5", "a1", "c1", "the white knight on c1 is in the way"),
        ("stars", "Ra1,Nc1,nh8 a3 a5", "h8", "g6", "Black stands still"),
        ("stars", "Rh1,nh8 a3", "h1", "h8", "the black knight on h8 cannot be taken"),
        ("stars", "Rg1,nh8 a3", "g1", "g6", "the black knight on h8 attacks g6"),
        ("stars", "Pe2,Ra1 e3", "e2", "e3", "the pawn does not capture the way that it moves"),
        ("stars", "Pe2,Ra1 e3", "e2", "d3", "the pawn goes that way only to capture"),
        ("maze", "Rd1,kh8,nd5,pe6", "d1", "d5", "the black pawn on e6 attacks d5"),
        ("maze", "Rd1,kh8,nd5", "d1", "d5", None),
    ],
)
def test_a_refusal_says_why(own, kind, line, start, target, reason):
    assert own(kind, line).refusal(start, target) == reason


def test_a_mazes_pawn_must_mind_en_passant(own):
    game = own("maze", "k7/8/8/8/3p4/5n2/4P3/8")
    assert game.targets(Square(4, 1)) == [(5, 2)]
    assert game.refusal("e2", "e4") == "the pawn could be taken en passant on e4"


def test_the_classics_refuse_by_their_own_rules():
    game = playthrough_of(classic("bishops"))
    assert game.refusal("a5", "b4") == "it is White's move"
    assert game.refusal("a1", "d4") == "then the white bishop on d4 attacks the black bishop on c5"
    with pytest.raises(InputError, match="it is White's move"):
        game.play("a5", "b4")


def test_a_pawn_promotes_as_asked_and_may_get_stuck(own):
    game = own("stars", "Pa7 b6")
    assert game.play("a7", "a8").steps[0].promotion == "queen"
    assert game.play("a7", "a8", "knight").best_continuation().moves == 1
    assert not game.play("a7", "a8", "bishop").best_continuation()
    with pytest.raises(InputError, match="not 'king'"):
        game.play("a7", "a8", "king")


def test_two_obstacles_together_stop_a_piece_that_has_two_ways(tmp_path):
    (tmp_path / "own.txt").write_text("A.##.../....... a1")
    (puzzle,) = make_puzzles("route", file=tmp_path / "own.txt", define="A=WDDHH")
    assert playthrough_of(puzzle).refusal("a2", "g2") == "the wall on d2 is in the way"
