"""The bishop exercise: a shortest route on a board of up to 1000 by 1000."""

import random
import re
from collections.abc import Iterator

from chessroute.exercises.marking import Ask, Exercise, Solved, route_on
from chessroute.model.board import Board
from chessroute.model.errors import ChessrouteError
from chessroute.model.numbers import parse_integer, plural
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Spelling, Square
from chessroute.routing.check import judge_route

_INVALID = "Invalid input data"
_LONGEST_SIDE = 1000


def _solve(ask: Ask) -> Solved:
    words = ask("Ranks, files, the start's rank and file, the target's rank and file: ", 6)
    try:
        ranks, files, *ends = (parse_integer(word, "a number") for word in words)
        start_rank, start_file, rank, file = (number - 1 for number in ends)
        if max(ranks, files) <= _LONGEST_SIDE:
            return route_on("bishop", (start_file, start_rank), (file, rank), Board(files, ranks))
    except (ChessrouteError, ValueError):
        pass
    return None


def _output(found: Solved) -> str:
    if not isinstance(found, Route):
        return _INVALID if found is None else "0"
    return "\n".join([str(found.moves), *(f"{y + 1} {x + 1}" for x, y in found.squares[1:-1])])


def _fault(text: str, found: Solved) -> str | None:
    says_invalid = _INVALID.replace(" ", "") in "".join(text.split())
    # A prompt is all up to a colon or the like, or else a whole line with words in it.
    lines = (re.split(r"[:=>?]", line)[-1] for line in text.splitlines())
    words = [word for line in lines if not any(map(str.isalpha, line)) for word in line.split()]
    if found is None:
        return None if says_invalid and not words else f'expected "{_INVALID}" alone'
    if says_invalid:
        return f'the input is valid, but the output says "{_INVALID}"'
    try:
        numbers = [parse_integer(word, "each word of the answer") for word in words]
    except ChessrouteError as error:
        return str(error)
    return _route_fault(numbers, found) if numbers else "the output has no number of moves"


def _route_fault(numbers: list[int], found: Route | NoRoute) -> str | None:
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


def _cases(rng: random.Random) -> Iterator[tuple[int, ...]]:
    def case(ranks: int, files: int, *, same_color: bool) -> tuple[int, ...]:
        while True:
            ends = [rng.randint(1, side) for side in (ranks, files, ranks, files)]
            if (sum(ends) % 2 == 0) == same_color:
                return ranks, files, *ends

    while True:
        side, lanes = rng.randrange(8, _LONGEST_SIDE), rng.randint(2, 6)
        yield case(lanes, side, same_color=True)
        yield case(side, rng.randint(2, 100), same_color=False)
        yield side, side, *[rng.randint(1, side), rng.randint(1, side)] * 2
        yield side | 1, 2 * lanes + 1, 1, 1, side | 1, rng.choice([1, 2 * lanes + 1])
        yield case(1, side, same_color=True)
        yield case(side, lanes, same_color=True)
        yield side, side, 1, side, side, 1
        yield case(side, rng.randint(8, _LONGEST_SIDE), same_color=True)
        yield case(8, 8, same_color=True)


BISHOP = Exercise(_solve, _output, _fault, _cases, Spelling(False, True, True), prompts_on_stderr=True)
