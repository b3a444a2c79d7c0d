"""What an exercise is: how it is solved and written, how an answer is marked, and its test inputs."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from chessroute.exercises.answers import plain_output
from chessroute.model.board import Board, square_on
from chessroute.model.piece import Piece
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Spelling
from chessroute.routing.solve import shortest_route

Ask = Callable[[str, int], list[str]]
"""Given a prompt, it returns the next so many words of the input, or fewer at its end."""
Solved = Route | NoRoute | None
"""None where the exercise itself has an answer for bad input."""


class Exercise(NamedTuple):
    """A programming exercise, with all that is needed to answer it and to mark a pupil's program."""

    solve: Callable[[Ask], Solved]
    output: Callable[[Solved], str]
    fault_in_plain: Callable[[str, str, Solved], str | None]
    """`fault_in`, for output that is free of colour codes and crash reports."""
    traps: tuple[str, ...]
    """Inputs that catch known mistakes, the most common first."""
    random_cases: Callable[[random.Random], Iterator[tuple[int, ...]]]
    sample: str
    """An input that nearly every program gets right."""
    lines: tuple[int, ...]
    """How many numbers a person would type on each line."""
    spelling: Spelling
    prompts_on_stderr: bool

    def fault_in(self, output: str, case: str, found: Solved) -> str | None:
        """The first thing wrong with a pupil's output for the input `case`; None if it is right."""
        return self.fault_in_plain(plain_output(output), case, found)

    def solved(self, case: str) -> Solved:
        words = iter(case.split())
        return self.solve(lambda _, count: list(islice(words, count)))


def make_cases(exercise: Exercise, number: int, seed: int | None) -> Iterator[str]:
    """Test inputs: first those that catch known mistakes, whatever the seed, and then random ones."""
    drawn = (" ".join(map(str, case)) for case in exercise.random_cases(random.Random(seed)))
    return (case for _, case in zip(range(number), chain(exercise.traps, drawn), strict=False))


def route_on(piece: str, start: object, target: object, board: Board) -> Route | NoRoute:
    ends = square_on(board, start), square_on(board, target)
    return shortest_route(Piece.parse(piece), board, *ends)
