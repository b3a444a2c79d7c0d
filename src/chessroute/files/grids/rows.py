"""What every grid format comes to: rows of 0 and 1, and the board that they make."""

from collections.abc import Iterator
from typing import TypeAlias

from chessroute.model.bitgrid import BitGrid
from chessroute.model.board import Board, changed
from chessroute.model.errors import InputError

Lines: TypeAlias = Iterator[tuple[int, str]]
"""Each line after its number."""


def board_of_rows(rows: Lines, name: str, *, y_down: bool) -> Board:
    """The board that has a wall for each 1 of the rows. The first row is the top one."""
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
