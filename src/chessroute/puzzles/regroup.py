"""The fewest moves from one arrangement of men to another."""

from collections import Counter
from itertools import pairwise

from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_STATES
from chessroute.model.numbers import plural
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.puzzles.attacks import any_attack
from chessroute.puzzles.best_first import NEVER, OutOfStatesError, best_first
from chessroute.puzzles.regrouping import Regrouping, Rules
from chessroute.puzzles.solution import Scene, Solution

# Where A*'s bound is good it needs few states; where it is not, each costs far more than in NumPy.
_STATES_FOR_BEST_FIRST = 150_000
_WIDEST_IN_NUMPY = 512


def check_goal(setup: Setup, goal: Setup, goal_name: str = "the goal") -> None:
    if not setup.men:
        raise InputError("the setup has no men")
    if differing := sorted({*setup.board.blocked} ^ {*goal.board.blocked}):
        raise InputError(f"{differing[0]} is missing in only one of the start and the goal")
    before, after = (Counter(man[:2] for man in each.men.values()) for each in (setup, goal))
    for piece, color in before + after:
        if (had := before[piece, color]) != (wanted := after[piece, color]):
            raise InputError(
                f"the men differ: the start has {plural(had, f'{color} {piece}')},"
                f" but {goal_name} has {wanted}"
            )


def regroup_men(
    setup: Setup, goal: Setup, rules: Rules, max_states: int = MAX_STATES, *, black_first: bool = False
) -> Solution | NoRoute:
    for name, each in (("start", setup), ("goal", goal)):
        if rules.no_attack and (attack := any_attack(each)):
            return NoRoute("attacked", f"in the {name}, {attack}")
    game = Regrouping(setup, goal, rules, black_first=black_first)
    if game.bound(game.start) >= NEVER:
        return NoRoute("unreachable", "the men cannot get to the goal's squares, even with nobody in the way")
    way = _search(game, max_states)
    if way is None:
        return NoRoute("impossible", "it is impossible: no series of moves leads to the goal")
    steps = tuple(step for before, after in pairwise(way) for step in game.steps(before, after))
    return Solution(len(way) - 1, steps, Scene(setup), rules.runs)


def _search(game: Regrouping, max_states: int) -> list[int] | None:
    """A* suits men with room, who seldom hinder each other. A crowd is searched from both ends."""
    planes, least = game.planes, game.bound(game.start)
    if planes.size > _WIDEST_IN_NUMPY:
        return best_first(game.start, game.following, game.bound, max_states)
    if 3 * len(planes.setup.men) <= planes.area - len(planes.fixed):
        try:
            return best_first(game.start, game.following, game.bound, min(max_states, _STATES_FOR_BEST_FIRST))
        except OutOfStatesError as error:
            least = error.least
    from chessroute.puzzles.two_ended import from_both_ends

    try:
        return from_both_ends(game, max_states)
    except OutOfStatesError as error:
        raise OutOfStatesError(max_states, max(least, error.least)) from None
