"""Star puzzles: stars along a random walk, kept if going for the nearest one is the wrong idea."""

from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from chessroute.graph import waves
from chessroute.model.board import with_blocked
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.puzzles.attacks import guards, squares_reached
from chessroute.puzzles.generator import Aim, Attempt, Grade
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.stars.hunt import StarHunt
from chessroute.puzzles.stars.solve import solve_hunt


class _Level(NamedTuple):
    aim: Aim
    stars: int
    quiet_moves: int
    guards: tuple[str, ...] = ()


# A false trail is a game, out of `_GAMES`, in which a pupil who always goes for a nearest star misses par.
_GAMES = 8
_LEVELS = {
    1: _Level(Aim(range(2, 3), 0), 2, 0),
    2: _Level(Aim(range(3, 5), 0), 4, 0),
    3: _Level(Aim(range(5, 8), 3), 5, 1),
    4: _Level(Aim(range(8, 11), 5), 8, 2, ("knight",)),
    5: _Level(Aim(range(11, 17), 7), 11, 4, ("knight", "bishop")),
}
_SQUARES_FOR_A_GUARD, _SQUARES_FOR_A_HURDLE = 24, 6
_WALKS = 5


class StarGenerator:
    """Makes star puzzles of one level, for one piece and board."""

    def __init__(self, man: Chessman, empty: Setup, level: int) -> None:
        self.man, self.empty, self.level = man, empty, level
        self.plan = _LEVELS[level]
        self.aim = self.plan.aim
        self.squares = list(filter(empty.board.is_open, empty.window.squares()))

    def attempt(self, rng: Random) -> Attempt | None:
        scene = max(
            (self._walk(self._setup(rng), rng) for _ in range(_WALKS)), key=lambda each: len(each.stars)
        )
        solution = solve_hunt(hunt := StarHunt(scene))
        if not isinstance(solution, Solution) or not solution.moves:
            return None
        counts_misses = self.aim.false_trails and solution.moves in self.aim.pars
        grade = Grade(solution.moves, _misses_by_greed(hunt, solution.moves, rng) if counts_misses else 0)
        return Attempt(Puzzle("stars", solution, self.level), self.aim.shortfall(grade))

    def _setup(self, rng: Random) -> Setup:
        start, *others = rng.sample(self.squares, len(self.squares))
        names = self.plan.guards[: len(others) // _SQUARES_FOR_A_GUARD]
        men = {start: self.man} | {others.pop(): Chessman.of(name, "black") for name in names}
        hops = any(ray.run_up for ray in self.man.piece.capture_rays)
        hurdles = others[: len(others) // _SQUARES_FOR_A_HURDLE] if hops else []
        return Setup(with_blocked(self.empty.board, hurdles), men)

    def _walk(self, first: Setup, rng: Random) -> Scene:
        """The stars that the man would take on one random walk, as far as it gets."""
        takes = [True] * (self.plan.stars - 1) + [False] * self.plan.quiet_moves
        rng.shuffle(takes)
        setup, (square,) = first, first.squares_of("white")
        walls = {*first.board.blocked, *first.squares_of("black")}
        attacked = guards(first.only("black"), "black")
        shunned = {square, *walls, *attacked}
        stars: list[Square] = []
        for capturing in [*takes, True] if square not in attacked else ():
            if ends := sorted(squares_reached(setup, square, walls, capturing=capturing) - shunned):
                end, piece = rng.choice(ends), setup.men[square].piece.name
                promotion = "queen" if piece == "pawn" and end.y == setup.height - 1 else None
                setup, square = setup.after(Step(piece, "white", square, end, promotion)), end
                shunned.add(end)
                stars += [end] * capturing
        return Scene(first, tuple(sorted(stars)))


def _misses_by_greed(hunt: StarHunt, par: int, rng: Random) -> int:
    """In how many of `_GAMES` games a pupil who always goes for a nearest star misses par."""

    @cache
    def nearest_captures(state: int) -> tuple[int, list[int]]:
        """The fewest moves to a star, and the states after taking one so soon."""
        for moves, wave in enumerate(islice(waves([state], hunt.following), par), 1):
            if taken := {later for each in wave for later in hunt.following(each, only_captures=True)}:
                return moves, sorted(taken)
        return par + 1, [state]

    def misses_par() -> bool:
        state, played = hunt.start, 0
        while hunt.split(state)[1] and played <= par:
            moves, states = nearest_captures(state)
            state, played = rng.choice(states), played + moves
        return played > par

    return sum(misses_par() for _ in range(_GAMES))
