"""The loops of `square_search`, which go a square at a time.

A square is `y << 32 | x`. Its *label* grows by one with each move, and a square that has not been seen
holds more than any label. `ground` is the walls, the bytes in a row of them, and the board's sides.
`frame` is the part of the board that has cells: its left, bottom, right and top, and then the numbers that
put (x, y) at `zero + x * across + y * up`.
"""

from typing import Any

from chessroute.kernels.kernel import kernel, unsigned
from chessroute.routing.search.ray_table import ANY_RANK, MOVE_SHIFT

NO_ROUTE, NOT_A_SEARCH, TOO_MUCH_WORK, FRAME_TOO_SMALL, FRAME_TOO_LARGE = range(-5, 0)
ROWS = SQUARE, BELOW, PARENT, LABEL, ROUTE, NUMBER = range(6)
"""Of `find_route`'s entries: a square that was reached, the entry under it on its stack, the entry that it
was reached from, and its label; then the route's squares, and their numbers on a board of `SMALL_SIDE`.
The first entries stand on top of the stacks."""

SMALL_SIDE = 128

FEW_ENTRIES = 3000
"""So many cost less than the least of maps."""

ONLY_IF_NEAR, _NEAR = -1, 64
"""Ends less far apart seldom need more than a few entries, so little is lost by trying them unchecked."""

_X = 2**32 - 1
_FIRST_LABEL = -(2**30)
"""In a route's search. An unseen cell is then zero, and the system hands out zeros for nothing."""
_FULL, _LEFT_THE_FRAME = 2**50, 2**60
_STEPS_AN_ENTRY = 16
_STACKS = 8
"""For each end. A move raises a key by four at most."""
_ENDS = 2 * _STACKS
"""The entry of the start. The target's is next."""


@kernel
def _is_wall(ground: Any, x: int, y: int) -> Any:
    return ground[0][y * ground[1] + (x >> 3)] >> (x & 7) & 1


@kernel
def _is_shut(gates: Any, gate: int, end_gate: int, ground: Any, x: int, y: int) -> bool:
    while gate < end_gate and not _is_wall(ground, x + gates[gate][0], y + gates[gate][1]):
        gate += 1
    return gate < end_gate


@kernel
def _leap(rays: Any, step: int, ground: Any, frame: Any, cells: Any, here: int, found: Any, tail: int) -> int:
    """`land` for short leaps that all stay in the frame, with no branch that the walls decide.

    The walls within `step` are gathered in one word, a byte a rank. A ray's last number is those that bar it.
    """
    walls, stride, x, y, near = ground[0], ground[1], here & _X, here >> 32, 0
    for rank in range(2 * step + 1):
        row = (y - step + rank) * stride
        pair = walls[unsigned(row + (x - step >> 3))] | walls[unsigned(row + (x + step >> 3))] << 8
        near |= (pair >> (x - step & 7) & 255) << 8 * rank
    at = frame[4] + x * frame[5] + y * frame[6]
    label = cells[unsigned(at)] + 1
    for ray in range(len(rays)):
        dx, dy = rays[ray, 0], rays[ray, 1]
        there = unsigned(at + dx * frame[5] + dy * frame[6])
        before = cells[there]
        is_nearer = (before > label) & (near & rays[ray, 7] == 0)
        cells[there], found[unsigned(tail)] = before + is_nearer * (label - before), here + (dy << 32) + dx
        tail += is_nearer
    return tail


@kernel
def land(
    rays: Any, gates: Any, ground: Any, frame: Any, cells: Any, tried: Any, here: int, found: Any, tail: int
) -> tuple[int, int]:
    """Make every move from a square. Label each end that this brings nearer, and add it to `found`.

    Returns the new length of `found`, and the steps taken. A row of `rays` is the step, the reach, the
    run-up, the rank, and the range of its `gates`. A ride stops at a square that is as near as this one,
    whose own ride covers the rest. Given room in `tried`, an unlimited run-up stops where another has been.
    """
    left, bottom, right, top, zero, across, up = frame
    walls, stride, from_x, from_y, work = ground[0], ground[1], here & _X, here >> 32, 0
    origin = zero + from_x * across + from_y * up
    label = cells[origin] + 1
    for ray in range(len(rays)):
        dx, dy, reach, run_up, rank, first_gate, end_gate, _ = rays[ray]
        x, y, hurdle_ahead = from_x, from_y, run_up > 0
        steps_left = 0 if rank != ANY_RANK and rank != y else run_up if hurdle_ahead else reach
        at, is_marked = origin, len(tried) > 0 and run_up >= max(right, top)
        while steps_left:
            if hurdle_ahead and is_marked:
                mark = at * len(rays) + ray
                if tried[unsigned(mark >> 3)] >> (mark & 7) & 1:
                    break
                tried[unsigned(mark >> 3)] |= 1 << (mark & 7)
            x, y, at, steps_left, work = x + dx, y + dy, at + dx * across + dy * up, steps_left - 1, work + 1
            if not (left <= x < right and bottom <= y < top):
                if 0 <= x < ground[2] and 0 <= y < ground[3]:
                    return tail, _LEFT_THE_FRAME
                break
            if not run_up and cells[unsigned(at)] < label:
                break
            if first_gate < end_gate and _is_shut(gates, first_gate, end_gate, ground, x - dx, y - dy):
                break
            if walls[unsigned(y * stride + (x >> 3))] >> (x & 7) & 1:
                if not hurdle_ahead:
                    break
                hurdle_ahead, steps_left = False, reach
            elif not hurdle_ahead and cells[unsigned(at)] > label:
                if tail == len(found):
                    return tail, _FULL
                cells[unsigned(at)], found[unsigned(tail)] = label, y << 32 | x
                tail += 1
    return tail, work


