"""The answers of `force` and `describe_ending`."""

import textwrap
from dataclasses import dataclass, field, fields
from itertools import groupby

from chessroute.endings.goals import ForceGoal
from chessroute.endings.pairs import Pair, PairGroup
from chessroute.endings.state import EndingState, opponent
from chessroute.model.board import Board
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.model.step import Color, Step

_LINE_WIDTH = 100
# A space at which a line is not broken, until the text has been wrapped.
_GLUE = "\0"
_NO_WINNER = {
    "mate": "Draw: neither side can force mate",
    "capture": "Neither side can force a capture that goes unanswered",
    "promote": "Neither side can force a safe promotion first",
}


@dataclass(frozen=True)
class ForceOption(Result):
    """A legal move, and the result of best play after it. `moves` includes it, if it is the winner's."""

    step: Step
    winner: Color | None
    moves: int | None
    notation: str = field(default="", repr=False)
    is_only: bool = field(default=False, repr=False)
    """Whether every other move gives a win away, or loses."""


@dataclass(frozen=True)
class Force(Result):
    """Who can force the goal, and in how many of their own moves. `options` are the legal moves, best first.

    `steps` is best play by both sides: to the end if there is a winner, and otherwise a few moves that hold.
    `fifty_moves` says that the line goes on past the point where that rule would let a draw be claimed.
    `game`, `move` and `side` say where in a game the position was taken, if it came from one.
    """

    goal: ForceGoal
    winner: Color | None
    moves: int | None
    steps: tuple[Step, ...]
    options: tuple[ForceOption, ...]
    state: EndingState = field(repr=False)
    notations: tuple[str, ...] = field(default=(), repr=False)
    """Each step as it is written, with ! for an only move."""
    fifty_moves: bool = False
    game: int | None = None
    move: int | None = None
    side: Color | None = None
    undecided: tuple[Step, ...] = ()
    """The legal moves whose result is not proved. They are not among the options."""
    undecided_notations: tuple[str, ...] = field(default=(), repr=False)
    corresponding: tuple[Pair, ...] | None = None
    """If asked for: the white and the black king's squares on which neither side wants to move."""
    groups: tuple[PairGroup, ...] = field(default=(), repr=False)
    """The pairs that text and pictures show, in the order of their numbers."""
    key_squares: tuple[Square, ...] | None = None
    """If asked for: where the king of `key_side` wins, whoever is to move."""
    key_entries: tuple[Square, ...] = field(default=(), repr=False)
    """Those that text and pictures show: the first that the king can come to."""
    key_side: Color | None = None
    squares_incomplete: bool = False
    """Whether there may be more pairs or key squares than were proved."""

    def _json_fields(self) -> dict[str, object]:
        defaults = {each.name: each.default for each in fields(self)}
        return {key: value for key, value in super()._json_fields().items() if value != defaults[key]}

    @property
    def square_numbers(self) -> dict[Color, dict[Square, str]]:
        """For each king, the numbers that its corresponding squares bear in a picture, as 1 or 2,5."""
        numbers: dict[Color, dict[Square, str]] = {"white": {}, "black": {}}
        for number, group in enumerate(self.groups, 1):
            for labels, squares in zip(numbers.values(), group, strict=True):
                for square in squares:
                    labels[square] = f"{labels[square]},{number}" if square in labels else str(number)
        return numbers

    @property
    def headline(self) -> str:
        if self.winner is None:
            if not self.options and not self.undecided:
                result = "Draw" if self.goal == "mate" else "No winner"
                return f"{result}: {self.state.turn.title()} is stalemated"
            if isinstance(self.goal, Square):
                return f"{self._traveller} cannot force its way to {self.goal}"
            return _NO_WINNER[self.goal]
        winner, loser = self.winner.title(), opponent(self.winner).title()
        if self.moves == 0:
            is_there = isinstance(self.goal, Square)
            return f"{self._traveller} stands safely on {self.goal}" if is_there else f"{loser} is mated"
        who = self._traveller if isinstance(self.goal, Square) else winner
        when = (
            ""
            if self.moves is None
            else f"{',' * (self.goal in ('capture', 'promote'))} in {plural(self.moves, 'move')}"
        )
        return f"{who} {self._deed}{when}, whatever {loser} does"

    @property
    def _traveller(self) -> str:
        assert self.state.traveller is not None
        man = self.state.setup.men[self.state.traveller]
        return f"{man.color.title()}'s {man.piece}"

    @property
    def _deed(self) -> str:
        if isinstance(self.goal, Square):
            return f"gets to {self.goal}"
        if self.goal != "promote":
            return self._mates(self.moves) if self.goal == "mate" else "wins a man first"
        if self.moves is None or not self.steps or self.steps[-1].promotion == "queen":
            return "queens first"
        return "promotes first" if self.steps[-1].promotion else "mates or queens first"

    def numbered(self, first: int = 0, last: int | None = None) -> list[str]:
        """The steps in this range, each of White's with its number, as is the first."""
        words = []
        for index, notation in list(enumerate(self.notations))[first:last]:
            number, is_black = divmod(index + (self.state.turn == "black"), 2)
            label = f"{number + (self.move or 1)}{'...' if is_black else '.'} "
            words.append(label * (index == first or not is_black) + notation)
        return words

    def __str__(self) -> str:
        lines = [self.headline]
        if self.notations:
            lines += _wrapped("", self.numbered())
        if self.fifty_moves:
            lines.append("The fifty-move rule is ignored: under it, a draw could be claimed in this line.")
        groups = [
            (self.label(*worth), [each.notation + "!" * each.is_only for each in options])
            for worth, options in groupby(self.options, lambda option: (option.winner, option.moves))
        ]
        groups += [("not proved", list(self.undecided_notations))] * bool(self.undecided)
        lines += [""] * bool(groups)
        for label, words in groups:
            lines += _wrapped(label.ljust(2 + max(len(label) for label, _ in groups)), words)
        if any("!" in line for line in lines):
            lines.append("! the only move that keeps the result")
        return "\n".join(lines + self._squares_text())

    def _squares_text(self) -> list[str]:
        lines = []
        if self.corresponding:
            lines += ["", "Corresponding squares, White's and Black's: whoever must move there does worse"]
            width = max(len(_listed(group.white)) for group in self.groups)
            for number, (white, black) in enumerate(self.groups, 1):
                lines += _wrapped(f"{number:>2}  {_listed(white):<{width}}  –  ", list(map(str, black)))
            if hidden := len(self.corresponding) - sum(
                len(white) * len(black) for white, black in self.groups
            ):
                lines.append(f"The JSON has {plural(hidden, 'more pair')}, further from the play.")
        elif self.corresponding is not None:
            lines += ["", f"No squares {'are proved to ' * self.squares_incomplete}correspond"]
        if self.key_squares is not None:
            label = f"Key squares of {str(self.key_side).title()}'s king: "
            words, beyond = list(map(str, self.key_entries)), len(self.key_squares) - len(self.key_entries)
            lines += ["", *_wrapped(label, (words or ["none"]) + [f"(and {beyond} beyond)"] * bool(beyond))]
        if self.squares_incomplete:
            hint = "; the goal promote decides more" * (self.goal == "mate")
            lines.append(f"There may be more, since not every placement of the kings is decided{hint}.")
        return lines

    def label(self, winner: Color | None, moves: int | None) -> str:
        """A move's worth in a few words."""
        when = "" if moves is None else f" in {moves}"
        if isinstance(self.goal, Square):
            return f"on {self.goal}{when}" if winner else "not forced"
        if winner is None:
            return "draw" if self.goal == "mate" else "neither side"
        return f"{winner.title()} {self._mates(moves) if self.goal == 'mate' else 'is first'}{when}"

    @staticmethod
    def _mates(moves: int | None) -> str:
        return "wins" if moves is None else "mates"


