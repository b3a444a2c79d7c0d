"""Records in JSON Lines or CSV, read as a stream."""

import csv
import json
import math
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from chessroute.model.errors import ChessrouteError, InputError, quoted
from chessroute.model.limits import MAX_LINE_LENGTH
from chessroute.model.numbers import too_many_digits

Record = dict[str, Any]
_Lines = Iterator[str | ChessrouteError]

_MOST_TITLE_LINES = 20
_MOST_DEPTH = 100


class RecordStream(NamedTuple):
    columns: list[str] | None
    """None for JSON Lines."""
    records: Iterator[tuple[int, Record | ChessrouteError]]
    """Each record after its line number, or in its place what is wrong with the line."""
    delimiter: str | None = None


def read_records(lines: _Lines, required: Collection[str], optional: Collection[str]) -> RecordStream:
    """The lines' records, as JSON Lines or as CSV, whichever shows first. Known keys may be in any case."""
    known = frozenset([*required, *optional])
    before: list[str | ChessrouteError] = []
    for line in lines:
        before.append(line)
        if isinstance(line, InputError) and len(before) == 1:
            raise line
        if isinstance(line, ChessrouteError):
            continue
        if line.lstrip().startswith(("{", "[")) or len(before) > _MOST_TITLE_LINES:
            break
        for delimiter in ",;\t|":
            columns = [_key(cell.strip(' \xa0"'), known) for cell in line.split(delimiter)]
            if len(known.intersection(columns)) >= 2:
                return _read_csv(chain([line], lines), len(before), delimiter, required, known)
    numbered = enumerate(chain(before, lines), 1)
    filled = ((number, line) for number, line in numbered if not isinstance(line, str) or line.strip())
    return RecordStream(None, ((number, _json_record(line, known)) for number, line in filled))


@lru_cache(maxsize=256)
def _key(name: str, known: frozenset[str]) -> str:
    plain = re.sub(r"[\s-]+", "_", name.strip().lower())
    return plain if plain in known else name


def _read_csv(
    lines: _Lines, first_number: int, delimiter: str, required: Collection[str], known: frozenset[str]
) -> RecordStream:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    # Unlike a generator, `map` can go on after an error, and so can the reader.
    rows = csv.reader(map(_text_of, lines), delimiter=delimiter, skipinitialspace=True)
    header = [_key(cell.strip(), known) for cell in next(rows)]
    while header and not header[-1]:
        header.pop()
    columns = [name or f"column {index}" for index, name in enumerate(header, 1)]
    if missing := [name for name in required if name not in columns]:
        raise InputError(f"the header on line {first_number} has no column {' or '.join(missing)}")
    if len(set(columns)) < len(columns):
        twice = next(name for name in columns if columns.count(name) > 1)
        raise InputError(f"the header on line {first_number} has the column {quoted(twice)} twice")

    def records() -> Iterator[tuple[int, Record | ChessrouteError]]:
        unread = 0
        while True:
            number = first_number + rows.line_num + unread
            try:
                cells = [cell.strip() for cell in next(rows)]
            except StopIteration:
                return
            except ChessrouteError as error:
                unread += 1
                yield number, error
                continue
            except csv.Error as error:
                yield number, InputError(f"the row is not CSV: {error}")
                continue
            if any(cells):
                yield number, _csv_record(columns, cells, delimiter)

    return RecordStream(columns, records(), delimiter)


def _text_of(line: str | ChessrouteError) -> str:
    if isinstance(line, ChessrouteError):
        raise line
    return f"{line}\n"


def _csv_record(columns: list[str], cells: list[str], delimiter: str) -> Record | ChessrouteError:
    if any(cells[len(columns) :]):
        return InputError('the row has more cells than the header; put quotes round a square such as "4,3"')
    # A quote that is never closed takes in the rows after it, and those must not vanish unremarked.
    if any(line.count(delimiter) >= len(columns) - 1 for cell in cells for line in cell.split("\n")[1:]):
        return InputError("a quoted cell runs on over lines that look like rows; is a closing quote missing?")
    return {column: cell for column, cell in zip(columns, cells, strict=False) if cell}


def _json_record(line: str | ChessrouteError, known: frozenset[str]) -> Record | ChessrouteError:
    try:
        return parse_record(_text_of(line), known)
    except ChessrouteError as error:
        return error


def parse_record(text: str, known: frozenset[str]) -> Record:
    """One JSON object."""
    try:
        record = _DECODER.decode(text.strip())
    except ChessrouteError:
        raise
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("["):
            raise _not_an_object() from None
        if not text.lstrip().startswith("{"):
            raise InputError("this is not a JSON object, nor a row under a CSV header") from None
        raise InputError(f"this is not valid JSON: {error.msg.lower()} (character {error.pos + 1})") from None
    except ValueError:
        raise too_many_digits("a number") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(record, dict):
        raise _not_an_object()
    if len(text) > 2 * _MOST_DEPTH and _depth(record) > _MOST_DEPTH:
        raise _too_deep()
    if known.issuperset(record):
        return record
    return _without_repeats([(_key(key, known), value) for key, value in record.items()])


def _not_an_object() -> InputError:
    return InputError("expected one JSON object a line, in braces, with no list round them")


def _too_deep() -> InputError:
    return InputError(f"the JSON is nested more than {_MOST_DEPTH} deep")


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, list | dict)]:
        depth += 1
        level = [item for each in level for item in (each.values() if isinstance(each, dict) else each)]
    return depth


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quoted(key)} is given twice")
            seen.add(key)
    return record


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{quoted(text)} is not a number that JSON can hold")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_finite, parse_constant=_finite)
