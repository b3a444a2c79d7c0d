"""The knight exercise: the fewest moves on an n by n board, asked and answered in Polish."""

import random
import re
from collections.abc import Iterator

from chessroute.exercises.marking import Ask, Exercise, Solved, route_on
from chessroute.model.board import Board, changed
from chessroute.model.errors import InputError
from chessroute.model.numbers import parse_integer
from chessroute.model.square import Spelling

_MOVES, _STUCK = "Potrzebnych ruchow:", "Nie mozna osiagnac celu"
# A letter that Polish accents, as it comes out of any code page, read rightly or wrongly.
_ACCENTED = r"(?:{0}|{0}?[^\x00-\x7f]{{1,3}}?)"
_MOVES_PATTERN = r"\s*".join([*"Potrzebnychruch", _ACCENTED.format("o"), *"w:"])
_STUCK_PATTERN = r"\s*".join(
    _ACCENTED.format(plain) if plain != polish else plain
    for plain, polish in zip("Niemoznaosiagnaccelu", "Niemożnaosiągnąćcelu", strict=True)
)
# A fraction or a choice of numbers is taken whole, so that its first digits cannot pass for the answer.
_NUMBER = r"-?\d+(?:(?:[ \t.,;:/+-]+| (?:or|lub|albo) )\d+)*"

_TRAPS = (
    "3 0 0 1 1",  # the centre of 3x3 has no move
    "4 0 0 3 0",  # 5 moves on 4x4, though 3 on any larger board
    "8 0 0 1 1",  # 4 moves from a corner, though 2 elsewhere
    "1 0 0 0 0",
    "8 3 3 3 3",
    "3 1 0 1 2",  # 4 moves, round the centre
    "2 0 0 1 1",
    "8 6 6 7 7",  # into a corner, and not the first one
    "3 1 1 1 1",  # no move is needed, though none can be made
    "100 0 0 99 99",
    "4 3 3 3 0",
    "8 2 2 4 4",  # 4 moves, where the usual formula gives 2
    "8 4 3 3 3",  # 3 moves, where it gives 1
    # On 3x3 these three need all eight of the knight's moves.
    "3 0 0 0 1",
    "3 0 1 0 2",
    "3 0 2 0 0",
    # The exceptions' neighbours, which follow the usual rule.
    "8 0 3 1 4",
    "5 0 0 3 0",
    "4 0 1 3 1",
    "5 4 0 3 1",
    "9 1 7 0 8",
    "3 1 1 2 0",
    "2 1 0 1 0",
    "100 99 50 0 50",
)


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


def _fault(text: str, _case: str, found: Solved) -> str | None:
    answers = re.findall(rf"{_MOVES_PATTERN}\s*(?:{_NUMBER}|\S*)|{_STUCK_PATTERN}", text)
    right = _MOVES_PATTERN + r"\s*" + str(found.moves) if found else _STUCK_PATTERN
    if len(answers) == 1 and re.fullmatch(right, answers[0]):
        return None
    said = (
        " and ".join(f'"{" ".join(answer.split())[:60]}"' for answer in answers[:2])
        or "no answer in that form"
    )
    return f'expected "{_output(found)}", but found {said}'


def _cases(rng: random.Random) -> Iterator[tuple[int, ...]]:
    def anywhere(side: int, squares: int) -> list[int]:
        return [rng.randrange(side) for _ in range(2 * squares)]

    while True:
        for side in (8, rng.randint(5, 30), rng.randint(3, 5), rng.randint(30, 100)):
            yield side, *anywhere(side, 2)
        last = side - 1
        yield side, *(rng.choice([0, last]) for _ in range(2)), *anywhere(side, 1)


KNIGHT = Exercise(
    solve=_solve,
    output=_output,
    fault_in_plain=_fault,
    traps=_TRAPS,
    random_cases=_cases,
    sample="5 2 2 2 4",
    lines=(1, 2, 2),
    spelling=Spelling(letters=False),
    prompts_on_stderr=False,
)
