"""A leaper's distance along an endless strip that is too narrow for its moves to go in any order.

A lane is one rank or file that runs the length of the strip. A long route is a short one, with
many copies of a loop put in: moves that lead back to the same lane, further on.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Set
from fractions import Fraction
from math import inf
from typing import TypeAlias

from chessroute.model.legs import Leg, legs_of
from chessroute.model.progress import report
from chessroute.model.square import Offset
from chessroute.routing.huge.course import Course, Crossing
from chessroute.routing.huge.question import Question, TooMuchWorkError

_Loop: TypeAlias = tuple[Offset, ...]
_State: TypeAlias = tuple[int, int, bool]
"""A lane, the progress modulo the loop's gain, and whether a lane with that loop has been touched."""


class Strip:
    def __init__(self, question: Question, course: Course, across: int) -> None:
        self._course, self._across, self._steps_left = course, across, question.max_steps
        self._sign = 1 if question.target[1 - across] >= question.start[1 - across] else -1
        self._lanes = range((question.board.width, question.board.height)[across] or 0)
        self._spend(len(self._lanes) * len(course.leaps))
        leaps = sorted(course.leaps, key=self._progress, reverse=True)
        self._top_speed = max(self._progress(leaps[0]), 0)
        self._moves = [
            [(to, self._progress(leap), leap) for leap in leaps if (to := lane + leap[across]) in self._lanes]
            for lane in self._lanes
        ]
        # By (moves, gain), the lanes whose fastest loop is of that kind.
        self._loops: dict[tuple[int, int], dict[int, _Loop]] = defaultdict(dict)
        for lane in self._lanes:
            if loop := self._fastest_loop(lane):
                self._loops[len(loop), sum(map(self._progress, loop))][lane] = loop

    def cross(self, starts: Mapping[Offset, int], ends: Mapping[Offset, int]) -> Crossing | None:
        """The best crossing from a start to an end, each with moves of its own; None if there can be none."""
        start, end = max(starts, key=self._progress), min(ends, key=self._progress)
        # What is left for loops to do, after a path that visits no lane twice.
        gap = self._progress(end) - self._progress(start) - len(self._lanes) * self._top_speed
        if gap <= 0:
            return Crossing(1, start, end, None, too_near=True)
        best, lanes = None, set(self._lanes)
        for length, gain in sorted(self._loops, key=lambda kind: (Fraction(*kind), kind)):
            if best and gap * length >= best.moves * gain:
                break
            found = self._cross_by_loop(length, gain, lanes, starts, ends)
            if found and (not best or (found.moves, not found.legs) < (best.moves, not best.legs)):
                best = found
            lanes -= self._loops[length, gain].keys()
        return best

    def _progress(self, offset: Offset) -> int:
        return self._sign * offset[1 - self._across]

    def _spend(self, steps: int) -> None:
        report("bounding the route", 0)
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooMuchWorkError

    def _fastest_loop(self, home: int) -> _Loop:
        """Of the loops with no more moves than there are lanes, the one that gains most for each move."""
        best_gain, best = 0, ()  # type: int, _Loop
        farthest: dict[int, tuple[int, _Loop]] = {home: (0, ())}
        for length in range(1, len(self._lanes) + 1):
            self._spend(sum(len(self._moves[lane]) for lane in farthest))
            before, farthest = farthest, {}
            for lane, (gain, moves) in before.items():
                for to, progress, leap in self._moves[lane]:
                    if to not in farthest or gain + progress > farthest[to][0]:
                        farthest[to] = (gain + progress, (*moves, leap))
            if home in farthest and farthest[home][0] * max(len(best), 1) > best_gain * length:
                best_gain, best = farthest[home]
                if best_gain == length * self._top_speed:
                    break
        return best

    def _cross_by_loop(
        self,
        length: int,
        gain: int,
        lanes: Set[int],
        starts: Mapping[Offset, int],
        ends: Mapping[Offset, int],
    ) -> Crossing | None:
        """The best of the crossings that keep to `lanes`, and touch one whose loop is of this kind."""
        loops = self._loops[length, gain]
        costs, trail = self._shortfalls(length, gain, lanes, starts)
        finishes = [
            (costs[state] + moves * gain + self._progress(end) * length, state, end)
            for end, moves in ends.items()
            if (state := (end[self._across], self._progress(end) % gain, True)) in costs
        ]
        if not finishes:
            return None
        cost, last, end = min(finishes)
        path, homes = [], []
        start, before = trail[last]
        while before:
            path.append(start)
            homes.append(last[0])
            last, (start, before) = before, trail[before]
        path, homes = path[::-1], [last[0], *homes[::-1]]
        times = (self._progress(end) - self._progress(start) - sum(map(self._progress, path))) // gain
        if times < 0:
            return Crossing(cost // gain, start, end, None, too_near=True)
        layouts = (
            (*legs_of(path[:index]), Leg(loops[lane], times), *legs_of(path[index:]))
            for index, lane in enumerate(homes)
            if lane in loops
        )
        legs = next((legs for legs in layouts if self._course.allows(start, legs)), None)
        return Crossing(cost // gain, start, end, legs)

    def _shortfalls(
        self, length: int, gain: int, lanes: Set[int], starts: Mapping[Offset, int]
    ) -> tuple[dict[_State, int], dict[_State, tuple[Offset, _State | None]]]:
        """Each state's least `moves * gain - progress * length`, and its start or the move and state before.

        A move may cost less than nothing, but no loop in these lanes does, so Bellman and Ford's search ends.
        """
        loops = self._loops[length, gain]
        costs: dict[_State, int] = {}
        trail: dict[_State, tuple[Offset, _State | None]] = {}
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
            self._spend(len(self._moves[lane]))
            for to, progress, leap in self._moves[lane]:
                after = (to, (residue + progress) % gain, touched or to in loops)
                cost_after = cost + gain - progress * length
                if to in lanes and cost_after < costs.get(after, inf):
                    costs[after], trail[after] = cost_after, (leap, state)
                    queue.append((after, cost_after))
        return costs, trail
