"""The adviser's answers: plans, advice, and the moments of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from chessroute.adviser.schemes.results import Scheme
from chessroute.analysis.motifs import MotifCode
from chessroute.analysis.playout import Role
from chessroute.analysis.proofs.sources import Outcome, ProvedBy
from chessroute.explain.alerts import Urgency
from chessroute.explain.claims import Claim
from chessroute.explain.lessons import Cause
from chessroute.explain.notes import PROOF_NOTES, check_note
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.step import Color
from chessroute.positions.lines import first_mans_steps, numbered
from chessroute.positions.manoeuvre import Manoeuvre, PositionStep, notation_of

MomentKind: TypeAlias = Literal["blunder", "mistake", "inaccuracy", "missed plan", "good plan"]

_PLIES_PRINTED = 20


@dataclass(frozen=True)
class LineStep(PositionStep):
    """A move of a play-out: a step of the plan, the other side's reply, or a move made while a step waits."""

    role: Role = field(kw_only=True)


@dataclass(frozen=True)
class Plan(Manoeuvre):
    """A manoeuvre with its reasons, and with how it fared when an engine answered each step.

    `purpose` is the first reason in a few words. `holds` is None if it was not played out. `verdict` and
    `counter` put into words the play-out's `line`, the reply that it is `stopped_by`, and the `preparation`
    that must come first. `asked` marks the user's own plan. Each sentence is the text of one of the `claims`.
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
    claims: tuple[Claim, ...] = ()

    def __str__(self) -> str:
        notes = [
            *self.reasons,
            *filter(None, [self.verdict, self.counter]),
            *(f"Take care: {each}." for each in self.warnings),
        ]
        return "\n".join([self.notation, *(f"   {note}" for note in notes)])


@dataclass(frozen=True)
class Advice(Result):
    """What to play now, and the plans, the best first, after the user's own.

    `best_move` is None once the game is over.
    `warnings` holds what to read before the plans, the tactics first; `tactic` is a code for the most
    urgent of those. `game`, `move` and `side` say where in a game the position was taken, if it was.
    `evaluation` is an engine's, in centipawns, and `mate_in` is negative if the side to move is mated.
    `their_plan` is what the other side wants next; it `holds` if the best move does not stop it.
    `outcome` is the proved result for the side to move, and `line` is then best play by both sides.
    `best_move_reason` says why to play a best move that no plan and no warning explains.
    `scheme` and `their_scheme` say where each side's men belong in this pawn structure, if that is known.
    `claims` are those of the warnings and of that reason.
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
    outcome: Outcome | None = None
    proved_by: ProvedBy | None = None
    line: tuple[PositionStep, ...] = ()
    best_move_reason: str | None = None
    scheme: Scheme | None = None
    their_scheme: Scheme | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def best_plan(self) -> Plan | None:
        """The plan that the best move starts, if there is one."""
        return next((plan for plan in self.plans if plan.steps[0] == self.best_move), None)

    @property
    def footnote(self) -> str:
        return PROOF_NOTES[self.proved_by] if self.proved_by else check_note(self.checked_by)

    @property
    def best_play(self) -> str | None:
        """The start of the line, with its moves' numbers, if there is more to it than the best move."""
        if len(self.line) < 2:
            return None
        moves = numbered(self.line[:_PLIES_PRINTED], int(self.fen.split()[-1]))
        return f"Best play: {moves}{' …' * (len(self.line) > _PLIES_PRINTED)}"

    def _json_fields(self) -> dict[str, object]:
        absent = ("game", "move", "side") if self.game is None else ()
        return {key: value for key, value in super()._json_fields().items() if key not in absent}

    def __str__(self) -> str:
        if self.best_move is None:
            return "\n".join(self.warnings)
        notes = [self.best_move_reason and f"   {self.best_move_reason}", self.best_play]
        opening = [*self.warnings, f"Best move: {self.best_move}", *filter(None, notes)]
        if self.evaluation is not None:
            opening.append(f"Evaluation: {self.evaluation / 100:+z.1f} for {self.best_move.color.title()}")
        asked = [plan for plan in self.plans if plan.asked]
        plans = [
            f"{number}. {plan.notation}, your plan"
            if asked and plan.steps == asked[0].steps
            else f"{number}. {plan}"
            for number, plan in enumerate(self.plans[len(asked) :], 1)
        ]
        theirs = [f"{plan.steps[0].color.title()}'s plan: {plan}" for plan in filter(None, [self.their_plan])]
        schemes = [[str(scheme)] for scheme in (self.scheme, self.their_scheme) if scheme]
        parts = (opening, [f"Your plan: {plan}" for plan in asked], plans, theirs, *schemes, [self.footnote])
        return "\n\n".join("\n".join(part) for part in parts if part)


