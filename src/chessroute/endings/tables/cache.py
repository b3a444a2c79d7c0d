"""Solved tables on disk. Whatever goes wrong there costs only the time to solve them again.

A file is a checksum, a head of 64-bit numbers, and the compressed blocks. The head holds the census, the
bytes in a code, the number of blocks and the length of each. The checksum covers the slice's description
too, which includes the format's version, so a stale or misplaced file is seen as a damaged one.
"""

import hashlib
import os
import struct
import zlib
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path

from chessroute.endings.tables.slices import Slice
from chessroute.endings.tables.table import Census, SolvedSlice
from chessroute.files.output import write_file
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_CACHE_BYTES

FORMAT_VERSION = 1
_SUFFIX = ".table"
_CHECKSUM, _HEAD = struct.Struct("<I"), struct.Struct("<6Q")


def load(folder: Path, part: Slice) -> SolvedSlice | None:
    """The slice's table from disk; None if it is missing or damaged."""
    description = _description(part)
    path = _path(folder, part, description)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    body = memoryview(data)[_CHECKSUM.size :]
    if len(body) < _HEAD.size or data[: _CHECKSUM.size] != _checksum(description, body):
        return None
    with suppress(OSError):
        os.utime(path)
    legal, won, longest, hardest, code_bytes, count = _HEAD.unpack_from(body)
    lengths = struct.unpack_from(f"<{count}Q", body, _HEAD.size)
    ends = accumulate(lengths, initial=_HEAD.size + 8 * count)
    blocks = [bytes(body[start:end]) for start, end in pairwise(ends)]
    return SolvedSlice(part, Census(legal, won, longest, hardest), code_bytes, blocks)


def save(folder: Path, table: SolvedSlice) -> None:
    description, count = _description(table.slice), len(table.blocks)
    head = _HEAD.pack(*table.census, table.code_bytes, count)
    body = b"".join([head, struct.pack(f"<{count}Q", *map(len, table.blocks)), *table.blocks])
    with suppress(OSError, InputError):
        folder.mkdir(parents=True, exist_ok=True)
        write_file(_path(folder, table.slice, description), _checksum(description, body) + body)


def trim(folder: Path) -> None:
    """Delete the tables that have gone unused for longest, until the rest fit the limit."""
    with suppress(OSError):
        files = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
        total = 0
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            total += status.st_size
            if total > MAX_CACHE_BYTES:
                path.unlink()


def _description(part: Slice) -> bytes:
    width, height, holes = part.grid
    men = [unit.signature for unit in part.pieces], [(pawn.signature, at) for pawn, at in part.pawns]
    return repr((FORMAT_VERSION, width, height, sorted(holes), part.goal, men)).encode()


def _path(folder: Path, part: Slice, description: bytes) -> Path:
    return (
        folder
        / f"{part.grid.width}x{part.grid.height}-{hashlib.sha256(description).hexdigest()[:32]}{_SUFFIX}"
    )


def _checksum(description: bytes, body: bytes | memoryview) -> bytes:
    return _CHECKSUM.pack(zlib.crc32(body, zlib.crc32(description)))
