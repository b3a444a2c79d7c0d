"""Random queries on boards small enough to search, put to each method for huge boards in turn."""

import random
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from chessroute.model.board import Board
from chessroute.model.ray import UNLIMITED, Ray
from chessroute.model.square import Square
from chessroute.routing.huge import huge_route
from chessroute.routing.huge.leapers.solve import detour_route, far_route, near_route
from chessroute.routing.huge.query import HugeQuery, TooMuchWorkError
from chessroute.routing.huge.riders.rook import squeezed_route
from chessroute.routing.huge.riders.solve import bridged_route, flooded_route
from chessroute.routing.huge.solve import obstruction, searched_route
from tests.plain import DIAGONAL, STRAIGHT, around
from tests.routing.huge.oracle import Search, legs_are_legal

TARGETS_A_TRIAL = 10
MAX_SQUARES = 10**8


class Trial(NamedTuple):
    """A piece, a board, a start and some targets.

    `size` bounds the squares asked about. An infinite board is searched `room` squares beyond it.
    """

    piece: list
    size: tuple
    room: int
    blocked: frozenset
    start: tuple
    targets: list

    @property
    def rays(self):
        return tuple(Ray(dx, dy, reach, gates=gates) for dx, dy, reach, gates in self.piece)

    @property
    def board(self):
        return Board.infinite(blocked=self.blocked) if self.room else Board(*self.size, blocked=self.blocked)

    def searched(self):
        sides = (side + 2 * self.room for side in self.size)
        return Search(self.piece, (-self.room, -self.room), *sides, self.blocked, self.start)


def moves_of(steps, reach=1):
    return [(dx, dy, reach, ()) for dx, dy in sorted(steps)]


def span_of(piece):
    return max(max(abs(dx), abs(dy)) * (reach if reach < UNLIMITED else 1) for dx, dy, reach, _ in piece)


def random_leaper(rng, longest):
    def atom():
        a = rng.randint(1, longest)
        return around(a, rng.choice([a - 1, rng.randint(0, a)]))

    kind = rng.choice(["plain", "plain", "plain", "compound", "one-way", "one-way", "any", "line", "rider"])
    if kind == "plain":
        return moves_of(atom())
    if kind == "compound":
        return moves_of(atom() | atom())
    if kind == "one-way":
        steps = sorted(atom() | atom())
        return moves_of(rng.sample(steps, rng.randint(2, min(len(steps), 7))))
    if kind == "any":
        return moves_of({rng.choice(sorted(atom())) for _ in range(rng.randint(1, 6))})
    if kind == "line":
        dx, dy = rng.choice([(1, 0), (0, 1), (1, 1), (2, -1)])
        return moves_of({(n * dx, n * dy) for n in rng.sample([-5, -3, -2, 2, 3, 4, 5], rng.randint(1, 3))})
    steps = rng.choice([STRAIGHT, DIAGONAL, STRAIGHT | DIAGONAL, {(0, 1), (1, -1), (-1, 0)}])
    return moves_of(steps, rng.randint(2, 4)) + moves_of(atom()) * rng.randint(0, 1)


def with_gates(piece):
    """Diagonal steps may not cut corners, and a knight's leap is lame."""
    gates = {(dx, dy): ((dx, 0), (0, dy)) for dx, dy in DIAGONAL}
    gates |= {(dx, dy): ((int(dx / 2), int(dy / 2)),) for dx, dy in around(2, 1)}
    return [(dx, dy, reach, gates.get((dx, dy), ())) for dx, dy, reach, _ in piece]


def _square(rng, size):
    """Mostly close to an edge or a corner."""
    gaps = [min(rng.choice([0, 0, 1, 2, rng.randrange(8), rng.randrange(side)]), side - 1) for side in size]
    return tuple(rng.choice([gap, side - 1 - gap]) for gap, side in zip(gaps, size, strict=True))


