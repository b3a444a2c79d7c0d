"""What the generators share: climbing towards a level, and filling a sheet with no repeats."""

from collections.abc import Callable
from math import inf, log2
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from chessroute.model.errors import InputError
from chessroute.model.numbers import plural
from chessroute.notices import notify
from chessroute.progress import report
from chessroute.puzzles.puzzle import Puzzle

_Draft = TypeVar("_Draft")

_FAILURES_IN_A_ROW = 40
# Once a puzzle has fallen short, the level is likely out of reach, and less time is spent on it.
_CLIMBS, _CLIMBS_ONCE_SHORT = 6, 2


class Grade(NamedTuple):
    """How hard a draft is. Each generator has its own measure of `false_trails`."""

    par: int
    false_trails: int
    solutions: int = 1


class Aim(NamedTuple):
    """What a level asks of a draft."""

    pars: range
    false_trails: int
    most_solutions: int = 1

    def shortfall(self, grade: Grade | None) -> float:
        """How far a draft is from the aim: 0 if it meets it."""
        if grade is None:
            return inf
        length = max(self.pars[0] - grade.par, grade.par - self.pars[-1], 0)
        trails = max(1 - grade.false_trails / self.false_trails, 0) if self.false_trails else 0
        return length + trails + 1.2 * max(log2(grade.solutions / self.most_solutions), 0)


def climb(
    draft: _Draft, changed: Callable[[_Draft], _Draft], shortfall: Callable[[_Draft], float], tries: int
) -> tuple[_Draft, float]:
    """Keep each random change that leaves the draft no further from its aim, until it is there."""
    least = shortfall(draft)
    for _ in range(tries):
        if not least:
            break
        other = changed(draft)
        if (short := shortfall(other)) <= least:
            draft, least = other, short
    return draft, least


class Attempt(NamedTuple):
    puzzle: Puzzle
    shortfall: float


class PuzzleGenerator(Protocol):
    """Makes puzzles of one kind and level, for one piece and board."""

    aim: Aim

    def attempt(self, rng: Random) -> Attempt | None: ...


def fill_sheet(generators: list[PuzzleGenerator], number: int, rng: Random, what: str) -> list[Puzzle]:
    """Different puzzles, from each generator in turn. Where the level cannot be met, the nearest stand in."""
    chosen: dict[object, Puzzle] = {}
    fell_short: list[PuzzleGenerator] = []
    while len(chosen) < number:
        generator = generators[len(chosen) % len(generators)]
        climbs = _CLIMBS_ONCE_SHORT if generator in fell_short else _CLIMBS
        if best := _best_attempt(generator, rng, chosen, climbs, number):
            chosen[_identity(best.puzzle)] = best.puzzle
            if best.puzzle.par < generator.aim.pars[0]:
                fell_short.append(generator)
            continue
        generators = [each for each in generators if each is not generator]
        if not generators:
            found = f"only {plural(len(chosen), 'different puzzle')}" if chosen else "no puzzle"
            raise InputError(f"found {found} for {what}; try a larger board, another piece or another level")
    if fell_short:
        notify(
            f"{len(fell_short)} of the {number} puzzles are shorter than the level asks;"
            f" no longer were found for {what}"
        )
    return sorted(chosen.values(), key=lambda puzzle: puzzle.par)


def _best_attempt(
    generator: PuzzleGenerator, rng: Random, chosen: dict[object, Puzzle], climbs: int, number: int
) -> Attempt | None:
    attempts: list[Attempt] = []
    for _ in range(_FAILURES_IN_A_ROW):
        report("making puzzles", len(chosen), number)
        attempt = generator.attempt(rng)
        if attempt and _identity(attempt.puzzle) not in chosen:
            attempts.append(attempt)
            if not attempt.shortfall or len(attempts) == climbs:
                break
    return min(attempts, key=lambda each: each.shortfall, default=None)


def _identity(puzzle: Puzzle) -> object:
    return puzzle.setup, frozenset(puzzle.scene.stars)
