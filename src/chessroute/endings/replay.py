"""An ending as two players play it out: its moves, and whether the goal's rules have ended it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from chessroute.endings.goals import ForceGoal, StateAftermath, kind_of, standing_result, wins_and_ends
from chessroute.endings.notation import is_chess, written
from chessroute.endings.results import Force
from chessroute.endings.state import EndingState
from chessroute.model.errors import InputError, quoted
from chessroute.model.square import Square
from chessroute.model.step import Color, Step


def move_code(step: Step) -> str:
    """A move as a link holds it, such as e7-e8=rook. It is the same on every board."""
    return f"{step.start}-{step.target}{f'={step.promotion}' if step.promotion else ''}"


@dataclass(frozen=True, eq=False)
class Replay:
    """The position that play has reached. `step` led to it from `previous`. Nothing here needs a table."""

    goal: ForceGoal
    state: EndingState
    number: int = 1
    """Of the move that is to come, as a score sheet counts."""
    step: Step | None = None
    previous: "Replay | None" = None

    def after(self, code: str) -> "Replay":
        step = next((step for step in self.legal_steps if move_code(step) == code), None)
        if step is None:
            raise InputError(f"{quoted(code)} is not a legal move at move {self.number}")
        number = self.number + (step.color == "black")
        return Replay(self.goal, self.state.after(step), number, step, self)

    def history(self) -> Iterator["Replay"]:
        """This position, and each before it."""
        replay: Replay | None = self
        while replay:
            yield replay
            replay = replay.previous

    @property
    def legal_steps(self) -> list[Step]:
        return [] if self.end else [step for step, _ in self.state.plays()]

    @property
    def notation(self) -> str:
        """Of the last move."""
        assert self.step
        assert self.previous
        before = self.previous.state
        return written(before, self.step, as_chess=is_chess(before.setup))[1]

    @cached_property
    def end(self) -> tuple[Color | None, str] | None:
        """The winner and the result in words, if the game is over."""
        if self.step and self.previous:
            kind = kind_of(self.previous.state, self.step)
            aftermath = StateAftermath(self.state, self.step.target)
            wins, ends = wins_and_ends(self.goal, kind, aftermath)
            if wins:
                return self.step.color, f"{self.step.color.title()} {_deed(self.goal)}"
            if ends:
                other = self.state.turn.title()
                if kind.takes_traveller:
                    cause = f"the man who had to get to {self.goal} is taken"
                elif self.goal == "promote":
                    cause = f"{other} {'can promote in reply' if aftermath.can_move() else 'is stalemated'}"
                elif self.goal == "capture" and kind.captures:
                    cause = f"{other} can capture in reply"
                else:
                    cause = "a safe promotion ends the game"
                return None, f"No winner: {cause}"
        worth = standing_result(self.goal, self.state)
        return worth and (worth.winner, Force(self.goal, *worth, (), (), self.state).headline)


def _deed(goal: ForceGoal) -> str:
    if isinstance(goal, Square):
        return f"has got to {goal}"
    return "has won a man first" if goal == "capture" else "has promoted first"
