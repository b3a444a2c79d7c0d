"""A leaper's distance along an endless strip that is too narrow for its moves to go in any order.

A long route is a short one with many copies of one loop put in.
"""

from collections import deque
from collections.abc import Mapping
from math import inf
from typing import TypeAlias

from chessroute.model.legs import Leg, legs_of
from chessroute.model.square import Offset
from chessroute.routing.huge.leapers.lanes import Lanes, Loop, fastest_loops, linked, without_lanes
from chessroute.routing.huge.leapers.playback import Crossing, Playback
from chessroute.routing.huge.query import STEPS_TO_STORE, Budget, HugeQuery

_State: TypeAlias = tuple[int, int, bool]
"""A lane, the progress modulo the loops' gain, and whether a lane with such a loop has been touched."""
_Trail: TypeAlias = dict[_State, tuple[Offset, _State | None]]
"""For each state, the move and the state before it, or else a start and None."""


class Strip:
    """Finds the fewest moves along a narrow board, were it endless and free of obstacles."""

    def __init__(self, query: HugeQuery, playback: Playback, across: int) -> None:
        self._playback, self._across, self._budget = playback, across, Budget(query.max_steps)
        self._sign = 1 if query.target[1 - across] >= query.start[1 - across] else -1
        self._width = (query.board.width, query.board.height)[across] or 0
        leaps = sorted(playback.leaps, key=self._progress, reverse=True)
        self._longest = max(self._progress(leaps[0]), 0)
        # Finding the fastest loops takes every move from every lane, once for each lane.
        moves = sum(self._width - abs(leap[across]) for leap in leaps)
        self._budget.require(self._width * (moves + STEPS_TO_STORE * self._width))
        lanes = range(self._width)
        self._lanes: Lanes = {
            lane: [(to, self._progress(leap), leap) for leap in leaps if (to := lane + leap[across]) in lanes]
            for lane in lanes
        }
        start, target = query.start, query.target
        gap = self._progress(target) - self._progress(start)
        self._linked = linked(self._lanes, start[across], target[across], gap)

    def best_crossing(self, starts: Mapping[Offset, int], ends: Mapping[Offset, int]) -> Crossing | None:
        """The best crossing from a start to an end, each with moves of its own; None if there can be none."""
        if not self._linked:
            return None
        start, end = max(starts, key=self._progress), min(ends, key=self._progress)
        # What is left for loops to do, after a path that visits no lane twice.
        gap = self._progress(end) - self._progress(start) - self._width * self._longest
        if gap <= 0:
            return Crossing(1, start, end, None, too_near=True)
        best, lanes = None, self._lanes
        while groups := fastest_loops(lanes, self._budget):
            length, gain = self._size(groups[0])
            if best and gap * length >= best.moves * gain:
                break
            for loops in groups:
                found = self._crossing_by(loops, lanes, starts, ends)
                if found and (not best or (found.moves, not found.legs) < (best.moves, not best.legs)):
                    best = found
                lanes = without_lanes(lanes, loops)
        return best

    def _progress(self, offset: Offset) -> int:
        return self._sign * offset[1 - self._across]

    def _size(self, loops: dict[int, Loop]) -> tuple[int, int]:
        """The number of moves and the gain, which the loops of a group share."""
        loop = next(iter(loops.values()))
        return len(loop), sum(map(self._progress, loop))

    def _crossing_by(
        self, loops: dict[int, Loop], lanes: Lanes, starts: Mapping[Offset, int], ends: Mapping[Offset, int]
    ) -> Crossing | None:
        """The best of the crossings that keep to `lanes`, and touch a lane of `loops`."""
        length, gain = self._size(loops)
        costs, trail = self._shortfalls(loops, lanes, starts)
        finishes = [
            (costs[state] + moves * gain + self._progress(end) * length, state, end)
            for end, moves in ends.items()
            if (state := (end[self._across], self._progress(end) % gain, True)) in costs
        ]
        if not finishes:
            return None
        cost, last, end = min(finishes)
        (start, *path), visited = _unwound(trail, last)
        times = (self._progress(end) - sum(map(self._progress, (start, *path)))) // gain
        if times < 0:
            return Crossing(cost // gain, start, end, None, too_near=True)
        layouts = (
            (*legs_of(path[:index]), Leg(loops[lane], times), *legs_of(path[index:]))
            for index, lane in enumerate(visited)
            if lane in loops
        )
        legs = next((legs for legs in layouts if self._playback.allows(start, legs)), None)
        return Crossing(cost // gain, start, end, legs)

    def _shortfalls(
        self, loops: dict[int, Loop], lanes: Lanes, starts: Mapping[Offset, int]
    ) -> tuple[dict[_State, int], _Trail]:
        """Each state's least `moves * gain - progress * length`, and the way to it.

        A move may cost less than nothing, but no loop in these lanes does, so Bellman and Ford's search ends.
        """
        length, gain = self._size(loops)
        costs: dict[_State, int] = {}
        trail: _Trail = {}
        for start, moves in starts.items():
            lane, progress = start[self._across], self._progress(start)
            state, cost = (lane, progress % gain, lane in loops), moves * gain - progress * length
            if lane in lanes and cost < costs.get(state, inf):
                costs[state], trail[state] = cost, (start, None)
        queue = deque(costs.items())
        while queue:
            state, cost = queue.popleft()
            if cost > costs[state]:
                continue
            lane, residue, touched = state
            self._budget.spend(len(lanes[lane]) + STEPS_TO_STORE)
            for to, progress, leap in lanes[lane]:
                after = (to, (residue + progress) % gain, touched or to in loops)
                cost_after = cost + gain - progress * length
                if cost_after < costs.get(after, inf):
                    costs[after], trail[after] = cost_after, (leap, state)
                    queue.append((after, cost_after))
        return costs, trail


def _unwound(trail: _Trail, state: _State | None) -> tuple[list[Offset], list[int]]:
    """The start and then the moves that lead to the state, and the lane after each."""
    offsets, lanes = [], []
    while state:
        lanes.append(state[0])
        offset, state = trail[state]
        offsets.append(offset)
    return offsets[::-1], lanes[::-1]
