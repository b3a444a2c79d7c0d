"""Positions and games from whatever a caller has: text, a file, bytes, or python-chess's own values.

Text from anyone but the user at the keyboard goes in a `Pasted`, which is never taken for a file's name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias, Unpack

import chess
import chess.pgn

from chessroute.files.text import PathLike
from chessroute.model.errors import InputError
from chessroute.model.messages import Command, Option, Remedy
from chessroute.model.square import parse_square
from chessroute.reading.formats.fen import is_chess960, possible
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.game_tree import copied_game
from chessroute.reading.position import Position, parse_move_name, players_in, rewind
from chessroute.reading.source_reader import ReadingChoices, SourceReader
from chessroute.reading.sources import Pasted as Pasted

SourceLike: TypeAlias = PathLike | bytes | Pasted
GameLike: TypeAlias = SourceLike | chess.pgn.Game | chess.Board
PositionLike: TypeAlias = GameLike | Position


def read_positions(
    source: SourceLike,
    *,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[chess.Board]:
    """One board for each game, and for each line of FEN or EPD, read as it is asked for.

    `source` is text, bytes or a file. `game` picks one, counting from 1. `move`, such as "12w" or "12b",
    gives the position before that move, not the last. `language` names the piece letters, and `encoding`
    the file's encoding.
    """
    reader = SourceReader(source, game=game, move=move, language=language, encoding=encoding)
    return (reader.position(record).board for record in reader.records())


def position_from(position: PositionLike, **choices: Unpack[ReadingChoices]) -> Position:
    """The one position that a public argument stands for: by default, the last of the first game."""
    if isinstance(position, Position):
        return position
    if isinstance(position, chess.Board):
        return Position(rewind(_own_board(position), parse_move_name(choices.get("move"))))
    if isinstance(position, chess.pgn.Game):
        board = rewind(_own_board(game_from(position).end().board()), parse_move_name(choices.get("move")))
        return Position(board, 1, players_in(dict(position.headers)))
    first, *others = islice(SourceReader(position, **choices).positions_or_errors(), 2)
    if others:
        raise InputError(
            "there are several positions",
            Remedy("pick one with {}", Option("game")),
            Remedy("{} gives them all", Command("read_positions")),
        )
    assert isinstance(first, Position)  # Only a list of several has bad lines.
    return first


def game_from(
    game: GameLike, *, number: int | None = None, language: str | None = None, encoding: str | None = None
) -> chess.pgn.Game:
    """A game of the caller's own, with its headers, comments and variations. It prints as English PGN.

    A recorded game, which has tags or a result, stops before an illegal move, with a notice.
    """
    if isinstance(game, chess.Board):
        game = chess.pgn.Game.from_board(_own_board(game))
    if isinstance(game, chess.pgn.Game):
        return copied_game(game)
    reader = SourceReader(game, game=number, language=language, encoding=encoding)
    return reader.game(next(reader.records()))


@dataclass(frozen=True)
class ListedGame:
    """One game of a source. Its moves are read only when `read` is called."""

    number: int
    headers: dict[str, str]
    """As written. A line of FEN has only `FEN`."""
    _reader: SourceReader
    _record: GameText

    def read(self, *, whole: bool = False) -> chess.pgn.Game:
        """What `game_from` gives, or an error that names the game. If `whole`, an illegal move is one."""
        return self._reader.game(self._record, whole=whole)

    def pgn(self) -> str:
        """The game alone, as it is written. Its moves are not checked."""
        return self._record.pgn()

    def renumbered(self, number: int) -> "ListedGame":
        """For a game that was taken out of a longer file, so that errors give its place there."""
        return replace(self, number=number, _record=replace(self._record, number=number))


def games_in(
    source: SourceLike, *, language: str | None = None, encoding: str | None = None
) -> Iterator[ListedGame]:
    """Every game of a source, in one pass. A game that cannot be read hides no other."""
    reader = SourceReader(source, language=language, encoding=encoding)
    return (ListedGame(each.number, each.headers, reader, each) for each in reader.records())


def _own_board(board: chess.Board) -> chess.Board:
    is_chess960(board.aliases[0])
    return possible(board.copy())


def chess_square(value: object) -> chess.Square:
    x, y = square = parse_square(value)
    if not (0 <= x < 8 and 0 <= y < 8):
        raise InputError(f"{square} is off the chessboard")
    return chess.square(x, y)
