"""The loops that solve a table. They run compiled, or as plain Python.

A set of positions is an array of words. A word's bits are 64 squares of one man, the packed man, and its
index gives the squares of the others. A *wave* is a sparse set: `indices` lists words, and `words`
holds their bits. Each array of bits ends in a spare word, which is always zero and is read at both ends.
"""

from typing import Any

import numpy as np

from chessroute.kernels.kernel import kernel
from chessroute.kernels.words import ALL, LAST_BIT, NONE, ONE, lowest_bit, rotated

PUSH, PULL, ATTACK = range(3)
"""What is done with a move: add its end to `bits`; strike out its start if its end is in `bits`; or
add its start to `bits` if it takes the victim."""

PACKED = -1
"""The axis of the packed man."""

NEVER_DUE = 2**16 - 1

_BYTE = np.uint64(255)


@kernel
def _bit(offset: int) -> Any:
    return ONE << np.uint64(offset) if 0 <= offset < 64 else NONE


@kernel
def _window(bits: Any, first: int) -> Any:
    """The 64 bits that begin at any bit."""
    shift = np.uint64(first & 63)
    return bits[first >> 6] >> shift | bits[(first >> 6) + 1] << ONE << (shift ^ LAST_BIT)


@kernel
def _meets(squares: Any, at: int, is_packed: bool) -> Any:
    """The positions of a word in which the mover, having got to `at`, is on one of the squares."""
    if is_packed:
        return _window(squares, at)
    return ALL if squares[np.uint64(at >> 6)] >> np.uint64(at & 63) & ONE else NONE


@kernel
def _obstructed(occupied: Any, at: int, first: int, is_packed: bool) -> Any:
    return _meets(occupied, at, is_packed) | (NONE if is_packed else _bit(at - first))


@kernel
def _passable(rays: Any, ray: int, footing: Any, occupied: Any, at: int, first: int, is_packed: bool) -> Any:
    """The positions in which one more step stays on the board and finds its gates open."""
    going = _meets(footing, at + rays[ray, 3], is_packed)
    for gate in range(rays[ray, 4]):
        if going:
            going &= ~_obstructed(occupied, at + rays[ray, 5 + gate], first, is_packed)
    return going


