"""Positions and games from whatever a caller has: text, a file, bytes, or python-chess's own values.

Text from anyone but the user at the keyboard goes in a `Pasted`, which is never taken for a file's name.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeAlias

import chess
import chess.pgn

from chessroute.files.encodings import NAME_THE_ENCODING, parse_encoding
from chessroute.files.text import PathLike
from chessroute.model.errors import InputError, LimitError
from chessroute.model.messages import Command, Option, Remedy
from chessroute.model.numbers import parse_integer, plural
from chessroute.model.square import parse_square
from chessroute.reading.formats.fen import is_chess960, possible
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.game_tree import copied_game, game_tree
from chessroute.reading.moves.main_line import IllegalMoveError, read_main_line
from chessroute.reading.moves.notation import ENGLISH, parse_language
from chessroute.reading.position import BadLine, Position, parse_move_name, players_in, rewind
from chessroute.reading.sources import Pasted as Pasted
from chessroute.reading.sources import Source, name_of, records_of, source_from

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
    reading = _Reading(source, game, move, language, encoding)
    return (reading.position(record).board for record in reading.records())


def position_from(
    position: PositionLike,
    *,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Position:
    """The one position that a public argument stands for: by default, the last of the first game."""
    if isinstance(position, Position):
        return position
    if isinstance(position, chess.Board):
        return Position(rewind(_own_board(position), parse_move_name(move)))
    if isinstance(position, chess.pgn.Game):
        board = rewind(_own_board(game_from(position).end().board()), parse_move_name(move))
        return Position(board, 1, players_in(dict(position.headers)))
    first, *others = islice(
        positions_or_errors(position, game=game, move=move, language=language, encoding=encoding), 2
    )
    if others:
        raise InputError(
            "there are several positions",
            Remedy("pick one with {}", Option("game")),
            Remedy("{} gives them all", Command("read_positions")),
        )
    assert isinstance(first, Position)  # Only a list of several has bad lines.
    return first


def positions_or_errors(
    source: SourceLike,
    *,
    game: int | None = None,
    move: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Position | BadLine]:
    """What a command answers: one game's position, or each FEN of a list, even after a bad one."""
    reading = _Reading(source, game, move, language, encoding)
    records = reading.records()
    head = [next(records)]
    if not head[0].is_game:
        head += islice(records, 1)
    if len(head) == 1:
        yield reading.position(head[0])
        return
    for record in chain(head, records):
        try:
            yield reading.position(record, listed=True)
        except InputError as error:
            yield BadLine(record.line_number, error.message)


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
    reading = _Reading(game, number, None, language, encoding)
    return reading.game(next(reading.records()))


@dataclass(frozen=True)
class ListedGame:
    """One game of a source. Its moves are read only when `read` is called."""

    number: int
    headers: dict[str, str]
    """As written. A line of FEN has only `FEN`."""
    _reading: "_Reading"
    _record: GameText

    def read(self, *, whole: bool = False) -> chess.pgn.Game:
        """What `game_from` gives, or an error that names the game. If `whole`, an illegal move is one."""
        return self._reading.game(self._record, whole=whole)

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
    reading = _Reading(source, None, None, language, encoding)
    return (ListedGame(each.number, each.headers, reading, each) for each in reading.records())


def _own_board(board: chess.Board) -> chess.Board:
    is_chess960(board.aliases[0])
    return possible(board.copy())


class _Reading:
    """One source, with the choices of game, move and language checked."""

    def __init__(
        self, source: object, game: object, move: object, language: object, encoding: str | None
    ) -> None:
        self._source: Source = source_from(source)
        self._number = None if game is None else parse_integer(game, "the game's number", least=1)
        self._ply = parse_move_name(move)
        self._language = parse_language(language)
        self._encoding = parse_encoding(encoding)

    def records(self) -> Iterator[GameText]:
        for record in records_of(self._source, self._encoding, (self._language or ENGLISH).code_pages):
            if self._number in (None, record.number):
                yield record
                if self._number:
                    return
        if self._number:
            held = plural(record.number, "game" if record.is_game else "position")
            raise InputError(
                f"there is no game {self._number}: {name_of(self._source) or 'the text'} has {held}"
            )

    def position(self, record: GameText, *, listed: bool = False) -> Position:
        with self._naming(record, listed) as name:
            try:
                line = read_main_line(record, self._language, name, is_enough=self._holds_the_move)
            except IllegalMoveError as error:
                before = Remedy("{} gives the position before it", Option("move", error.move_name))
                raise InputError(error.message, *[before] * (record.tagged and error.ply > 0)) from None
            board = rewind(line.board, self._ply)
        line_number = record.line_number if listed else None
        if record.is_game:
            return Position(board, record.number, players_in(record.headers), line_number)
        return Position(board, line_number=line_number)

    def _holds_the_move(self, last_ply: int) -> bool:
        return self._ply is not None and self._ply <= last_ply

    def game(self, record: GameText, *, whole: bool = False) -> chess.pgn.Game:
        # In moves that were just typed, an illegal one is a slip that their writer can correct.
        is_recorded = record.tagged or record.has_result
        with self._naming(record, listed=False) as name:
            line = read_main_line(
                record, self._language, name, is_enough=lambda ply: is_recorded and not whole
            )
            return game_tree(record, line, name)

    @contextmanager
    def _naming(self, record: GameText, listed: bool) -> Iterator[str]:
        """Errors within the block say which game or line they are about."""
        file = name_of(self._source)
        place = f"game {record.number}" if record.is_game else f"line {record.line_number}"
        name = f"{place} of {file}" if file else place
        try:
            yield name
        except (InputError, LimitError) as error:
            if record.may_be_garbled and (record.fault or not error.message.isascii()):
                raise InputError(error.message.about(name), NAME_THE_ENCODING) from None
            if not (record.is_game or file or listed or record.number > 1):
                raise
            raise error.about(name) from None


def chess_square(value: object) -> chess.Square:
    x, y = square = parse_square(value)
    if not (0 <= x < 8 and 0 <= y < 8):
        raise InputError(f"{square} is off the chessboard")
    return chess.square(x, y)
