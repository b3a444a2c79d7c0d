"""The rules of a maze, which are those of `reach` for a check."""

from collections.abc import Sequence

from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_STATES
from chessroute.model.route import NoRoute
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.puzzles.kinds import SheetKind
from chessroute.puzzles.maze import rules
from chessroute.puzzles.maze.generator import MazeGenerator
from chessroute.puzzles.referee import Playthrough
from chessroute.puzzles.solution import Scene, Solution


class MazeKind(SheetKind):
    name, title = "maze", "Chess mazes"
    generator, accepts = MazeGenerator, staticmethod(rules.can_check)

    def is_solved(self, play: Playthrough) -> bool:
        return rules.gives_check(play.scene.setup)

    def may_take(self, man: Chessman) -> bool:
        return man.piece.name != "king"

    def danger(self, play: Playthrough, step: Step) -> str | None:
        if (attack := super().danger(play, step)) or rules.is_safe(play.scene.setup, step):
            return attack
        return f"the pawn could be taken en passant on {step.target}"

    def scene(self, setup: Setup, squares: Sequence[Square]) -> Scene:
        if squares:
            raise InputError(f"a maze is a setup alone, but {squares[0]} follows it")
        rules.check_maze(setup)
        return Scene(setup)

    def solve(self, scene: Scene, max_states: int = MAX_STATES) -> Solution | NoRoute:
        return rules.solve_maze(scene.setup) or NoRoute("impossible", "no series of safe moves gives check")

    def flaw(self, scene: Scene) -> str | None:
        count = rules.count_solutions(scene.setup)
        return f"the maze has {count:,} shortest solutions, and the answers show one" if count > 1 else None


KIND = MazeKind()
