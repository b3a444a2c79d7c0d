"""The adviser's answers: plans, advice, and the moments of a game."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from chessroute.model.messages import Message
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.step import Color
from chessroute.positions.manoeuvre import Manoeuvre, PositionStep

Urgency: TypeAlias = Literal["mate", "check", "win", "threat"]
MotifCode: TypeAlias = Literal[
    "fork", "pin", "skewer", "discovered_attack", "trapped", "hanging", "back_rank"
]
Role: TypeAlias = Literal["route", "reply", "waiting"]
Lapse: TypeAlias = Literal["blunder", "mistake", "missed plan"]

UNCHECKED = Message(
    "No engine checked this, only a built-in search of captures and short mates. For a full check install"
    " Stockfish: `apt install stockfish`, `brew install stockfish`, or stockfishchess.org/download.",
    code="unchecked",
)


@dataclass(frozen=True)
class LineStep(PositionStep):
    """A move of a play-out: a step of the plan, the other side's reply, or a move made while a step waits."""

    role: Role = field(kw_only=True)


@dataclass(frozen=True)
class Plan(Manoeuvre):
    """A manoeuvre with its reasons, and with how it fared when an engine answered each step.

    `purpose` is the first reason in a few words. `holds` is None if no engine tested the plan. `verdict` and
    `counter` put into words the play-out's `line`, the reply that it is `stopped_by`, and the `preparation`
    that must come first. `asked` marks the user's own plan.
    """

    reasons: tuple[str, ...]
    purpose: str
    counter: str | None
    holds: bool | None = None
    line: tuple[LineStep, ...] = ()
    verdict: str | None = None
    stopped_by: PositionStep | None = None
    preparation: PositionStep | None = None
    asked: bool = False

    def __str__(self) -> str:
        notes = [
            *self.reasons,
            *filter(None, [self.verdict, self.counter]),
            *(f"Take care: {each}." for each in self.warnings),
        ]
        return "\n".join([self.notation, *(f"   {note}" for note in notes)])


@dataclass(frozen=True)
class Advice(Result):
    """What to play now, and the plans, the best first. `best_move` is None once the game is over.

    `warnings` holds what to read before the plans, the tactics first; `tactic` is a code for the most
    urgent of those. `game`, `move` and `side` say where in a game the position was taken, if it was.
    `evaluation` is an engine's, in centipawns, and `mate_in` is negative if the side to move is mated.
    `their_plan` is what the other side wants next; it `holds` if the best move does not stop it.
    """

    fen: str
    best_move: PositionStep | None
    checked_by: str | None
    warnings: tuple[str, ...]
    plans: tuple[Plan, ...]
    tactic: Urgency | None = None
    game: int | None = None
    move: int | None = None
    side: Color | None = None
    mate_in: int | None = None
    evaluation: int | None = None
    motifs: tuple[MotifCode, ...] = ()
    their_plan: Plan | None = None

    @property
    def best_plan(self) -> Plan | None:
        """The plan that the best move starts, if there is one."""
        return next((plan for plan in self.plans if plan.steps[0] == self.best_move), None)

    @property
    def headline(self) -> list[str]:
        """The warnings about the position. That no engine checked it is left to the footnote."""
        return [each for each in self.warnings if Message(each).code != UNCHECKED.code]

    @property
    def footnote(self) -> str:
        return _check_note(self.checked_by)

    def _json_fields(self) -> dict[str, object]:
        absent = ("game", "move", "side") if self.game is None else ()
        return {key: value for key, value in super()._json_fields().items() if key not in absent}

    def __str__(self) -> str:
        if self.best_move is None:
            return "\n".join(self.headline)
        plans = [f"{number}. {plan}" for number, plan in enumerate(self.plans, 1)]
        parts = ([*self.headline, f"Best move: {self.best_move}"], plans, [self.footnote])
        return "\n\n".join("\n".join(part) for part in parts if part)


@dataclass(frozen=True)
class Moment(Result):
    """A move that differs from the advice. `loss` is in centipawns; `comment` says it all in words."""

    move: int
    side: Color
    kind: Lapse
    played: PositionStep
    loss: int
    comment: str
    advice: Advice

    @property
    def title(self) -> str:
        return f"{self.move}{'.' if self.side == 'white' else '...'} {self.played}"

    @property
    def _plan(self) -> Plan | None:
        """After an error the lesson is the better move, and not where that piece might go next."""
        plan = self.advice.best_plan
        return plan if plan and (self.kind == "missed plan" or plan.moves == 1) else None

    @property
    def advised(self) -> str:
        return self._plan.notation if self._plan else str(self.advice.best_move)

    @property
    def advised_steps(self) -> tuple[PositionStep, ...]:
        return self._plan.steps if self._plan else tuple(filter(None, [self.advice.best_move]))

    def __str__(self) -> str:
        return f"{self.title}: {self.kind}\n   {self.comment}"


@dataclass(frozen=True)
class Review(Result):
    """The moments in order. `fen` is the last position, and `pgn` the game with the moments as comments."""

    game: int
    players: str
    fen: str
    side: Color | None
    checked_by: str | None
    warnings: tuple[str, ...]
    moments: tuple[Moment, ...]
    pgn: str = field(repr=False)

    @property
    def title(self) -> str:
        players, side = (
            f" ({self.players})" if self.players else "",
            f" for {self.side.title()}" if self.side else "",
        )
        found = (
            plural(len(self.moments), "moment") if self.moments else "no move differs much from the advice"
        )
        return f"Game {self.game}{players}{side}: {found}"

    @property
    def footnote(self) -> str:
        return _check_note(self.checked_by)

    def __str__(self) -> str:
        return "\n\n".join([self.title, *map(str, self.moments), self.footnote])


def _check_note(checked_by: str | None) -> str:
    return f"Checked by {checked_by}." if checked_by else UNCHECKED
