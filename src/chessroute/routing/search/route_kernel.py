"""A* from both ends of a route, for any rays. Squares, labels and frames are as in `landing`."""

from typing import Any

from chessroute.kernels.kernel import kernel, unsigned
from chessroute.routing.search.ground import Ground, cost_at, is_wall
from chessroute.routing.search.landing import FILE, FULL, LEFT_THE_FRAME, land
from chessroute.routing.search.ray_table import MOVE_SHIFT

NO_ROUTE, NOT_A_SEARCH, TOO_MUCH_WORK, FRAME_TOO_SMALL, FRAME_TOO_LARGE = range(-5, 0)
ROUTE, NUMBER, ROWS = 4, 5, 6
"""`entries` has so many rows: a square that was reached, the entry under it on its stack, the entry that it
was reached from, and its label; then the route's squares, and their numbers on a board of `SMALL_SIDE`.
The first entries stand on top of the stacks."""

SMALL_SIDE = 128

FEW_ENTRIES = 3000
"""So many cost less than the least of maps."""

ONLY_IF_NEAR, _NEAR = -1, 64
"""Ends less far apart seldom need more than a few entries, so little is lost by trying them unchecked."""

DEAREST_MOVE = 2**28
_FIRST_LABEL = -(2**30)
"""An unseen cell is then zero, and the system hands out zeros for nothing."""
_STEPS_AN_ENTRY = 16


@kernel
def _leap(
    rays: Any,
    step: int,
    ground: Ground,
    frame: Any,
    cells: Any,
    backward: bool,
    here: int,
    found: Any,
    tail: int,
) -> int:
    """`land` for short leaps that all stay in the frame, with no branch that the walls or the costs decide.

    The walls within `step` are gathered in one word, a byte a rank.
    """
    walls, stride, x, y, near = ground.walls, ground.stride, here & FILE, here >> 32, 0
    for rank in range(2 * step + 1):
        row = (y - step + rank) * stride
        pair = walls[unsigned(row + (x - step >> 3))] | walls[unsigned(row + (x + step >> 3))] << 8
        near |= (pair >> (x - step & 7) & 255) << 8 * rank
    at = frame[4] + x * frame[5] + y * frame[6]
    spent, square = cells[unsigned(at)], y * ground.width + x
    for ray in range(len(rays)):
        dx, dy = rays[ray][0], rays[ray][1]
        there = unsigned(at + dx * frame[5] + dy * frame[6])
        price = (
            cost_at(ground, square if backward else square + dy * ground.width + dx)
            if ground.cost_bytes
            else 1
        )
        before, label = cells[there], spent + rays[ray][2] * price
        is_nearer = (before > label) & (near & rays[ray][8] == 0)
        cells[there], found[unsigned(tail)] = before + is_nearer * (label - before), here + (dy << 32) + dx
        tail += is_nearer
    return tail


@kernel
def at_least(bounds: Any, parity: int, dx: int, dy: int) -> Any:
    """What an offset costs at least. No move changes it by more than its own cost."""
    most = max(abs(bounds[0] * dx + bounds[1] * dy), abs(bounds[2] * dx + bounds[3] * dy))
    if bounds[4] | bounds[5]:
        most = max(most, abs(bounds[4] * dx + bounds[5] * dy), abs(bounds[6] * dx + bounds[7] * dy))
    moves = (most + (1 << MOVE_SHIFT) - 1) >> MOVE_SHIFT
    return moves + ((moves + dx + dy) & parity)


@kernel
def _entries_allowed(latest: Any, start: int, target: int, most: int) -> int:
    """How many entries the search may have by now, if the rest of it is to take fewer than `most`.

    They grow as the square of the way that is covered, so a search that needs far too many shows it early.
    """
    covered = 0
    for square in latest:
        covered = max(covered, min(_apart(square, start), _apart(square, target)))
    done = (2 * covered / _apart(start, target)) ** 2
    return FEW_ENTRIES + int(most * min(1 / 32 + done / max(1 - done, 0.5), 2))


@kernel
def _apart(first: int, second: int) -> int:
    return abs((first & FILE) - (second & FILE)) + abs((first >> 32) - (second >> 32))


