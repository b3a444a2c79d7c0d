"""`chessroute batch`."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import click

from chessroute.api.queries import (
    KEYS,
    OPTIONAL_KEYS,
    REQUIRED_KEYS,
    answer_query,
    board_of_query,
    remembering,
    sized_board,
)
from chessroute.api.serialize import json_line
from chessroute.cli.console import complain, in_flags, status_for
from chessroute.cli.options import costs_option, grid_file_options, max_squares_option
from chessroute.files.encodings import Decoder
from chessroute.files.grids.read import read_named_board
from chessroute.files.spreadsheet import csv_line
from chessroute.files.tables import Record, read_records
from chessroute.files.text import lines_or_faults, read_chunks, source_name
from chessroute.model.board import Board, is_size
from chessroute.model.errors import ChessrouteError
from chessroute.model.numbers import plural
from chessroute.model.square import Spelling
from chessroute.notices import notify
from chessroute.progress import report

_LINES_A_REPORT = 20
_DECIMAL = re.compile(r"(-?[0-9]+),([0-9]*[1-9])")
_CSV_COLUMNS = (
    *("piece", "board", "start", "target", "moves", "count", "squares", "legs"),
    *("reason", "message", "line_number", "error"),
)


@click.command("batch")
@click.argument("file", type=click.Path(allow_dash=True), default="-")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON Lines, even to CSV.")
@costs_option
@grid_file_options
@max_squares_option
def command(file: str, as_json: bool, encoding: str | None, max_squares: int, **grid_flags: Any) -> None:
    """Answer many route queries: JSON Lines or CSV in, the same out.

    A query has piece, start and target, and may have board, blocked, cut_corners, costs, wrap,
    with_count, mod and exactly. FILE is standard input by default.

    \b
    Example:
      echo '{"piece": "knight", "start": "a1", "target": "h8"}' | chessroute batch
    """
    board_named = lru_cache(maxsize=16)(partial(_board_named, grid_flags))
    answer_to = remembering(partial(answer_query, max_squares=max_squares, board_named=board_named))
    name, size, statuses = source_name(file), _size_of(file), []
    lines = _with_progress(lines_or_faults(read_chunks(file, name), Decoder(name, encoding)), size)
    queries = read_records(lines, REQUIRED_KEYS, OPTIONAL_KEYS)
    write = _write_json if as_json or queries.columns is None else _csv_writer(queries.columns)
    may_lose_zeros = queries.delimiter in (";", "\t")
    for number, query in queries.records:
        try:
            if isinstance(query, ChessrouteError):
                raise query
            answer = answer_to(query)
            if may_lose_zeros and (doubt := _lost_zero(query, board_named)):
                notify(f"line {number}: {doubt}; a column that is formatted as text keeps its zeros")
                may_lose_zeros = False
        except ChessrouteError as error:
            answer = {"line_number": number, "error": in_flags(error.message)}
            statuses.append(status_for(error))
            if len(statuses) == 1:
                first_fault = error.message.about(f"line {number}")
        write(query if isinstance(query, dict) else {}, answer)
        # A program at the other end of a pipe may wait for each answer before it asks again.
        if not size:
            sys.stdout.flush()
    sys.stdout.flush()
    if statuses:
        complain(f"{plural(len(statuses), 'line')} got no answer; the first is {in_flags(first_fault)}")
        raise SystemExit(min(statuses))


def _lost_zero(query: Record, board_named: Callable[[str, bool | None], Board]) -> str | None:
    """Where the comma is the decimal sign, a spreadsheet takes the square 4,10 for the number 4,1."""
    for key in ("start", "target", "blocked"):
        square = _DECIMAL.fullmatch(query.get(key, ""))
        if square and (int(square[1]), 10 * int(square[2])) in board_of_query(query, board_named):
            return f"the square {square[0]} may have been {square[0]}0 before a spreadsheet saved it"
    return None


def _size_of(file: str) -> int:
    """The file's size in bytes, or 0 for a pipe, whose end is not known."""
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return status.st_size if stat.S_ISREG(status.st_mode) else 0
    return 0


def _with_progress(lines: Iterator[str | ChessrouteError], size: int) -> Iterator[str | ChessrouteError]:
    """The lines, with progress reported: as a share of `size`, or as a count once a packed file passes it."""
    done = 0
    for number, line in enumerate(lines, 1):
        done += len(str(line)) + 1
        if number % _LINES_A_REPORT == 0:
            report("answering", *((done, size) if done <= size else (number, 0)))
        yield line


def _board_named(grid_flags: dict[str, Any], text: str, costs: bool | None) -> Board:
    if is_size(text) or text == "-":
        return sized_board(text, costs)
    if costs or (costs is None and grid_flags["costs"]):
        return read_named_board(text, costs=True)
    return read_named_board(text, walls=grid_flags["walls"], open=grid_flags["open"])


def _write_json(query: Record, answer: Record) -> None:
    sys.stdout.write(f"{json_line(answer)}\n")


def _csv_writer(columns: list[str]) -> Callable[[Record, Record], None]:
    """Print the header. The input's own columns come before the last, renamed where they would clash."""
    extras = [name for name in columns if name not in KEYS]
    headings = [f"extra.{name}" if name in (*_CSV_COLUMNS, "cost") else name for name in extras]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # This is a file's content, so no text may be lost to the locale's encoding.
        sys.stdout.reconfigure(encoding="utf-8")
    print(csv_line([*_CSV_COLUMNS, *headings, "cost"]))

    def write(query: Record, answer: Record) -> None:
        cells = query | answer | {key: query.get(key) for key in ("start", "target")}
        cells |= {key: answer.get(key) for key in _CSV_COLUMNS[4:]}
        if squares := answer.get("squares"):
            name = Spelling(letters=query["start"][0].isalpha()).name
            cells["squares"] = " ".join(name((int(x), int(y))) for x, y in squares)
        if answer.get("legs") is not None:
            cells["legs"] = json_line(answer["legs"])
        row = [cells.get(key) for key in _CSV_COLUMNS] + [query.get(name) for name in extras]
        row.append(answer.get("cost"))
        sys.stdout.write(csv_line(["" if cell is None else str(cell) for cell in row]) + "\n")

    return write
