"""The values in one of the page's calls. A link can put anything there, so each is checked."""

from dataclasses import dataclass

from chessroute.files.tables import Record
from chessroute.model.errors import InputError, quoted
from chessroute.model.numbers import parse_integer


@dataclass(frozen=True)
class Fields:
    values: Record
    file: bytes = b""

    def text(self, key: str) -> str:
        """Empty if it is absent."""
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise InputError(f"{key} must be text, not {quoted(value)}")
        return value

    def flag(self, key: str) -> bool:
        return bool(self.values.get(key))

    def number(self, key: str) -> int:
        """1 if it is absent."""
        return parse_integer(self.values.get(key, 1), key, least=1)
