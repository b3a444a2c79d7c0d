"""Where chess text comes from: a file, standard input, or the text itself."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chessroute.files.encodings import CODE_PAGES, NAME_THE_ENCODING, Decoder
from chessroute.files.text import PathLike, decode_lines, read_chunks, source_name
from chessroute.model.errors import InputError, quoted
from chessroute.reading.formats.json_games import pgn_lines
from chessroute.reading.game_text import GameText
from chessroute.reading.records import records_in

_FILE_NAME = re.compile(r"[^\n{;]*\.(?i:pgn|fen|epd|json|txt|csv|gz|bz2|xz|zst|zip)|[.~]{0,2}[/\\][^\n]*")
_GAME_LINK = re.compile(r"\s*(https?://|(www\.)?(lichess\.org|chess\.com)/)\S*\s*")


@dataclass(frozen=True)
class Pasted:
    """Text, or the bytes of a file, that is never taken for a file's name or for standard input."""

    content: str | bytes
    name: str = ""
    """What messages call it."""


InputSource = Pasted | PathLike


def source_from(value: object) -> InputSource:
    """Text names a file if there is such a file, or if it looks like nothing else."""
    if isinstance(value, Pasted | os.PathLike):
        return value
    if isinstance(value, bytes):
        return Pasted(value)
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not chess text, a file name or a python-chess board or game")
    looks_like_name = len(value) < 1000 and _FILE_NAME.fullmatch(value) and not _GAME_LINK.fullmatch(value)
    exists = os.path.exists(value)  # noqa: PTH110 (unlike Path.exists, it never raises)
    return value if value == "-" or exists or looks_like_name else Pasted(value)


def name_of(source: InputSource) -> str:
    """What messages call the source. Empty for text that was typed, which needs no name."""
    return source.name if isinstance(source, Pasted) else source_name(source)


def records_of(
    source: InputSource, encoding: str | None = None, code_pages: Sequence[str] = CODE_PAGES
) -> Iterator[GameText]:
    """One record at least, or an error that says what the source holds instead."""
    name, content = name_of(source), source.content if isinstance(source, Pasted) else source
    if isinstance(source, Pasted) and isinstance(content, str):
        chunks, encoding = iter([content.encode(errors="replace")]), "utf-8"
    else:
        chunks = read_chunks(content, name or "the text")
    decoder = Decoder(name or "the text", encoding, code_pages)
    first_words = ""

    def watched_lines() -> Iterator[str]:
        nonlocal first_words
        for line in decode_lines(chunks, decoder):
            first_words = first_words or line.strip()[:200]
            yield line

    record = None
    for record in records_in(pgn_lines(watched_lines(), name or "the text")):
        record.may_be_garbled = decoder.in_doubt
        yield record
    if record is None:
        raise InputError(_why_no_chess(name, first_words), *[NAME_THE_ENCODING] * decoder.in_doubt)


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
