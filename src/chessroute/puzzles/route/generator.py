"""Route puzzles: one piece, one target, and walls that are moved about until the way is long enough."""

from functools import cache, lru_cache, reduce
from itertools import pairwise
from operator import or_
from random import Random
from typing import NamedTuple

from chessroute.model.board import with_blocked
from chessroute.model.route import NoRoute, Route
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.puzzles.generator import Aim, Attempt, Grade, climb
from chessroute.puzzles.packed_men import Packing, bits
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.solution import Scene, Solution
from chessroute.routing.solve import shortest_route

# A false trail is a square that can be reached in fewer moves than par, beyond those of one solution.
_AIMS = {
    1: Aim(range(2, 3), 0, most_solutions=2),
    2: Aim(range(3, 5), 13, most_solutions=2),
    3: Aim(range(5, 7), 16),
    4: Aim(range(7, 9), 19),
    5: Aim(range(9, 13), 22),
}
_SHARE_OF_WALLS = {1: 0.05, 2: 0.15, 3: 0.25, 4: 0.3, 5: 0.35}
_SQUARES_TRIED = 20_000


def solve_route(setup: Setup, target: Square) -> Solution | NoRoute:
    """The shortest way to the target for a setup's only man."""
    ((start, man),) = setup.men.items()
    route = shortest_route(man.piece, setup.board, start, target)
    if not isinstance(route, Route):
        return route
    steps = tuple(Step(man.piece.name, "white", a, b) for a, b in pairwise(route.squares))
    return Solution(route.moves, steps, Scene(setup, (target,), in_order=True))


class _Draft(NamedTuple):
    start: int
    walls: int


class RouteGenerator:
    """Makes route puzzles of one level, for one piece and board."""

    def __init__(self, man: Chessman, empty: Setup, level: int) -> None:
        self.man, self.level, self.aim = man, level, _AIMS[level]
        self.packing = packing = Packing(empty, [man])
        self.squares = [node for node in range(packing.area) if packing.square(node) not in packing.fixed]
        self.moves = cache(lambda node: packing.moves(man, packing.square(node), capturing=False))
        if len(self.squares) < 64:
            self.aim = self.aim._replace(false_trails=self.aim.false_trails * len(self.squares) // 80)
        self._shortfall = cache(self.aim.shortfall)
        # A draft differs from the last by one wall, which leaves most squares' moves as they were.
        self._sight = cache(
            lambda node: reduce(or_, (move.clear | move.hurdle for move in self.moves(node)), 0)
        )
        self._ends = lru_cache(2**14)(
            lambda node, walls: [move.target for move in self.moves(node) if move.is_open(walls)]
        )

    def attempt(self, rng: Random) -> Attempt | None:
        start, *walls = rng.sample(self.squares, 1 + int(_SHARE_OF_WALLS[self.level] * len(self.squares)))
        draft, shortfall = climb(
            _Draft(start, sum(1 << wall for wall in walls)),
            lambda draft: self._changed(draft, rng),
            lambda draft: min(map(self._shortfall, self._grades(draft).values()), default=float("inf")),
            _SQUARES_TRIED // max(len(self.squares), 64),
        )
        targets = [node for node, grade in self._grades(draft).items() if self._shortfall(grade) == shortfall]
        if not targets:
            return None
        square = self.packing.square
        board = with_blocked(self.packing.setup.board, map(square, bits(draft.walls)))
        solution = solve_route(Setup(board, {square(draft.start): self.man}), square(rng.choice(targets)))
        assert isinstance(solution, Solution)
        return Attempt(Puzzle("route", solution, self.level), shortfall)

    def _changed(self, draft: _Draft, rng: Random) -> _Draft:
        square = rng.choice(self.squares)
        if rng.random() < 0.15:
            return _Draft(square, draft.walls & ~(1 << square))
        return _Draft(draft.start, (draft.walls ^ 1 << square) & ~(1 << draft.start))

    def _grades(self, draft: _Draft) -> dict[int, Grade]:
        """The grade that each square would have as the target."""
        grades: dict[int, Grade] = {}
        wave, closed = {draft.start: 1}, {draft.start, *bits(draft.walls)}
        for par in range(1, self.aim.pars[-1] + 1):
            following: dict[int, int] = {}
            for node, ways in wave.items():
                for end in self._ends(node, draft.walls & self._sight(node)):
                    if end not in closed:
                        following[end] = following.get(end, 0) + ways
            false_trails = len(grades) - (par - 1)
            grades |= {node: Grade(par, false_trails, ways) for node, ways in following.items()}
            wave = following
            closed.update(wave)
        return grades
