"""Dijkstra's search over a whole board, for any rays. The same loops run as plain Python or compiled.

Squares wait in a radix heap. A key goes into the bucket for the highest digit in which it differs from the
key now in hand, so with small costs nearly every square goes straight to the bucket of its own cost.
A bucket is a chain of entries, each a link and a square. One more chain holds the spare entries.
"""

from typing import Any, TypeAlias

from chessroute.kernels.kernel import kernel

_DIGIT_BITS = 7
_DIGITS = 1 << _DIGIT_BITS
BUCKETS = _DIGITS * (63 // _DIGIT_BITS)
END, WALL = -1, -1
RATE_BITS = 8
"""The binary places of a rate, which is the least cost of one file or rank on the way to the goal."""

PAUSED, FINISHED, PAST_LAST = 0, 1, 2
# Masking an index changes nothing, but shows Numba that it does not count from the end.
_INDEX = 2**31 - 1

Aim: TypeAlias = tuple[int, int, int, int, int, int]
"""The goal's x and y, or -1 and -1. Then two pairs of rates, for a file and for a rank, which may be 0."""


@kernel
def settle(
    cells: Any,
    costs: Any,
    heads: Any,
    entries: Any,
    swept: Any,
    leaps: Any,
    rays: Any,
    gates: Any,
    shape: tuple[int, int, int, int],
    aim: Aim,
    backward: bool,
    open_from: int,
    last: int,
    now: int,
    spare: int,
    room: int,
    most: int,
) -> tuple[int, int, int, int]:
    """Make all moves from up to `most` squares, cheapest first, while over `room` entries are `spare`.

    Returns why it stopped, the squares done, the key in hand, and what is spare. A `backward` move pays
    for the square that it leaves. The first rays are `leaps`: steps along the cells, which need no check of
    the edges from inside the margins. No cell under `open_from` can be bettered.
    """
    width, height, margin_x, margin_y = shape
    done, bucket = 0, now & _DIGITS - 1
    while done < most and spare > room:
        entry = heads[bucket & _INDEX]
        if entry < 0:
            bucket += 1
            if bucket == BUCKETS:
                return FINISHED, done, now, spare
            continue
        if bucket >= _DIGITS:
            now, spare = _share_out(cells, heads, entries, width, aim, bucket, now, spare)
            bucket = now & _DIGITS - 1
            continue
        now = now & -_DIGITS | bucket
        heads[bucket & _INDEX], here = entries[entry], entries[entry + 1] & _INDEX
        entries[entry], heads[BUCKETS], spare = heads[BUCKETS], entry, spare + 1
        y = here // (width & _INDEX)
        x, spent = here - y * width, cells[here]
        if spent + least_left(aim, x, y) != now:
            continue
        if now > last:
            return PAST_LAST, done, now, spare
        if x == aim[0] and y == aim[1]:
            return FINISHED, done, now, spare
        done += 1
        inside = margin_x <= x < width - margin_x and margin_y <= y < height - margin_y
        for leap in range(len(leaps) if inside else 0):
            there = here + leaps[leap] & _INDEX
            if cells[there] < open_from:
                continue
            cost = spent + rays[leap][2] * costs[here if backward else there]
            if cost < cells[there] and not (len(gates) and is_shut(cells, rays[leap], gates, shape, x, y)):
                cells[there] = cost
                queue(
                    heads, entries, there, cost + least_left(aim, x + rays[leap][0], y + rays[leap][1]), now
                )
                spare -= 1
        for ray in range(len(leaps) if inside else 0, len(rays)):
            spare -= _walk(
                cells, costs, heads, entries, swept, rays[ray], gates, shape, aim, backward, now, x, y
            )
    return PAUSED, done, now, spare


@kernel
def _walk(
    cells: Any,
    costs: Any,
    heads: Any,
    entries: Any,
    swept: Any,
    ray: Any,
    gates: Any,
    shape: tuple[int, int, int, int],
    aim: Aim,
    backward: bool,
    now: int,
    x: int,
    y: int,
) -> int:
    """`Ray.walk`, which queues the squares that it makes cheaper, and returns how many.

    A ride stops at a square whose own ride is no dearer. An unlimited ride or run-up also stops where
    one has `swept` before, since that one was cheaper. So each passes each square once.
    """
    dx, dy, weight, reach, run_up, rank, _, _, lane, longest, joins_x, joins_y = ray
    width, height = shape[0], shape[1]
    here = there = y * width + x
    paid = cells[here] + (weight * costs[here] if backward else 0)
    hurdle_ahead, queued = run_up > 0, 0
    steps_left = run_up if hurdle_ahead else reach
    for _ in range(longest if rank < 0 or rank == y else 0):
        to_x, to_y = _moved(x, dx, width, joins_x), _moved(y, dy, height, joins_y)
        if not (steps_left and 0 <= to_x < width and 0 <= to_y < height):
            break
        if len(gates) and is_shut(cells, ray, gates, shape, x, y):
            break
        if lane >= 0 and (hurdle_ahead or not run_up):
            mark = lane * len(cells) + there
            if swept[mark >> 3] >> (mark & 7) & 1:
                break
            swept[mark >> 3] |= 1 << (mark & 7)
        x, y, there, steps_left = to_x, to_y, to_y * width + to_x, steps_left - 1
        if cells[there] == WALL:
            if not hurdle_ahead:
                break
            hurdle_ahead, steps_left = False, reach
        elif not hurdle_ahead:
            price = weight * costs[there]
            cost = paid if backward else paid + price
            if cost < cells[there]:
                cells[there] = cost
                queue(heads, entries, there, cost + least_left(aim, x, y), now)
                queued += 1
            elif not run_up and cells[there] + (price if backward else 0) <= paid:
                break
    return queued


@kernel
def is_shut(cells: Any, ray: Any, gates: Any, shape: tuple[int, int, int, int], x: int, y: int) -> bool:
    """Whether a wall stands in a gate of the ray's step from there. Only a join puts one off the board."""
    width, height = shape[0], shape[1]
    for gate in range(ray[6], ray[7]):
        gate_x, gate_y = _moved(x, gates[gate][0], width, True), _moved(y, gates[gate][1], height, True)
        if cells[gate_y * width + gate_x] == WALL:
            return True
    return False


@kernel
def _moved(at: int, step: int, side: int, is_joined: int) -> int:
    at += step
    return at if not is_joined else at + side if at < 0 else at - side if at >= side else at


@kernel
def least_left(aim: Aim, x: int, y: int) -> int:
    """A cost that the way to the goal cannot be under, which makes the search A*."""
    if not aim[4] + aim[5]:
        return 0
    files, ranks = abs(aim[0] - x), abs(aim[1] - y)
    return max(aim[2] * files + aim[3] * ranks, aim[4] * files + aim[5] * ranks) >> RATE_BITS


@kernel
def queue(heads: Any, entries: Any, square: int, key: int, now: int) -> None:
    first, differ = 0, (key ^ now) >> _DIGIT_BITS
    while differ:
        first, key, differ = first + _DIGITS, key >> _DIGIT_BITS, differ >> _DIGIT_BITS
    bucket, entry = first + (key & _DIGITS - 1) & _INDEX, heads[BUCKETS] & _INDEX
    heads[BUCKETS] = entries[entry]
    entries[entry], entries[entry + 1], heads[bucket] = heads[bucket], square, entry


@kernel
def _share_out(
    cells: Any,
    heads: Any,
    entries: Any,
    width: int,
    aim: Aim,
    bucket: int,
    now: int,
    spare: int,
) -> tuple[int, int]:
    """Empty the first bucket of several keys into lower ones. Returns its least key, and what is spare."""
    least = now
    for is_moving in (False, True):
        entry = heads[bucket]
        while entry != END:
            following, square = entries[entry], entries[entry + 1]
            key = cells[square] + least_left(aim, square % width, square // width)
            if is_moving:
                entries[entry], heads[BUCKETS], spare = heads[BUCKETS], entry, spare + 1
            # A square whose key has fallen since it was queued here is done already.
            if key > now and is_moving:
                queue(heads, entries, square, key, least)
                spare -= 1
            elif key > now and (least == now or key < least):
                least = key
            entry = following
    heads[bucket] = END
    return least, spare
