"""Where chess text comes from: a file, standard input, or the text itself."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from chessroute.files.text import PathLike, decode_legacy, decode_lines, read_lines, source_name
from chessroute.model.errors import InputError, quoted
from chessroute.reading.records import GameText, records_in

# In CP1251: a move with a Cyrillic piece letter, file, sign of capture or promotion; or castling.
_CYRILLIC_MOVE = re.compile(
    rb"(?<![A-Za-z\x80-\xff])(?:(?:[\xca\xd4\xcb\xd1\xd2][\xf0p]?|K\xf0)[a-h1-8x:\xe0\xf1\xe5\xf5-]{1,4}[1-8]"
    rb"|[a-hpKCT1-8x:-]{0,3}[\xe0\xf1\xe5\xf5][a-hx:\xe0\xf1\xe5\xf5]{0,2}[1-8]|\xce-\xce)|[a-h][18]=?[\xca\xd4\xcb\xd1\xd2]"
)
_WESTERN_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]|\xbd")
_FILE_NAME = re.compile(r"[^\n{;]*\.(?i:pgn|fen|epd|txt|csv)|[.~]{0,2}[/\\][^\n]*")
_GAME_LINK = re.compile(r"\s*(https?://|(www\.)?(lichess\.org|chess\.com)/)\S*\s*")


@dataclass(frozen=True)
class Pasted:
    """Text, or the bytes of a file, that is never taken for a file's name or for standard input."""

    content: str | bytes
    name: str = ""
    """What messages call it."""


Source = Pasted | PathLike


def source_from(value: object) -> Source:
    """Text names a file if there is such a file, or if it looks like nothing else."""
    if isinstance(value, Pasted | os.PathLike):
        return value
    if isinstance(value, bytes):
        return Pasted(value)
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not chess text, a file name or a python-chess board or game")
    looks_like_name = len(value) < 1000 and _FILE_NAME.fullmatch(value) and not _GAME_LINK.fullmatch(value)
    return value if value == "-" or _exists(value) or looks_like_name else Pasted(value)


def _exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).exists()
    except (OSError, ValueError):
        return False


def name_of(source: Source) -> str:
    """Empty for text that was typed, which needs no name."""
    return source.name if isinstance(source, Pasted) else source_name(source)


def records_of(source: Source, encoding: str | None = None) -> Iterator[GameText]:
    """One record at least, or an error that says what the source holds instead."""
    first_words = ""

    def watched_lines() -> Iterator[str]:
        nonlocal first_words
        for line in _lines_of(source, encoding):
            first_words = first_words or line.strip()[:200]
            yield line

    record = None
    for record in records_in(watched_lines()):
        yield record
    if record is None:
        raise InputError(_why_no_chess(name_of(source), first_words))


def _why_no_chess(name: str, first_words: str) -> str:
    if not first_words:
        return f"{name or 'the text'} is empty"
    if _GAME_LINK.fullmatch(first_words):
        return (
            f"{quoted(first_words)} holds no FEN, and chessroute connects to no site; export the game as PGN"
        )
    if not name:
        return f"{quoted(first_words)} is not a position or a game; give FEN, EPD, PGN, moves or a file"
    return f"{name} holds no FEN, EPD, PGN or moves; it begins {quoted(first_words, 40)}"


def _lines_of(source: Source, encoding: str | None) -> Iterator[str]:
    if not isinstance(source, Pasted):
        return read_lines(source, encoding, legacy=_LegacyChess())
    content = source.content
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return decode_lines(
        io.BufferedReader(io.BytesIO(data)),
        source.name or "the text",
        None if isinstance(content, str) else encoding,
        legacy=_LegacyChess(),
    )


class _LegacyChess:
    """Decodes the lines of one source that are not UTF-8.

    Russian moves have their high bytes singly, as Western words do, so they need a test of their own.
    A line that shows neither script follows the last that did.
    """

    def __init__(self) -> None:
        self._cyrillic = False

    def __call__(self, line: bytes) -> str:
        text = decode_legacy(line)
        if _CYRILLIC_MOVE.search(line) or re.search("[а-яА-Я]", text):
            self._cyrillic = True
        elif _WESTERN_WORD.search(line):
            self._cyrillic = False
        return line.decode("cp1251", errors="replace") if self._cyrillic else text
