"""Breadth-first search in plain Python, a whole wave at a time: a set of squares is one integer.

It needs nothing loaded and next to nothing set up. But every wave costs as much as the window is large,
so it is for small windows, and for large ones that few waves cross.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from operator import lshift, or_, rshift
from typing import NamedTuple

from chessroute.model.ray import Ray
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.search.ray_table import RayTable
from chessroute.routing.search.terrain import Terrain, spaced_rows

_SECONDS_AN_OPERATION, _SECONDS_A_BIT = 4e-8, 3e-11
_OPERATIONS_A_LEAP, _OPERATIONS_A_RIDE = 2, 24
_SECONDS_A_REPORT = 0.05
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Layout:
    """Where the squares of a window of this size lie in an integer, and so which shift makes each step.

    Each row ends in a margin as wide as the longest step, so that no step leads round into the next row.
    """

    def __init__(self, table: RayTable, width: int, height: int) -> None:
        rays = [ray for ray in table.rays if abs(ray.dx) < width and abs(ray.dy) < height]
        self.width, self.height = width, height
        # Seven bits are spare, as a row is cut out of the board's in whole bytes.
        self.row_bytes = (width + max([7, *(abs(ray.dx) for ray in rays)]) + 7) // 8
        self.stride = 8 * self.row_bytes
        self.squares = self.rectangle(0, 0, width, height)
        self.steps = [(ray, self.bit(ray[:2])) for ray in rays]
        self.lift = max((abs(shift) for _, shift in self.steps), default=0)
        """Leaps are all shifted this much farther, so that all go left, and then come back together."""
        self.leaps = [shift + self.lift for ray, shift in self.steps if ray.is_leap]
        self.others = [
            (index, ray, shift, [self.bit(gate) + self.lift for gate in ray.gates])
            for index, (ray, shift) in enumerate(self.steps)
            if not ray.is_leap
        ]
        self.ways_back = [
            (index, shift, 1 << self.lift - shift if ray.is_one_step else 0)
            for index, (ray, shift) in enumerate(self.steps)
        ]

    def bit(self, square: Offset) -> int:
        return square[1] * self.stride + square[0]

    def rectangle(self, x: int, y: int, width: int, height: int) -> int:
        row = ((1 << width) - 1 << x).to_bytes(self.row_bytes, "little")
        return int.from_bytes(row * height, "little") << y * self.stride


layout_of = lru_cache(maxsize=256)(Layout)


def seconds_a_wave(table: RayTable, area: int) -> float:
    operations = 4 + table.leaps * _OPERATIONS_A_LEAP + (len(table.rays) - table.leaps) * _OPERATIONS_A_RIDE
    return operations * (_SECONDS_AN_OPERATION + area * _SECONDS_A_BIT)


class _Ride(NamedTuple):
    """A ray of many steps. A stage is a shift, with the squares from which it passes only open ones."""

    shifted: Callable[[int, int], int]
    shift: int
    origins: int
    """Where a step finds its gates open."""
    run_up: list[tuple[int, int]] | None
    onward: list[tuple[int, int]]


class Waves:
    """The moves among one window's walls. `bottom` is the y of its first rank."""

    def __init__(self, layout: Layout, walls: int, bottom: int) -> None:
        self._layout = layout
        self._free = free = layout.squares & ~walls
        self._origins: dict[int, int] = {}
        self._gated: list[tuple[int, int]] = []
        self._rides: dict[int, _Ride] = {}
        lifted = free << layout.lift
        for index, ray, shift, gates in layout.others:
            origins = layout.squares
            for gate in gates:
                origins &= lifted >> gate
            if ray.rank is not None:
                is_inside = 0 <= ray.rank - bottom < layout.height
                origins &= layout.rectangle(0, ray.rank - bottom, layout.width, 1) if is_inside else 0
            if ray.is_one_step:
                self._origins[index] = origins
                self._gated.append((shift + layout.lift, origins))
            else:
                self._rides[index] = self._ride_of(ray, shift, origins)

    def spread(self, wave: int) -> Iterator[int]:
        """The squares that are no move from these, then one, then two, for as long as there are any."""
        leaps, lift, gated, rides = self._layout.leaps, self._layout.lift, self._gated, self._rides.values()
        unseen = self._free
        while wave:
            yield wave
            unseen ^= wave
            ends = 0
            for shift in leaps:
                ends |= wave << shift
            for shift, origins in gated:
                ends |= (wave & origins) << shift
            ends >>= lift
            for ride in rides:
                ends |= self._ridden(ride, wave)
            wave = ends & unseen

    def way_back(self, waves: list[int], at: int) -> list[int]:
        """The bits of a route's squares, from `at`, which the last wave holds, back to the first wave."""
        lift, ways_back, gated = self._layout.lift, self._layout.ways_back, self._origins
        bits = [at]
        for wave in waves[-2::-1]:
            behind = wave << lift >> at
            for index, shift, origin in ways_back:
                if origin:
                    if behind & origin and (index not in gated or gated[index] >> at - shift & 1):
                        at -= shift
                        break
                elif self._ridden(ride := self._rides[index], wave) >> at & 1:
                    # If any square of the wave rides here, so does the nearest, or the nearest to the hurdle.
                    while ride.run_up is not None and self._free >> at & 1:
                        at -= shift
                    at -= shift
                    while not wave >> at & 1:
                        at -= shift
                    break
            bits.append(at)
        return bits

    def passed(self, waves: Iterable[int]) -> int:
        """The squares of these waves, with those that a hopper passes from them before it may land."""
        passed = seen = reduce(or_, waves, 0)
        for ride in self._rides.values():
            if ride.run_up is not None:
                passed |= ride.shifted(_flooded(seen, ride.shifted, ride.run_up), ride.shift)
        return passed & self._layout.squares

    def _ride_of(self, ray: Ray, shift: int, origins: int) -> _Ride:
        shifted, back, shift = (lshift, rshift, shift) if shift > 0 else (rshift, lshift, -shift)
        longest = max(self._layout.width, self._layout.height)

        def stages(steps: int) -> list[tuple[int, int]]:
            """For up to so many steps. With no limit, each stage is twice as long as the last."""
            length, clear = shift, origins & back(self._free, shift)
            if steps < longest - 1:
                return [(length, clear)] * steps
            doubling = []
            while clear:
                doubling.append((length, clear))
                length, clear = 2 * length, clear & back(clear, length)
            return doubling

        return _Ride(
            shifted, shift, origins, stages(ray.run_up - 1) if ray.run_up else None, stages(ray.reach - 1)
        )

    def _ridden(self, ride: _Ride, wave: int) -> int:
        shifted, shift, origins, run_up, onward = ride
        if run_up is not None:
            wave = shifted(_flooded(wave, shifted, run_up) & origins, shift) & ~self._free
        return _flooded(shifted(wave & origins, shift) & self._free, shifted, onward)


