"""Squares, and the ways to type and print them."""

import re
from collections.abc import Mapping, Sequence, Set
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeAlias

from chessroute.model.context import set_within
from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_DIGITS
from chessroute.model.numbers import TOO_LARGE, parse_integer, refuse_rounded, too_many_digits

Offset: TypeAlias = tuple[int, int]
SquareLike: TypeAlias = str | Sequence[int]

_ALPHABET = 26
_NAMED = re.compile(r"([A-Za-z]+)([0-9]+)")


class Square(NamedTuple):
    """File and rank, from 0: a1 is `Square(0, 0)`."""

    x: int
    y: int

    def __str__(self) -> str:
        return current_spelling().name(self)


class Spelling(NamedTuple):
    """How squares are printed: `e4`, `4,3`, or from one, `5,4`."""

    letters: bool = True
    one_based: bool = False
    rank_first: bool = False
    """Numbers as the bishop exercise writes them, `4 5`."""

    def name(self, square: tuple[int, int]) -> str:
        x, y = square
        if self.has_letters_for(square):
            return f"{file_letters(x)}{y + 1}"
        x, y = x + self.one_based, y + self.one_based
        return f"{y} {x}" if self.rank_first else f"{x},{y}"

    def has_letters_for(self, square: tuple[int, int]) -> bool:
        """Letters go as far as file zz; beyond that, numbers are easier to read."""
        return self.letters and 0 <= square[0] < _ALPHABET * (_ALPHABET + 1) and square[1] >= 0


_spelling: ContextVar[Spelling] = ContextVar("spelling", default=Spelling())  # noqa: B039 (immutable)
current_spelling = _spelling.get


def spelled(spelling: Spelling) -> AbstractContextManager[None]:
    """Within the block, messages and pictures name squares in this spelling."""
    return set_within(_spelling, spelling)


def file_letters(x: int) -> str:
    """a to z, then aa, ab and so on, as a spreadsheet names its columns."""
    higher, letter = divmod(x, _ALPHABET)
    return (file_letters(higher - 1) if higher else "") + chr(ord("a") + letter)


def parse_square(value: Any, *, one_based: bool = False) -> Square:
    """A square from `e4`, `4,3` or a pair of integers. `one_based` applies to numbers in text."""
    if isinstance(value, str):
        return _parse_text(value.strip(), one_based)
    try:
        x, y = value if isinstance(value, (tuple, list)) or not isinstance(value, _NOT_PAIRS) else ()
    except (TypeError, ValueError):
        raise _not_a_square(value) from None
    if type(x) is int and type(y) is int and abs(x) + abs(y) < TOO_LARGE:
        return Square(x, y)
    return Square(parse_integer(x, "a coordinate"), parse_integer(y, "a coordinate"))


_NOT_PAIRS = (bytes, bytearray, Mapping, Set)


def parse_squares(text: str, *, one_based: bool = False) -> list[Square]:
    return [_parse_text(word, one_based) for word in split_squares(text)]


def split_squares(text: str) -> list[str]:
    """The squares in a list such as `c3 d4`, `a1-b3`, `1,2; 3,4` or `[[1, 2], [3, 4]]`, still as text."""
    joined = re.sub(r"(?<=[0-9]) ?, ?(?=[-−]?[0-9])", ",", " ".join(text.split()))
    words = re.split(r"""[ ;()\[\]"']+""", joined)
    parts = (re.split(r"[,–-]", word) if _NAMED.match(word) else [word.strip(",")] for word in words)
    return [part for each in parts for part in each if part]


def _parse_text(text: str, one_based: bool) -> Square:
    if named := _NAMED.fullmatch(text):
        letters, rank = named.groups()
        x = 0
        for letter in letters[:MAX_DIGITS].lower():
            x = x * _ALPHABET + ord(letter) - ord("a") + 1
        if x > TOO_LARGE:
            raise too_many_digits("a coordinate")
        return Square(x - 1, parse_integer(rank, f"the rank in {quoted(text)}", least=1) - 1)
    refuse_rounded(text)
    numbers = (text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text).split(",")
    if len(numbers) != 2:
        raise _not_a_square(text)
    x, y = (parse_integer(number, f"a coordinate of {quoted(text)}") - one_based for number in numbers)
    return Square(x, y)


def _not_a_square(value: object) -> InputError:
    return InputError(f"{quoted(value)} is not a square; write a name such as e4, or x and y such as 4,3")


def wrapped(x: int, y: int, joins: Offset | None) -> Square:
    """The square that these coordinates come round to, given a board's `joins`."""
    width, height = joins or (0, 0)
    return Square(x % width if width else x, y % height if height else y)
