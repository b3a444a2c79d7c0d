"""A claim: one sentence about a position, with all that is needed to show it or to check it."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess

from chessroute.model.result import Result
from chessroute.model.square import Square
from chessroute.model.words import word_list
from chessroute.positions.board import square_at
from chessroute.positions.lines import steps_of
from chessroute.positions.manoeuvre import PositionStep


@dataclass(frozen=True)
class Claim(Result):
    """`kind` is a stable code, and `squares` are those that the `text` is about.

    It is said of the position `fen`, and `line` holds the steps from there that show it, if any do.
    If the kind is `wins`, the side to move gains `gain` pawns' worth by that line.
    """

    __module__ = "chessroute"

    kind: str
    text: str
    squares: tuple[Square, ...]
    fen: str
    line: tuple[PositionStep, ...] = ()
    gain: int | None = None

    def __str__(self) -> str:
        return self.text


def claim(
    kind: str,
    text: str,
    board: chess.Board,
    squares: chess.Bitboard = chess.BB_EMPTY,
    moves: Iterable[chess.Move] = (),
    gain: int | None = None,
) -> Claim:
    """A claim about these squares, and about both ends of its first move."""
    line = steps_of(board, moves)
    ends = [end for step in line[:1] for end in (step.start, step.target)]
    about = dict.fromkeys([*ends, *map(square_at, chess.scan_forward(squares))])
    return Claim(kind, text, tuple(about), board.fen(), line, gain)


def said_of(board: chess.Board, move: chess.Move, kind: str, text: str) -> Claim:
    """A claim about one move."""
    return claim(kind, text, board, moves=[move])


def texts(claims: Iterable[Claim]) -> tuple[str, ...]:
    return tuple(each.text for each in claims)


def paragraph(claims: Iterable[Claim]) -> str:
    return " ".join(texts(claims))


def squares_named(squares: chess.Bitboard, conjunction: str = "and") -> str:
    return word_list(sorted(map(chess.square_name, chess.scan_forward(squares))), conjunction)


def piece_on(board: chess.Board, square: chess.Square) -> str:
    """Such as `queen`."""
    return chess.piece_name(board.piece_type_at(square) or 0)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
