"""A whole ending, such as KBNvK: its notation, its longest mate and its share of wins."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from chessroute.endings.results import EndingReport
from chessroute.endings.solver import grid_of
from chessroute.endings.state import COLORS
from chessroute.endings.tables.slices import Slice, seating
from chessroute.endings.tables.store import TableStore
from chessroute.endings.tables.table import SolvedSlice
from chessroute.endings.tables.units import Grid, Unit, unit_of
from chessroute.model.board import Board
from chessroute.model.errors import InputError, quoted
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece
from chessroute.model.setup import Chessman, Setup, man_for

# A small v parts the sides. Failing that a capital does, or Black's men begin at the second king.
_FORMS = (
    re.compile(r"([A-Z]+) *(?:vs?\.?|-) *([A-Z]+)"),
    re.compile(r"([A-UW-Z]+) *(?:vs\.?|v|-) *([A-UW-Z]+)", re.IGNORECASE | re.ASCII),
    re.compile(r"(K[A-JL-UW-Z]*)(K[A-JL-UW-Z]*)", re.IGNORECASE | re.ASCII),
)


def parse_material(text: object, pieces: Mapping[str, Piece]) -> list[Chessman]:
    """White's men and then Black's, from text such as KBNvK."""
    sides = isinstance(text, str) and next(
        filter(None, (each.fullmatch(text.strip()) for each in _FORMS)), None
    )
    if not sides:
        raise InputError(f"{quoted(text)} is not an ending; write White's men, a v, and Black's, as in KBNvK")
    white, black = (
        [man_for(letter, pieces, quoted(text)) for letter in side.upper()] for side in sides.groups()
    )
    return white + [man._replace(color="black") for man in black]


def ending_report(men: Sequence[Chessman], board: Board, max_states: int) -> EndingReport:
    """Pawns stand on any rank but the first and the last."""
    material = "v".join("".join(man.letter for man in men if man.color == color) for color in COLORS)
    grid, store, counts = grid_of(board), TableStore(max_states), Counter[Slice]()
    if len(men) > (room := grid.size - len(grid.holes)):
        raise InputError(f"{len(men)} men do not fit on a board of {plural(room, 'square')}")

    def counted() -> Iterator[Slice]:
        for part in _slices(grid, [unit_of(man) for man in men]):
            if part.is_hopeless:
                return
            counts[part] += 1
            yield part

    store.build(counted())
    tables = {store.table(part): count for part, count in counts.items()}
    won = sum(count * table.census.won for table, count in tables.items())
    if not won:
        return EndingReport(material, board, None, None, 0.0)
    legal = sum(count * table.census.legal for table, count in tables.items())
    hardest = max(tables, key=lambda table: table.census.longest)
    setup = _hardest_position(hardest, board)
    return EndingReport(material, board, hardest.census.longest, str(setup), won / legal, setup)


def _slices(grid: Grid, units: Sequence[Unit]) -> Iterator[Slice]:
    """The slice of each placement of the pawns."""
    pieces = [unit for unit in units if not unit.is_pawn]
    pawns = Counter(unit for unit in units if unit.is_pawn)
    free = [square for square in range(grid.width, grid.size - grid.width) if square not in grid.holes]

    def placements(counts: Sequence[int], taken: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if not counts:
            yield taken
            return
        for squares in combinations([square for square in free if square not in taken], counts[0]):
            yield from placements(counts[1:], taken + squares)

    for squares in placements(list(pawns.values()), ()) if pawns.total() <= len(free) else ():
        yield seating(grid, "mate", (*pieces, *pawns.elements()), squares).slice


def _hardest_position(table: SolvedSlice, board: Board) -> Setup:
    part = table.slice
    row, *others = map(int, np.unravel_index(table.census.hardest, part.shape or (1,)))
    men = [*zip(part.pieces, [part.anchoring.squares[row], *others], strict=False), *part.pawns]
    return Setup(board, {part.grid.square(number): unit.man for unit, number in men})
