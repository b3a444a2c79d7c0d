"""The one way to read text: any common encoding and line ending, as a stream of lines."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, cast

from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.limits import MAX_LINE_LENGTH

PathLike: TypeAlias = str | os.PathLike[str]

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ARCHIVES = {b"PK\x03\x04": "a zip archive or a workbook", b"\x1f\x8b": "compressed", b"%PDF-": "a PDF"}


def source_name(path: PathLike) -> str:
    """The file as messages name it."""
    name = os.fspath(path)
    return "standard input" if name == "-" else name if name.isprintable() and name else quoted(name)


@contextmanager
def opened(path: PathLike) -> Iterator[io.BufferedReader]:
    """The bytes of a file, or of standard input for `-`."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is not a file name")
    if os.fspath(path) == "-":
        if sys.stdin is None:
            raise InputError("cannot read standard input: it is closed")
        stdin = sys.stdin.buffer
        yield cast(io.BufferedReader, stdin if hasattr(stdin, "peek") else io.BufferedReader(stdin))
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only the opening is guarded)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {source_name(path)}: {cause_of(error)}") from None
    with stream:
        yield stream


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def decode_legacy(line: bytes) -> str:
    """A line that is not UTF-8. Cyrillic has whole words of high bytes; Western text has them singly."""
    return line.decode("cp1251" if re.search(rb"[\xc0-\xff]{3}", line) else "cp1252", errors="replace")


def read_lines(
    path: PathLike, encoding: str | None = None, *, legacy: Callable[[bytes], str] = decode_legacy
) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, without their endings."""
    with opened(path) as stream:
        yield from decode_lines(stream, source_name(path), encoding, legacy=legacy)


def decode_lines(
    stream: io.BufferedReader,
    name: str,
    encoding: str | None = None,
    *,
    legacy: Callable[[bytes], str] = decode_legacy,
) -> Iterator[str]:
    for line in lines_or_faults(stream, name, encoding, legacy=legacy):
        if isinstance(line, ChessrouteError):
            raise line
        yield line


def lines_or_faults(
    stream: io.BufferedReader,
    name: str,
    encoding: str | None = None,
    *,
    legacy: Callable[[bytes], str] = decode_legacy,
) -> Iterator[str | ChessrouteError]:
    """Each line, or in its place what is wrong with it, for a reader that can go on without it."""
    encoding = encoding or _encoding_of(stream.peek(64)[:64], name)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    pieces = iter(lambda: text.readline(MAX_LINE_LENGTH + 1), "")
    try:
        for number, line in enumerate(pieces, 1):
            if len(line) > MAX_LINE_LENGTH and not line.endswith("\n"):
                yield LimitError(f"line {number} of {name} is past the limit of {MAX_LINE_LENGTH >> 20} MB")
                next((rest for rest in pieces if rest.endswith("\n")), None)
            elif "\0" in line:
                yield InputError(f"{name} is not text: line {number} has a zero byte")
            else:
                line = line.rstrip("\n\x1a")
                yield line if line.isascii() else _mended(line, legacy)
    finally:
        # The stream is the caller's to close.
        if not stream.closed:
            text.detach()


def _encoding_of(head: bytes, name: str) -> str:
    for signature, kind in _ARCHIVES.items():
        if head.startswith(signature):
            raise InputError(f"{name} is {kind}; unpack it, or save it as plain text")
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as zero bytes in every other place.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if bool(even) != bool(odd) and 8 * (even + odd) > len(head):
        return "utf-16-be" if even else "utf-16-le"
    return "utf-8"


def _mended(line: str, legacy: Callable[[bytes], str]) -> str:
    """Joined files mix encodings and repeat the byte order mark, so each line is judged alone."""
    line = line.replace("\ufeff", "")
    try:
        line.encode()
    except UnicodeEncodeError:
        return legacy(line.encode(errors="surrogateescape"))
    return line
