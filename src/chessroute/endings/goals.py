"""What wins, and what ends the game with no winner, under each goal.

The rules are written once, for a single position and for whole arrays of positions alike.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from numpy import logical_not

from chessroute.endings.state import EndingState, opponent
from chessroute.model.square import Square
from chessroute.model.step import Color, Step

ForceGoal: TypeAlias = Literal["mate", "capture", "promote"] | Square
NAMED_GOALS = ("mate", "capture", "promote")

Truth: TypeAlias = Any
"""A bool, or an array with one for each position."""


class Worth(NamedTuple):
    """The result of best play. `moves` counts the winner's, and is None with no winner."""

    winner: Color | None = None
    moves: int | None = None

    def rank(self, color: Color) -> tuple[int, float]:
        """Sorts the results that are best for this side first: quick wins, draws, then slow losses."""
        if self.winner is None:
            return 1, 0
        moves = float("inf") if self.moves is None else self.moves
        return (0, moves) if self.winner == color else (2, -moves)

    def before_move_by(self, color: Color) -> "Worth":
        """The same result, counted from before a move of this side's."""
        return self if self.winner != color or self.moves is None else Worth(color, self.moves + 1)


WINS, DOES_NOT_WIN, NOT_PROVED, ILLEGAL = 1, 0, -1, -2
"""What a solver's `wins_by_kings` says of each placement of the kings."""


class Play(NamedTuple):
    """A legal move. Its `worth` is counted from before the move, so the best has that of the position."""

    step: Step
    after: EndingState
    worth: Worth
    is_final: bool
    """Whether it is a capture or a promotion that ends the game by the goal's rules."""


class MoveKind(NamedTuple):
    """What a move does that cannot be undone."""

    captures: bool = False
    promotes: bool = False
    takes_traveller: bool = False


class Aftermath(Protocol):
    """The position after a move: what the side now to move can legally do."""

    def is_checked(self) -> Truth: ...
    def can_move(self) -> Truth: ...
    def can_capture(self) -> Truth: ...
    def can_promote(self) -> Truth: ...
    def can_take_mover(self) -> Truth: ...
    def has_arrived(self, target: Square) -> Truth:
        """Whether the other side's traveller stands on the target, and cannot be taken."""


def is_won_by_mate(goal: ForceGoal) -> bool:
    return goal in ("mate", "promote")


def always_ends(goal: ForceGoal, kind: MoveKind) -> bool:
    return kind.takes_traveller or (goal == "capture" and kind.captures)


def wins_and_ends(goal: ForceGoal, kind: MoveKind, after: Aftermath) -> tuple[Truth, Truth]:
    """Whether a capture or a promotion wins there and then, and whether it ends the game."""
    if always_ends(goal, kind):
        return goal == "capture" and logical_not(after.can_capture()), True
    if goal == "mate" or not kind.promotes:
        return False, False
    is_safe = logical_not(after.can_take_mover())
    if goal == "promote":
        is_answered = after.can_promote()
        is_not_stalemate = after.can_move() | after.is_checked()
        return is_safe & logical_not(is_answered) & is_not_stalemate, is_safe | is_answered
    wins = isinstance(goal, Square) and after.has_arrived(goal)
    return wins, wins | is_safe


def final_result(goal: ForceGoal, state: EndingState, step: Step, after: EndingState) -> Worth | None:
    """The result, if the step is a capture or a promotion that ends the game by the goal's rules."""
    wins, ends = wins_and_ends(goal, kind_of(state, step), StateAftermath(after, step.target))
    return (Worth(state.turn, 0) if wins else Worth()) if ends else None


def standing_result(goal: ForceGoal, state: EndingState) -> Worth | None:
    """The result, if the game is over in this position however it came about."""
    facts = StateAftermath(state)
    if isinstance(goal, Square) and facts.has_arrived(goal):
        return Worth(opponent(state.turn), 0)
    if facts.can_move():
        return None
    return Worth(opponent(state.turn), 0) if is_won_by_mate(goal) and facts.is_checked() else Worth()


def kind_of(state: EndingState, step: Step) -> MoveKind:
    taken = state.taken_by(step)
    return MoveKind(
        taken is not None, step.promotion is not None, taken is not None and taken == state.traveller
    )


@dataclass(frozen=True)
class StateAftermath:
    """The `Aftermath` of one position. `mover` is where the man stands who has just moved."""

    state: EndingState
    mover: Square | None = None

    def is_checked(self) -> bool:
        return self.state.is_in_check(self.state.turn)

    def can_move(self) -> bool:
        return any(self.state.plays())

    def can_capture(self) -> bool:
        return bool(self._prey())

    def can_promote(self) -> bool:
        return any(step.promotion for step, _ in self.state.plays())

    def can_take_mover(self) -> bool:
        return self.mover in self._prey()

    def has_arrived(self, target: Square) -> bool:
        state = self.state
        is_there = state.traveller == target and state.setup.men[target].color != state.turn
        return is_there and target not in self._prey()

    def _prey(self) -> set[Square]:
        return set(filter(None, (self.state.taken_by(step) for step, _ in self.state.plays())))
