"""The lanes of a strip, which are its long ranks or files, and the fastest loops among them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from math import gcd
from typing import TypeAlias

from chessroute.graph import steps_from, waves
from chessroute.model.square import Offset
from chessroute.routing.huge.query import Budget

Lanes: TypeAlias = Mapping[int, list[tuple[int, int, Offset]]]
"""For each lane, its moves as (the lane reached, the progress along the strip, the leap)."""
Loop: TypeAlias = tuple[Offset, ...]
"""Moves that end in the lane where they began."""


def without_lanes(lanes: Lanes, dropped: Mapping[int, object]) -> Lanes:
    return {
        lane: [move for move in moves if move[0] not in dropped]
        for lane, moves in lanes.items()
        if lane not in dropped
    }


def linked(lanes: Lanes, first: int, last: int, progress: int) -> bool:
    """Whether two squares in these lanes, so far apart, would connect if moves could be taken back too."""
    links = {lane: [(to, step) for to, step, _ in moves] for lane, moves in lanes.items()}
    for lane, moves in lanes.items():
        for to, step, _ in moves:
            links[to].append((lane, -step))
    places, period = {first: 0}, 0
    for lane in steps_from([first], lambda lane: (to for to, _ in links[lane])):
        for to, step in links[lane]:
            period = gcd(period, places.setdefault(to, places[lane] + step) - places[lane] - step)
    return last in places and gcd(period, progress - places[last]) == period


def fastest_loops(lanes: Lanes, budget: Budget) -> list[dict[int, Loop]]:
    """For each lane that has one, a loop that makes as much progress a move as any loop does.

    The loops are in groups of equal length, shortest first. There are none if no loop makes progress.
    """
    farthest = _farthest_walks(lanes, budget)
    gain, length = _top_speed(farthest)
    if gain <= 0:
        return []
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
    return [groups[length] for length in sorted(groups)]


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


def _top_speed(farthest: list[dict[int, int]]) -> tuple[int, int]:
    """Karp's formula for the greatest mean of a cycle, as a gain and a number of moves."""
    *shorter, longest = farthest
    # Speeds that differ do so by at least one part in this, so it ranks them in integers.
    scale = len(shorter) ** 2

    def rank(speed: tuple[int, int]) -> int:
        return speed[0] * scale // speed[1]

    speeds = (
        min(((progress - walks[lane], len(shorter) - moves) for moves, walks in enumerate(shorter)), key=rank)
        for lane, progress in longest.items()
    )
    return max(speeds, key=rank, default=(0, 1))


def _shortest_loop(lanes: Lanes, home: int) -> Loop:
    ways: dict[int, Loop] = {home: ()}
    for lane in chain.from_iterable(waves([home], lambda lane: (move[0] for move in lanes[lane]))):
        for to, _, leap in lanes[lane]:
            if to == home:
                return (*ways[lane], leap)
            ways.setdefault(to, (*ways[lane], leap))
    return ()
