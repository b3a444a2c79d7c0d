"""Kernels on 64-bit words that the processor does in a few instructions, which `intrinsics` spells out."""

from typing import Any

import numpy as np

from chessroute.kernels.kernel import kernel

NONE, ONE, ALL, LAST_BIT = np.uint64(0), np.uint64(1), np.uint64(2**64 - 1), np.uint64(63)


@kernel
def rotated(word: Any, turn: Any) -> Any:
    """Turned left by the lowest six bits of `turn`."""
    return word << (turn & LAST_BIT) | word >> ((~turn & LAST_BIT) + ONE & LAST_BIT)


@kernel
def lowest_bit(word: Any) -> int:
    return (int(word) & -int(word)).bit_length() - 1


@kernel
def bit_count(word: Any) -> int:
    return int(word).bit_count()


@kernel
def fill_cells(cells: Any, first: int, word: Any, value: int) -> None:
    """For each bit of the word that is set, change the 32-bit `cells[first + bit]` from -1 to the value."""
    cells[[first + bit for bit in range(64) if int(word) >> bit & 1]] = value


@kernel
def copy_eight(source: Any, first: int, destination: Any, at: int) -> None:
    """Copy eight 32-bit cells."""
    destination[at : at + 8] = source[first : first + 8]
