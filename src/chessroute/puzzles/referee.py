"""A puzzle played move by move: what is allowed, why not, and how best to go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from chessroute.model.board import square_on
from chessroute.model.errors import InputError, quoted
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.model.square import Square, SquareLike
from chessroute.model.step import Color, Step
from chessroute.puzzles.attacks import any_attack, guards, squares_reached
from chessroute.puzzles.maze import rules as mazes
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.regroup.solve import regroup_men
from chessroute.puzzles.route.generator import solve_route
from chessroute.puzzles.solution import Scene, Solution, as_runs
from chessroute.puzzles.stars.solve import collect_stars

PROMOTIONS = ("queen", "rook", "bishop", "knight")


@dataclass(frozen=True)
class Game:
    """A puzzle after some steps. Begin with `Game.of(puzzle)`; each `play` gives a new game."""

    puzzle: Puzzle
    scene: Scene
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Game":
        return cls(puzzle, puzzle.scene.settled())

    @property
    def moves(self) -> int:
        """Those made so far, counted as par is."""
        return len(as_runs(self.steps) if self.puzzle.rules.runs else self.steps)

    @property
    def solved(self) -> bool:
        if self.puzzle.goal is not None:
            return _kinds(self.scene.setup) == _kinds(self.puzzle.goal)
        return mazes.gives_check(self.scene.setup) if self.puzzle.kind == "maze" else not self.scene.stars

    @property
    def to_move(self) -> Color | None:
        """None where either side may move."""
        if self.puzzle.kind != "regroup":
            return "white"
        return ("black" if self.moves % 2 else "white") if self.puzzle.rules.alternate else None

    def refusal(self, start: SquareLike, target: SquareLike, promotion: str | None = None) -> str | None:
        """Why the step is not allowed, or None if it is."""
        start, target = (square_on(self.scene.setup.board, square) for square in (start, target))
        if self.solved:
            return "the puzzle is solved already"
        if start not in self.scene.setup.men:
            return f"no man stands on {start}"
        step = self._step(start, target, promotion)
        return (
            self._against_mover(step)
            or self._against_target(step)
            or self._against_way(step)
            or self._danger(step)
        )

    def play(self, start: SquareLike, target: SquareLike, promotion: str | None = None) -> "Game":
        """The game after the step. A pawn promotes to a queen by default. A refusal raises `InputError`."""
        if refusal := self.refusal(start, target, promotion):
            raise InputError(refusal)
        board = self.scene.setup.board
        step = self._step(square_on(board, start), square_on(board, target), promotion)
        return Game(self.puzzle, self.scene.after(step), (*self.steps, step))

    def targets(self, start: Square) -> list[Square]:
        """Where the man on `start` may go."""
        if start not in self.scene.setup.men:
            return []
        reached = (
            squares_reached(self.scene.setup, start, self._solid, capturing=each) for each in (False, True)
        )
        return sorted(target for target in set.union(*reached) if not self.refusal(start, target))

    def promotes(self, start: Square, target: Square) -> bool:
        setup = self.scene.setup
        is_pawn = start in setup.men and setup.men[start].piece.name == "pawn"
        return (
            is_pawn
            and target.y == setup.height - 1
            and self.puzzle.kind != "regroup"
            and not self._is_bare_route
        )

    def best_continuation(self) -> Solution | NoRoute:
        """The fewest further moves. Its first step is the hint; a run that is under way goes on for free."""
        puzzle, setup = self.puzzle, self.scene.setup
        if self.solved:
            return Solution(0, (), self.scene)
        if puzzle.goal is not None:
            options = [self._regrouped_after(game, puzzle.goal) for game in self._run_endings()]
            return min(filter(None, options), key=lambda each: each.moves or 0, default=options[0])
        if puzzle.kind != "maze" and not self._is_bare_route:
            return collect_stars(self.scene)
        found = mazes.solve_maze(setup) if puzzle.kind == "maze" else solve_route(setup, self.scene.stars[0])
        return found or NoRoute("impossible", "no series of moves solves the puzzle from here")

    def _run_endings(self) -> Iterator["Game"]:
        """This game, and one for each other square where the run under way could stop."""
        yield self
        games = {self.steps[-1].target: self} if self.steps and self.puzzle.rules.runs else {}
        queue = list(games)
        for square in queue:
            for target in games[square].targets(square):
                if target not in games:
                    games[target] = games[square].play(square, target)
                    queue.append(target)
                    yield games[target]

    def _regrouped_after(self, game: "Game", goal: Setup) -> Solution | NoRoute:
        found = regroup_men(game.scene.setup, goal, self.puzzle.rules, black_first=game.to_move == "black")
        if not isinstance(found, Solution):
            return found
        return replace(found, steps=game.steps[len(self.steps) :] + found.steps, scene=self.scene)

    @property
    def _is_bare_route(self) -> bool:
        """A lone piece follows the rules of `route`, where a pawn does not promote."""
        return self.puzzle.kind == "route" and len(self.scene.setup.men) == 1

    @property
    def _stars(self) -> tuple[Square, ...]:
        """Those that stand in the way, and are taken as men are."""
        return () if self.scene.in_order else self.scene.stars

    @property
    def _solid(self) -> set[Square]:
        return {*self.scene.setup.men, *self.scene.setup.board.blocked, *self._stars}

    def _step(self, start: Square, target: Square, promotion: str | None) -> Step:
        if promotion is not None and promotion not in PROMOTIONS:
            raise InputError(f"a pawn promotes to a queen, rook, bishop or knight, not {quoted(promotion)}")
        man = self.scene.setup.men[start]
        becomes = (promotion or "queen") if self.promotes(start, target) else None
        return Step(man.piece.name, man.color, start, target, becomes)

    def _against_mover(self, step: Step) -> str | None:
        runs_on = self.puzzle.rules.runs and self.steps and self.steps[-1].target == step.start
        if self.to_move in (None, step.color) or runs_on:
            return None
        return (
            f"it is {str(self.to_move).title()}'s move"
            if self.puzzle.kind == "regroup"
            else "Black stands still"
        )

    def _against_target(self, step: Step) -> str | None:
        setup = self.scene.setup
        if step.target == step.start:
            return f"the {step.piece} must leave {step.start}"
        if step.target in setup.board.blocked:
            return f"{step.target} is a wall"
        man = setup.men.get(step.target)
        if man is None or (self.puzzle.kind == "maze" and man.piece.name != "king"):
            return None
        return (
            f"the {man} on {step.target} {'is in the way' if man.color == step.color else 'cannot be taken'}"
        )

    def _against_way(self, step: Step) -> str | None:
        def reaches(solid: set[Square], *, capturing: bool) -> bool:
            return step.target in squares_reached(self.scene.setup, step.start, solid, capturing=capturing)

        solid = self._solid
        takes = step.target in solid
        if reaches(solid, capturing=takes):
            return None
        if reaches(solid, capturing=not takes):
            rule = "does not capture the way that it moves" if takes else "goes that way only to capture"
            return f"the {step.piece} {rule}"
        if not reaches(set(), capturing=takes):
            return f"the {step.piece} cannot move from {step.start} to {step.target}"
        # A piece with two ways there may be stopped only by two obstacles together.
        near = sorted(solid, key=lambda at: (abs(at.x - step.start.x) + abs(at.y - step.start.y), at))
        stop = next(at for n, at in enumerate(near, 1) if not reaches(set(near[:n]), capturing=takes))
        what = self.scene.setup.men.get(stop) or ("star" if stop in self._stars else "wall")
        return f"the {what} on {stop} is in the way"

    def _danger(self, step: Step) -> str | None:
        after = self.scene.after(step)
        if self.puzzle.kind == "regroup":
            attack = any_attack(after.setup) if self.puzzle.rules.no_attack else None
            return attack and f"then {attack}"
        if guard := guards(after.setup, "black", set(self._stars) - {step.target}).get(step.target):
            return f"the {after.setup.men[guard]} on {guard} attacks {step.target}"
        if self.puzzle.kind == "maze" and not mazes.is_safe(self.scene.setup, step):
            return f"the pawn could be taken en passant on {step.target}"
        return None


def _kinds(setup: Setup) -> dict[Square, object]:
    return {square: man[:2] for square, man in setup.men.items()}
