"""Searches that know nothing of chess. The hot loops have searches of their own."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def waves(starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]]) -> Iterator[list[_Node]]:
    """Breadth-first search: the starts, then the nodes first reached in one step, in two, and so on.

    A wave is worked out only when it is asked for.
    """
    wave = list(dict.fromkeys(starts))
    seen = set(wave)
    while wave:
        yield wave
        wave = list(dict.fromkeys(each for node in wave for each in neighbours(node) if each not in seen))
        seen.update(wave)


def steps_from(starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]]) -> dict[_Node, int]:
    """The fewest steps to every node that can be reached, nearest first."""
    return {node: steps for steps, wave in enumerate(waves(starts, neighbours)) for node in wave}
