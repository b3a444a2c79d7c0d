"""Results as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from chessroute.model.board import Board
from chessroute.model.errors import InputError, quoted
from chessroute.model.legs import Leg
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
    return {
        key: decimal_text(value) if key == "count" and isinstance(value, int) else json_value(value)
        for key, value in result._json_fields().items()
    }


def json_value(value: Any) -> Any:
    if value is None or isinstance(value, str | bool | float):
        return value
    if isinstance(value, int):
        return value if -_SAFE <= value <= _SAFE else decimal_text(value)
    if type(value) is Square and abs(value.x) + abs(value.y) <= _SAFE:
        return [*value]
    if isinstance(value, Leg):
        return {"offsets": json_value(value.offsets), "times": json_value(value.times)}
    if isinstance(value, tuple | list):
        return [json_value(item) for item in value]
    if isinstance(value, Piece | Board):
        return str(value)
    if isinstance(value, Mapping):
        return {key: json_value(item) for key, item in value.items()}
    # A NumPy array is known by its method, so that NumPy need not be loaded to ask.
    return value.tolist() if hasattr(value, "tolist") else to_json(value)


json_line = json.JSONEncoder(check_circular=False, allow_nan=False).encode
"""One line of ASCII, whatever the text in it."""
