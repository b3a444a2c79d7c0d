"""Breadth-first search for `regroup` from both ends, on whole waves of states in NumPy.

A set of states is a sorted array of keys: integers where a state fits in 64 bits, and strings of bytes
where it does not. To test or change states, the keys are viewed as rows of 64-bit words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.graph import OutOfStatesError
from chessroute.progress import report
from chessroute.puzzles.packed_men import PackedMove
from chessroute.puzzles.regroup.states import Regrouping

_States: TypeAlias = NDArray[Any]
_Mask: TypeAlias = list[tuple[int, np.uint64]]
"""The words of a mask that are not zero, each with its place in the row."""

# Slices of a wave stay in the processor's cache, and bound the memory that duplicates take.
_SLICE = 2**16


class _Keys:
    """Converts states of so many bits to sortable keys, and works on arrays of them."""

    def __init__(self, bits: int) -> None:
        self.words = -(-bits // 64)
        self.dtype = np.dtype("<u8" if self.words == 1 else f"S{8 * self.words}")

    def of(self, states: Iterable[int]) -> _States:
        packed = b"".join(state.to_bytes(self.dtype.itemsize, "little") for state in states)
        return np.sort(np.frombuffer(packed, self.dtype))

    def rows(self, states: _States) -> NDArray[np.uint64]:
        return states.view("<u8").reshape(-1, self.words)

    def mask(self, bits: int) -> _Mask:
        return [(place, word) for place, word in enumerate(self.rows(self.of([bits]))[0]) if word]

    def touch(self, states: _States, mask: _Mask) -> NDArray[np.bool_]:
        """Which states have any bit of the mask."""
        if not mask:
            return np.zeros(len(states), np.bool_)
        rows = self.rows(states)
        touched: NDArray[np.bool_] = rows[:, mask[0][0]] & mask[0][1] != 0
        for place, word in mask[1:]:
            touched |= rows[:, place] & word != 0
        return touched

    def flip(self, states: _States, mask: _Mask) -> _States:
        for place, word in mask:
            self.rows(states)[:, place] ^= word
        return states

    def union(self, parts: Iterable[_States]) -> _States:
        states = np.concatenate([np.empty(0, self.dtype), *parts])
        states.sort()
        return states[np.append(True, states[1:] != states[:-1])] if len(states) else states


def _among(states: _States, known: _States) -> NDArray[np.bool_]:
    if not len(known):
        return np.zeros(len(states), np.bool_)
    found: NDArray[np.bool_] = known.take(known.searchsorted(states), mode="clip") == states
    return found


class _Test(NamedTuple):
    """A move in terms of words. `effect` is the bits that a move flips, or where an attack finds a victim."""

    clear: _Mask
    hurdle: _Mask
    effect: _Mask
    end: int


class _Mover:
    """Makes every move in many states at once: forwards, or `backwards` to the states that came before."""

    def __init__(self, problem: Regrouping, keys: _Keys, *, backwards: bool) -> None:
        self.problem, self.keys, self.backwards = problem, keys, backwards
        self.every_kind = sum(1 << first for first in range(0, problem.packing.size, problem.packing.area))
        self.turn = keys.mask(problem.turn_bit)
        self.places = {node: keys.mask(1 << node) for node in problem.nodes}
        self.moves: dict[int, list[_Test]] = defaultdict(list)
        for node in problem.nodes:
            for move in problem.moves(node):
                reached = problem.packing.end_of(node, move)
                start, end = (reached, node) if backwards else (node, reached)
                landing = move._replace(clear=move.clear | 1 << end % problem.packing.area)
                self.moves[start].append(self._test(landing, 1 << start | 1 << end, end))
        self.attacks = {
            node: [
                self._test(move, self.every_kind << move.target & problem.enemies_of(node))
                for move in problem.moves(node, True)
            ]
            for node in (problem.nodes if problem.rules.no_attack else ())
        }

    def _test(self, move: PackedMove, effect: int, end: int = 0) -> _Test:
        mask = self.keys.mask
        return _Test(
            mask(move.clear * self.every_kind), mask(move.hurdle * self.every_kind), mask(effect), end
        )

    def _passing(self, states: _States, test: _Test) -> NDArray[np.bool_]:
        passing = ~self.keys.touch(states, test.clear)
        return passing & self.keys.touch(states, test.hurdle) if test.hurdle else passing

    def following(self, states: _States) -> _States:
        keys = self.keys
        movers = {"white": states, "black": states}
        if self.turn:
            black = keys.touch(states, self.turn) ^ self.backwards
            movers = {
                "white": keys.flip(states[~black], self.turn),
                "black": keys.flip(states[black], self.turn),
            }
        starts = {}
        for node in self.moves:
            own = movers[self.problem.packing.man(node).color]
            starts[node] = own.compress(keys.touch(own, self.places[node]))
        if self.problem.rules.runs:
            # When the turn passes, one run's start is a new state for another, so they are followed apart.
            groups = [{node: starts[node]} for node in starts] if self.turn else [starts]
            return keys.union(chain.from_iterable(map(self._runs, groups)))
        return self._peaceful(keys.union(moved for _, moved in self._steps(starts)))

    def _steps(self, starts: dict[int, _States]) -> Iterator[tuple[int, _States]]:
        """From states listed by the node of the man to move, to the same after his step."""
        for node, states in starts.items():
            for test in self.moves.get(node, ()) if len(states) else ():
                yield test.end, self.keys.flip(states.compress(self._passing(states, test)), test.effect)

    def _runs(self, starts: dict[int, _States]) -> Iterator[_States]:
        """The states after runs from these starts, but for the starts themselves."""
        union = self.keys.union
        wave = {node: union([states]) for node, states in starts.items()}
        seen = defaultdict(lambda: union([]), wave)
        while wave:
            reached = defaultdict(list)
            for end, moved in self._steps(wave):
                reached[end].append(moved)
            wave = {}
            for end, parts in reached.items():
                moved = union(parts)
                if len(new := self._peaceful(moved[~_among(moved, seen[end])])):
                    wave[end], seen[end] = new, union([seen[end], new])
            yield from wave.values()

    def _peaceful(self, states: _States) -> _States:
        """The states in which no man attacks one of the other colour, if that is the rule."""
        for node, tests in self.attacks.items():
            places = np.flatnonzero(self.keys.touch(states, self.places[node]))
            if len(places):
                present, attacking = states[places], np.zeros(len(places), np.bool_)
                for test in tests:
                    attacking |= self.keys.touch(present, test.effect) & self._passing(present, test)
                states = np.delete(states, places[attacking])
        return states


class _End:
    """The waves that have spread from one end."""

    def __init__(self, mover: _Mover, states: Iterable[int]) -> None:
        self.mover = mover
        self.seen = mover.keys.of(states)
        self.waves = [self.seen]

    def spread(self, room: int, task: str) -> bool:
        """Add the next wave, unless it has more than `room` states."""
        union, wave = self.mover.keys.union, self.waves[-1]
        parts: list[_States] = []
        size = _SLICE // 16 if self.mover.problem.rules.runs else _SLICE
        for first in range(0, len(wave), size):
            report(task, first, len(wave))
            reached = self.mover.following(wave[first : first + size])
            parts.append(reached[~_among(reached, self.seen)])
            if sum(map(len, parts[1:])) > max(room // 2, _SLICE) or first + size >= len(wave):
                parts = [union(parts)]
            if len(parts[0]) > room:
                return False
        self.waves.append(parts[0])
        self.seen = np.sort(np.concatenate([self.seen, parts[0]]), kind="stable")
        return True

    def way_back(self, state: _States, undoer: _Mover) -> Iterator[_States]:
        """The states from one in the last wave, which is left out, back to the end itself."""
        for wave in reversed(self.waves[:-1]):
            earlier = undoer.following(state)
            state = earlier[_among(earlier, wave)][:1]
            yield state


def from_both_ends(problem: Regrouping, max_states: int) -> list[int] | None:
    """The states along a shortest solution, or None if there is none."""
    keys = _Keys(problem.packing.size + problem.rules.alternate)
    ahead = _End(_Mover(problem, keys, backwards=False), [problem.start])
    behind = _End(_Mover(problem, keys, backwards=True), {problem.goal, problem.goal | problem.turn_bit})
    # The limit allows 100 bytes a state, which is enough for all the copies of two words.
    room = 2 * max_states // max(2, keys.words)
    # Had any earlier waves met, the search would have stopped, so only the last two can.
    while not len(met := ahead.waves[-1][_among(ahead.waves[-1], behind.waves[-1])][:1]):
        least = len(ahead.waves) + len(behind.waves) - 1
        end = min(ahead, behind, key=lambda each: len(each.waves[-1]))
        if not len(end.waves[-1]):
            return None
        if not end.spread(room - len(ahead.seen) - len(behind.seen), f"at least {least} moves"):
            raise OutOfStatesError(max_states, least)
    way = [*reversed([*ahead.way_back(met, behind.mover)]), met, *behind.way_back(met, ahead.mover)]
    return [int.from_bytes(state.tobytes(), "little") for state in way]
