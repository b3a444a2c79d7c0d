"""What it costs to land on each square of a board."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_COST

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MOST_IN_A_BYTE = 255
NO_FRACTIONS = "a cost is a whole number, so multiply them all, by 10 or 100 say, and round"


@dataclass(frozen=True)
class Costs:
    """A number for each square, row by row from y = 0, with 0 for a blocked one. Each is 1 byte or 8."""

    packed: bytes = field(repr=False)
    lowest: int
    """Of the open squares."""
    highest: int

    @classmethod
    def of_list(cls, costs: Sequence[int]) -> "Costs":
        highest = checked_cost(max(costs), "a square's cost")
        packed = bytes(costs) if highest <= _MOST_IN_A_BYTE else array("q", costs).tobytes()
        return cls(packed, min(filter(None, costs), default=1), highest)

    @classmethod
    def of_array(cls, costs: "NDArray[Any]") -> "Costs":
        """Zero, a negative number and infinity mean blocked."""
        import numpy as np

        if costs.dtype.kind == "b":
            raise InputError("False and True make a mask of walls, and costs are numbers")
        if costs.dtype.kind == "O" and all(type(cost) is int for cost in costs.flat):
            return cls.of_list([max(cost, 0) for cost in costs.flat])
        if costs.dtype.kind not in "iuf":
            raise InputError(f"costs must be numbers, not {costs.dtype}")
        lowest, highest = costs.min(), costs.max()
        if np.isnan(lowest):
            raise InputError("a cost is nan; write 0 or inf for a blocked square")
        if lowest <= 0 or highest == np.inf:
            is_open = (costs > 0) & (costs < np.inf)
            costs = np.where(is_open, costs, 0)
            highest = costs.max()
            lowest = np.where(is_open, costs, highest).min()
        small = checked_cost(int(highest), "a square's cost") <= _MOST_IN_A_BYTE
        whole = costs.astype(np.uint8 if small else np.int64)
        if costs.dtype.kind == "f" and (whole != costs).any():
            y, x = np.argwhere(whole != costs)[0]
            raise InputError(f"the cost of {x},{y} is {costs[y, x]!s}; {NO_FRACTIONS}")
        return cls(whole.tobytes(), max(int(lowest), 1), int(highest))

    @property
    def cells(self) -> memoryview:
        return memoryview(self.packed).cast("B" if self.highest <= _MOST_IN_A_BYTE else "q")


def checked_cost(cost: int, what: str) -> int:
    if cost > MAX_COST:
        raise too_costly(what)
    return cost


def too_costly(what: str) -> LimitError:
    return LimitError(f"{what} is past the limit of {MAX_COST:,}; divide the costs, and write 0 for a wall")
