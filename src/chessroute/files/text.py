"""The one way to read text: a file, compressed or not, with any line ending, as a stream of lines."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import Any, TypeAlias

from chessroute.files.encodings import NAME_THE_ENCODING, Decoder
from chessroute.files.guard import note_input
from chessroute.files.unreadable import refuse_unreadable
from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.limits import MAX_LINE_LENGTH

PathLike: TypeAlias = str | os.PathLike[str]

_CHUNK_SIZE = 2**16
_SKIPPABLE_FRAME = re.compile(rb"[\x50-\x5f]\x2a\x4d\x18")
"""A Zstandard file may begin with one, as lichess's do, and xopen would not know it."""


def source_name(path: PathLike) -> str:
    """The file as messages name it."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is not a file name")
    name = os.fspath(path)
    return "standard input" if name == "-" else name if name.isprintable() and name else quoted(name)


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, without their endings."""
    name = source_name(path)
    return decode_lines(read_chunks(path, name), Decoder(name, encoding))


def read_chunks(source: PathLike | bytes, name: str) -> Iterator[bytes]:
    """The unpacked bytes of a file, of standard input for `-`, or of a file's content, as they arrive."""
    try:
        with _opened(source) as stream:
            while chunk := stream.read1(_CHUNK_SIZE):
                # A word that is cut in two would mislead chardet. In UTF-32 a line ends with four bytes.
                yield chunk if b"\n" in chunk[-4:] else chunk + stream.readline(_CHUNK_SIZE)
    except InputError:
        raise
    except Exception as error:  # Each decompressor has errors of its own.
        raise InputError(f"cannot read {name}: {cause_of(error)}") from None


@contextmanager
def _opened(source: PathLike | bytes) -> Iterator[io.BufferedIOBase]:
    from xopen import xopen

    is_stdin = not isinstance(source, bytes) and os.fspath(source) == "-"
    if is_stdin and sys.stdin is None:
        raise OSError("it is closed")
    with ExitStack() as closing:
        file: Any
        if isinstance(source, bytes):
            file = io.BytesIO(source)
        else:
            file = sys.stdin.buffer if is_stdin else closing.enter_context(open(source, "rb"))  # noqa: PTH123
            note_input(_descriptor_of(file) if is_stdin else source, _head_of(file))
        stream = xopen(
            file, "rb", threads=0, format="zst" if _SKIPPABLE_FRAME.match(_head_of(file)) else None
        )
        assert isinstance(stream, io.BufferedIOBase)
        yield stream if is_stdin else closing.enter_context(stream)


def _head_of(file: io.BufferedReader | io.BytesIO) -> bytes:
    """The first bytes, which stay unread."""
    return file.getvalue()[:_CHUNK_SIZE] if isinstance(file, io.BytesIO) else file.peek()


def _descriptor_of(file: io.IOBase) -> int:
    with suppress(io.UnsupportedOperation):
        return file.fileno()
    return -1


def decode_lines(chunks: Iterator[bytes], decoder: Decoder) -> Iterator[str]:
    for line in lines_or_faults(chunks, decoder):
        if isinstance(line, ChessrouteError):
            raise line
        yield line


def lines_or_faults(chunks: Iterator[bytes], decoder: Decoder) -> Iterator[str | ChessrouteError]:
    """Each line, or in its place what is wrong with it, for a reader that can go on without it."""
    name, head = decoder.name, next(chunks, b"")
    refuse_unreadable(head, name)
    for number, line in enumerate(_split(chain([head], chunks, [b""]), decoder), 1):
        if len(line) > MAX_LINE_LENGTH:
            yield LimitError(f"line {number} of {name} is past the limit of {MAX_LINE_LENGTH >> 20} MB")
        elif "\0" in line:
            yield InputError(f"{name} is not text: line {number} has a zero byte", NAME_THE_ENCODING)
        else:
            yield line.rstrip("\x1a")


def _split(chunks: Iterator[bytes], decoder: Decoder) -> Iterator[str]:
    """The chunks' lines. One that is too long is given as soon as that is known, and its rest is dropped."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    for chunk in chunks:
        # Joined files repeat the byte order mark.
        text = newlines.decode(decoder.decode(chunk).replace("\ufeff", ""), final=not chunk)
        first, *others = text.split("\n")
        if len(unfinished) <= MAX_LINE_LENGTH:
            unfinished += first
            if others or len(unfinished) > MAX_LINE_LENGTH:
                yield unfinished
        if others:
            unfinished = others.pop()
            yield from others
    if 0 < len(unfinished) <= MAX_LINE_LENGTH:
        yield unfinished
