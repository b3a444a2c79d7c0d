"""A scheme, as the adviser gives it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from chessroute.explain.claims import Claim
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.positions.lines import numbered

if TYPE_CHECKING:
    from chessroute.adviser.advice import LineStep


@dataclass(frozen=True)
class SchemeRoute(Result):
    """One man's part in a scheme. `squares` run from `start` to `target`.

    `share` is the part of the games, from 0 to 1, in which he went to `target` within twelve moves.
    """

    __module__ = "chessroute"

    piece: str
    start: Square
    target: Square
    squares: tuple[Square, ...]
    notation: str
    share: float
    reasons: tuple[str, ...]
    claims: tuple[Claim, ...]

    def __str__(self) -> str:
        return f"{self.notation} ({self.share:.0%})"


@dataclass(frozen=True)
class CitedGame(Result):
    """A game that shows a scheme. `game` is its number in the user's file, or None in the shipped book."""

    __module__ = "chessroute"

    players: str
    event: str | None
    year: int | None
    game: int | None

    def __str__(self) -> str:
        year = str(self.year or "")
        occasion = self.event if self.event and year in self.event else f"{self.event or ''} {year}".strip()
        return ", ".join(filter(None, [self.players, occasion, f"game {self.game}" if self.game else ""]))


@dataclass(frozen=True)
class Scheme(Result):
    """Where the men of the side to move in `fen` belong, by what was done in `games` with this structure.

    The routes are in an order that can be played. `line` is their play-out against the engine, if any.
    """

    __module__ = "chessroute"

    fen: str
    structure: str | None
    games: int
    routes: tuple[SchemeRoute, ...]
    examples: tuple[CitedGame, ...]
    line: tuple["LineStep", ...] = ()

    @property
    def title(self) -> str:
        side = "White" if self.fen.split()[1] == "w" else "Black"
        return f"{side}'s scheme ({', '.join(filter(None, [self.structure, plural(self.games, 'game')]))})"

    @property
    def notes(self) -> list[str]:
        """The play-out and the examples, in words."""
        played = (
            [f"Against the engine: {numbered(self.line, int(self.fen.split()[-1]))}."] if self.line else []
        )
        return [*played, *(f"See {example}." for example in self.examples)]

    def _json_fields(self) -> dict[str, object]:
        return {key: value for key, value in super()._json_fields().items() if key != "line" or value}

    def __str__(self) -> str:
        routes = [f"{route}: {' '.join(route.reasons)}" for route in self.routes]
        return "\n   ".join([f"{self.title}:", *routes, *self.notes])
