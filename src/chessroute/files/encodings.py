"""From a file's bytes to its text, in the encoding that the user or chardet names."""

import codecs
import re
from collections.abc import Sequence

from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy
from chessroute.notices import notify

CODE_PAGES = ("cp1252", "cp1251")
"""Western and Cyrillic. With more to choose from, chardet takes Western names for Polish ones."""

NAME_THE_ENCODING = Remedy("if the text is garbled, name its encoding with {}", Option("encoding"))

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


def parse_encoding(value: object) -> str | None:
    if value is None:
        return None
    try:
        if isinstance(value, str) and "a".encode(value):
            return value
    except (LookupError, ValueError):
        pass
    raise InputError(f"{quoted(value)} is not an encoding; write one such as utf-8, utf-16 or cp1250")


class Decoder:
    """Decodes one file, piece by piece. Unless it is given, the encoding is named where plain ASCII ends."""

    def __init__(self, name: str, encoding: object = None, code_pages: Sequence[str] = CODE_PAGES) -> None:
        self.name = name
        self.encoding = parse_encoding(encoding)
        self.in_doubt = False
        """Whether the text may be garbled: its code page is a guess, or some bytes did not fit."""
        self._code_pages = code_pages
        self._codec: codecs.IncrementalDecoder | None = None

    def decode(self, data: bytes) -> str:
        """The text of the file's next bytes. Empty bytes stand for the end of the file."""
        if self._codec is None:
            if self.encoding is None and data.isascii() and b"\0" not in data:
                return data.decode()
            self.encoding = self.encoding or self._detect(data)
            self._codec = codecs.getincrementaldecoder(self.encoding)()
        try:
            return self._codec.decode(data, final=not data)
        except UnicodeError as error:
            if self._codec.errors == "replace":
                raise InputError(f"{self.name} cannot be read as {self.encoding}: {error}") from None
        self._codec.errors = "replace"
        self._doubt(f"{self.name} has bytes that are not {self.encoding}, and they are read as \ufffd")
        return self.decode(data)

    def _detect(self, data: bytes) -> str:
        import chardet

        candidates = (*_UNICODE, *self._code_pages)
        found = chardet.detect(
            _sample(data),
            include_encodings=candidates,
            no_match_encoding=self._code_pages[0],
            compat_names=False,
        )
        encoding = found["encoding"] or "utf-8"
        if encoding in self._code_pages:
            self._doubt(f"{self.name} is not Unicode, and is read as {encoding.replace('cp', 'Windows-')}")
        return encoding

    def _doubt(self, cause: str) -> None:
        self.in_doubt = True
        notify(cause, NAME_THE_ENCODING)


def _sample(data: bytes) -> bytes:
    """What chardet is shown. Moves and numbers would outweigh the few words that tell a code page."""
    if b"\0" in data:
        return re.sub(rb"[.#]", b"o", data)  # It knows UTF-16 by its letters, and a drawing has none.
    return b" ".join(word for word in re.findall(rb"[\w\x80-\xff]+", data) if not word.isascii())
