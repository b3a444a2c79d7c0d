"""The answers in a position: steps, manoeuvres, and all that reach a goal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import chess

from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.model.step import Color, Step, color_name
from chessroute.positions.board import man_on, played, square_at, with_turn
from chessroute.positions.goals import TacticalGoal
from chessroute.positions.journey import Rules
from chessroute.positions.safety import men_to_be_won


@dataclass(frozen=True)
class PositionStep(Step):
    uci: str = field(kw_only=True)
    san: str = field(kw_only=True)

    def __str__(self) -> str:
        return self.san


@dataclass(frozen=True)
class Manoeuvre(Result):
    """One man's way from `start` to `target`. `steps` holds its helpers' moves too, in order."""

    piece: str
    start: Square
    target: Square
    moves: int
    steps: tuple[PositionStep, ...]
    notation: str
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        headline = f"{self.notation}: {plural(self.moves, 'move')}"
        return "\n".join([headline, *(f"  warning: {warning}" for warning in self.warnings)])


@dataclass(frozen=True)
class Reach(Result):
    """The shortest manoeuvre of each man that has one, soonest first; with no target, one to each square.

    With none it is falsy: `reason` is then a stable code, and `message` says what stands in the way.
    `game`, `move` and `side` say where in a game the position was taken, if it came from one.
    """

    fen: str
    manoeuvres: tuple[Manoeuvre, ...]
    reason: str | None = None
    message: str | None = None
    game: int | None = None
    move: int | None = None
    side: Color | None = None
    start: Square | None = field(default=None, repr=False)
    target: Square | TacticalGoal | None = field(default=None, repr=False)
    rules: Rules = field(default=Rules(), repr=False)

    @property
    def moves(self) -> int | None:
        """Those of the soonest manoeuvre."""
        return self.manoeuvres[0].moves if self else None

    def __bool__(self) -> bool:
        return bool(self.manoeuvres)

    def _json_fields(self) -> dict[str, object]:
        return {key: value for key, value in super()._json_fields().items() if value is not None}

    def __str__(self) -> str:
        if not self:
            return f"no route: {self.message}"
        if self.target is not None:
            return "\n".join(map(str, self.manoeuvres))
        rings: dict[int, list[str]] = {}
        for each in self.manoeuvres:
            rings.setdefault(each.moves, []).append(f"{each.target}{'*' if each.warnings else ''}")
        first = self.manoeuvres[0]
        lines = [f"{first.piece} on {first.start}: {plural(len(self.manoeuvres), 'square')} within reach"]
        lines += [f"{plural(moves, 'move')}: {' '.join(sorted(names))}" for moves, names in rings.items()]
        if any(each.warnings for each in self.manoeuvres):
            lines.append("* every shortest way there leaves another man to be won")
        return "\n".join(lines)


def step_of(board: chess.Board, move: chess.Move) -> PositionStep:
    """A legal move that is not yet made."""
    return PositionStep(
        chess.piece_name(board.piece_type_at(move.from_square) or 0),
        color_name(board.turn),
        square_at(move.from_square),
        square_at(move.to_square),
        chess.piece_name(move.promotion) if move.promotion else None,
        uci=board.uci(move),
        san=board.san(move),
    )


def manoeuvre_of(board: chess.Board, start: chess.Square, line: Sequence[chess.Move]) -> Manoeuvre:
    """Spell out a line of the man on `start`, with its warnings."""
    steps: list[PositionStep] = []
    warnings: list[str] = []
    loose = men_to_be_won(with_turn(board, not board.color_at(start)))
    for move, (before, after) in zip(line, played(board, line), strict=True):
        steps.append(step_of(before, move))
        was_loose, loose = loose, men_to_be_won(after)
        for square in chess.scan_forward(loose & ~was_loose & ~chess.BB_SQUARES[move.to_square]):
            warnings.append(f"{steps[-1]} leaves {man_on(after, square)} to be won")
    piece, origin = chess.piece_name(board.piece_type_at(start) or 0), square_at(start)
    target = steps[-1].target if steps else origin
    notation = notation_of(origin, steps) or _named(piece, origin)
    return Manoeuvre(piece, origin, target, len(steps), tuple(steps), notation, tuple(warnings))


def notation_of(square: Square, steps: Sequence[PositionStep]) -> str:
    """The traveller's moves run together, as in `Nb1–d2–f1`; castling and a helper's move stand apart."""
    parts: list[str] = []
    running = False
    for step in steps:
        is_route = step.start == square and not step.san.startswith("O-O")
        if not is_route:
            parts.append(step.san)
        else:
            if not running:
                parts.append(_named(step.piece, square))
            name = chess.square_name(chess.square(*step.target))
            parts[-1] += ("x" if "x" in step.san else "–") + step.san[step.san.rindex(name) :]
        running = is_route
        square = step.target if step.start == square else square
    return ", ".join(parts)


def _named(piece: str, square: Square) -> str:
    letter = "" if piece == "pawn" else chess.piece_symbol(chess.PIECE_NAMES.index(piece)).upper()
    return letter + chess.square_name(chess.square(*square))
