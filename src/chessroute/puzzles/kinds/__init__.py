"""The rules of each kind of puzzle, which are the `KIND` of the module that has its name."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import get_args

from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_STATES
from chessroute.model.piece import Piece
from chessroute.model.route import NoRoute
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.words import word_list
from chessroute.puzzles.generator import PuzzleGenerator
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.referee import Kind, Playthrough
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.tasks import KindName


class SheetKind(Kind):
    """A kind that is generated for worksheets, and read from a coach's file."""

    name: KindName
    title: str
    generator: Callable[[Chessman, Setup, int], PuzzleGenerator]

    def accepts(self, piece: Piece) -> bool:
        """Whether puzzles can be generated for the piece."""
        return True

    @abstractmethod
    def scene(self, setup: Setup, squares: Sequence[Square]) -> Scene:
        """The scene that a line of a file describes. Raises `InputError` if it is not of this kind."""

    @abstractmethod
    def solve(self, scene: Scene, max_states: int = MAX_STATES) -> Solution | NoRoute: ...

    def flaw(self, scene: Scene) -> str | None:
        """What a coach should know about a puzzle that is kept all the same."""
        return None

    def hint(self, play: Playthrough) -> Solution | NoRoute:
        return self.solve(play.scene)


def kind_named(name: object, among: Sequence[str] = get_args(KindName)) -> Kind:
    """Loads the kind only now, since mazes need python-chess and the others do without."""
    if not isinstance(name, str) or name not in among:
        raise InputError(f"{quoted(name)} is not a kind of puzzle; choose {word_list(among, 'or')}")
    kind: Kind = import_module(f"chessroute.puzzles.kinds.{name}").KIND
    return kind


def playthrough_of(puzzle: Puzzle) -> Playthrough:
    """The puzzle before its first step."""
    return Playthrough(puzzle, kind_named(puzzle.kind), puzzle.scene.settled())