@dataclass(frozen=True)
class EndingReport(Result):
    """What some men can do against others, over all their legal positions with White to move.

    `longest` is a position in which mate takes `longest_mate` moves; both are None if White never mates.
    `won_share`, from 0 to 1, is the share of the positions that White wins.
    """

    material: str
    board: Board
    longest_mate: int | None
    longest: str | None
    won_share: float
    setup: Setup | None = field(default=None, repr=False)
    """`longest`, as men on squares."""

    @property
    def won_percent(self) -> str:
        """Rounding never makes it look like all or none."""
        if self.won_share in (0, 1):
            return f"{self.won_share:.0%}"
        if 0.001 <= self.won_share <= 0.999:
            return f"{self.won_share:.1%}"
        return "over 99.9%" if self.won_share > 0.5 else "under 0.1%"

    def __str__(self) -> str:
        if self.longest_mate is None:
            return f"{self.material} on {self.board}: White can force mate from no position"
        return (
            f"{self.material} on {self.board}: White to move wins {self.won_percent} of the positions\n"
            f"the longest mate takes {plural(self.longest_mate, 'move')}, from {self.longest}"
        )


def _listed(squares: tuple[Square, ...]) -> str:
    return " ".join(map(str, squares))


def _wrapped(label: str, words: list[str]) -> list[str]:
    text = " ".join(word.replace(" ", _GLUE) for word in words)
    lines = textwrap.wrap(
        text, _LINE_WIDTH, initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False
    )
    return [line.replace(_GLUE, " ") for line in lines]
