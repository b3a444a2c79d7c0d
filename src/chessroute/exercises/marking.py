"""Two classic exercises in their own formats: solving them, marking an answer, and making test inputs."""

import random
import re
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import NamedTuple

from chessroute.model.board import Board, changed, square_on
from chessroute.model.errors import ChessrouteError, InputError
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.numbers import parse_integer, plural
from chessroute.model.piece import Piece
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Spelling, Square
from chessroute.routing.check import judge_route
from chessroute.routing.solve import shortest_route

Ask = Callable[[str, int], list[str]]
"""Given a prompt, it returns the next so many words of the input, or fewer at its end."""
Solved = Route | NoRoute | None
"""None where the exercise itself has an answer for bad input."""

_KNIGHT_MOVES, _KNIGHT_STUCK = "Potrzebnych ruchow:", "Nie mozna osiagnac celu"
_BISHOP_INVALID = "Invalid input data"
_BISHOP_LONGEST_SIDE = 1000


class Exercise(NamedTuple):
    solve: Callable[[Ask], Solved]
    output: Callable[[Solved], str]
    fault_in: Callable[[str, Solved], str | None]
    """The first thing wrong with a pupil's output; None if it is right."""
    cases: Callable[[random.Random], Iterator[tuple[int, ...]]]
    spelling: Spelling
    prompts_on_stderr: bool


def make_cases(exercise: Exercise, number: int, seed: int | None) -> Iterator[str]:
    return (" ".join(map(str, case)) for case in islice(exercise.cases(random.Random(seed)), number))


def _route(piece: str, start: object, target: object, board: Board) -> Route | NoRoute:
    ends = square_on(board, start), square_on(board, target)
    return shortest_route(Piece.parse(piece), board, *ends, MAX_SQUARES)


def _solve_knight(ask: Ask) -> Solved:
    def numbers(prompt: str, *names: str) -> list[int]:
        words = ask(prompt, len(names))
        if len(words) < len(names):
            raise InputError(f"{names[len(words)]} is missing; give n, the start's x y and the target's x y")
        return [parse_integer(word, name) for word, name in zip(words, names, strict=True)]

    (side,) = numbers("Podaj rozmiar planszy:\n n = ", "n")
    board = changed(Board(side, side), y_down=True)
    start = numbers("Podaj pozycje skoczka (x, y)\n s = ", "the start's x", "the start's y")
    target = numbers("Podaj pozycje celu (x, y)\n c = ", "the target's x", "the target's y")
    for x, y in (start, target):
        if (x, y) not in board:
            raise InputError(f"{x} {y} is off the {board} board, whose x and y run from 0 to {side - 1}")
    return _route("knight", start, target, board)


def _knight_output(found: Solved) -> str:
    return f"{_KNIGHT_MOVES} {found.moves}" if found else _KNIGHT_STUCK


def _knight_fault(text: str, found: Solved) -> str | None:
    def unspaced(words: str) -> str:
        return r"\s*".join(words.replace(" ", ""))

    answers = re.findall(rf"{unspaced(_KNIGHT_MOVES)}\s*\S*|{unspaced(_KNIGHT_STUCK)}", text)
    if len(answers) == 1 and re.fullmatch(unspaced(_knight_output(found)), answers[0]):
        return None
    said = (
        " and ".join(f'"{" ".join(answer.split())[:60]}"' for answer in answers[:2])
        or "no answer in that form"
    )
    return f'expected "{_knight_output(found)}", but found {said}'


def _knight_cases(rng: random.Random) -> Iterator[tuple[int, ...]]:
    def anywhere(side: int, squares: int) -> list[int]:
        return [rng.randrange(side) for _ in range(2 * squares)]

    for small in cycle((4, 2, 3, 1)):
        side = rng.randint(5, 100)
        yield side, 0, 0, 1, 1
        yield 3, *anywhere(1, 1), 1, 1
        yield side, *anywhere(side, 1) * 2
        yield small, *anywhere(small, 2)
        side = rng.randint(5, 100)
        yield side, *rng.choice([(0, 0, side - 1, side - 1), (side - 1, 0, 0, side - 1), (0, 0, side - 1, 0)])
        for side in (8, rng.randint(5, 30), rng.randint(30, 1000)):
            yield side, *anywhere(side, 2)