@dataclass(frozen=True)
class Moment(Result):
    """A move to learn from. `loss` is in centipawns; `comment` says it all in words.

    `line` is the move played with its refutation, or a good plan as it was played, and `better` is the line
    of the better move. `evaluation`, `mate_in` and `outcome` hold after the move, for the side that made it.
    The comment is made of the `claims`, and an error has a `cause`.
    """

    move: int
    side: Color
    kind: MomentKind
    played: PositionStep
    loss: int
    comment: str
    advice: Advice
    motifs: tuple[MotifCode, ...] = ()
    line: tuple[PositionStep, ...] = ()
    better: tuple[PositionStep, ...] = ()
    evaluation: int | None = None
    mate_in: int | None = None
    outcome: Outcome | None = None
    outcome_before: Outcome | None = None
    cause: Cause | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def title(self) -> str:
        return numbered([self.played], self.move)

    @property
    def advised(self) -> str:
        if self.advice.scheme:
            return " ".join(step.san for step in self.advised_steps)
        if self.kind == "good plan":
            return notation_of(self.played.start, self.advised_steps)
        plan = self._missed_plan
        return plan.notation if plan else str(self.advice.best_move)

    @property
    def advised_steps(self) -> tuple[PositionStep, ...]:
        """The plan that was missed or played. After an error, the better move alone."""
        if self.advice.scheme:
            return tuple(step for step in self.better or self.line if getattr(step, "role", "") == "route")
        if self.kind == "good plan":
            return first_mans_steps(self.line)
        plan = self._missed_plan
        return plan.steps if plan else tuple(filter(None, [self.advice.best_move]))

    @property
    def _missed_plan(self) -> Plan | None:
        return self.advice.best_plan if self.kind == "missed plan" else None

    @property
    def variations(self) -> dict[str, str]:
        """Each line of more than one move, under the word that introduces it."""
        lines = {"Played" if self.kind == "good plan" else "Refutation": self.line, "Better": self.better}
        return {name: numbered(steps, self.move) for name, steps in lines.items() if len(steps) > 1}

    def __str__(self) -> str:
        notes = [self.comment, *(f"{name}: {moves}" for name, moves in self.variations.items())]
        return "\n   ".join([f"{self.title}: {self.kind}", *notes])


@dataclass(frozen=True)
class Review(Result):
    """The moments in order. `fen` is the last position, and `pgn` the game with the moments written in.

    `left_out` counts the errors for which there was no room. `chances` are White's winning chances at the
    start and after each ply, and each side's `accuracy` comes from them.
    """

    game: int
    players: str
    fen: str
    side: Color | None
    checked_by: str | None
    warnings: tuple[str, ...]
    moments: tuple[Moment, ...]
    pgn: str = field(repr=False)
    left_out: int = 0
    accuracy: Mapping[Color, float | None] | None = field(default=None, hash=False)
    chances: tuple[float, ...] = ()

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
    def accuracies(self) -> str:
        """Both sides' accuracy, in words."""
        sides = sorted((self.accuracy or {}).items(), reverse=True)
        known = [f"{side.title()} {value:.0f}%" for side, value in sides if value is not None]
        return f"Accuracy: {', '.join(known)}." if known else ""

    @property
    def heading(self) -> str:
        return f"{self.title}\n{self.accuracies}".strip()

    @property
    def footnote(self) -> str:
        return check_note(self.checked_by)

    def __str__(self) -> str:
        return "\n\n".join(
            [self.heading, *map(str, self.moments), "\n".join([*self.warnings, self.footnote])]
        )
