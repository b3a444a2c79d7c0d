"""The fewest moves from one arrangement of men to another."""

from collections import Counter
from itertools import pairwise

from chessroute.graph import UNREACHABLE, OutOfStatesError, best_first
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_STATES
from chessroute.model.numbers import plural
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.puzzles.attacks import any_attack
from chessroute.puzzles.regroup.rules import RegroupRules
from chessroute.puzzles.regroup.states import Regrouping
from chessroute.puzzles.solution import Scene, Solution

_TRIAL_STATES = 200_000
# A state costs A* far more than it costs NumPy, so A* goes on only if it has proved this many more moves.
_HEAD_START = 3
_WIDEST_IN_NUMPY = 512


def check_goal(setup: Setup, goal: Setup, goal_name: str = "the goal") -> None:
    """Refuse a goal that has other men or other missing squares than the start."""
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
    setup: Setup, goal: Setup, rules: RegroupRules, max_states: int = MAX_STATES, *, black_first: bool = False
) -> Solution | NoRoute:
    for name, each in (("start", setup), ("goal", goal)):
        if rules.no_attack and (attack := any_attack(each)):
            return NoRoute("attacked", f"in the {name}, {attack}")
    problem = Regrouping(setup, goal, rules, black_first=black_first)
    if problem.bound(problem.start) >= UNREACHABLE:
        return NoRoute("unreachable", "the men cannot get to the goal's squares, even with nobody in the way")
    way = _search(problem, max_states)
    if way is None:
        return NoRoute("impossible", "it is impossible: no series of moves leads to the goal")
    steps = tuple(step for before, after in pairwise(way) for step in problem.steps(before, after))
    return Solution(len(way) - 1, steps, Scene(setup), rules.runs)


def _search(problem: Regrouping, max_states: int) -> list[int] | None:
    """The states along a shortest solution.

    A crowded board is searched from both ends. Otherwise both methods get a trial, and the better goes on.
    """
    packing, least = problem.packing, problem.bound(problem.start)
    if packing.size > _WIDEST_IN_NUMPY:
        return _by_bound(problem, max_states)
    search = _from_both_ends
    if 2 * len(packing.setup.men) <= packing.area - len(packing.fixed):
        proved = {}
        trials = [(_by_bound, _TRIAL_STATES), (_from_both_ends, 2 * _TRIAL_STATES)]
        # NumPy is at its quickest where a state fits in one word.
        for method, states in reversed(trials) if packing.size < 64 else trials:
            try:
                return method(problem, min(max_states, states))
            except OutOfStatesError as error:
                proved[method] = error.least
        least = max(proved.values())
        if proved[_by_bound] > proved[_from_both_ends] + _HEAD_START:
            search = _by_bound
    try:
        return search(problem, max_states)
    except OutOfStatesError as error:
        raise OutOfStatesError(max_states, max(least, error.least)) from None


def _by_bound(problem: Regrouping, max_states: int) -> list[int] | None:
    return best_first(problem.start, problem.following, problem.bound, max_states)


def _from_both_ends(problem: Regrouping, max_states: int) -> list[int] | None:
    """Search from both ends, loading NumPy only now."""
    from chessroute.puzzles.regroup.two_ended import from_both_ends

    return from_both_ends(problem, max_states)
