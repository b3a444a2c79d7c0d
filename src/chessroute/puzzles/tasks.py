"""The kinds of puzzle, and what each asks of the solver in words."""

from typing import Literal, NamedTuple, TypeAlias

from chessroute.model.setup import Setup

KindName: TypeAlias = Literal["route", "stars", "maze", "regroup"]
SHEET_KINDS: tuple[KindName, ...] = ("route", "stars", "maze")


class Task(NamedTuple):
    text: str
    guard_rules: str = "Never stop where a black man attacks. Black men cannot be taken."
    answer_ending: str = ""
    is_chess: bool = False
    """Whether the puzzles are chess positions, which have a FEN."""


TASKS: dict[KindName, Task] = {
    "route": Task("Bring the piece to the star in the fewest moves."),
    "stars": Task("Take all the stars in the fewest moves."),
    "maze": Task(
        "Give check in the fewest moves. You may capture.",
        "Never stop where a black man attacks.",
        answer_ending="+",
        is_chess=True,
    ),
    "regroup": Task("Make White and Black change places in the fewest moves, with no captures.", ""),
}


def fen_of(setup: Setup) -> str:
    return f"{setup} w - - 0 1"
