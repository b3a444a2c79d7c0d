"""From a source to its positions or games, with errors that say which game or line they are about."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypedDict, Unpack

import chess
import chess.pgn

from chessroute.files.encodings import NAME_THE_ENCODING, parse_encoding
from chessroute.model.errors import InputError, LimitError
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import parse_integer, plural
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.game_tree import game_tree
from chessroute.reading.moves.main_line import IllegalMoveError, read_main_line
from chessroute.reading.moves.notation import ENGLISH, parse_language
from chessroute.reading.position import BadLine, Position, parse_move_name, players_in, rewind
from chessroute.reading.sources import name_of, records_of, source_from


class ReadingChoices(TypedDict, total=False):
    """What to take from a source, and how it is written. `read_positions` explains each."""

    game: int | None
    move: str | None
    language: str | None
    encoding: str | None


class SourceReader:
    """Reads the positions or the games of one source."""

    def __init__(self, source: object, **choices: Unpack[ReadingChoices]) -> None:
        self._source, game = source_from(source), choices.get("game")
        self._number = None if game is None else parse_integer(game, "the game's number", least=1)
        self._ply = parse_move_name(choices.get("move"))
        self._language = parse_language(choices.get("language"))
        self._encoding = parse_encoding(choices.get("encoding"))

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

    def positions_or_errors(self) -> Iterator[Position | BadLine]:
        """What a command answers: one game's position, or each FEN of a list, even after a bad one."""
        records = self.records()
        head = [next(records)]
        if not head[0].is_game:
            head += islice(records, 1)
        if len(head) == 1:
            yield self.position(head[0])
            return
        for record in chain(head, records):
            try:
                yield self.position(record, listed=True)
            except InputError as error:
                yield BadLine(record.line_number, error.message)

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
