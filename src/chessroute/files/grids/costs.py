"""Grids whose numbers are costs, as plain text or CSV."""

import re
from collections.abc import Sequence

from chessroute.files.grids.cells import counts_up, is_filled, separated_cells
from chessroute.files.grids.legend import is_infinity, number_in
from chessroute.files.grids.rows import Lines, board_of_rows
from chessroute.model.board import Board, changed
from chessroute.model.costs import NO_FRACTIONS, Costs, checked_cost
from chessroute.model.errors import ChessrouteError, InputError, quoted
from chessroute.model.limits import MAX_COST
from chessroute.model.numbers import refuse_rounded
from chessroute.notices import notify

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_QUOTED_WITH_A_COMMA = re.compile(r'"\s*[-−+]?[0-9]+(,[0-9]+)+\s*"')


def parse_costs(lines: Lines, name: str) -> Board:
    """The board whose costs the lines list, from y = 0. At least one of them must be filled."""
    cost_in, costs = _CostOfCell(), list[int]()

    def wall_rows() -> Lines:
        for number, line in lines:
            if is_filled(line):
                cells = _cells_of(line, f"line {number} of {name}", is_first=not costs)
                try:
                    row = list(map(cost_in.__getitem__, cells))
                except ChessrouteError as error:
                    raise error.about(f"line {number} of {name}") from None
                costs.extend(row)
                yield number, "".join(["0" if cost else "1" for cost in row])

    return changed(board_of_rows(wall_rows(), name, y_down=True), costs=Costs.of_list(costs))


def _cells_of(line: str, place: str, *, is_first: bool) -> Sequence[str]:
    """The line's cells, with a word about any other way in which it could be read."""
    # A comma in quotes is within one number, unless the quotes hold the whole row.
    quote = _QUOTED_WITH_A_COMMA.search(line) if '"' in line else None
    cells = [quote[0].strip('"')] if quote and quote[0] != line.strip() else separated_cells(line)
    # Programs often end each row with its separator. A square that is really missing makes a ragged row.
    cells = cells[:-1] if len(cells) > 1 and not cells[-1] else cells
    if is_first and counts_up(cells):
        notify(f"{place} looks like the columns' numbers, but is read as a row of squares")
    if is_first and 1 < len(cells) == len(line.strip(' \t"')) <= len(str(MAX_COST)):
        notify(f"{place} has no separators, so each digit is read as the cost of one square")
    return cells


class _CostOfCell(dict[str, int]):
    """From each cell to its cost, or 0 for a blocked square. A cell is judged when it is first met."""

    def __missing__(self, cell: str) -> int:
        self[cell] = cost = 0 if is_infinity(cell) else _cost_in(cell)
        return cost


def _cost_in(cell: str) -> int:
    number = None if cell.isalpha() else number_in(cell)
    if number is None:
        found = quoted(cell, 30) if cell else "an empty cell"
        raise InputError(
            f"{found} is not a cost; each square has a number, 0 if it is blocked, with no title or labels"
        )
    if number <= 0:
        return 0
    if _THOUSANDS.fullmatch(cell):
        raise InputError(f"{quoted(cell)} may be in thousands, or have decimals; write the digits alone")
    if number != number.to_integral_value():
        raise InputError(f"{quoted(cell, 30)} is a fraction; {NO_FRACTIONS}")
    if int(number.as_tuple().exponent) > 0:
        refuse_rounded(cell)
    return checked_cost(int(number), "a square's cost")
