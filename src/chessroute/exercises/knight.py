"""The knight exercise: the fewest moves on an n by n board, asked and answered in Polish."""

import random
import re
from collections.abc import Iterator
from itertools import cycle

from chessroute.exercises.marking import Ask, Exercise, Solved, route_on
from chessroute.model.board import Board, changed
from chessroute.model.errors import InputError
from chessroute.model.numbers import parse_integer
from chessroute.model.square import Spelling

_MOVES, _STUCK = "Potrzebnych ruchow:", "Nie mozna osiagnac celu"


def _solve(ask: Ask) -> Solved:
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
    return route_on("knight", start, target, board)


def _output(found: Solved) -> str:
    return f"{_MOVES} {found.moves}" if found else _STUCK


def _fault(text: str, found: Solved) -> str | None:
    def unspaced(words: str) -> str:
        return r"\s*".join(words.replace(" ", ""))

    answers = re.findall(rf"{unspaced(_MOVES)}\s*\S*|{unspaced(_STUCK)}", text)
    if len(answers) == 1 and re.fullmatch(unspaced(_output(found)), answers[0]):
        return None
    said = (
        " and ".join(f'"{" ".join(answer.split())[:60]}"' for answer in answers[:2])
        or "no answer in that form"
    )
    return f'expected "{_output(found)}", but found {said}'


def _cases(rng: random.Random) -> Iterator[tuple[int, ...]]:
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


KNIGHT = Exercise(_solve, _output, _fault, _cases, Spelling(letters=False), prompts_on_stderr=False)