@kernel
def advance(
    rays: Any, gates: Any, leaps: Any, ground: Any, cells: Any, tried: Any, queue: Any, tail: int, bounds: Any
) -> tuple[int, int]:
    """Move from the squares of the queue in turn. Returns its new head and tail.

    `bounds` are the most squares to take, the last label to give, and the cell at which to stop, or -1.
    If every ray is a plain leap, `leaps` are their steps along the cells, which are quicker to try.
    """
    most, last_label, goal = bounds
    width, area, head = ground[2], len(cells), 0
    frame = (0, 0, width, ground[3], 0, 1, width)
    while head < tail and head < most and (goal < 0 or cells[goal] > last_label):
        here = queue[unsigned(head)]
        x, at = here & _X, (here >> 32) * width + (here & _X)
        if cells[unsigned(at)] == last_label:
            break
        head, label = head + 1, cells[unsigned(at)] + 1
        if not len(leaps):
            tail, _ = land(rays, gates, ground, frame, cells, tried, here, queue, tail)
        for leap in range(len(leaps)):
            there = at + leaps[leap]
            if 0 <= there < area and cells[unsigned(there)] > label:
                to_x, to_y = x + rays[leap][0], (here >> 32) + rays[leap][1]
                if 0 <= to_x < width and not _is_wall(ground, to_x, to_y):
                    cells[unsigned(there)], queue[unsigned(tail)] = label, to_y << 32 | to_x
                    tail += 1
    return head, tail


@kernel
def at_least(bounds: Any, parity: int, dx: int, dy: int) -> Any:
    """A number of moves that an offset takes at least. One move changes it by one at most."""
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
    return abs((first & _X) - (second & _X)) + abs((first >> 32) - (second >> 32))


