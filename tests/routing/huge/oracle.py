"""A search and a check of legs that share no code with the solvers.

A piece is a list of (dx, dy, reach, gates). The search holds a set of squares in one big integer.
"""

from bisect import bisect_left
from itertools import accumulate


class Search:
    """Distances from the start within `width` by `height` squares, counted from `corner`."""

    def __init__(self, piece, corner, width, height, blocked, start):
        self.corner = corner
        self.stride = width + max(abs(dx) for dx, *_ in piece)
        row = "0" * (self.stride - width) + "1" * width
        free = int(row * height, 2)
        for x, y in blocked:
            if 0 <= x - corner[0] < width and 0 <= y - corner[1] < height:
                free &= ~self.bit((x, y))
        wave = seen = self.bit(start)
        self.within = [seen]
        while wave := self.moved(piece, wave, free) & ~seen:
            seen |= wave
            self.within.append(seen)

    def bit(self, square):
        return 1 << (square[1] - self.corner[1]) * self.stride + square[0] - self.corner[0]

    def shifted(self, squares, dx, dy):
        places = dy * self.stride + dx
        return squares << places if places > 0 else squares >> -places

    def moved(self, piece, squares, free):
        found = 0
        for dx, dy, reach, gates in piece:
            riding, steps = squares, 0
            while riding and steps < reach:
                for x, y in gates:
                    riding &= self.shifted(free, -x, -y)
                riding, steps = self.shifted(riding, dx, dy) & free, steps + 1
                found |= riding
        return found

    def distance(self, square):
        bit = self.bit(square)
        moves = bisect_left(self.within, True, key=lambda squares: bool(squares & bit))
        return moves if moves < len(self.within) else None


def _hits(square, first, shift, times):
    """Whether the square is one of `times` squares that lie `shift` apart."""
    gap = (square[0] - first[0], square[1] - first[1])
    rounds = gap[0] // shift[0] if shift[0] else gap[1] // shift[1] if shift[1] else 0
    return 0 <= rounds < times and gap == (rounds * shift[0], rounds * shift[1])


def _is_move(piece, blocked, first, move, shift, times):
    for dx, dy, reach, gates in piece:
        steps = move[0] // dx if dx else move[1] // dy
        if not 1 <= steps <= reach or move != (steps * dx, steps * dy):
            continue
        firsts = [(first[0] + x, first[1] + y) for x, y in [(dx, dy), *gates]]
        if times == 1:
            runs = [(each, (dx, dy), steps) for each in firsts]
        else:
            runs = [((x + n * dx, y + n * dy), shift, times) for x, y in firsts for n in range(steps)]
        if not any(_hits(square, *run) for square in blocked for run in runs):
            return True
    return False


def legs_are_legal(piece, size, blocked, start, target, legs):
    """Whether the legs lead from the start to the target. `size` is None for the infinite board."""
    for offsets, times in legs:
        stops = list(accumulate(offsets, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start))
        shift = (stops[-1][0] - start[0], stops[-1][1] - start[1])
        corners = [(x + n * shift[0], y + n * shift[1]) for x, y in stops for n in (0, times - 1)]
        if times < 1 or (size and not all(0 <= x < size[0] and 0 <= y < size[1] for x, y in corners)):
            return False
        if not all(
            _is_move(piece, blocked, *each, shift, times) for each in zip(stops, offsets, strict=False)
        ):
            return False
        start = (start[0] + times * shift[0], start[1] + times * shift[1])
    return tuple(start) == tuple(target)
