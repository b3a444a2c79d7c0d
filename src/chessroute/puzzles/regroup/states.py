"""The rules of `regroup` on packed states, and a bound on the moves that are left."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from chessroute.model.setup import Setup
from chessroute.model.step import Step
from chessroute.puzzles.best_first import NEVER
from chessroute.puzzles.packed_men import Line, LoneMoves, Planes, bits
from chessroute.puzzles.regroup.assignment import least_total


class Rules(NamedTuple):
    """With both `alternate` and `runs`, the sides take turns to make a run."""

    alternate: bool = False
    no_attack: bool = False
    runs: bool = False


class Regrouping:
    """A state is the men's planes, and above them a bit that is set when Black must move."""

    def __init__(self, setup: Setup, goal: Setup, rules: Rules, *, black_first: bool = False) -> None:
        self.rules = rules
        self.planes = planes = Planes(setup, setup.men.values())
        self.turn_bit = rules.alternate << planes.size
        self.start = planes.pack(setup.men) | self.turn_bit * black_first
        self.goal = planes.pack(goal.men)
        self.plane_masks = [planes.full_plane << first for first in range(0, planes.size, planes.area)]
        self.sides = {
            color: sum(
                mask for mask, man in zip(self.plane_masks, planes.kinds, strict=True) if man.color == color
            )
            for color in ("white", "black")
        }
        self.lines = cache(self._lines)
        self._in_range = cache(lambda node: sum({1 << line.target for line in self.lines(node, True)}))
        self._cost = lru_cache(2**18)(self._least_cost)
        alone = LoneMoves(bits(self.men(self.start)), self._ends)
        self.nodes = alone.nodes
        self._distances = cache(lambda goal: alone.distances_to([goal]))

    def _lines(self, node: int, capturing: bool = False) -> list[Line]:
        return self.planes.lines(self.planes.man(node), self.planes.square(node), capturing=capturing)

    def _ends(self, node: int) -> set[int]:
        return {self.planes.end_of(node, line) for line in self.lines(node)}

    def men(self, state: int) -> int:
        return state & ~self.turn_bit

    def enemies_of(self, node: int) -> int:
        """The planes of the other colour."""
        return self.sides["black" if self.planes.man(node).color == "white" else "white"]

    def following(self, state: int) -> Iterator[int]:
        men = self.men(state)
        movers = men & self.sides["black" if state & self.turn_bit else "white"] if self.turn_bit else men
        for node in bits(movers):
            rest = men ^ 1 << node
            for end in self._journeys(rest, node):
                yield rest | 1 << end | ~state & self.turn_bit

    def _journeys(self, rest: int, start: int) -> dict[int, int]:
        """Each node where one move or run from `start` can end, with the node before it."""
        occupied = self.planes.occupied(rest)
        came_from: dict[int, int] = {}
        queue = [start]
        for node in queue:
            for line in self.lines(node):
                end = self.planes.end_of(node, line)
                if (
                    end == start
                    or end in came_from
                    or occupied >> line.target & 1
                    or not line.is_open(occupied)
                ):
                    continue
                if not (self.rules.no_attack and self._has_attack(rest | 1 << end)):
                    came_from[end] = node
                    queue += [end] * self.rules.runs
        return came_from

    def _has_attack(self, men: int) -> bool:
        white, black = (self.planes.occupied(men & side) for side in self.sides.values())
        for side, enemies in zip(self.sides.values(), (black, white), strict=True):
            for node in bits(men & side):
                if enemies & self._in_range(node) and any(
                    enemies >> line.target & 1 and line.is_open(white | black)
                    for line in self.lines(node, True)
                ):
                    return True
        return False

    def steps(self, before: int, after: int) -> list[Step]:
        """The steps of the move or run between two states."""
        before, after = self.men(before), self.men(after)
        start, end = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        came_from, steps = self._journeys(before & after, start), []
        while end != start:
            steps.append(self.planes.step(1 << came_from[end], 1 << end))
            end = came_from[end]
        return steps[::-1]

    def bound(self, state: int) -> int:
        needs = {"white": 0, "black": 0}
        for man, mask in zip(self.planes.kinds, self.plane_masks, strict=True):
            needs[man.color] += self._cost(state & mask, self.goal & mask)
        if not self.turn_bit:
            return sum(needs.values())
        first, second = ("black", "white") if state & self.turn_bit else ("white", "black")
        return max(2 * needs[first] - 1, 2 * needs[second])

    def _least_cost(self, men: int, goals: int) -> int:
        """The moves that one kind of men would need if nobody stood in their way."""
        columns = [self._distances(goal) for goal in bits(goals)]
        costs = [[column.get(node, NEVER) for column in columns] for node in bits(men)]
        if self.rules.runs:
            costs = [[cost if cost == NEVER else min(cost, 1) for cost in row] for row in costs]
        return least_total(costs)