@kernel
def find_route(
    rays: Any,
    gates: Any,
    numbers: Any,
    walls: Any,
    cells: Any,
    entries: Any,
    start_x: int,
    start_y: int,
    target_x: int,
    target_y: int,
    margin: int,
    more_entries: int,
) -> int:
    """The moves of a shortest route, whose squares are left in `entries[ROUTE]`; or else why there is none.

    It is A* from both ends. A square's key is twice its moves from its own end, plus its bound to the far
    end, less its bound to its own. No move lowers a key, and a square's two keys add up to twice the length
    of the route through it. So once the lowest keys that wait add up to that much, no shorter route is left.

    `numbers` are `RayTable.for_routes`'s, and then the rest of the ground. The frame lies `margin` round the
    ends. In `cells`, those of the two ends alternate. They come as zeros, and are left so.
    Beyond `FEW_ENTRIES`, it gives up if it would need `more_entries` to finish.
    """
    a, b, c, d, e, f, g, h, parity, short_step, wall_stride, width, height = numbers
    bounds, ground = (a, b, c, d, e, f, g, h), (walls, wall_stride, width, height)
    if min(start_x, target_x, start_y, target_y) < 0:
        return NOT_A_SEARCH
    if max(start_x, target_x) >= width or max(start_y, target_y) >= height:
        return NOT_A_SEARCH
    if more_entries == ONLY_IF_NEAR and max(abs(target_x - start_x), abs(target_y - start_y)) >= _NEAR:
        return NOT_A_SEARCH
    start, target, more_entries = start_y << 32 | start_x, target_y << 32 | target_x, max(more_entries, 0)
    if _is_wall(ground, start_x, start_y) or _is_wall(ground, target_x, target_y) or start == target:
        return NOT_A_SEARCH
    left, right = max(min(start_x, target_x) - margin, 0), min(max(start_x, target_x) + margin + 1, width)
    bottom, top = max(min(start_y, target_y) - margin, 0), min(max(start_y, target_y) + margin + 1, height)
    # Rows of an odd number of cache lines do not crowd each other out of the cache.
    up = 2 * (right - left) + 15 & -16 | 16
    zero, gap_x, gap_y = -2 * left - up * bottom, target_x - start_x, target_y - start_y
    if up * (top - bottom) > len(cells):
        return FRAME_TOO_LARGE
    found, below, parents, labels = entries[SQUARE], entries[BELOW], entries[PARENT], entries[LABEL]
    room = len(found) - len(rays[0])
    allowed, most_steps = FEW_ENTRIES, _STEPS_AN_ENTRY * (FEW_ENTRIES + 2 * more_entries)
    for stack in range(_ENDS):
        below[stack] = -1
    forward_key = backward_key = at_least(bounds, parity, gap_x, gap_y)
    for end, square in enumerate((start, target)):
        entry = below[end * _STACKS + forward_key % _STACKS] = _ENDS + end
        cells[zero + end + 2 * (square & _X) + up * (square >> 32)] = labels[entry] = _FIRST_LABEL
        found[entry], below[entry], parents[entry] = square, -1, -1 - end
    # With no bounds every move raises a key by two, so the ends have not met while one move parts them.
    unmet = 0 if a | b else 2
    tail, best, meeting, lead, work = _ENDS + 2, _FULL, -1, 0, 0

    while forward_key + backward_key + unmet <= 2 * best - 2:
        if tail >= allowed:
            allowed = min(_entries_allowed(found[tail - 64 : tail], start, target, more_entries), room)
        if tail >= allowed or work >= most_steps:
            work = max(work, _FULL)
            break
        end = int(lead > 0)
        stacks = end * _STACKS
        lowest = stacks + ((backward_key if end else forward_key) & _STACKS - 1)
        entry = below[unsigned(lowest)]
        if entry < 0:
            for stack in range(stacks, stacks + _STACKS):
                entry = max(entry, below[stack])
            if entry < 0:
                break
            forward_key, backward_key = forward_key + 1 - end, backward_key + end
            continue
        below[unsigned(lowest)] = below[unsigned(entry)]
        here, label = found[unsigned(entry)], labels[unsigned(entry)] + 1
        x, y = here & _X, here >> 32
        if cells[unsigned(zero + end + 2 * x + up * y)] != label - 1:
            continue
        first, frame, steps = tail, (left, bottom, right, top, zero + end, 2, up), len(rays[0])
        if short_step and min(x - left, y - bottom, right - 1 - x, top - 1 - y) >= short_step:
            tail = _leap(rays[end], short_step, ground, frame, cells, here, found, tail)
        else:
            tail, steps = land(rays[end], gates[end], ground, frame, cells, cells[:0], here, found, tail)
        work, lead, straightest = work + steps, lead + (-steps if end else steps), _FULL
        moves = label - _FIRST_LABEL
        for new in range(first, tail):
            x, y = found[unsigned(new)] & _X, found[unsigned(new)] >> 32
            parents[unsigned(new)], labels[unsigned(new)] = entry, label
            other = cells[unsigned(zero + 1 - end + 2 * x + up * y)]
            if other < 0 and moves + other - _FIRST_LABEL < best:
                best, meeting = moves + other - _FIRST_LABEL, new
            x, y = x - start_x, y - start_y
            onward = at_least(bounds, parity, x - gap_x, y - gap_y) - at_least(bounds, parity, x, y)
            stack = stacks + (2 * moves + onward - 2 * end * onward & _STACKS - 1)
            # Of the moves that lose no ground, the one nearest the straight line is followed first.
            aside = abs(x * gap_y - y * gap_x) + _FULL * (stack != lowest)
            above = unsigned(
                stack + ((straightest <= aside) & (aside < _FULL)) * (below[unsigned(stack)] - stack)
            )
            below[unsigned(new)], below[above], straightest = below[above], new, min(aside, straightest)

    for entry in range(_ENDS, tail):
        at = zero + 2 * (found[entry] & _X) + up * (found[entry] >> 32)
        cells[unsigned(at)] = cells[unsigned(at + 1)] = 0
    if work >= _FULL:
        return FRAME_TOO_SMALL if work >= _LEFT_THE_FRAME else TOO_MUCH_WORK
    if meeting < 0:
        return NO_ROUTE
    _write_route(entries, meeting, best)
    return best


@kernel
def _write_route(entries: Any, meeting: int, moves: int) -> None:
    """Follow the parents to each end, from an entry and from the other end's entry for the same square."""
    other, label = _ENDS, moves + 2 * _FIRST_LABEL - entries[LABEL, meeting]
    while (
        entries[SQUARE, other] != entries[SQUARE, meeting]
        or entries[LABEL, other] != label
        or _end_of(entries, other) == _end_of(entries, meeting)
    ):
        other += 1
    for entry in (meeting, other):
        is_backward = _end_of(entries, entry)
        while entry >= 0:
            made = entries[LABEL, entry] - _FIRST_LABEL
            place, square = moves - made if is_backward else made, entries[SQUARE, entry]
            entries[ROUTE, place], entries[NUMBER, place] = (
                square,
                (square >> 32) * SMALL_SIDE + (square & _X),
            )
            entry = entries[PARENT, entry]


@kernel
def _end_of(entries: Any, entry: int) -> int:
    """0 for the start, and 1 for the target."""
    while entry >= 0:
        entry = entries[PARENT, entry]
    return -1 - entry
