"""The rules of `regroup` on packed states, and a bound on the moves that are left."""

from collections.abc import Iterator
from functools import cache, lru_cache

from chessroute.graph import UNREACHABLE
from chessroute.model.setup import Setup
from chessroute.model.step import Step
from chessroute.puzzles.packed_men import LoneMoves, PackedMove, Packing, bits
from chessroute.puzzles.regroup.assignment import least_total
from chessroute.puzzles.regroup.rules import RegroupRules


class Regrouping:
    """One `regroup` question. A state is the packed men, and a higher bit that is set on Black's turn."""

    def __init__(self, setup: Setup, goal: Setup, rules: RegroupRules, *, black_first: bool = False) -> None:
        self.rules = rules
        self.packing = packing = Packing(setup, setup.men.values())
        self.turn_bit = rules.alternate << packing.size
        self.start = packing.pack(setup.men) | self.turn_bit * black_first
        self.goal = packing.pack(goal.men)
        self.kind_masks = [packing.every_square << first for first in range(0, packing.size, packing.area)]
        self.sides = {
            color: sum(
                mask for mask, man in zip(self.kind_masks, packing.kinds, strict=True) if man.color == color
            )
            for color in ("white", "black")
        }
        self.moves = cache(self._moves)
        self._in_range = cache(lambda node: sum({1 << move.target for move in self.moves(node, True)}))
        self._cost = lru_cache(2**18)(self._least_cost)
        alone = LoneMoves(bits(self.men(self.start)), self._ends)
        self.nodes = alone.nodes
        self._distances = cache(lambda goal: alone.distances_to([goal]))

    def _moves(self, node: int, capturing: bool = False) -> list[PackedMove]:
        return self.packing.moves(self.packing.man(node), self.packing.square(node), capturing=capturing)

    def _ends(self, node: int) -> set[int]:
        return {self.packing.end_of(node, move) for move in self.moves(node)}

    def men(self, state: int) -> int:
        return state & ~self.turn_bit

    def enemies_of(self, node: int) -> int:
        """The bitboards of the other colour."""
        return self.sides["black" if self.packing.man(node).color == "white" else "white"]

    def following(self, state: int) -> Iterator[int]:
        men = self.men(state)
        movers = men & self.sides["black" if state & self.turn_bit else "white"] if self.turn_bit else men
        for node in bits(movers):
            rest = men ^ 1 << node
            for end in self._journeys(rest, node):
                yield rest | 1 << end | ~state & self.turn_bit

    def _journeys(self, rest: int, start: int) -> dict[int, int]:
        """Each node where one move or run from `start` can end, with the node before it."""
        occupied = self.packing.occupied(rest)
        came_from: dict[int, int] = {}
        queue = [start]
        for node in queue:
            for move in self.moves(node):
                end = self.packing.end_of(node, move)
                if end == start or end in came_from:
                    continue
                if occupied >> move.target & 1 or not move.is_open(occupied):
                    continue
                if not (self.rules.no_attack and self._has_attack(rest | 1 << end)):
                    came_from[end] = node
                    queue += [end] * self.rules.runs
        return came_from

    def _has_attack(self, men: int) -> bool:
        white, black = (self.packing.occupied(men & side) for side in self.sides.values())
        for side, enemies in zip(self.sides.values(), (black, white), strict=True):
            for node in bits(men & side):
                if enemies & self._in_range(node) and any(
                    enemies >> move.target & 1 and move.is_open(white | black)
                    for move in self.moves(node, True)
                ):
                    return True
        return False

    def steps(self, before: int, after: int) -> list[Step]:
        """The steps of the move or run between two states."""
        before, after = self.men(before), self.men(after)
        start, end = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        came_from, steps = self._journeys(before & after, start), []
        while end != start:
            steps.append(self.packing.step(1 << came_from[end], 1 << end))
            end = came_from[end]
        return steps[::-1]

    def bound(self, state: int) -> int:
        needs = {"white": 0, "black": 0}
        for man, mask in zip(self.packing.kinds, self.kind_masks, strict=True):
            needs[man.color] += self._cost(state & mask, self.goal & mask)
        if not self.turn_bit:
            return sum(needs.values())
        first, second = ("black", "white") if state & self.turn_bit else ("white", "black")
        return max(2 * needs[first] - 1, 2 * needs[second])

    def _least_cost(self, men: int, goals: int) -> int:
        """The moves that one kind of men would need if nobody stood in their way."""
        columns = [self._distances(goal) for goal in bits(goals)]
        costs = [[column.get(node, UNREACHABLE) for column in columns] for node in bits(men)]
        if self.rules.runs:
            costs = [[cost if cost == UNREACHABLE else min(cost, 1) for cost in row] for row in costs]
        return least_total(costs)
