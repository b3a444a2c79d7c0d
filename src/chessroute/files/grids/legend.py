"""Which values or characters of a grid are walls, and which are open squares."""

import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import NamedTuple, TypeAlias

from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy
from chessroute.notices import notify

ValuesLike: TypeAlias = str | float | Iterable[str | float] | None
Value: TypeAlias = Decimal | str

NAME_THE_WALLS = (
    Remedy("for other values, name the blocked ones with {}", Option("walls")),
    Remedy("or the open ones with {}", Option("open")),
)
READ_AS_COSTS = Remedy("if its numbers are costs, use {}", Option("costs", True))

_INFINITY = re.compile(r"[-−+]?(inf|infinity|∞)", re.IGNORECASE)
_NUMBER = re.compile(r"[-−+]?[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]{1,3})?")
_TRUTH = {"false": Decimal(0), "true": Decimal(1)}
_MOST_SHOWN = 8


def number_in(cell: str) -> Decimal | None:
    """The cell's number, if it holds one. Spreadsheets and NumPy write 1 as 1.0, 1,00, 1.000e+00 or TRUE."""
    if _NUMBER.fullmatch(cell):
        return Decimal(cell.replace(",", ".").replace("−", "-"))
    return _TRUTH.get(cell.lower())


def is_infinity(cell: str) -> bool:
    return _INFINITY.fullmatch(cell) is not None


class Legend(NamedTuple):
    """The words that name the walls and the open squares. Where one is None, it takes all the rest."""

    walls: tuple[str, ...] | None
    open: tuple[str, ...] | None

    def names(self, word: str) -> bool:
        return word in (*(self.walls or ()), *(self.open or ()))


def parse_legend(walls: ValuesLike, open: ValuesLike) -> Legend | None:
    if walls is None and open is None:
        return None
    return Legend(_words(walls, "walls"), _words(open, "open squares"))


def _words(values: object, what: str) -> tuple[str, ...] | None:
    if values is None:
        return None
    if isinstance(values, str):
        words = [word for word in re.split(r"\s+|(?<=\w)[,;]", values) if word] or list(values[:1])
    else:
        listed = list(values) if isinstance(values, Iterable) else [values]
        words = [str(each) for each in listed] if all(isinstance(each, str | Real) for each in listed) else []
    if not words:
        raise InputError(f'{quoted(values)} does not name the {what}; list their values, as in "17 18"')
    return tuple(words)


class Bits(dict[str, str]):
    """From each cell of one grid to "1" for a wall, or "0". A cell is judged when it is first met."""

    def __init__(self, legend: Legend | None, *, numeric: bool) -> None:
        self._is_usual, self._numeric = legend is None, numeric
        walls, open = legend or ((("1",), ("0",)) if numeric else (("#",), (".",)))
        self._walls, self._open = self._values(walls), self._values(open)
        if both := (self._walls or set()) & (self._open or set()):
            raise InputError(f"{_listed(both)} cannot be both a wall and an open square")
        self._met: set[Value] = set()

    def _values(self, words: tuple[str, ...] | None) -> set[Value] | None:
        if words is None:
            return None
        if self._numeric:
            return {word if (number := number_in(word)) is None else number for word in words}
        return {*words, *"".join(words)}

    def __missing__(self, cell: str) -> str:
        if self._is_usual and is_infinity(cell):
            raise InputError(f"{quoted(cell)}, but a grid holds only 0 and 1", READ_AS_COSTS)
        value = number_in(cell) if self._numeric else cell
        if not cell or value is None:
            found = f"{quoted(cell, 30)} among numbers" if cell else "an empty cell"
            raise InputError(f"{found}; a grid has a value in every cell, and no title or labels")
        is_wall = value in self._walls if self._walls is not None else value not in (self._open or ())
        if not is_wall and self._open is not None and value not in self._open:
            if not self._is_usual:
                raise InputError(f"{quoted(cell, 30)}, which is named neither a wall nor an open square")
            usual = "0 and 1" if self._numeric else ". and #"
            raise InputError(
                f"{quoted(cell, 30)}, but a grid holds only {usual}, with no title or labels",
                *[READ_AS_COSTS] * self._numeric,
                *NAME_THE_WALLS,
            )
        self._met.add(value)
        self[cell] = bit = "01"[is_wall]
        return bit

    def row(self, cells: Iterable[str], place: str) -> str:
        try:
            if isinstance(cells, str) and cells.isascii():
                return cells.translate(_ByCode(self))
            return "".join(map(self.__getitem__, cells))
        except InputError as error:
            raise InputError(f"{place} has {error.message.cause}", *error.message.remedies) from None

    def report_the_rest(self, name: str) -> None:
        """Say what went unnamed, unless it is one value, since a label or a slip would hide there."""
        rest = self._met - (self._walls or set()) - (self._open or set())
        if len(rest) > 1 or rest == self._met:
            taken_for = "open" if self._open is None else "blocked"
            notify(f"in {name}, the squares with {_listed(rest)} are read as {taken_for}")


class _ByCode:
    """Cells as `str.translate` looks them up. In ASCII it asks once for each kind, and so is very quick."""

    def __init__(self, cells: dict[str, str]) -> None:
        self._cells = cells

    def __getitem__(self, code: int) -> str:
        return self._cells[chr(code)]


def _listed(values: set[Value]) -> str:
    shown = [quoted(each, 20) if isinstance(each, str) else str(each) for each in sorted(values, key=str)]
    return ", ".join(shown[:_MOST_SHOWN]) + " and more" * (len(shown) > _MOST_SHOWN)
