"""Results as JSON."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from chessroute.model.board import Board
from chessroute.model.errors import InputError, quoted
from chessroute.model.legs import Leg, Squares
from chessroute.model.messages import Message
from chessroute.model.numbers import decimal_text
from chessroute.model.piece import Piece
from chessroute.model.result import Result
from chessroute.model.square import Square

# JavaScript rounds anything larger without a word.
_SAFE = 2**53 - 1


def to_json(result: Result) -> dict[str, Any]:
    """The object that `--json` prints, as a dict that is ready for `json.dumps`."""
    if not isinstance(result, Result):
        raise InputError(f"{quoted(result)} is not a chessroute result")
    fields = result._json_fields()
    answer = _object(fields)
    if isinstance(count := fields.get("count"), int):
        answer["count"] = decimal_text(count)
    return answer


def json_value(value: Any) -> Any:
    return _WRITERS.get(type(value), _anything_else)(value)


def _integer(number: int) -> int | str:
    return number if -_SAFE <= number <= _SAFE else decimal_text(number)


def _pair(pair: tuple[int, int]) -> list[int | str]:
    x, y = pair
    return [x, y] if abs(x) + abs(y) <= _SAFE else [_integer(x), _integer(y)]


def _array(items: Iterable[Any]) -> list[Any]:
    return [_WRITERS.get(type(item), _anything_else)(item) for item in items]


def _object(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _WRITERS.get(type(value), _anything_else)(value) for key, value in fields.items()}


def _anything_else(value: Any) -> Any:
    if value is None or isinstance(value, str | bool | float):
        return value
    if isinstance(value, Mapping):
        return _object(value)
    if isinstance(value, tuple):
        return _array(value)
    # A NumPy array is known by its method, so that NumPy need not be loaded to ask.
    return value.tolist() if hasattr(value, "tolist") else to_json(value)


# Looking up the exact type is several times quicker than a chain of tests, which `batch` needs.
_WRITERS: dict[type, Callable[[Any], Any]] = {
    str: str,
    Message: str,
    int: _integer,
    tuple: _array,
    list: _array,
    Square: _pair,
    Squares: lambda squares: list(map(_pair, squares.pairs())),
    Leg: lambda leg: {"offsets": list(map(_pair, leg.offsets)), "times": _integer(leg.times)},
    Piece: str,
    Board: str,
}

json_line = json.JSONEncoder(check_circular=False, allow_nan=False).encode
"""One line of ASCII, whatever the text in it."""
