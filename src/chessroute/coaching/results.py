"""What a study gives: findings with their examples, and cards."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import chess

from chessroute.analysis.motifs import MotifCode
from chessroute.explain.notes import check_note
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.step import Color
from chessroute.positions.lines import numbered
from chessroute.positions.manoeuvre import PositionStep

CardKind: TypeAlias = Literal["mistake", "manoeuvre", "ending"]
FindingKind: TypeAlias = Literal["motif", "phase", "idle piece", "ending", "clock", "repeated"]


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
    """

    id: str
    kind: CardKind
    task: str
    accepted: tuple[str, ...]
    proved: bool
    variations: tuple[str, ...]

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
    """Something that recurs: `count` times, in so many `games`. The examples are the clearest of those."""

    kind: FindingKind
    title: str
    text: str
    count: int
    games: int
    examples: tuple[Example, ...]

    def __str__(self) -> str:
        return "\n   ".join([f"{self.title}. {self.text}", *map(str, self.examples)])


@dataclass(frozen=True)
class Study(Result):
    """One player's games, reviewed together. The cards come in the order in which to practise them.

    `games` and `moves` count what was reviewed. `warnings` names the games that were skipped.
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

    @property
    def title(self) -> str:
        return f"{self.player}: {plural(self.games, 'game')}"

    @property
    def summary(self) -> str:
        errors = f"{plural(self.blunders, 'blunder')} and {plural(self.mistakes, 'mistake')}"
        found = "" if self.findings else " Nothing recurs in three games or more."
        return f"{errors} in {plural(self.moves, 'move')}.{found}"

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
        parts = [f"{self.title}\n{self.summary}", *map(str, self.findings), f"{self.stock}\n{self.footnote}"]
        return "\n\n".join(parts)
