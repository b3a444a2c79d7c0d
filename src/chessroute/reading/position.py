"""A position with the place that it came from, and how one is taken from a game."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

from chessroute.model.errors import InputError, quoted
from chessroute.model.step import color_name
from chessroute.reading.moves.main_line import move_name


@dataclass(frozen=True)
class Position:
    """A position, and where in its source it stands. From a game, `board` has the moves so far on its stack.

    Nobody else holds `board`, so it may be changed.
    """

    board: chess.Board
    game: int | None = None
    players: str = ""
    line_number: int | None = None
    """Of a FEN in a list."""

    def origin(self) -> dict[str, Any]:
        """The JSON keys that echo which game, move and side were taken. A FEN speaks for itself."""
        if self.game is None:
            return {}
        return {"game": self.game, "move": self.board.fullmove_number, "side": color_name(self.board.turn)}

    def __str__(self) -> str:
        turn = f"{color_name(self.board.turn).title()} to move"
        if self.game is not None:
            players = f" ({self.players})" if self.players else ""
            return f"Game {self.game}{players}, move {self.board.fullmove_number}, {turn}"
        return turn if self.line_number is None else f"Line {self.line_number}, {turn}"


class BadLine(NamedTuple):
    """A line of a list that gets no answer. The fields are the JSON's keys."""

    line_number: int
    error: str


def parse_move_name(value: object) -> int | None:
    """`12w` or `12b` as the number of half-moves before it. `12` and `12.` are White's, `12...` Black's."""
    if value is None:
        return None
    text = quoted(value) if isinstance(value, int) else value
    found = isinstance(text, str) and re.fullmatch(
        r"([1-9]\d{0,8}) ?(?:(b|\.\.\.|…)|w|\.)?", text.strip().lower()
    )
    if not found:
        raise InputError(f"{quoted(value)} is not a move; write 12w for White's twelfth, or 12b for Black's")
    return 2 * (int(found[1]) - 1) + bool(found[2])


def rewind(board: chess.Board, ply: int | None) -> chess.Board:
    """Take moves back until the position is that before the half-move; with None, take none back."""
    if ply is None:
        return board
    if not board.root().ply() <= ply <= board.ply():
        first, last = move_name(board.root()), move_name(board)
        held = f"its positions run from {first} to {last}" if board.move_stack else f"its only one is {last}"
        raise InputError(f"there is no position before move {ply // 2 + 1}{'wb'[ply % 2]}; {held}")
    while board.ply() > ply:
        board.pop()
    return board


def players_in(headers: dict[str, str]) -> str:
    names = [headers.get(side, "").strip() or "?" for side in ("White", "Black")]
    return "" if names == ["?", "?"] else " – ".join(name[:60] for name in names)
