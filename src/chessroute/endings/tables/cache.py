"""Solved tables in the cache.

An entry is a head of 64-bit numbers, and the compressed blocks. The head holds the census, the bytes in a
code, the number of blocks and the length of each.
"""

import struct
from itertools import accumulate, pairwise

from chessroute.endings.tables.slices import Slice
from chessroute.endings.tables.table import Census, SolvedSlice
from chessroute.files.cache import Cache

FORMAT_VERSION = 1
_HEAD = struct.Struct("<6Q")


def load(cache: Cache, part: Slice) -> SolvedSlice | None:
    if (entry := cache.load(_key(part))) is None:
        return None
    legal, won, longest, hardest, code_bytes, count = _HEAD.unpack_from(entry)
    lengths = struct.unpack_from(f"<{count}Q", entry, _HEAD.size)
    ends = accumulate(lengths, initial=_HEAD.size + 8 * count)
    blocks = [entry[start:end] for start, end in pairwise(ends)]
    return SolvedSlice(part, Census(legal, won, longest, hardest), code_bytes, blocks)


def save(cache: Cache, table: SolvedSlice) -> None:
    count = len(table.blocks)
    head = _HEAD.pack(*table.census, table.code_bytes, count)
    lengths = struct.pack(f"<{count}Q", *map(len, table.blocks))
    cache.save(_key(table.slice), b"".join([head, lengths, *table.blocks]))


def _key(part: Slice) -> object:
    width, height, holes = part.grid
    men = [unit.signature for unit in part.pieces], [(pawn.signature, at) for pawn, at in part.pawns]
    return FORMAT_VERSION, width, height, sorted(holes), part.goal, men
