"""Breadth-first search for `collect` that moves the men for every choice of stars at once.

With n stars there are 2^n hauls: choices of those taken so far. A set of hauls is one integer, in which
bit h stands for the haul with star i in it if h has bit i. A move is then an AND with the hauls that
allow it, and taking star i is a shift by 2^i.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from chessroute.progress import report
from chessroute.puzzles.packed_men import PackedMove, bits
from chessroute.puzzles.stars.hunt import StarHunt

_Wave: TypeAlias = dict[int, int]
"""For each placement of the men, a set of hauls."""
_Transition: TypeAlias = tuple[list[int], int, int]
"""Next placements, the hauls that allow the moves to them, and the shift. A rider's moves share most."""


def sweep(hunt: StarHunt) -> list[int] | None:
    """The men's placements along a shortest solution, or None if there is none."""
    transitions = cache(_Transitions(hunt).leaving)
    whole_haul = (1 << len(hunt.stars)) - 1
    waves: list[_Wave] = []
    wave = {hunt.men: 1}
    seen: _Wave = defaultdict(int)
    while wave:
        for men, hauls in wave.items():
            if hauls >> whole_haul:
                return _way_to(men, whole_haul, waves, transitions)
            seen[men] |= hauls
        waves.append(wave)
        reached: _Wave = defaultdict(int)
        for men, hauls in wave.items():
            report("moves searched", len(waves))
            for ends, allowed, shift in transitions(men):
                if moving := hauls & allowed:
                    moved = moving << shift if shift else moving
                    for later in ends:
                        reached[later] |= moved
        wave = {men: new for men, hauls in reached.items() if (new := hauls & ~seen[men])}
    return None


def _way_to(
    men: int, haul: int, waves: list[_Wave], transitions: Callable[[int], list[_Transition]]
) -> list[int]:
    way = [men]
    for wave in reversed(waves):
        men, haul = next(
            (earlier, haul - shift)
            for earlier, hauls in wave.items()
            if (earlier ^ men).bit_count() == 2
            for ends, allowed, shift in transitions(earlier)
            if men in ends and haul >= shift and (hauls & allowed) >> (haul - shift) & 1
        )
        way.append(men)
    return way[::-1]


class _Transitions:
    def __init__(self, hunt: StarHunt) -> None:
        self.hunt = hunt
        self.shifts = {star: 1 << index for index, star in enumerate(hunt.stars)}
        self.every_haul = (1 << (1 << len(hunt.stars))) - 1
        self.hauls_without = {star: self._without(shift) for star, shift in self.shifts.items()}
        self.hauls_where = cache(self._hauls_where)

    def _without(self, shift: int) -> int:
        hauls, period = (1 << shift) - 1, 2 * shift
        while period < self.every_haul.bit_length():
            hauls, period = hauls | hauls << period, 2 * period
        return hauls

    def _hauls_where(self, gone: int, there: int) -> int:
        """The hauls that have the stars on the squares `gone`, and lack those on `there`."""
        hauls = self.every_haul
        for star in bits(gone):
            hauls &= ~self.hauls_without[star]
        for star in bits(there):
            hauls &= self.hauls_without[star]
        return hauls

    def _opening(self, move: PackedMove, others: int, gone: int = 0, there: int = 0) -> int:
        """The hauls for which the move is open."""
        stars, hurdle = self.hunt.solid_stars, move.hurdle & ~others
        if move.clear & others or hurdle & ~stars:
            return 0
        return self.hauls_where((move.clear | gone) & stars, hurdle | there)

    def leaving(self, men: int) -> list[_Transition]:
        hunt = self.hunt
        transitions: list[_Transition] = []
        own = hunt.packing.occupied(men)
        for node in bits(men):
            rest, others = men ^ 1 << node, own ^ 1 << node % hunt.packing.area
            for move, end, takes in hunt.edges(node):
                target = 1 << move.target
                if target & others:
                    continue
                allowed = (
                    self._opening(move, others, 0, target) if takes else self._opening(move, others, target)
                )
                for threat in hunt.threats.get(move.target, ()):
                    if attacked := self._opening(threat, others):
                        allowed &= ~attacked
                shift = self.shifts[move.target] if takes else 0
                if transitions and transitions[-1][1:] == (allowed, shift):
                    transitions[-1][0].append(rest | 1 << end)
                elif allowed:
                    transitions.append(([rest | 1 << end], allowed, shift))
        return transitions
