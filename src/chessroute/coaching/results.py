"""What a study gives: findings with their examples, and cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import chess

from chessroute.adviser.schemes.results import Scheme
from chessroute.analysis.motifs import MotifCode
from chessroute.explain.claims import capitalised
from chessroute.explain.lessons import Cause
from chessroute.explain.notes import check_note
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.model.step import Color
from chessroute.model.words import word_list
from chessroute.positions.lines import numbered
from chessroute.positions.manoeuvre import PositionStep

CardKind: TypeAlias = Literal["mistake", "manoeuvre", "ending"]
FindingKind: TypeAlias = Literal["motif", "positional", "idle piece", "ending", "clock", "repeated"]

_TELLING_GAMES = 5
"""A result of fewer games is mostly luck."""


@dataclass(frozen=True)
class Example(Result):
    """A position from the player's games, before a move that could have been better.

    `line` starts with the better move, and `refutation` with the move played. `route` holds the UCI moves
    of a manoeuvre's own side, if the lesson is one. `game` counts from 1.
    """

    fen: str
    chess960: bool
    game: int
    players: str
    move: int
    side: Color
    line: tuple[PositionStep, ...]
    refutation: tuple[PositionStep, ...]
    route: tuple[str, ...]
    motifs: tuple[MotifCode, ...]
    comment: str
    cause: Cause | None = field(default=None, kw_only=True)

    @property
    def source(self) -> str:
        return f"Game {self.game} ({self.players})" if self.players else f"Game {self.game}"

    @property
    def title(self) -> str:
        """The move that was played, with its number."""
        return numbered(self.refutation[:1], self.move)

    def __str__(self) -> str:
        return f"{self.source}, {self.title}: {self.comment}"


@dataclass(frozen=True)
class Card(Example):
    """An exercise. `id` depends on the position alone, so it is the same in every study.

    `accepted` holds every move that is as good as the best, in UCI; `proved` says that this is exact, and
    not a search's judgement. `variations` has a line of UCI moves for each legal move, with its best answer.
    `note` is a coach's.
    """

    id: str
    kind: CardKind
    task: str
    accepted: tuple[str, ...]
    proved: bool
    variations: tuple[str, ...]
    note: str = ""

    @property
    def alternatives(self) -> str:
        """The right moves besides the one that starts `line`, in words."""
        board = chess.Board(self.fen, chess960=self.chess960)
        others = (move for move in self.accepted if move != self.line[0].uci)
        return ", ".join(board.san(chess.Move.from_uci(move)) for move in others)

    def __str__(self) -> str:
        return f"{self.source}, move {self.move}: {self.task}"


@dataclass(frozen=True)
class Finding(Result):
    """Something that recurs: `count` times, in so many `games`. The examples are the clearest of those.

    `cost` is its share, from 0 to 1, of all the winning chances that errors gave away.
    """

    kind: FindingKind
    title: str
    text: str
    count: int
    games: int
    examples: tuple[Example, ...]
    cause: Cause | None = None
    cost: float = 0

    def __str__(self) -> str:
        return "\n   ".join([f"{self.title}. {self.text}", *map(str, self.examples)])


@dataclass(frozen=True)
class Tally(Result):
    """The games of one speed, structure or month. `score` is the share of the points, from 0 to 1."""

    __module__ = "chessroute"

    name: str
    games: int
    score: float | None
    accuracy: float | None

    @property
    def is_telling(self) -> bool:
        return self.games >= _TELLING_GAMES

    def __str__(self) -> str:
        return ", ".join([f"{self.name}: {plural(self.games, 'game')}", *_results(self.score, self.accuracy)])


def _results(score: float | None, accuracy: float | None) -> list[str]:
    values = {"score": None if score is None else 100 * score, "accuracy": accuracy}
    return [f"{name} {value:.0f}%" for name, value in values.items() if value is not None]


@dataclass(frozen=True)
class SchemeLesson(Result):
    """A structure that the player reached in so many `games`, with its `scheme` in one of them.

    For each of its routes, `played` is the way that the man went in that `game`, and `stops` its squares.
    In the `compared` games the player took `followed` of the usual routes, and the book's games `expected`.
    """

    __module__ = "chessroute"

    structure: str
    games: int
    game: int
    players: str
    scheme: Scheme
    played: tuple[str | None, ...]
    stops: tuple[tuple[Square, ...], ...]
    compared: int
    followed: int
    expected: float

    @property
    def title(self) -> str:
        return f"{capitalised(self.structure)}: {plural(self.games, 'game')}"

    @property
    def text(self) -> str:
        return (
            f"In {plural(self.compared, 'game')} there was time for a plan. You took {self.followed} of the"
            f" usual routes, where the book's players would take about {self.expected:.0f}."
        )

    @property
    def source(self) -> str:
        return f"Game {self.game} ({self.players}), from move {self.scheme.fen.split()[-1]}"

    def __str__(self) -> str:
        ways = zip(self.scheme.routes, self.played, strict=True)
        rows = (f"Usual: {route}. You: {played or 'no move'}." for route, played in ways)
        return "\n   ".join([f"{self.title}. {self.text}", f"{self.source}:", *rows])


@dataclass(frozen=True)
class Study(Result):
    """One player's games, reviewed together. The cards come in the order in which to practise them.

    `games` and `moves` count what was reviewed. `warnings` names the games that were skipped. `accuracy`
    is the mean of the games', `dates` are the first and the last, and `causes` count the errors.
    """

    player: str
    games: int
    moves: int
    blunders: int
    mistakes: int
    checked_by: str | None
    warnings: tuple[str, ...]
    findings: tuple[Finding, ...]
    cards: tuple[Card, ...]
    accuracy: float | None = None
    score: float | None = None
    dates: tuple[str, str] | None = None
    causes: Mapping[Cause, int] | None = field(default=None, hash=False)
    speeds: tuple[Tally, ...] = ()
    structures: tuple[Tally, ...] = ()
    months: tuple[Tally, ...] = ()
    schemes: tuple[SchemeLesson, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.player}: {plural(self.games, 'game')}"

    @property
    def scope(self) -> str:
        """What was studied: the speeds and the dates."""
        counts = (f"{each.games} {each.name.replace('unknown', 'of unknown speed')}" for each in self.speeds)
        speeds = word_list(counts) if any(each.name != "unknown" for each in self.speeds) else "not recorded"
        dates = " to ".join(dict.fromkeys(self.dates or ["not recorded"]))
        bullet = sum(each.games for each in self.speeds if each.name == "bullet")
        caution = " Most are bullet, so the errors say more about speed than about understanding."
        return f"Speeds: {speeds}. Dates: {dates}.{caution * (2 * bullet > self.games)}"

    @property
    def overview(self) -> str:
        """All that comes before the findings."""
        causes = sorted((self.causes or {}).items(), key=lambda each: -each[1])
        tables = {
            "Errors by cause": [f"{cause}: {count}" for cause, count in causes if count],
            "By speed": self.speeds * (len(self.speeds) > 1),
            "By pawn structure": [each for each in self.structures if each.games > 1],
            "By month": self.months * (len(self.months) > 1),
        }
        listed = ("\n   ".join([f"\n{name}:", *map(str, rows)]) for name, rows in tables.items() if rows)
        return "\n".join([self.title, self.scope, self.summary, *listed])

    @property
    def summary(self) -> str:
        errors = f"{plural(self.blunders, 'blunder')} and {plural(self.mistakes, 'mistake')}"
        found = "" if self.findings else " Nothing recurs in three games or more."
        results = capitalised(", ".join(_results(self.score, self.accuracy)))
        return f"{errors} in {plural(self.moves, 'move')}.{f' {results}.' * bool(results)}{found}"

    @property
    def stock(self) -> str:
        """How many cards there are, of each kind."""
        tasks = {"mistake": "to retry", "manoeuvre": "to find", "ending": "to win or hold"}
        counts = {kind: sum(card.kind == kind for card in self.cards) for kind in tasks}
        kinds = ", ".join(f"{plural(count, kind)} {tasks[kind]}" for kind, count in counts.items() if count)
        return f"{plural(len(self.cards), 'card')}: {kinds}." if self.cards else "There are no cards."

    @property
    def footnote(self) -> str:
        return check_note(self.checked_by)

    def __str__(self) -> str:
        parts = [
            self.overview,
            *map(str, self.findings),
            *map(str, self.schemes),
            f"{self.stock}\n{self.footnote}",
        ]
        return "\n\n".join(parts)
