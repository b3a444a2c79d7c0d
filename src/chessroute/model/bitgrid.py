"""A set of squares that takes one bit a square."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import Any, TypeVar

from chessroute.model.square import Square
from chessroute.model.window import Window

_T = TypeVar("_T")


class BitGrid(Set[Square]):
    """Squares as bits, in rows of `stride` bytes from y = 0 up. The lowest bit of a byte is its lowest x."""

    def __init__(self, bits: bytes, stride: int) -> None:
        self.bits = bits
        self.stride = stride
        self._has_squares = any(bits[:stride]) or bits != bytes(len(bits))

    def with_squares(self, squares: Iterable[tuple[int, int]]) -> "BitGrid":
        """A copy with these too. A game changes a wall at a time, so the bits are copied only once."""
        added: defaultdict[int, int] = defaultdict(int)
        for x, y in squares:
            added[y * self.stride + (x >> 3)] |= 1 << (x & 7)
        bits, done = memoryview(self.bits), 0
        pieces: list[bytes | memoryview] = []
        for index in sorted(added):
            pieces += bits[done:index], bytes([bits[index] | added[index]])
            done = index + 1
        return BitGrid(b"".join([*pieces, bits[done:]]), self.stride)

    def __contains__(self, square: Any) -> bool:
        x, y = square
        index = y * self.stride + (x >> 3)
        return (
            0 <= x < 8 * self.stride and 0 <= index < len(self.bits) and bool(self.bits[index] >> (x & 7) & 1)
        )

    def __iter__(self) -> Iterator[Square]:
        for index, byte in enumerate(self.bits):
            if byte:
                y, column = divmod(index, self.stride)
                yield from (Square(8 * column + bit, y) for bit in range(8) if byte >> bit & 1)

    def __len__(self) -> int:
        return int.from_bytes(self.bits).bit_count()

    def __bool__(self) -> bool:
        return self._has_squares

    def __eq__(self, other: object) -> bool:
        if isinstance(other, BitGrid) and other.stride == self.stride:
            return self.bits.rstrip(b"\0") == other.bits.rstrip(b"\0")
        return super().__eq__(other)

    def __repr__(self) -> str:
        return f"<{len(self)} squares>"

    @classmethod
    def _from_iterable(cls, squares: Iterable[_T]) -> frozenset[_T]:
        return frozenset(squares)


def packed_rows(squares: Iterable[tuple[int, int]], window: Window, stride: int) -> bytearray:
    """The bits of those squares that lie in the window, counted from its corner."""
    (left, bottom, width, height), bits = window, bytearray(stride * window.height)
    for x, y in squares:
        if 0 <= (x := x - left) < width and 0 <= (y := y - bottom) < height:
            bits[y * stride + (x >> 3)] |= 1 << (x & 7)
    return bits