@kernel
def _locate(index: int, mover: int, axes: Any, places: Any, firsts: Any, squares: Any) -> Any:
    """Fill in the men's squares for a word. Returns its first square, and the mover's place on his axis."""
    rest, movers_place = np.uint32(np.uint32(index) // np.uint32(len(firsts))), np.int64(0)
    first = firsts[np.uint64(index - np.int64(rest) * len(firsts))]
    for axis in range(len(axes) - 1, -1, -1):
        size = np.uint32(axes[np.uint64(axis), 0])
        place, rest = np.uint32(rest % size), np.uint32(rest // size)
        squares[np.uint64(axis)] = places[np.uint64(axis), place]
        movers_place = np.int64(place) if axis == mover else movers_place
    return first, movers_place


@kernel
def leap(mode: int, indices: Any, words: Any, bits: Any, stride: int, parts: Any) -> None:
    """Make the moves that nothing can block. `parts[place]` lists the offset, mask and turn of each."""
    places = np.uint32(len(parts))
    for entry in range(len(indices)):
        index, word = indices[entry], words[entry]
        place = np.uint32(np.uint32(index) // np.uint32(stride)) % places
        if mode == PUSH:
            for part in range(parts.shape[1]):
                moved = rotated(word & np.uint64(parts[place, part, 1]), np.uint64(parts[place, part, 2]))
                bits[np.uint64(index + parts[place, part, 0])] |= moved
        else:
            for part in range(parts.shape[1]):
                ends = bits[np.uint64(index + parts[place, part, 0])]
                word &= ~(
                    rotated(ends, np.uint64(-parts[place, part, 2] & 63)) & np.uint64(parts[place, part, 1])
                )
            words[entry] = word


@kernel
def ride(
    mode: int,
    indices: Any,
    words: Any,
    bits: Any,
    mover: int,
    victim: int,
    axes: Any,
    places: Any,
    firsts: Any,
    squares: Any,
    starts: Any,
    stops: Any,
    vacant: Any,
    elsewhere: Any,
) -> None:
    """What `walk` does, several times as fast, for the plain rays of a man who is not the packed one.

    From `starts[square]` on, `stops` lists the squares of his rays, doubled, and plus 1 where a ray begins.
    `vacant` and `elsewhere` come as all ones. For each square, they are to hold all ones unless another man
    is there, and the positions with the packed man elsewhere.
    """
    size = len(starts) - 1
    for bit in range(64 if firsts[0] >= 0 else 0):
        elsewhere[size + bit] = ~_bit(bit)
    stride = axes[mover, 1]
    for entry in range(len(indices)):
        index, word = indices[entry], words[entry]
        if not word:
            continue
        first, place = _locate(index, mover, axes, places, firsts, squares)
        for square in squares:
            vacant[np.uint64(square)] = NONE
        row, shift, going, hit = index - place * stride, size - max(first, 0), NONE, NONE
        for move in range(starts[squares[mover]], starts[squares[mover] + 1]):
            stop = stops[np.uint64(move)]
            at = np.int64(stop >> 1)
            going = word if stop & 1 else going
            apart = elsewhere[np.uint64(at + shift)]
            if mode == ATTACK:
                hit |= going & (~apart if victim == PACKED else ALL if at == squares[victim] else NONE)
            going &= vacant[np.uint64(at)] & apart
            if mode == PUSH:
                bits[np.uint64(row + at * stride)] |= going
            elif mode == PULL:
                hit |= going & bits[np.uint64(row + at * stride)]
        if mode == ATTACK:
            bits[index] |= hit
        elif mode == PULL:
            words[entry] = word & ~hit
        for square in squares:
            vacant[np.uint64(square)] = ALL


@kernel
def walk(
    mode: int,
    indices: Any,
    words: Any,
    bits: Any,
    mover: int,
    victim: int,
    axes: Any,
    places: Any,
    firsts: Any,
    squares: Any,
    holes: Any,
    rays: Any,
    footing: Any,
    occupied: Any,
) -> None:
    """Follow any rays of one man, step by step, for all the positions of a word at once.

    `axes` has the size and the stride of each man but the packed one, and `places` their squares.
    `firsts` has the packed man's first square in each word of a row. A row of `rays` is the step, the reach,
    the run-up, where its bits begin in `footing`, the number of gates, and the gates.
    `squares` is scratch, and `occupied` is a copy of `holes`.
    """
    is_packed = mover == PACKED
    for entry in range(len(indices)):
        index, word = indices[entry], words[entry]
        if not word:
            continue
        first, place = _locate(index, mover, axes, places, firsts, squares)
        for square in squares:
            occupied[square >> 6] |= ONE << np.uint64(square & 63)
        origin, stride = (first, 0) if is_packed else (squares[mover], axes[mover, 1])
        row = index - place * stride
        for ray in range(len(rays)):
            step, run_up, running, hurdle = rays[ray, 0], rays[ray, 2], word, origin
            for _ in range(max(run_up, 1)):
                going = running
                if run_up:
                    running &= _passable(rays, ray, footing, occupied, hurdle, first, is_packed)
                    if not running:
                        break
                    hurdle += step
                    going = running & _obstructed(occupied, hurdle, first, is_packed)
                    running &= ~going
                at = hurdle
                for _ in range(rays[ray, 1]):
                    going &= _passable(rays, ray, footing, occupied, at, first, is_packed)
                    if not going:
                        break
                    at += step
                    if mode == ATTACK:
                        if is_packed or victim == PACKED:
                            bits[index] |= going & _bit(squares[victim] - at if is_packed else at - first)
                        elif at == squares[victim]:
                            bits[index] |= going
                    going &= ~_obstructed(occupied, at, first, is_packed)
                    end = 64 * index + at - origin if is_packed else 64 * (row + at * stride)
                    if mode == PULL:
                        word &= ~(going & _window(bits, end))
                    elif mode == PUSH:
                        bits[end >> 6] |= going << np.uint64(end & 63)
                        bits[(end >> 6) + 1] |= going >> ONE >> np.uint64(~end & 63)
        words[entry] = word
        for square in squares:
            occupied[square >> 6] = holes[square >> 6]


@kernel
def fold(spill: Any, found: Any, images: Any, byte_images: Any, axes: int) -> None:
    """Add the mirror image of one anchor square's words to another's. `axes` counts the men between."""
    size, chunks = np.uint32(len(images)), np.uint32((len(images) + 63) // 64)
    for index in range(len(spill)):
        word = spill[index]
        if word:
            rest, first = np.uint32(np.uint32(index) // chunks), 64 * np.int64(np.uint32(index) % chunks)
            row, stride = 0, np.int64(chunks)
            for _ in range(axes):
                row += images[rest % size] * stride
                rest, stride = np.uint32(rest // size), stride * np.int64(size)
            if chunks == 1:
                image = NONE
                for byte in range(8):
                    image |= byte_images[byte, np.uint8(word >> np.uint64(8 * byte) & _BYTE)]
                found[row] |= image
                continue
            while word:
                square = np.int64(images[first + lowest_bit(word)])
                found[np.uint64(row + (square >> 6))] |= ONE << np.uint64(square & 63)
                word &= word - ONE


@kernel
def gather(found: Any, wanted: Any, indices: Any, words: Any) -> int:
    """Empty `found` into a wave, keeping what is wanted. Returns the wave's length."""
    count = 0
    for index in range(len(found)):
        word = found[index] & wanted[index]
        found[index] = NONE
        indices[np.uint64(count)], words[np.uint64(count)] = index, word
        count += int(word != NONE)
    return count


@kernel
def release(codes: Any, code: int, due: Any, found: Any, opened: Any) -> int:
    """Move the positions that hold this code out of `codes`, and into both sets.

    `due` has the next code of each word. Returns the least code that still waits.
    """
    size, soonest = codes.shape[1], NEVER_DUE
    chunks = (size + 63) // 64
    for index in range(len(due)):
        if due[index] <= code:
            first = 64 * (index % chunks)
            cells, word, later = codes[index // chunks, first : first + 64], NONE, NEVER_DUE
            for bit in range(len(cells)):
                cell = cells[bit]
                word |= np.uint64(cell == code) << np.uint64(bit)
                later = min(later, int(cell) if cell > code else NEVER_DUE)
                cells[bit] = 0 if cell == code else cell
            due[index] = later
            found[index] |= word
            opened[index] |= word
        soonest = min(soonest, due[index])
    return soonest


@kernel
def record(indices: Any, words: Any, unsettled: Any, codes: Any, code: int) -> int:
    """Settle a wave's positions at this code, and drop its empty words. Returns its new length."""
    chunks, count = np.uint32((codes.shape[1] + 63) // 64), 0
    for entry in range(len(indices)):
        index, word = indices[entry], words[entry]
        indices[np.uint64(count)], words[np.uint64(count)] = index, word
        count += int(word != NONE)
        unsettled[np.uint64(index)] &= ~word
        row, first = np.uint32(index) // chunks, np.uint32(index) % chunks * np.uint64(64)
        while word:
            codes[row, first + np.uint64(lowest_bit(word))] = code
            word &= word - ONE
    return count