def _flooded(squares: int, shifted: Callable[[int, int], int], stages: list[tuple[int, int]]) -> int:
    for shift, clear in stages:
        squares |= shifted(squares & clear, shift)
    return squares


def search_bits(
    terrain: Terrain, starts: Iterable[Offset], target: Offset | None, max_moves: int, seconds: float
) -> memoryview | None:
    """The distances as one flat array, with -1 for none; or None, if they take longer than about this."""
    width, height, table = terrain.width, terrain.height, terrain.table
    each_wave = seconds_a_wave(table, width * height)
    most = int(seconds / each_wave)
    if target is None and table.longest and most < min(max_moves, max(width, height) // table.longest):
        return None
    layout = layout_of(table, width, height)
    walls = spaced_rows(terrain.walls, terrain.wall_stride, (0, 0, width, height), layout.row_bytes)
    first = bytearray(layout.row_bytes * height)
    for bit in map(layout.bit, starts):
        first[bit >> 3] |= 1 << (bit & 7)
    goal = 0 if target is None else 1 << layout.bit(target)

    # Digit k holds the squares whose distance has its bit k set.
    digits, seen, between_reports = [0] * most.bit_length(), 0, int(_SECONDS_A_REPORT / each_wave) + 1
    for moves, wave in enumerate(Waves(layout, walls, 0).spread(int.from_bytes(first, "little"))):
        if moves > most:
            return None
        seen |= wave
        for digit in range(moves.bit_length()):
            if moves >> digit & 1:
                digits[digit] |= wave
        if moves == max_moves or wave & goal:
            break
        if (moves + 1) % between_reports == 0:
            report("searching", seen.bit_count(), width * height)
    return _as_cells(layout, digits, layout.squares ^ seen)


def _as_cells(layout: Layout, digits: list[int], unseen: int) -> memoryview:
    def a_byte_each(squares: int) -> int:
        return squares and int.from_bytes(f"{squares:b}".encode().translate(_DIGITS))

    size, missing = layout.stride * layout.height, 255 * a_byte_each(unseen)
    cells = bytearray(4 * layout.width * layout.height)
    for byte in range(4):
        values = sum((a_byte_each(each) << bit for bit, each in enumerate(digits[8 * byte :][:8])), missing)
        rows = values.to_bytes(size, "little")
        cells[byte::4] = b"".join([rows[at : at + layout.width] for at in range(0, size, layout.stride)])
    return memoryview(cells).cast("i")
