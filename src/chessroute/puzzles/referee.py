"""A puzzle played move by move: what is allowed, why not, and how best to go on."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from chessroute.model.board import square_on
from chessroute.model.errors import InputError, quoted
from chessroute.model.route import NoRoute
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square, SquareLike
from chessroute.model.step import Color, Step
from chessroute.puzzles.attacks import guards, squares_reached
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.solution import Scene, Solution, as_runs


class Kind(ABC):
    """The rules of one kind of puzzle. Unless it says otherwise, White takes stars and Black stands guard."""

    movers: tuple[Color, ...] = ("white",)

    def is_solved(self, play: "Playthrough") -> bool:
        return not play.scene.stars

    def may_take(self, man: Chessman) -> bool:
        return False

    def promotes(self, setup: Setup) -> bool:
        """Whether a pawn on the last rank becomes a piece."""
        return True

    def danger(self, play: "Playthrough", step: Step) -> str | None:
        """Why the man may not stop where a step that he can make ends."""
        after = play.scene.after(step)
        guard = guards(after.setup, "black", after.solid_stars).get(step.target)
        return guard and f"the {after.setup.men[guard]} on {guard} attacks {step.target}"

    @abstractmethod
    def hint(self, play: "Playthrough") -> Solution | NoRoute:
        """The fewest further moves."""


@dataclass(frozen=True)
class Playthrough:
    """A puzzle after some steps. Each `play` gives a new one."""

    puzzle: Puzzle
    kind: Kind
    scene: Scene
    steps: tuple[Step, ...] = ()

    @property
    def moves(self) -> int:
        """The moves made so far, counted as par is."""
        return len(as_runs(self.steps) if self.puzzle.rules.runs else self.steps)

    @property
    def solved(self) -> bool:
        return self.kind.is_solved(self)

    @property
    def to_move(self) -> Color | None:
        """None where either side may move."""
        movers = self.kind.movers
        return movers[self.moves % len(movers)] if self.puzzle.rules.alternate or len(movers) == 1 else None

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
            or self.kind.danger(self, step)
        )

    def play(self, start: SquareLike, target: SquareLike, promotion: str | None = None) -> "Playthrough":
        """Make the step, or raise `InputError` if it is refused. A pawn promotes to a queen by default."""
        if refusal := self.refusal(start, target, promotion):
            raise InputError(refusal)
        board = self.scene.setup.board
        step = self._step(square_on(board, start), square_on(board, target), promotion)
        return replace(self, scene=self.scene.after(step), steps=(*self.steps, step))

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
        return is_pawn and target.y == setup.height - 1 and self.kind.promotes(setup)

    def best_continuation(self) -> Solution | NoRoute:
        """The fewest further moves. Its first step is the hint."""
        return Solution(0, (), self.scene) if self.solved else self.kind.hint(self)

    @property
    def _solid(self) -> set[Square]:
        return {*self.scene.setup.men, *self.scene.setup.board.blocked, *self.scene.solid_stars}

    def _step(self, start: Square, target: Square, promotion: str | None) -> Step:
        if promotion not in (None, "queen", "rook", "bishop", "knight"):
            raise InputError(f"a pawn promotes to a queen, rook, bishop or knight, not {quoted(promotion)}")
        man = self.scene.setup.men[start]
        becomes = (promotion or "queen") if self.promotes(start, target) else None
        return Step(man.piece.name, man.color, start, target, becomes)

    def _against_mover(self, step: Step) -> str | None:
        if step.color not in self.kind.movers:
            return f"{step.color.title()} stands still"
        runs_on = self.puzzle.rules.runs and self.steps and self.steps[-1].target == step.start
        if self.to_move in (None, step.color) or runs_on:
            return None
        return f"it is {str(self.to_move).title()}'s move"

    def _against_target(self, step: Step) -> str | None:
        setup = self.scene.setup
        if step.target == step.start:
            return f"the {step.piece} must leave {step.start}"
        if step.target in setup.board.blocked:
            return f"{step.target} is a wall"
        man = setup.men.get(step.target)
        if man is None or self.kind.may_take(man):
            return None
        cause = "is in the way" if man.color == step.color else "cannot be taken"
        return f"the {man} on {step.target} {cause}"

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
        what = self.scene.setup.men.get(stop) or ("star" if stop in self.scene.solid_stars else "wall")
        return f"the {what} on {stop} is in the way"
