"""A radix heap of squares, by the costs in their cells.

A cost goes into the bucket for the highest digit in which it differs from `now`, the cost last taken, so with
small costs nearly every square goes straight to the bucket of its own cost. A bucket is a chain of `entries`,
each a link and a square. One more chain holds those that are spare. A link of 0 ends a chain.
"""

from typing import Any

from chessroute.kernels.kernel import kernel, unsigned

_DIGIT_BITS = 7
_DIGITS = 1 << _DIGIT_BITS
_BUCKETS = _DIGITS * (63 // _DIGIT_BITS)
_SPARE, USED, HEADS = range(_BUCKETS, _BUCKETS + 3)
"""After the buckets, `heads` has the spare entries, and the last entry that has been used."""

# Masking a number changes nothing, but shows the compiler that the quicker division of 32 bits will do.
_SHORT = 2**31 - 1


@kernel
def put(heads: Any, entries: Any, square: int, cost: int, now: int) -> None:
    first, differ = 0, (cost ^ now) >> _DIGIT_BITS
    while differ:
        first, cost, differ = first + _DIGITS, cost >> _DIGIT_BITS, differ >> _DIGIT_BITS
    bucket, entry = unsigned(first + (cost & _DIGITS - 1)), heads[_SPARE]
    if entry:
        heads[_SPARE] = entries[unsigned(entry)]
    else:
        heads[USED] = entry = heads[USED] + 2
    entries[unsigned(entry)], entries[unsigned(entry + 1)], heads[bucket] = heads[bucket], square, entry


@kernel
def take_cheapest(heads: Any, entries: Any, cells: Any, width: int, taken: Any, now: int) -> tuple[int, int]:
    """Move squares of the least cost to `taken`, as `y << 32 | x`. Returns how many, and that cost.

    A square that is bettered is put here again, so it may come twice, or be done already.
    No more are taken than there are cells.
    """
    number, bucket = 0, now & _DIGITS - 1
    while not number and bucket < _BUCKETS:
        entry = heads[unsigned(bucket)]
        if not entry:
            bucket += 1
            continue
        is_mixed = bucket >= _DIGITS
        least = _least_over(entries, entry, cells, now) if is_mixed else now & -_DIGITS | bucket
        while entry and number < len(cells):
            following, square = entries[unsigned(entry)], entries[unsigned(entry + 1)] & _SHORT
            entries[unsigned(entry)], heads[_SPARE], entry = heads[_SPARE], entry, following
            if not is_mixed:
                y = square // (width & _SHORT)
                taken[unsigned(number)] = y << 32 | square - y * width
                number += cells[square] == least
            elif cells[square] > now:
                put(heads, entries, square, cells[square], least)
        heads[bucket], now, bucket = entry, least, least & _DIGITS - 1
    return number, now


@kernel
def _least_over(entries: Any, entry: int, cells: Any, now: int) -> int:
    """The least cost in a chain that is over `now`; `now` if there is none."""
    least = now
    while entry:
        cost, entry = cells[entries[entry + 1]], entries[entry]
        if cost > now and (least == now or cost < least):
            least = cost
    return least
