"""Boards from files: drawings, numeric grids, MovingAI maps and NumPy arrays."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from chessroute.files.text import PathLike, decode_lines, opened, source_name
from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, changed, parse_board
from chessroute.model.errors import InputError, quoted
from chessroute.model.numbers import parse_integer

_Lines = Iterator[tuple[int, str]]
"""Each line after its number."""

_NPY_SIGNATURE = b"\x93NUMPY"
_DRAWN_AS_BITS = str.maketrans(".#", "01")
_MAP_AS_BITS = bytes(ord("0" if chr(byte) in ".GS" else "1") for byte in range(256))
_MAP_HEADER = re.compile(r"(type|height|width)\s+(\S+)", re.IGNORECASE)
_CELL_SPELLINGS = {"false": "0", "true": "1"}


def read_board(
    path: PathLike, *, y_down: bool = False, cut_corners: bool = True, encoding: str | None = None
) -> Board:
    """A board from a grid file. In a drawing, the top line is the highest rank, unless `y_down`."""
    with opened(path) as stream:
        name = source_name(path)
        if stream.peek(len(_NPY_SIGNATURE)).startswith(_NPY_SIGNATURE):
            board = _read_npy(stream, name)
        else:
            board = parse_grid(decode_lines(stream, name, encoding), name, y_down=y_down)
    return changed(board, cut_corners=bool(cut_corners))


def read_named_board(text: str, *, y_down: bool = False, encoding: str | None = None) -> Board:
    """For text that is no size, and so is either a file's name or a mistyped size."""
    try:
        is_file = text == "-" or bool(re.search(r"[/\\]|\.[A-Za-z]", text)) or Path(text).is_file()
    except (OSError, ValueError):
        is_file = False
    return read_board(text, y_down=y_down, encoding=encoding) if is_file else parse_board(text)


def _read_npy(stream: io.BufferedReader, name: str) -> Board:
    import numpy as np

    try:
        mask = np.load(stream if stream.seekable() else io.BytesIO(stream.read()), allow_pickle=False)
    except MemoryError:
        raise InputError(f"{name} claims an array too large for memory") from None
    except Exception:
        # A damaged header fails in NumPy's tokenizer, parser or reader, each with an error of its own.
        raise InputError(f"{name} is damaged, or is not an array of numbers") from None
    try:
        return Board.from_mask(mask)
    except InputError as error:
        raise error.about(name) from None


def parse_grid(text: Iterable[str], name: str, *, y_down: bool = False) -> Board:
    lines: _Lines = (
        (number, line.strip(" \xa0"))
        for number, line in enumerate(text, 1)
        if line.strip(' \xa0\t,;"') and not re.fullmatch(r'"?sep=."?', line.strip())
    )
    first = next(lines, None)
    if first is None:
        raise InputError(f"{name} is empty")
    lines = chain([first], lines)
    if _MAP_HEADER.fullmatch(first[1].strip()):
        return _parse_map(lines, name)
    is_drawing = not re.search(r"\w", first[1])
    rows = ((number, _parse_row(line, is_drawing, f"line {number} of {name}")) for number, line in lines)
    return _board_of(rows, name, y_down=y_down or not is_drawing)


def _parse_row(line: str, is_drawing: bool, place: str) -> str:
    """The row as a string of 0 and 1."""
    signs = ".#" if is_drawing else "01"
    separator = next((sign for sign in "\t;, " if sign in line.rstrip()), None)
    if separator is None:
        cells = line.strip('"\t')
        if not is_drawing and cells.strip("01"):
            cells = _parse_cell(cells, signs, place)
    elif not line[1::2].strip(separator) and not line[::2].strip(signs):
        cells = line[::2]
    else:
        fields = line.rstrip(f"{separator} \t").split(None if separator == " " else separator)
        cells = "".join(_parse_cell(field.strip(' \xa0"'), signs, place) for field in fields)
    if stray := cells.strip(signs):
        raise _bad_cell(stray[0], place)
    return cells.translate(_DRAWN_AS_BITS) if is_drawing else cells


def _parse_cell(field: str, signs: str, place: str) -> str:
    # Spreadsheets and NumPy write 1 as 1.0, 1,00, 1.000e+00 or TRUE.
    cell = _CELL_SPELLINGS.get(field.lower()) or re.sub(r"(?<=[01])([.,]0+)?([eE][+-]?0+)?$", "", field)
    if len(cell) != 1 or cell not in signs:
        raise _bad_cell(field, place)
    return cell


def _bad_cell(text: str, place: str) -> InputError:
    found = quoted(text, 30) if text else "an empty cell"
    return InputError(
        f"{place} has {found}; a grid holds only . and #, or only 0 and 1, with no title or labels"
    )


def _parse_map(lines: _Lines, name: str) -> Board:
    header = {}
    for number, line in lines:
        if line.strip().lower() == "map":
            break
        field = _MAP_HEADER.fullmatch(line.strip())
        if field is None:
            raise InputError(f"line {number} of {name} should be type, height, width or map")
        header[field[1].lower()] = field[2]
    width, height = (
        parse_integer(header.get(side, ""), f"the {side} in {name}") for side in ("width", "height")
    )
    rows = (
        (number, line.strip().encode("ascii", "replace").translate(_MAP_AS_BITS).decode())
        for number, line in lines
    )
    board = _board_of(rows, name, y_down=True)
    if (board.width, board.height) != (width, height):
        raise InputError(f"{name} says that it is {width}x{height}, but its rows make {board}")
    return board


def _board_of(rows: _Lines, name: str, *, y_down: bool) -> Board:
    packed, width = [], 0
    for number, row in rows:
        width = width or len(row)
        if len(row) != width or not row:
            raise InputError(
                f"{name} is ragged: line {number} has {len(row)} squares, and the first row {width}"
            )
        packed.append(int(row[::-1], 2).to_bytes((width + 7) // 8, "little"))
    if not packed:
        raise InputError(f"{name} has no rows")
    blocked = BitGrid(b"".join(packed if y_down else reversed(packed)), len(packed[0]))
    return changed(Board(width, len(packed)), blocked=blocked or frozenset(), y_down=y_down)
