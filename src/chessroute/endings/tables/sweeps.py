"""Moving one man in many positions at once: the tables that the kernels read, and the calls to them."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import prod
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.tables import kernels
from chessroute.endings.tables.slices import SquareList
from chessroute.endings.tables.units import Grid, Unit
from chessroute.kernels.choice import runnable
from chessroute.kernels.words import ALL
from chessroute.model.ray import Ray, Rays, backwards

Words: TypeAlias = NDArray[np.uint64]
Numbers: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Wave: TypeAlias = tuple[Numbers, Words]
_Way: TypeAlias = Literal["forward", "backward", "capture"]

_NOWHERE = -(2**40)


class Sweep:
    """Words for every placement of some men. The last who may stand anywhere is packed into the bits."""

    def __init__(
        self, grid: Grid, units: Sequence[Unit | None], squares: Sequence[SquareList], fast: bool
    ) -> None:
        self._grid, self._units, self._squares, self._fast = grid, units, squares, fast
        self._packed = max((man for man, each in enumerate(squares) if isinstance(each, range)), default=None)
        self._indexed = [man for man, unit in enumerate(units) if unit and man != self._packed]
        self.row_size = 1 if self._packed is None else grid.size
        self.chunks = -(-self.row_size // 64)
        self._sizes = [len(squares[man]) for man in self._indexed]
        self._strides = [self.chunks * prod(self._sizes[axis + 1 :]) for axis in range(len(self._sizes))]
        self.length = self.chunks * prod(self._sizes)
        self._leaps: dict[tuple[int, _Way], tuple[int, Numbers]] = {}

    def empty(self) -> Words:
        return np.zeros(self.length + 1, np.uint64)

    def pack(self, mask: Mask) -> Words:
        """The mask has an axis for each man, which may be of size 1 where his square makes no difference."""
        whole = np.broadcast_to(mask, [len(each) for each in self._squares])
        rows = whole if self._packed is None else np.moveaxis(whole, self._packed, -1)
        words = self.empty()
        pack_rows(rows.reshape(-1, self.row_size), words[:-1])
        return words

    def unpack(self, words: Words) -> Mask:
        shape = [len(each) for each in self._squares]
        if self.row_size % 64:
            rows = words[:-1].view(np.uint8).reshape(-1, 8 * self.chunks)
            bits = np.unpackbits(rows, axis=1, count=self.row_size, bitorder="little")
        else:
            bits = np.unpackbits(words[:-1].view(np.uint8), bitorder="little")
        if self._packed is None:
            return bits.view(np.bool_).reshape(shape)
        shape.append(shape.pop(self._packed))
        return np.moveaxis(bits.view(np.bool_).reshape(shape), -1, self._packed)

    def everything(self) -> Wave:
        row = np.zeros(self.chunks, np.uint64)
        pack_rows(np.ones((1, self.row_size), np.bool_), row)
        return np.arange(self.length, dtype=np.int64), np.tile(row, self.length // self.chunks)

    def attacks(self, man: int, victim: int) -> Mask:
        bits = self.empty()
        self._walk(kernels.ATTACK, man, "capture", self.everything(), bits, victim)
        return self.unpack(bits)

    def add_earlier(self, man: int, wave: Wave, found: Words) -> None:
        """Find the positions from which a quiet move of the man leads into the wave.

        In `found` the man's own axis is the whole board.
        """
        self._move(kernels.PUSH, man, "backward", wave, found)

    def strike_escapes(self, man: int, wave: Wave, refuges: Words) -> None:
        """Strike from the wave the positions in which a quiet move of the man leads to a refuge."""
        self._move(kernels.PULL, man, "forward", wave, refuges)

    def _move(self, mode: int, man: int, way: _Way, wave: Wave, bits: Words) -> None:
        if (man, way) not in self._leaps:
            self._leaps[man, way] = self._leap_parts(man, way)
        stride, parts = self._leaps[man, way]
        if parts.size:
            runnable(kernels.leap, fast=self._fast)(mode, *wave, bits, stride, parts)
        self._walk(mode, man, way, wave, bits)

    def _leap_parts(self, man: int, way: _Way) -> tuple[int, Numbers]:
        if man == self._packed:
            return 1, _packed_leaps(self._grid, self._units[man], way)
        stride, squares = self._strides[self._indexed.index(man)], np.array(self._squares[man])
        parts = _indexed_leaps(self._grid, self._units[man], way)[squares]
        parts[:, :, 0] = (parts[:, :, 0] - np.arange(len(squares))[:, None]) * stride
        return stride, parts

    def _walk(
        self, mode: int, man: int, way: _Way, wave: Wave, bits: Words, victim: int | None = None
    ) -> None:
        grid, unit, is_packed = self._grid, self._units[man], man == self._packed
        mover, prey = (
            self._indexed.index(each) if each in self._indexed else kernels.PACKED for each in (man, victim)
        )
        given = (mode, *wave, bits, mover, prey, *self._layout, np.zeros(len(self._sizes), np.int64))
        if not is_packed and len((rides := _rides(grid, unit, way))[1]):
            scratch = np.full(grid.size, ALL), np.full(2 * grid.size + 64, ALL)
            runnable(kernels.ride, fast=self._fast)(*given, *rides, *scratch)
        if len((walks := _walks(grid, unit, way, is_packed))[1]):
            runnable(kernels.walk, fast=self._fast)(*given, *walks, walks[0].copy())

    @cached_property
    def _layout(self) -> tuple[Numbers, Numbers, Numbers]:
        axes = np.array([*zip(self._sizes, self._strides, strict=True)], np.int64).reshape(-1, 2)
        places = np.zeros((len(axes), max(self._sizes, default=1)), np.int64)
        for row, man in zip(places, self._indexed, strict=True):
            row[: len(self._squares[man])] = self._squares[man]
        firsts = [_NOWHERE] if self._packed is None else range(0, self.row_size, 64)
        return axes, places, np.array(firsts, np.int64)


def pack_rows(rows: Mask, words: Words) -> None:
    """Write each row into whole words."""
    if rows.shape[1] % 64:
        packed = np.packbits(rows, axis=1, bitorder="little")
        words.view(np.uint8).reshape(len(rows), -1)[:, : packed.shape[1]] = packed
    else:
        words.view(np.uint8)[:] = np.packbits(rows, bitorder="little")


@lru_cache(maxsize=16)
def open_mask(grid: Grid) -> Mask:
    return ~np.isin(np.arange(grid.size), list(grid.holes))


def _square_bits(squares: Mask) -> Words:
    words = np.zeros(-(-len(squares) // 64) + 1, np.uint64)
    pack_rows(squares[None], words[:-1])
    return words


def _rays(grid: Grid, unit: Unit, way: _Way) -> Rays:
    rays = unit.man.rays(grid.height, capturing=way == "capture")
    fitting = tuple(ray for ray in rays if abs(ray.dx) < grid.width and abs(ray.dy) < grid.height)
    return backwards(fitting) if way == "backward" else fitting


def _footing(grid: Grid, ray: Ray) -> Mask:
    """The squares from which a step of the ray stays on the board."""
    y, x = np.divmod(np.arange(grid.size), grid.width)
    stays: Mask = (x >= -ray.dx) & (x < grid.width - ray.dx) & (y >= -ray.dy) & (y < grid.height - ray.dy)
    return stays if ray.rank is None else stays & (y == ray.rank)


def _is_leap(ray: Ray) -> bool:
    return ray.reach == 1 and not ray.run_up and not ray.gates


def _unleapt(grid: Grid, unit: Unit, way: _Way) -> list[Ray]:
    """The rays that `kernels.leap` leaves to the others. It finds no attacks."""
    return [ray for ray in _rays(grid, unit, way) if way == "capture" or not _is_leap(ray)]


@lru_cache(maxsize=256)
def _rides(grid: Grid, unit: Unit, way: _Way) -> tuple[Numbers, NDArray[np.int32]]:
    """The starts and the stops that `kernels.ride` reads."""
    columns = []
    for ray in _unleapt(grid, unit, way):
        at, step = np.arange(grid.size), ray.dy * grid.width + ray.dx
        going, footing = np.ones(grid.size, np.bool_), _footing(grid, ray)
        for steps in range(min(ray.reach, max(grid[:2])) if ray.is_plain else 0):
            going = going & footing[at]
            at = at + going * step
            going &= open_mask(grid)[at]
            columns.append(np.where(going, 2 * at + (steps == 0), -1).astype(np.int32))
    stops = np.array(columns, np.int32).reshape(-1, grid.size).T
    return np.append(0, np.cumsum((stops >= 0).sum(axis=1))), stops[stops >= 0]


@lru_cache(maxsize=256)
def _walks(grid: Grid, unit: Unit, way: _Way, is_packed: bool) -> tuple[Words, Numbers, Words]:
    """The holes, the rays and the footing that `kernels.walk` reads."""
    rays = [ray for ray in _unleapt(grid, unit, way) if is_packed or not ray.is_plain]
    footings = [_square_bits(_footing(grid, ray)) for ray in rays]
    table = np.zeros((len(rays), 5 + max((len(ray.gates) for ray in rays), default=0)), np.int64)
    side = max(grid.width, grid.height)
    for index, ray in enumerate(rays):
        step, *gates = (dy * grid.width + dx for dx, dy in [(ray.dx, ray.dy), *ray.gates])
        begins = 64 * index * len(footings[0])
        row = [step, min(ray.reach, side), min(ray.run_up, side), begins, len(gates), *gates]
        table[index, : len(row)] = row
    return _square_bits(~open_mask(grid)), table, np.array(footings, np.uint64).ravel()


@lru_cache(maxsize=256)
def _indexed_leaps(grid: Grid, unit: Unit, way: _Way) -> Numbers:
    """For each square and leap: where it lands, and a mask that is empty if that is off the board."""
    leaps = list(filter(_is_leap, _rays(grid, unit, way)))
    parts = np.zeros((grid.size, len(leaps), 3), np.int64)
    for index, ray in enumerate(leaps):
        stays = _footing(grid, ray)
        parts[:, index, 0] = np.arange(grid.size) + stays * (ray.dy * grid.width + ray.dx)
        parts[stays, index, 1] = -1
    return parts


@lru_cache(maxsize=256)
def _packed_leaps(grid: Grid, unit: Unit, way: _Way) -> Numbers:
    """For each word of a row, the parts that its leaps fall into: a leap's bits may land in two words."""
    chunks: list[list[tuple[int, int, int]]] = [[] for _ in range(0, grid.size, 64)]
    for ray in filter(_is_leap, _rays(grid, unit, way)):
        offset, turn = divmod(ray.dy * grid.width + ray.dx, 64)
        for parts, word in zip(chunks, _square_bits(_footing(grid, ray)).tolist(), strict=False):
            low = word & (2 ** (64 - turn) - 1)
            parts += [(offset + carry, mask, turn) for carry, mask in enumerate((low, word - low)) if mask]
    table = np.zeros((len(chunks), max(map(len, chunks)), 3), np.uint64)
    for row, parts in zip(table, chunks, strict=True):
        for cell, part in zip(row, parts, strict=False):
            cell[:] = [number % 2**64 for number in part]
    return table.view(np.int64)
