"""A plain search to test the solvers against. It shares no code with them, and knows nothing of rays.

A mover is a function from (x, y, board) to the set of squares one move away.
"""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    blocked: frozenset = frozenset()
    cut_corners: bool = True

    def on(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height

    def free(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.blocked

    def squeezes(self, x, y, dx, dy):
        if self.cut_corners or not abs(dx) == abs(dy) == 1:
            return False
        return (x + dx, y) in self.blocked or (x, y + dy) in self.blocked

    def free_squares(self):
        return [(x, y) for y in range(self.height) for x in range(self.width) if self.free(x, y)]


def around(a, b):
    return {(sx * p, sy * q) for p, q in ((a, b), (b, a)) for sx in (1, -1) for sy in (1, -1)}


STRAIGHT, DIAGONAL = around(1, 0), around(1, 1)


def rider(directions, most=10**9):
    def moves(x, y, grid):
        found = set()
        for dx, dy in directions:
            px, py, steps = x, y, 0
            while steps < most and grid.free(px + dx, py + dy) and not grid.squeezes(px, py, dx, dy):
                px, py, steps = px + dx, py + dy, steps + 1
                found.add((px, py))
        return found

    return moves


def leaper(directions):
    return lambda x, y, grid: {
        (x + dx, y + dy)
        for dx, dy in directions
        if grid.free(x + dx, y + dy) and not grid.squeezes(x, y, dx, dy)
    }


def hopper(directions, landings):
    def moves(x, y, grid):
        found = set()
        for dx, dy in directions:
            px, py, walls, beyond = x, y, 0, []
            while walls < 2 and len(beyond) != landings:
                if not grid.on(px + dx, py + dy) or grid.squeezes(px, py, dx, dy):
                    break
                px, py = px + dx, py + dy
                if (px, py) in grid.blocked:
                    walls += 1
                elif walls:
                    beyond.append((px, py))
            found.update(beyond)
        return found

    return moves


def horse(x, y, grid):
    jumps = [(dx, dy) for dx, dy in around(2, 1) if grid.free(x + int(dx / 2), y + int(dy / 2))]
    return leaper(jumps)(x, y, grid)


def elephant(x, y, grid):
    return leaper([(dx, dy) for dx, dy in around(2, 2) if grid.free(x + dx // 2, y + dy // 2)])(x, y, grid)


def pawn(x, y, grid):
    return rider([(0, 1)], 2 if y == 1 else 1)(x, y, grid)


def either(*movers):
    return lambda x, y, grid: set().union(*(mover(x, y, grid) for mover in movers))


ORTHODOX = {
    "king": leaper(STRAIGHT | DIAGONAL),
    "queen": rider(STRAIGHT | DIAGONAL),
    "rook": rider(STRAIGHT),
    "bishop": rider(DIAGONAL),
    "knight": leaper(around(2, 1)),
    "pawn": pawn,
}
MOVERS = ORTHODOX | {
    "zebra": leaper(around(3, 2)),
    "leaper:2,9+wazir": leaper(around(2, 9) | STRAIGHT),
    "amazon": either(ORTHODOX["queen"], ORTHODOX["knight"]),
    "nightrider": rider(around(2, 1)),
    "R3F": either(rider(STRAIGHT, 3), leaper(DIAGONAL)),
    "RD": either(rider(STRAIGHT), leaper(around(2, 0))),
    "DD+B2": either(rider(around(2, 0)), rider(DIAGONAL, 2)),
    "silver": leaper(DIAGONAL | {(0, 1)}),
    "fNbW": leaper({(1, 2), (-1, 2), (0, -1)}),
    "fRblB": rider({(0, 1), (-1, -1)}),
    "horse": horse,
    "elephant+wazir": either(elephant, leaper(STRAIGHT)),
    "grasshopper": hopper(STRAIGHT | DIAGONAL, 1),
    "pR": hopper(STRAIGHT, None),
    "pBfW": either(hopper(DIAGONAL, None), leaper({(0, 1)})),
    "gQpRW": either(hopper(STRAIGHT | DIAGONAL, 1), hopper(STRAIGHT, None), leaper(STRAIGHT)),
    "pawn+bF": either(pawn, leaper({(1, -1), (-1, -1)})),
}


def explore(mover, grid, *starts):
    """For each square that can be reached: its distance, and the number of shortest routes to it."""
    found, wave, moves = {}, Counter(set(starts)), 0
    while wave:
        found |= {square: (moves, ways) for square, ways in wave.items()}
        following = Counter()
        for square, ways in wave.items():
            for end in mover(*square, grid):
                if end not in found:
                    following[end] += ways
        wave, moves = following, moves + 1
    return found


def distances(mover, grid, *starts):
    return {square: moves for square, (moves, _) in explore(mover, grid, *starts).items()}


def is_legal(mover, grid, squares):
    return all(tuple(b) in mover(*a, grid) for a, b in zip(squares, squares[1:], strict=False))  # noqa: RUF007


def random_grid(rng, longest=20):
    width, height, density = rng.randint(1, longest), rng.randint(1, longest), rng.choice([0.03, 0.15, 0.35])
    blocked = {(x, y) for x in range(width) for y in range(height) if rng.random() < density}
    blocked.discard((rng.randrange(width), rng.randrange(height)))
    return Grid(width, height, frozenset(blocked), cut_corners=rng.random() < 0.7)
