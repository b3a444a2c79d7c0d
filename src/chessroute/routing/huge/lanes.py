"""The lanes of a strip, which are its long ranks or files, and the fastest loops among them."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from chessroute.model.square import Offset
from chessroute.routing.huge.question import Budget

Lanes: TypeAlias = Mapping[int, list[tuple[int, int, Offset]]]
"""For each lane, its moves as (the lane reached, the progress along the strip, the leap)."""
Loop: TypeAlias = tuple[Offset, ...]
"""Moves that end in the lane where they began."""


def without(lanes: Lanes, dropped: Mapping[int, object]) -> Lanes:
    return {
        lane: [move for move in moves if move[0] not in dropped]
        for lane, moves in lanes.items()
        if lane not in dropped
    }


def fastest_loops(lanes: Lanes, budget: Budget) -> tuple[Fraction, list[dict[int, Loop]]]:
    """The most progress a move that any loop makes, and such a loop for each lane that has one.

    The loops are in groups of equal length, shortest first. There are none if no loop makes progress.
    """
    farthest = _farthest_walks(lanes, budget)
    speed = _top_speed(farthest)
    if speed <= 0:
        return speed, []
    gain, length = speed.as_integer_ratio()
    lead = {
        lane: max(
            walks[lane] * length - moves * gain for moves, walks in enumerate(farthest) if lane in walks
        )
        for lane in lanes
    }
    # No move gains on `lead`, so a loop is a fastest one just if none of its moves loses.
    tight = {
        lane: [move for move in moves if lead[lane] + move[1] * length - gain == lead[move[0]]]
        for lane, moves in lanes.items()
    }
    groups: dict[int, dict[int, Loop]] = defaultdict(dict)
    for lane in lanes:
        if loop := _shortest_loop(tight, lane):
            groups[len(loop)][lane] = loop
    return speed, [groups[length] for length in sorted(groups)]


def _farthest_walks(lanes: Lanes, budget: Budget) -> list[dict[int, int]]:
    """For 0 moves up to as many as there are lanes, the most progress of a walk that ends in each lane."""
    farthest, steps = [dict.fromkeys(lanes, 0)], sum(map(len, lanes.values()))
    for _ in lanes:
        budget.spend(steps + len(lanes))
        walks: dict[int, int] = {}
        for lane, so_far in farthest[-1].items():
            for to, progress, _leap in lanes[lane]:
                if to not in walks or so_far + progress > walks[to]:
                    walks[to] = so_far + progress
        farthest.append(walks)
    return farthest


def _top_speed(farthest: list[dict[int, int]]) -> Fraction:
    """Karp's formula for the greatest mean of a cycle."""
    *shorter, longest = farthest
    speeds = (
        min(Fraction(progress - walks[lane], len(shorter) - moves) for moves, walks in enumerate(shorter))
        for lane, progress in longest.items()
    )
    return max(speeds, default=Fraction(0))


def _shortest_loop(lanes: Lanes, home: int) -> Loop:
    ways: dict[int, Loop] = {home: ()}
    queue = [home]
    for lane in queue:
        for to, _, leap in lanes[lane]:
            if to == home:
                return (*ways[lane], leap)
            if to not in ways:
                ways[to] = (*ways[lane], leap)
                queue.append(to)
    return ()
