"""Searches that know nothing of chess. The hot loops have searches of their own."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from chessroute.model.errors import LimitError
from chessroute.model.messages import Option, Remedy
from chessroute.model.numbers import plural
from chessroute.progress import report

UNREACHABLE = 10**9
"""The distance to what cannot be reached."""

# The limit allows 100 bytes a state. Here one takes about 200, and 100 more for each so many of its bits.
_BITS_IN_A_STATE = 750

_Arrival: TypeAlias = tuple[int, int | None]
"""The moves to a state, and the state before it. Siblings share one, to save memory."""
_Node = TypeVar("_Node", bound=Hashable)


def waves(starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]]) -> Iterator[list[_Node]]:
    """Breadth-first search: the starts, then the nodes first reached in one step, in two, and so on.

    A wave is worked out only when it is asked for.
    """
    wave = list(dict.fromkeys(starts))
    seen = set(wave)
    while wave:
        yield wave
        last, wave = wave, []
        for node in last:
            for each in neighbours(node):
                if each not in seen:
                    seen.add(each)
                    wave.append(each)


def steps_from(starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]]) -> dict[_Node, int]:
    """The fewest steps to every node that can be reached, nearest first."""
    return {node: steps for steps, wave in enumerate(waves(starts, neighbours)) for node in wave}


class OutOfStatesError(LimitError):
    """The search stopped at its limit, having proved that no solution is shorter than `least`."""

    def __init__(self, max_states: int, least: int) -> None:
        super().__init__(
            f"the search is past the limit of {max_states:,} states; it has proved that any solution"
            f" takes at least {plural(least, 'move')}",
            Remedy("{} raises the limit", Option("max_states")),
        )
        self.least = least


def best_first(
    start: int, following: Callable[[int], Iterable[int]], bound: Callable[[int], int], max_states: int
) -> list[int] | None:
    """A* over integers: the states on a shortest way to one whose `bound` is 0, or None if there is none.

    `bound` never overestimates the moves left. It is the dear part, so a state first waits under its
    parent's estimate, and is judged only when its turn comes. Of equal estimates, the newest goes first.
    """
    arrivals: dict[int, _Arrival] = {start: (0, None)}
    waiting: dict[int, list[int]] = defaultdict(list, {0: [start]})
    expanded: set[int] = set()
    room = max_states * _BITS_IN_A_STATE // (2 * _BITS_IN_A_STATE + start.bit_length())
    while waiting:
        estimate = min(waiting)
        states = waiting[estimate]
        while states:
            state = states.pop()
            if state in expanded:
                continue
            report(f"at least {estimate} moves; states", len(arrivals))
            depth, left = arrivals[state][0], bound(state)
            if not left:
                return _way_to(state, arrivals)
            if depth + left > estimate:
                if left < UNREACHABLE:
                    waiting[depth + left].append(state)
                continue
            expanded.add(state)
            arrival = (depth + 1, state)
            for child in following(state):
                if child not in arrivals or depth + 1 < arrivals[child][0]:
                    arrivals[child] = arrival
                    expanded.discard(child)
                    states.append(child)
            if len(arrivals) > room:
                raise OutOfStatesError(max_states, estimate)
        del waiting[estimate]
    return None


def _way_to(state: int, arrivals: dict[int, _Arrival]) -> list[int]:
    way = [state]
    while (parent := arrivals[way[-1]][1]) is not None:
        way.append(parent)
    return way[::-1]
