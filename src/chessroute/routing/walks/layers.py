"""The squares that are exactly 0, 1, 2 and so on moves from a goal, and a walk down through them."""

from collections.abc import Iterable

from chessroute.model.errors import LimitError
from chessroute.model.legs import Leg, Legs, legs_of, tidied
from chessroute.model.limits import MAX_WALK_STEPS
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.vectors import minus, plus
from chessroute.routing.walks.table import MoveTable


class Layers:
    """Each layer follows from the one before, so once one comes round again, they repeat for ever."""

    def __init__(self, table: MoveTable, goals: Iterable[Offset], moves: int) -> None:
        self._table, self._moves = table, moves
        self._layers = [table.grid(squares := sum(1 << table.bit(goal) for goal in goals))]
        numbers = {self._layers[0].bits: 0}
        self._first_repeated = moves + 1
        for number in range(1, moves + 1):
            if number * table.bits > MAX_WALK_STEPS:
                raise LimitError(f"the search for this walk is past the limit of {MAX_WALK_STEPS:,} steps")
            report("searching", number)
            layer = table.grid(squares := table.before(squares))
            if numbers.setdefault(layer.bits, number) < number:
                self._first_repeated = numbers[layer.bits]
                break
            self._layers.append(layer)

    def holds(self, square: Offset, moves: int) -> bool:
        """Whether a walk of so many moves leads from the square to a goal."""
        return minus(square, self._table.window.corner) in self._layers[self._number(moves)]

    def legs_from(self, start: Offset) -> tuple[Legs, Offset] | None:
        """A walk of all the moves, and the goal where it ends. A loop that it falls into becomes one leg."""
        if not self.holds(start, self._moves):
            return None
        table, here, left = self._table, start, self._moves
        origins = {move: table.grid(squares) for move, squares in table.origins.items()}
        legs: list[Leg] = []
        played: list[Offset] = []
        seen: dict[tuple[Offset, int], int] = {}
        while left:
            began = seen.setdefault((here, self._number(left)), len(played))
            if loop := tuple(played[began:]):
                times = (left - self._first_repeated) // len(loop)
                legs += [*legs_of(played[:began]), Leg(loop, times + 1)]
                left, played, seen = left - times * len(loop), [], {}
                continue
            # Taking the last move back, where that will do, closes a loop soonest.
            undone = [(-x, -y) for x, y in played[-1:] if (-x, -y) in origins]
            place = minus(here, table.window.corner)
            legal = (move for move in (*undone, *origins) if place in origins[move])
            played.append(next(move for move in legal if self.holds(plus(here, move), left - 1)))
            here, left = plus(here, played[-1]), left - 1
        return tidied([*legs, *legs_of(played)]), here

    def _number(self, moves: int) -> int:
        first = self._first_repeated
        return moves if moves < first else first + (moves - first) % (len(self._layers) - first)
