"""A board from a grid file, whose content decides its format."""

import os
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from chessroute.files.encodings import Decoder
from chessroute.files.grids.cells import is_filled, parse_cells
from chessroute.files.grids.costs import parse_costs
from chessroute.files.grids.legend import Legend, ValuesLike, parse_legend
from chessroute.files.grids.movingai import is_map, parse_map
from chessroute.files.grids.npy import is_npy, parse_npy
from chessroute.files.text import PathLike, decode_lines, read_chunks, source_name
from chessroute.model.board import Board, changed, parse_board, with_wrap
from chessroute.model.errors import InputError
from chessroute.notices import notify


def read_board(
    path: PathLike,
    *,
    y_down: bool = False,
    cut_corners: bool = True,
    encoding: str | None = None,
    walls: ValuesLike = None,
    open: ValuesLike = None,
    costs: bool = False,
    wrap: str | None = None,
) -> Board:
    """A board from a grid file. In a drawing, the top line is the highest rank, unless `y_down`.

    `walls` lists the values or characters that are blocked, or `open` those that are not, as text such as
    "17 18" or as a list. The rest are the other. With `costs`, the numbers are as in `Board.from_costs`.
    """
    name, legend = source_name(path), parse_legend(walls, open)
    if costs and legend:
        raise InputError("among costs, 0 is what is blocked, so the walls and open squares cannot be named")
    decoder, chunks = Decoder(name, encoding), read_chunks(path, name)
    head = next(chunks, b"")
    if is_npy(head):
        board = parse_npy(b"".join([head, *chunks]), name, legend, costs=costs)
    else:
        board = parse_grid(
            decode_lines(chain([head], chunks), decoder), name, legend, y_down=y_down, costs=costs
        )
    if board.costs and board.costs.highest <= 1 and board.blocked:
        notify(
            f"{name} holds no cost above 1: as costs, 0 is blocked and 1 open, the reverse of a file of walls"
        )
    return with_wrap(changed(board, cut_corners=bool(cut_corners)), wrap)


def read_named_board(text: str, **options: Any) -> Board:
    """The board in the file of this name. Other text is a mistyped size. Options are `read_board`'s."""
    exists = os.path.isfile(text)  # noqa: PTH113 (unlike Path.is_file, it never raises)
    is_file = exists or text == "-" or re.search(r"[/\\]|\.[A-Za-z]", text)
    return read_board(text, **options) if is_file else parse_board(text)


def parse_grid(
    text: Iterable[str], name: str, legend: Legend | None = None, *, y_down: bool = False, costs: bool = False
) -> Board:
    """The board in a text file, whose first filled line tells its format."""
    lines, head = enumerate(text, 1), []
    for number, line in lines:
        head.append((number, line))
        if is_map(line):
            if costs:
                raise InputError(f"{name} is a MovingAI map, which holds walls and no costs")
            return parse_map(chain(head[-1:], lines), name, legend)
        if is_filled(line) and costs:
            return parse_costs(chain(head, lines), name)
        if is_filled(line):
            return parse_cells(chain(head, lines), name, legend, y_down=y_down)
    raise InputError(f"{name} is empty")
