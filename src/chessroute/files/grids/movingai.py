"""The maps of the MovingAI benchmarks: a short header, and then a character for each square."""

import re

from chessroute.files.grids.legend import Bits, Legend
from chessroute.files.grids.rows import Lines, board_of_rows
from chessroute.model.board import Board
from chessroute.model.errors import InputError
from chessroute.model.numbers import parse_integer

_HEADER = re.compile(r"\s*(type|height|width)\s+(\S+)\s*", re.IGNORECASE)
_TERRAIN = Legend(walls=None, open=(".", "G", "S"))


def is_map(first_line: str) -> bool:
    return bool(_HEADER.fullmatch(first_line))


def parse_map(lines: Lines, name: str, legend: Legend | None) -> Board:
    header = {}
    lines = ((number, line.strip()) for number, line in lines if line.strip())
    for number, line in lines:
        if line.lower() == "map":
            break
        field = _HEADER.fullmatch(line)
        if field is None:
            raise InputError(f"line {number} of {name} should be type, height, width or map")
        header[field[1].lower()] = field[2]
    width, height = (
        parse_integer(header.get(side, ""), f"the {side} in {name}") for side in ("width", "height")
    )
    bits = Bits(legend or _TERRAIN, numeric=False)
    rows = ((number, bits.row(line, f"line {number} of {name}")) for number, line in lines)
    board = board_of_rows(rows, name, y_down=True)
    if (board.width, board.height) != (width, height):
        raise InputError(f"{name} says that it is {width}x{height}, but its rows make {board}")
    if legend:
        bits.report_the_rest(name)
    return board
