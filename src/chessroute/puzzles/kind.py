"""What a kind of puzzle must say. Each kind is the `KIND` of `kind.py` in the folder that has its name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_STATES
from chessroute.model.piece import Piece
from chessroute.model.route import NoRoute
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Color, Step
from chessroute.puzzles.attacks import guards
from chessroute.puzzles.solution import Scene, Solution

if TYPE_CHECKING:
    from chessroute.puzzles.generator import PuzzleGenerator
    from chessroute.puzzles.referee import Playthrough

KindName: TypeAlias = Literal["route", "stars", "maze", "regroup"]
SHEET_KINDS: tuple[KindName, ...] = ("route", "stars", "maze")


class Kind(ABC):
    """The rules of one kind of puzzle. Unless it says otherwise, White takes stars and Black stands guard."""

    task: str
    guard_rules = "Never stop where a black man attacks. Black men cannot be taken."
    movers: tuple[Color, ...] = ("white",)
    answer_ending = ""

    def fen(self, setup: Setup) -> str | None:
        """The setup as FEN, if this kind's puzzles are chess positions."""
        return None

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


class SheetKind(Kind):
    """A kind that is generated for worksheets, and read from a coach's file."""

    name: KindName
    title: str
    generator: Callable[[Chessman, Setup, int], "PuzzleGenerator"]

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

    def hint(self, play: "Playthrough") -> Solution | NoRoute:
        return self.solve(play.scene)


def kind_named(name: object, among: Sequence[str] = get_args(KindName)) -> Kind:
    """Loads the kind only now, since mazes need python-chess and the others do without."""
    if not isinstance(name, str) or name not in among:
        choices = f"{', '.join(among[:-1])} or {among[-1]}"
        raise InputError(f"{quoted(name)} is not a kind of puzzle; choose {choices}")
    kind: Kind = import_module(f"chessroute.puzzles.{name}.kind").KIND
    return kind
