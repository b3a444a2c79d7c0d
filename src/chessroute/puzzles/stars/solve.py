"""The fewest moves in which the white men take every star."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from chessroute.graph import UNREACHABLE, OutOfStatesError, best_first
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_SETUP_SQUARES, MAX_STARS, MAX_STATES
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.puzzles.attacks import guards
from chessroute.puzzles.packed_men import bits
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.stars.hunt import StarHunt
from chessroute.puzzles.stars.sweep import sweep

# The sweep spends a bit on a state, so a byte of them counts as one against the limit.
_SWEPT_PER_STATE = 8
_TRIAL_STATES_A_SQUARE = 110
_SMALL_BOARD = 12 * 12


def star_scene(setup: Setup, stars: Sequence[Square], *, in_order: bool = False) -> Scene:
    """The scene, once its stars are checked."""
    if not setup.squares_of("white"):
        raise InputError("the setup has no white man to move; White's letters are capitals, as in Nb1")
    if len(stars) > MAX_STARS:
        raise LimitError(f"{len(stars):,} stars are past the limit of {MAX_STARS:,}")
    for star in stars:
        if star in setup.board.blocked:
            raise InputError(f"the star {star} is on a missing square")
        if star in setup.men and not (in_order and setup.men[star].color == "white"):
            raise InputError(f"the star {star} is under the {setup.men[star]}")
    return Scene(setup, tuple(stars if in_order else dict.fromkeys(stars)), in_order)


def drill_squares(setup: Setup) -> list[Square]:
    """Every square that the black men leave safe: each rank from right to left, from the top down."""
    black = setup.only("black")
    unsafe = {*guards(black, "black"), *black.men, *setup.board.blocked}
    return [square for square in setup.window.squares() if square not in unsafe][::-1]


def collect_stars(scene: Scene, max_states: int = MAX_STATES) -> Solution | NoRoute:
    return solve_hunt(StarHunt(scene), max_states)


def solve_hunt(hunt: StarHunt, max_states: int = MAX_STATES) -> Solution | NoRoute:
    if (failure := _lost_star(hunt)) is not None:
        return failure
    way = _search(hunt, max_states)
    if way is None:
        task = "visits the stars in this order" if hunt.in_order else "takes all the stars"
        return NoRoute("impossible", f"no series of moves {task}")
    steps = tuple(hunt.packing.step(before, after) for before, after in pairwise(way))
    return Solution(len(steps), steps, hunt.scene)


def _search(hunt: StarHunt, max_states: int) -> list[int] | None:
    """The men's placements along a shortest solution."""
    if not _suits_sweep(hunt, max_states):
        return _by_bound(hunt, max_states)
    area = hunt.packing.area
    if hunt.men.bit_count() > 1 or area > _SMALL_BOARD:
        # Two riders, or one with room, have the most moves to sweep, yet seldom pass A*'s first estimate.
        with suppress(OutOfStatesError):
            return _by_bound(hunt, min(max_states, _TRIAL_STATES_A_SQUARE * area))
    return sweep(hunt)


def _by_bound(hunt: StarHunt, max_states: int) -> list[int] | None:
    states = best_first(hunt.start, hunt.following, hunt.bound, max_states)
    return states and [hunt.split(state)[0] for state in states]


def _lost_star(hunt: StarHunt) -> NoRoute | None:
    for star in hunt.stars:
        if hunt.nearest(list(bits(hunt.men)), star) < UNREACHABLE:
            continue
        square = hunt.packing.square(star)
        if star in hunt.always_attacked:
            return NoRoute("attacked", f"a black man attacks the star {square}, so no piece may stop there")
        return NoRoute("unreachable", f"no white man can get to the star {square}")
    return None


def _suits_sweep(hunt: StarHunt, max_states: int) -> bool:
    """Whether the sweep fits. Its time is certain, but it visits every placement of the men."""
    placements: int = hunt.packing.area ** hunt.men.bit_count()
    fits = placements << len(hunt.stars) <= _SWEPT_PER_STATE * max_states
    return not hunt.in_order and placements <= MAX_SETUP_SQUARES and fits
