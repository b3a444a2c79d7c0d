"""Grids as plain text or CSV: drawings, and rows of numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from chessroute.files.grids.legend import Bits, Legend, number_in
from chessroute.files.grids.rows import Lines, board_of_rows
from chessroute.model.board import Board
from chessroute.model.errors import InputError, quoted
from chessroute.notices import notify

_SPACES = " \xa0"
_SEPARATORS = "\t;, "
_EMPTY_ROW = re.compile(r'[ \xa0\t,;"]*|\s*"?sep=."?\s*')


def is_filled(line: str) -> bool:
    """Whether the line holds squares: it is neither empty nor the line in which Excel names its separator."""
    return not _EMPTY_ROW.fullmatch(line)


def parse_cells(lines: Lines, name: str, legend: Legend | None, *, y_down: bool) -> Board:
    """The board that the lines draw or list. At least one of them must be filled."""
    rows = _rows_by_legend(list(lines), legend) if legend else _separated_rows(lines)
    first = next(rows)
    numeric = _are_numbers(first[1]) if legend else number_in(first[1][0]) is not None
    if legend and numeric and counts_up(first[1]):
        notify(f"line {first[0]} of {name} looks like the columns' numbers, but is read as a row of squares")
    bits = Bits(legend, numeric=numeric)

    def bit_rows() -> Lines:
        for number, cells in chain([first], rows):
            if legend and not numeric and _is_no_drawing(cells):
                label = next(cell for cell in first[1] if number_in(cell) is None)
                raise InputError(
                    f"line {first[0]} of {name} has {quoted(label, 30)}, but line {number} has numbers;"
                    " a grid has no title or labels"
                )
            yield number, bits.row(cells, f"line {number} of {name}")

    board = board_of_rows(bit_rows(), name, y_down=y_down or numeric)
    bits.report_the_rest(name)
    return board


def _separated_rows(lines: Lines) -> Iterator[tuple[int, Sequence[str]]]:
    for number, line in lines:
        if is_filled(line):
            yield number, separated_cells(line)


def separated_cells(line: str) -> Sequence[str]:
    return _cells(line, next((each for each in _SEPARATORS if each in line.strip()), None))


def _rows_by_legend(lines: list[tuple[int, str]], legend: Legend) -> Iterator[tuple[int, Sequence[str]]]:
    """Each row's cells. Any character may be a square, so it parts cells only if it does so in every row."""
    filled = [(number, line) for number, line in lines if is_filled(line)]
    texts = [line.strip() for _, line in filled]
    for separator in _SEPARATORS:
        if not legend.names(separator) and all(separator in text for text in texts):
            rows = [(number, _cells(line, separator)) for number, line in filled]
            if separator != " " or _are_numbers(rows[0][1]) or not any(text[1::2].strip() for text in texts):
                return iter(rows)
    if _are_numbers(_cells(texts[0], None)) or _are_numbers(re.split(r"[\s,;]+", texts[0])):
        return _separated_rows(iter(filled))
    if legend.names(" ") or any(" " in text for text in texts):
        return ((number, line) for number, line in lines if line)
    return ((number, _cells(line, None)) for number, line in filled)


def _cells(line: str, separator: str | None) -> Sequence[str]:
    line = line.strip(_SPACES)
    if separator is None:
        line = line.strip('"\t')
        return line if line.isdigit() or number_in(line) is None else [line]
    if len(line) % 2 and not line[1::2].strip(separator) and separator not in line[::2]:
        return line[::2]
    return [cell.strip(f'{_SPACES}"') for cell in line.split(None if separator == " " else separator)]


def _are_numbers(cells: Sequence[str]) -> bool:
    return all(number_in(cell) is not None for cell in cells if cell)


def _is_no_drawing(cells: Sequence[str]) -> bool:
    """Whether the row holds numbers. A drawing has stray digits at most: no row of them, no longer number."""
    if len(cells) > 1 and _are_numbers(cells):
        return True
    return not isinstance(cells, str) and any(len(cell) > 1 and number_in(cell) is not None for cell in cells)


def counts_up(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and any(
        all(cell == str(index) for index, cell in enumerate(cells, start)) for start in (0, 1)
    )
