"""A puzzle with its solution, and a sheet of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import overload

from chessroute.model.board import Board
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece
from chessroute.model.result import Result
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.puzzles.regroup.rules import RegroupRules
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.tasks import TASKS, KindName, fen_of

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Puzzle(Result):
    """A task with its best solution. A route's target is its one star; a regrouping has a `goal`."""

    kind: KindName
    solution: Solution
    level: int | None = None
    name: str = ""
    goal: Setup | None = field(default=None, repr=False)
    rules: RegroupRules = field(default=RegroupRules(), repr=False)

    @property
    def scene(self) -> Scene:
        return self.solution.scene

    @property
    def par(self) -> int:
        return self.solution.moves

    @property
    def setup(self) -> str:
        return str(self.scene.setup)

    @property
    def board(self) -> Board:
        return self.scene.setup.board

    @property
    def blocked(self) -> tuple[Square, ...]:
        return tuple(sorted(self.board.blocked))

    @property
    def define(self) -> dict[str, str]:
        """The fairy letters in `setup`."""
        return {man.letter: man.piece.name for man in self.scene.setup.men.values() if not man.is_orthodox}

    @property
    def start(self) -> Square | None:
        """The square of the white man, if there is only one."""
        own = self.scene.setup.squares_of("white")
        return own[0] if len(own) == 1 else None

    @property
    def piece(self) -> Piece | None:
        return self.start and self.scene.setup.men[self.start].piece

    @property
    def target(self) -> Square | None:
        return self.scene.stars[0] if self.scene.in_order else None

    @property
    def stars(self) -> tuple[Square, ...]:
        return self.scene.solid_stars

    @property
    def fen(self) -> str | None:
        return fen_of(self.scene.setup) if TASKS[self.kind].is_chess else None

    @property
    def instructions(self) -> str:
        return instructions_for([self])

    @property
    def answer(self) -> str:
        return ", ".join(map(str, self.solution.by_move(joined=True))) + TASKS[self.kind].answer_ending

    def _json_fields(self) -> dict[str, object]:
        keys = "kind level name setup define board blocked piece start target stars fen par solution"
        return {key: getattr(self, key) for key in keys.split()}

    def __str__(self) -> str:
        return f"par {self.par}: {self.answer}"


def instructions_for(puzzles: Sequence[Puzzle]) -> str:
    """The rules in a line, with only those that these puzzles need."""
    task, rules = TASKS[puzzles[0].kind], puzzles[0].rules
    sentences = {
        task.text: True,
        task.guard_rules: any(each.scene.setup.squares_of("black") for each in puzzles),
        "Only a jump can cross a solid square.": any(each.blocked for each in puzzles),
        "White and Black move in turn.": rules.alternate,
        "No man may ever attack one of the other colour.": rules.no_attack,
        "Moves in a row by one man count as one.": rules.runs,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if sentence and applies)


@dataclass(frozen=True)
class Worksheet(Result, Sequence[Puzzle]):
    """A sequence of puzzles of one kind. The same `seed` and options make the same ones again."""

    title: str
    instructions: str
    seed: int | None
    puzzles: tuple[Puzzle, ...]
    answers_title: str = field(default="Answers", repr=False)

    def __len__(self) -> int:
        return len(self.puzzles)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Puzzle, ...]: ...
    def __getitem__(self, index: int | slice) -> Puzzle | tuple[Puzzle, ...]:
        return self.puzzles[index]

    @property
    def headline(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        return f"{self.title} ({plural(len(self), 'puzzle')}{seed})"

    def __str__(self) -> str:
        answers = (f"{number}. {puzzle}" for number, puzzle in enumerate(self, 1))
        return "\n".join([self.headline, self.instructions, "", self.answers_title, *answers])