def _beside_a_move(rng, piece, size, start):
    """As far as the board allows in the direction of one move, and then a little aside."""
    dx, dy, *_ = rng.choice(piece)
    axes = zip(start, (dx, dy), size, strict=True)
    leaps = min((side - 1 - at if part > 0 else at) // abs(part) for at, part, side in axes if part)
    x, y = start[0] + leaps * dx, start[1] + leaps * dy
    aside = rng.choice([0, 1, 1, 2, 3]) * span_of(piece)
    near = (x + rng.randint(-aside, aside), y + rng.randint(-aside, aside))
    return tuple(min(max(at, 0), side - 1) for at, side in zip(near, size, strict=True))


def _clutter(rng, size, centre, radius):
    density = rng.choice([0.05, 0.3, 0.6, 0.9])
    xs, ys = (
        range(max(at - radius, 0), min(at + radius + 1, side)) for at, side in zip(centre, size, strict=True)
    )
    return {(x, y) for x in xs for y in ys if rng.random() < density}


def leaper_trial(rng, longest):
    piece = random_leaper(rng, rng.choice([2, 3, 5, longest]))
    span = span_of(piece)
    long, other = (rng.randint(10, 30) * span + rng.randrange(20) for _ in range(2))
    shape = rng.choice(["square", "square", "strip", "strip", "middling", "infinite"])
    across = {"strip": rng.randint(1, 2 * span), "middling": rng.randint(2 * span, 5 * span)}.get(shape)
    size = tuple(rng.sample([3 * long, across] if across else [long, other], 2))
    start = _square(rng, size)
    targets = [
        _beside_a_move(rng, piece, size, start) if rng.random() < 0.5 else _square(rng, size)
        for _ in range(TARGETS_A_TRIAL)
    ]
    blocked = set()
    if rng.random() < 0.3:
        piece = rng.choice([piece, with_gates(piece)])
        midway = tuple((a + b) // 2 for a, b in zip(start, targets[2], strict=True))
        for centre in rng.sample([start, *targets[:2], midway, _square(rng, size)], rng.randint(1, 5)):
            blocked |= _clutter(rng, size, centre, rng.randint(1, 4))
    room = 20 * span if shape == "infinite" else 0
    return Trial(piece, size, room, frozenset(blocked - {start, *targets}), start, targets)


def huge_trial(rng, longest):
    """One query on an open board that is far too big to search."""
    while True:
        piece = random_leaper(rng, longest)
        span = span_of(piece)
        across = rng.choice([rng.randint(1, 2 * span), rng.randint(2, 40) * span, 10**5, 10**18, 10**18])
        size = tuple(rng.sample([10**18, across], 2))
        start = _square(rng, size)
        target = _beside_a_move(rng, piece, size, start) if rng.random() < 0.5 else _square(rng, size)
        if target != start and span <= longest:
            return Trial(piece, size, across == 10**18 and rng.random() < 0.3, frozenset(), start, [target])


def rider_trial(rng):
    """Both ends lie in one cluttered patch, so that routes go round it."""
    piece = moves_of(rng.choice([STRAIGHT, DIAGONAL, STRAIGHT | DIAGONAL]), UNLIMITED)
    piece += moves_of(rng.choice([(), (), (), around(2, 1), STRAIGHT, DIAGONAL, {(1, 2)}]))
    piece = rng.choice([piece, piece, with_gates(piece)])
    size = tuple(rng.choice([rng.randint(1, 12), rng.randint(40, 110), 110]) for _ in range(2))
    centre, radius = _square(rng, size), rng.randint(1, 5)
    start, *targets = (
        tuple(
            min(max(at + rng.randint(-radius, radius), 0), side - 1)
            for at, side in zip(centre, size, strict=True)
        )
        for _ in range(TARGETS_A_TRIAL + 1)
    )
    blocked = _clutter(rng, size, centre, radius) - {start, *targets}
    return Trial(piece, size, rng.choice([0, 0, 0, 60]), frozenset(blocked), start, targets)


def differences(trial, methods, tally):
    """The wrong answers to the trial's queries. `tally` counts the cases, and each method's answers."""
    search, rays, board = trial.searched(), trial.rays, trial.board
    for target in sorted(set(trial.targets) - {trial.start}):
        asked = (rays, board, Square(*trial.start), Square(*target), MAX_SQUARES)
        expected = search.distance(target)
        tally.update(["cases", "no route" if expected is None else "routes"])
        answers = {"huge_route": huge_route(*asked)}
        for method in methods if obstruction(HugeQuery(*asked)) is None else ():
            query = HugeQuery(*asked)
            with suppress(TooMuchWorkError):
                answers[method.__name__] = method(query)
            if expected is not None and query.at_least > expected:
                yield f"{method.__name__} bounds {expected} by {query.at_least}", target, trial
        for name, legs in answers.items():
            if legs is None:
                continue
            tally[name] += 1
            moves = sum(len(offsets) * times for offsets, times in legs) if legs else None
            size = None if trial.room else trial.size
            if moves != expected:
                yield f"{name} gives {moves}, not {expected}", target, trial
            elif legs and not legs_are_legal(trial.piece, size, trial.blocked, trial.start, target, legs):
                yield f"{name} gives illegal legs", target, trial


def cross_check(seed, cases, *, longest=10, riders=0.1):
    """The differences found in at least so many cases, and the tally."""
    rng, tally, found = random.Random(seed), Counter(), []
    while tally["cases"] < cases:
        if rng.random() < riders:
            found += differences(
                rider_trial(rng), [bridged_route, flooded_route, searched_route, squeezed_route], tally
            )
        else:
            found += differences(leaper_trial(rng, longest), [far_route, near_route, detour_route], tally)
    return found, tally
