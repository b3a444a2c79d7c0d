"""Room for a kernel to work in."""

from array import array
from typing import Any


def zeros(length: int, kind: str, *, fast: bool) -> Any:
    """`kind` is a code of `array`. For a compiled kernel, pages take no memory until they are touched."""
    if not fast:
        return memoryview(array(kind, [0]) * length)
    import mmap

    import numpy as np

    size = np.dtype(kind).itemsize * length
    room = mmap.mmap(-1, size, access=mmap.ACCESS_COPY) if size > 16 * mmap.PAGESIZE else bytearray(size)
    return np.frombuffer(room, kind)