def _solve_bishop(ask: Ask) -> Solved:
    words = ask("Ranks, files, the start's rank and file, the target's rank and file: ", 6)
    try:
        ranks, files, *ends = (parse_integer(word, "a number") for word in words)
        start_rank, start_file, rank, file = (number - 1 for number in ends)
        if max(ranks, files) <= _BISHOP_LONGEST_SIDE:
            return _route("bishop", (start_file, start_rank), (file, rank), Board(files, ranks))
    except (ChessrouteError, ValueError):
        pass
    return None


def _bishop_output(found: Solved) -> str:
    if not isinstance(found, Route):
        return _BISHOP_INVALID if found is None else "0"
    return "\n".join([str(found.moves), *(f"{y + 1} {x + 1}" for x, y in found.squares[1:-1])])


def _bishop_fault(text: str, found: Solved) -> str | None:
    says_invalid = _BISHOP_INVALID.replace(" ", "") in "".join(text.split())
    # A prompt is all up to a colon or the like, or else a whole line with words in it.
    lines = (re.split(r"[:=>?]", line)[-1] for line in text.splitlines())
    words = [word for line in lines if not any(map(str.isalpha, line)) for word in line.split()]
    if found is None:
        return None if says_invalid and not words else f'expected "{_BISHOP_INVALID}" alone'
    if says_invalid:
        return f'the input is valid, but the output says "{_BISHOP_INVALID}"'
    try:
        numbers = [parse_integer(word, "each word of the answer") for word in words]
    except ChessrouteError as error:
        return str(error)
    return _bishop_route_fault(numbers, found) if numbers else "the output has no number of moves"


def _bishop_route_fault(numbers: list[int], found: Route | NoRoute) -> str | None:
    moves, *between = numbers
    if not isinstance(found, Route) or not found.moves:
        cause = "the two squares are the same" if found else "there is no route"
        return None if numbers == [0] else f"{cause}, so the answer is 0 alone"
    if moves < 1:
        return f"it says {moves}, but there is a route of {plural(found.moves, 'move')}"
    if len(between) != 2 * (moves - 1):
        wanted = plural(2 * (moves - 1), "number")
        return (
            f"a route of {plural(moves, 'move')} needs {wanted} for the squares between, not {len(between)}"
        )
    squares = [Square(file - 1, rank - 1) for rank, file in zip(between[::2], between[1::2], strict=True)]
    verdict = judge_route(found.piece, found.board, [found.start, *squares, found.target])
    return None if verdict else verdict.message


def _bishop_cases(rng: random.Random) -> Iterator[tuple[int, ...]]:
    def case(ranks: int, files: int, *, same_color: bool) -> tuple[int, ...]:
        while True:
            ends = [rng.randint(1, side) for side in (ranks, files, ranks, files)]
            if (sum(ends) % 2 == 0) == same_color:
                return ranks, files, *ends

    while True:
        side, lanes = rng.randrange(8, _BISHOP_LONGEST_SIDE), rng.randint(2, 6)
        yield case(lanes, side, same_color=True)
        yield case(side, rng.randint(2, 100), same_color=False)
        yield side, side, *[rng.randint(1, side), rng.randint(1, side)] * 2
        yield side | 1, 2 * lanes + 1, 1, 1, side | 1, rng.choice([1, 2 * lanes + 1])
        yield case(1, side, same_color=True)
        yield case(side, lanes, same_color=True)
        yield side, side, 1, side, side, 1
        yield case(side, rng.randint(8, _BISHOP_LONGEST_SIDE), same_color=True)
        yield case(8, 8, same_color=True)


EXERCISES = {
    "knight": Exercise(
        _solve_knight, _knight_output, _knight_fault, _knight_cases, Spelling(letters=False), False
    ),
    "bishop": Exercise(
        _solve_bishop, _bishop_output, _bishop_fault, _bishop_cases, Spelling(False, True, True), True
    ),
}