@kernel
def find_route(
    rays: Any,
    gates: Any,
    numbers: Any,
    walls: bytes,
    costs: bytes,
    cells: Any,
    entries: Any,
    start_x: int,
    start_y: int,
    target_x: int,
    target_y: int,
    margin: int,
    more_entries: int,
) -> int:
    """The moves of a cheapest route, or why there is none. Row `ROUTE` gets its squares and then its cost.

    A square's key is twice its cost from its own end, plus its bound to the far end, less its bound to its
    own. No move lowers a key, and a square's two keys add up to twice the cost of the route through it. So
    once the lowest keys that wait add up to that much, no cheaper route is left.

    Each end has a ring of `stacks`, one for each key less its lowest `blur` bits. A key beyond the ring goes
    on the last. Such squares are taken too soon, which costs only work: one that is bettered is taken again.

    The frame lies `margin` round the ends. In `cells`, those of the two ends alternate. They come as zeros,
    and are left so. Beyond `FEW_ENTRIES`, it gives up if it would need `more_entries` to finish.
    """
    a, b, c, d, e, f, g, h, parity, short_step, cheapest, stacks, blur = numbers[:13]
    stride, width, height, cost_bytes, joins_x, joins_y = numbers[13:]
    bounds = (a, b, c, d, e, f, g, h)
    ground = Ground(walls, costs, stride, width, height, cost_bytes, joins_x, joins_y)
    if min(start_x, target_x, start_y, target_y) < 0:
        return NOT_A_SEARCH
    if max(start_x, target_x) >= width or max(start_y, target_y) >= height:
        return NOT_A_SEARCH
    if more_entries == ONLY_IF_NEAR and max(abs(target_x - start_x), abs(target_y - start_y)) >= _NEAR:
        return NOT_A_SEARCH
    start, target, more_entries = start_y << 32 | start_x, target_y << 32 | target_x, max(more_entries, 0)
    if is_wall(ground, start_x, start_y) or is_wall(ground, target_x, target_y) or start == target:
        return NOT_A_SEARCH
    left, right = _span(start_x, target_x, margin, width, joins_x)
    bottom, top = _span(start_y, target_y, margin, height, joins_y)
    # Rows of an odd number of cache lines do not crowd each other out of the cache.
    up = 2 * (right - left) + 15 & -16 | 16
    zero, gap_x, gap_y = -2 * left - up * bottom, target_x - start_x, target_y - start_y
    if up * (top - bottom) > len(cells):
        return FRAME_TOO_LARGE
    row = len(entries) // ROWS
    found, below, parents = entries[:row], entries[row : 2 * row], entries[2 * row : 3 * row]
    labels, ends, room = entries[3 * row : 4 * row], 2 * stacks, row - len(rays[0])
    allowed, most_steps = ends + FEW_ENTRIES, _STEPS_AN_ENTRY * (FEW_ENTRIES + 2 * more_entries)
    for stack in range(ends):
        below[stack] = -1
    forward_key = backward_key = at_least(bounds, parity, gap_x, gap_y) >> blur
    for end, square in enumerate((start, target)):
        entry = below[end * stacks + (forward_key & stacks - 1)] = ends + end
        cells[zero + end + 2 * (square & FILE) + up * (square >> 32)] = labels[entry] = _FIRST_LABEL
        found[entry], below[entry], parents[entry] = square, -1, -1 - end
    # With no bounds a key is twice a cost, and ends that have not met are a move apart.
    unmet = 0 if a | b else 2 * cheapest
    tail, best, meeting, lead, work = ends + 2, FULL, -1, 0, 0

    while (forward_key + backward_key << blur) + unmet <= 2 * best - 2:
        if tail >= allowed:
            allowed = min(ends + _entries_allowed(found[tail - 64 : tail], start, target, more_entries), room)
        if tail >= allowed or work >= most_steps:
            break
        end = int(lead > 0)
        ring, key = end * stacks, backward_key if end else forward_key
        lowest = ring + (key & stacks - 1)
        entry = below[unsigned(lowest)]
        if entry < 0:
            rise = 1
            while rise < stacks and below[unsigned(ring + (key + rise & stacks - 1))] < 0:
                rise += 1
            # An end that has run out has seen every route.
            rise = rise if rise < stacks else 2 * best >> blur
            forward_key, backward_key = forward_key + rise * (1 - end), backward_key + rise * end
            continue
        below[unsigned(lowest)] = below[unsigned(entry)]
        here, label = found[unsigned(entry)], labels[unsigned(entry)]
        x, y = here & FILE, here >> 32
        if cells[unsigned(zero + end + 2 * x + up * y)] != label:
            continue
        if label + DEAREST_MOVE >= 0:
            break
        first, frame, steps = tail, (left, bottom, right, top, zero + end, 2, up), len(rays[0])
        if short_step and min(x - left, y - bottom, right - 1 - x, top - 1 - y) >= short_step:
            tail = _leap(rays[end], short_step, ground, frame, cells, end > 0, here, found, tail)
        else:
            tail, steps = land(
                rays[end], gates[end], ground, frame, cells, cells[:0], end > 0, here, found, tail
            )
        work, lead, straightest = work + steps, lead + (-steps if end else steps), FULL
        if steps >= FULL:
            break
        for new in range(first, tail):
            x, y = found[unsigned(new)] & FILE, found[unsigned(new)] >> 32
            label = cells[unsigned(zero + end + 2 * x + up * y)]
            parents[unsigned(new)], labels[unsigned(new)], spent = entry, label, label - _FIRST_LABEL
            other = cells[unsigned(zero + 1 - end + 2 * x + up * y)]
            if other < 0 and spent + other - _FIRST_LABEL < best:
                best, meeting = spent + other - _FIRST_LABEL, new
            x, y = x - start_x, y - start_y
            onward = at_least(bounds, parity, x - gap_x, y - gap_y) - at_least(bounds, parity, x, y)
            stack = ring + (min(2 * spent + onward - 2 * end * onward >> blur, key + stacks - 1) & stacks - 1)
            # Of the moves that lose no ground, the one nearest the straight line is followed first.
            aside = abs(x * gap_y - y * gap_x) + FULL * (stack != lowest)
            above = unsigned(
                stack + ((straightest <= aside) & (aside < FULL)) * (below[unsigned(stack)] - stack)
            )
            below[unsigned(new)], below[above], straightest = below[above], new, min(aside, straightest)

    for entry in range(ends, tail):
        at = zero + 2 * (found[entry] & FILE) + up * (found[entry] >> 32)
        cells[unsigned(at)] = cells[unsigned(at + 1)] = 0
    if (forward_key + backward_key << blur) + unmet <= 2 * best - 2:
        return FRAME_TOO_SMALL if work >= LEFT_THE_FRAME else TOO_MUCH_WORK
    if meeting < 0:
        return NO_ROUTE

    # The other end has an entry for the same square.
    other, label = ends, best + 2 * _FIRST_LABEL - labels[meeting]
    end, made = _way_to(parents, meeting)
    while found[other] != found[meeting] or labels[other] != label or _way_to(parents, other)[0] == end:
        other += 1
    moves, route = made + _way_to(parents, other)[1], entries[ROUTE * row :]
    for entry, step in ((meeting, 2 * end - 1), (other, 1 - 2 * end)):
        place = moves - made if end else made
        while entry >= 0:
            route[place], route[row + place] = (
                found[entry],
                (found[entry] >> 32) * SMALL_SIDE + (found[entry] & FILE),
            )
            entry, place = parents[entry], place + step
    route[moves + 1] = best
    return moves


@kernel
def _span(first: int, second: int, margin: int, side: int, is_joined: int) -> tuple[int, int]:
    """The frame along one axis. If it reaches over a join, it takes in the whole side."""
    low, high = min(first, second) - margin, max(first, second) + margin + 1
    return (0, side) if is_joined and (low < 0 or high > side) else (max(low, 0), min(high, side))


@kernel
def _way_to(parents: Any, entry: int) -> tuple[int, int]:
    """The end that an entry was reached from, which is 0 for the start, and the moves from there."""
    moves = -1
    while entry >= 0:
        entry, moves = parents[entry], moves + 1
    return -1 - entry, moves
