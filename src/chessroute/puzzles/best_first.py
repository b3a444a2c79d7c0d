"""A* over packed states, and what a search reports when it runs out of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from chessroute.model.errors import LimitError
from chessroute.model.numbers import plural
from chessroute.model.progress import report

NEVER = 10**9
"""The distance to what cannot be reached."""

_BITS_IN_A_STATE = 512


class OutOfStatesError(LimitError):
    """The search stopped at its limit, having proved that no solution is shorter than `least`."""

    def __init__(self, max_states: int, least: int) -> None:
        super().__init__(max_states, least)
        self.max_states, self.least = max_states, least

    def __str__(self) -> str:
        return (
            f"the search is past the limit of {self.max_states:,} states; it has proved that any solution"
            f" takes at least {plural(self.least, 'move')}; --max-states raises the limit"
        )


def best_first(
    start: int, following: Callable[[int], Iterable[int]], bound: Callable[[int], int], max_states: int
) -> list[int] | None:
    """The states on a shortest way to one whose `bound` is 0, or None if there is no way.

    `bound` never overestimates the moves left. It is the dear part, so a state first waits under its
    parent's estimate, and is judged only when its turn comes. Of equal estimates, the newest goes first.
    """
    depths, parents = {start: 0}, dict[int, int]()
    waiting: dict[int, list[int]] = defaultdict(list, {0: [start]})
    expanded: set[int] = set()
    # On a large board a state takes the memory of several.
    room = max_states // (1 + start.bit_length() // _BITS_IN_A_STATE)
    while waiting:
        estimate = min(waiting)
        states = waiting[estimate]
        while states:
            state = states.pop()
            if state in expanded:
                continue
            report(f"at least {estimate} moves; states", len(depths))
            depth, left = depths[state], bound(state)
            if not left:
                return _way_to(state, parents)
            if depth + left > estimate:
                if left < NEVER:
                    waiting[depth + left].append(state)
                continue
            expanded.add(state)
            for child in following(state):
                if depth + 1 < depths.get(child, NEVER):
                    depths[child], parents[child] = depth + 1, state
                    expanded.discard(child)
                    states.append(child)
            if len(depths) > room:
                raise OutOfStatesError(max_states, estimate)
        del waiting[estimate]
    return None


def _way_to(state: int, parents: dict[int, int]) -> list[int]:
    way = [state]
    while way[-1] in parents:
        way.append(parents[way[-1]])
    return way[::-1]
