"""A solved slice, kept compressed, and how to read it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.tables.placements import Placements
from chessroute.endings.tables.slices import Anchoring, Seating, Slice

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Codes: TypeAlias = NDArray[np.unsignedinteger[Any]]
"""For each position, 0 if White does not win, and otherwise one more than the moves that White needs."""

_BLOCK = 2**16
"""Positions that are compressed together, and so are unpacked to read any one of them."""


class Census(NamedTuple):
    """A slice's positions with White to move, counting those that symmetry leaves out of the table."""

    legal: int
    won: int
    longest: int
    """The most moves that a win takes, or 0 if there is no win."""
    hardest: int
    """The index of a position that takes so long."""


@dataclass(frozen=True, eq=False)
class SolvedSlice:
    """A table: the code of each position in a slice, in blocks that are compressed one by one."""

    slice: Slice
    census: Census
    code_bytes: int
    blocks: Sequence[bytes]
    """Those with Black to move, and then as many with White to move."""

    @classmethod
    def of(cls, part: Slice, census: Census, black_moves: Codes, white_moves: Codes) -> "SolvedSlice":
        sides = (black_moves.ravel(), white_moves.ravel())
        starts = range(0, part.size, _BLOCK)
        compress = partial(zstd.ZstdCompressor(1).compress, mode=zstd.ZstdCompressor.FLUSH_FRAME)
        blocks = [compress(codes[start : start + _BLOCK].data) for codes in sides for start in starts]
        return cls(part, census, white_moves.itemsize, blocks)

    @cached_property
    def stored_bytes(self) -> int:
        return sum(map(len, self.blocks))

    @cached_property
    def _anchoring(self) -> Anchoring:
        return self.slice.anchoring

    def moves(self, seat: Seating, squares: Sequence[int], white_moves: bool) -> int | None:
        """How many moves White needs from one position."""
        mirror, index, size = seat.mirror, 0, self.slice.grid.size
        if seat.order:
            anchor, *others = [mirror[squares[man]] for man in seat.order]
            fold = self._anchoring.folds[anchor][0]
            index = self._anchoring.rows[fold[anchor]]
            for square in others:
                index = index * size + fold[square]
        block, place = divmod(index, _BLOCK)
        code = _unpacked(self.blocks[block + white_moves * len(self.blocks) // 2], self.code_bytes)[place]
        return code - 1 if code else None

    def codes(self, white_moves: bool) -> Codes:
        """The whole table for one side to move."""
        half = len(self.blocks) // 2
        codes = np.empty(self.slice.size, f"u{self.code_bytes}")
        for index, block in enumerate(self.blocks[half:] if white_moves else self.blocks[:half]):
            codes[index * _BLOCK :][:_BLOCK] = np.frombuffer(zstd.decompress(block), codes.dtype)
        return codes.reshape(self.slice.shape)


def codes_at(placements: Placements, seat: Seating, codes: Codes) -> Codes:
    """The codes of the placements, picked out of the whole table of their slice."""
    if not seat.order:
        return codes.reshape(placements.shape)
    anchoring, mirror = seat.slice.anchoring, np.array(seat.mirror)
    anchors, *others = (mirror.take(placements.squares[man]) for man in seat.order)
    picked = np.empty([len(anchors), *map(len, others)], codes.dtype)
    by_fold: dict[int, list[int]] = {}
    for place, anchor in enumerate(anchors.tolist()):
        by_fold.setdefault(id(anchoring.folds[anchor][0]), []).append(place)
    for places in by_fold.values():
        fold = np.array(anchoring.folds[anchors[places[0]]][0])
        wanted = [
            np.array([anchoring.rows[each] for each in fold[anchors[places]].tolist()]),
            *(fold[each] for each in others),
        ]
        part = codes
        # The axes that shrink the most go first.
        for axis in sorted(range(codes.ndim), key=lambda axis: len(wanted[axis]) / codes.shape[axis]):
            if not np.array_equal(wanted[axis], np.arange(codes.shape[axis])):
                part = part.take(wanted[axis], axis)
        picked[places] = part
    return picked.transpose(np.argsort(seat.order)).reshape(placements.shape)


@lru_cache(maxsize=1024)
def _unpacked(block: bytes, code_bytes: int) -> Sequence[int]:
    data: bytes = zstd.decompress(block)
    return data if code_bytes == 1 else memoryview(data).cast("H")
