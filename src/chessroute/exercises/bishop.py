"""The bishop exercise: a shortest route on a board of up to 1000 by 1000."""

import random
import re
from collections.abc import Iterator

from chessroute.exercises.answers import answer_numbers
from chessroute.exercises.marking import Ask, Exercise, Solved, route_on
from chessroute.model.board import Board
from chessroute.model.errors import ChessrouteError
from chessroute.model.numbers import parse_integer, plural
from chessroute.model.route import NoRoute, Route
from chessroute.model.square import Spelling, Square
from chessroute.routing.check import judge_route

_INVALID = "Invalid input data"
_LONGEST_SIDE = 1000

_TRAPS = (
    # Running to the far wall on every move fails on these two.
    "3 3 1 3 3 3",
    "3 6 1 6 2 1",
    "1 5 1 1 1 3",  # the same colour, but no move
    "8 8 1 1 1 2",
    "8 8 4 4 4 4",
    "2 7 1 1 1 7",
    "1000 3 1 1 1000 2",
    "4 1000 2 1000 3 1",
    "1001 8 1 1 2 2",
    "8 1001 1 1 2 2",
    "0 8 1 1 1 1",
    "8 8 0 2 1 1",
    "3 9 4 2 3 1",  # a rank that would do as a file
    "9 3 1 1 4 4",
    "8 8 1 x 2 2",
    "8 8 1 1 2",
    "8 8 9 9 9 9",  # invalid, before it is the same square
    "8 8 8 1 8 7",  # only one of the two turning squares is on the board
    "8 8 2 1 8 1",
    "1 1 1 1 1 1",
    "8 8 1 1 9 8",  # invalid, before it is the other colour
    "8 -8 1 1 1 1",
    "8 8 2 0 1 1",
    "9 3 2 4 1 3",
    "8 8 1 1 -1 3",
    "8 8 1 1 2 0",
    "8 8 1.5 1 2 2",
    "8 8 1 1 7 7",
    "8 8 7 2 2 7",
    "8 8 1 1 1 7",
    "8 8 2 8 6 8",
    "5 1 5 1 1 1",
    "7 2 7 2 1 2",
    "5 8 3 1 3 7",  # neither turning square is on the board
    "1000 1000 1 1 999 1",
)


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


def _fault(text: str, case: str, found: Solved) -> str | None:
    text, says_invalid = re.subn(r"\s*".join(_INVALID.replace(" ", "")), "\n", text)
    wanted, typed = 0 if found is None else len(_output(found).split()), case.split()
    fault = _words_fault(answer_numbers(text, wanted), found, says_invalid=says_invalid > 0)
    # A terminal shows what was typed, and so do some programs.
    words = answer_numbers(text, len(typed) + wanted)
    if fault and typed and words[: len(typed)] == typed:
        return _words_fault(words[len(typed) :], found, says_invalid=says_invalid > 0)
    return fault


def _words_fault(words: list[str], found: Solved, *, says_invalid: bool) -> str | None:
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

    # One side stays short, so that a plain search in Python is in time.
    while True:
        side, lanes = rng.randrange(8, _LONGEST_SIDE), rng.randint(2, 6)
        yield case(lanes, side, same_color=True)
        yield case(rng.randint(4, 40), rng.randint(4, 40), same_color=True)
        yield side | 1, 2 * lanes + 1, 1, 1, side | 1, rng.choice([1, 2 * lanes + 1])
        yield case(rng.randint(2, 40), rng.randint(2, 40), same_color=False)
        yield case(side, lanes, same_color=True)
        yield case(8, 8, same_color=True)


BISHOP = Exercise(
    solve=_solve,
    output=_output,
    fault_in_plain=_fault,
    traps=_TRAPS,
    random_cases=_cases,
    sample="8 8 3 3 5 5",
    lines=(2, 2, 2),
    spelling=Spelling(letters=False, one_based=True, rank_first=True),
    prompts_on_stderr=True,
)
