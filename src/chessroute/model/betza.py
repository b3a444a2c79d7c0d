"""Betza's notation for fairy pieces, in Fairy-Stockfish's dialect."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chessroute.model.errors import InputError, quoted
from chessroute.model.numbers import parse_integer
from chessroute.model.ray import UNLIMITED, Ray, jumps
from chessroute.model.square import Offset

LEAPS = {
    "W": (1, 0),
    "F": (1, 1),
    "D": (2, 0),
    "N": (2, 1),
    "A": (2, 2),
    "H": (3, 0),
    "C": (3, 1),
    "Z": (3, 2),
    "G": (3, 3),
}
_SHORTHANDS = {"L": "C", "J": "Z", "K": "WF", "R": "W", "B": "F", "Q": "WF"}
_RIDERS = "RBQ"
_TERM = re.compile(r"(?P<modifiers>[a-z]*)(?P<atom>[A-Z])(?:(?P<doubled>(?P=atom))|(?P<range>[0-9]+))?")
_DIRECTION = re.compile(r"[fblr]h|[fbv][lrs]|[lrs][fbv]|([fbvlrs])\1?")
# Each letter names an axis (0 is x) and the signs that it allows along it.
_POINTS = {
    "f": (1, (1,)),
    "b": (1, (-1,)),
    "v": (1, (1, -1)),
    "r": (0, (1,)),
    "l": (0, (-1,)),
    "s": (0, (1, -1)),
}


class BetzaError(InputError):
    """Text that is not Betza, with the place where it goes wrong."""

    def __init__(self, text: str, index: int, cause: str) -> None:
        super().__init__(f"{quoted(text)} is not a piece: {cause} (character {index + 1})")
        self.text, self.index, self.cause = text, index, cause

    def __reduce__(self) -> tuple[type["BetzaError"], tuple[str, int, str]]:
        return BetzaError, (self.text, self.index, self.cause)


class Term(NamedTuple):
    """The rays of one atom with its modifiers."""

    rays: list[Ray]
    moves: bool
    captures: bool


def parse_betza(text: str) -> Iterator[Term]:
    index = 0
    while index < len(text):
        term = _TERM.match(text, index)
        if term is None:
            stray = len(text) - len(text[index:].lstrip("abcdefghijklmnopqrstuvwxyz"))
            if stray == len(text):
                raise BetzaError(text, stray - 1, "a capital letter must follow the modifiers")
            raise BetzaError(text, stray, f"{quoted(text[stray])} has no meaning here")
        yield _read_term(term)
        index = term.end()


def _read_term(term: re.Match[str]) -> Term:
    def fault(index: int, cause: str) -> BetzaError:
        return BetzaError(term.string, index, cause)

    directions, modes = _read_modifiers(term)
    atom = term["atom"]
    if atom not in LEAPS and atom not in _SHORTHANDS:
        raise fault(term.start("atom"), f"there is no atom {atom}")
    if term["doubled"] and atom in _RIDERS:
        raise fault(term.start("doubled"), f"{atom} rides already, so it cannot be doubled")
    reach = UNLIMITED if atom in _RIDERS or term["doubled"] else 1
    if term["range"]:
        reach = parse_integer(term["range"], "a range") or UNLIMITED

    kinds = [mode for mode in modes if mode in "npg"]
    kind = kinds[0] if kinds else ""
    if len(kinds) > 1:
        raise fault(modes[kinds[1]], f"{kinds[1]} cannot be combined with {kind}")
    if kind == "n" and reach > 1:
        raise fault(modes[kind], "only a single leap can be lame")
    if kind in ("p", "g") and reach != UNLIMITED:
        raise fault(modes[kind], f"{kind} needs a rider of unlimited range, as in {kind}R")

    parts = _SHORTHANDS.get(atom, atom)
    if len(parts) == 1 and LEAPS[parts][1] == 0:
        # Along ranks and files there is nothing for a pair of letters to narrow down, so they add up.
        directions = [letter for direction in directions for letter in direction if letter != "h"]
    offsets = [
        offset
        for part in parts
        for offset in jumps(*LEAPS[part])
        if not directions or any(_points(offset, direction) for direction in directions)
    ]
    rays = [
        Ray(
            *offset,
            reach=1 if kind == "g" else reach,
            run_up=UNLIMITED if kind in ("p", "g") else 0,
            gates=_lame_path(offset) if kind == "n" else (),
        )
        for offset in offsets
    ]
    return Term(rays, moves="m" in modes or "c" not in modes, captures="c" in modes or "m" not in modes)


def _read_modifiers(term: re.Match[str]) -> tuple[list[str], dict[str, int]]:
    """The directions, and the place of each other modifier."""
    text, directions, modes = term.string, [], {}
    index = term.start()
    while index < term.start("atom"):
        if direction := _DIRECTION.match(text, index):
            directions.append(direction[1] or direction[0])
            index = direction.end()
            continue
        letter = text[index]
        if letter == "h":
            raise BetzaError(text, index, "h must follow f, b, l or r")
        if letter not in "mcnpg":
            raise BetzaError(text, index, f"the modifier {letter} is not supported")
        if letter in modes:
            raise BetzaError(text, index, f"the modifier {letter} is repeated")
        modes[letter] = index
        index += 1
    return directions, modes


def _points(offset: Offset, direction: str) -> bool:
    """Whether the leap goes that way.

    The last letter gives the way of the leap's longer part, and a letter before it the way of the
    shorter part. With `h`, for half, the letter's part may be of any length.
    """

    def agrees(letter: str) -> bool:
        axis, signs = _POINTS[letter]
        return any(sign * offset[axis] >= 0 for sign in signs)

    if direction[-1] == "h":
        return agrees(direction[0])
    long_axis = _POINTS[direction[-1]][0]
    return abs(offset[long_axis]) >= abs(offset[1 - long_axis]) and all(map(agrees, direction))


def _lame_path(offset: Offset) -> tuple[Offset, ...]:
    """The squares that a lame leaper walks over: straight first, then diagonally."""
    length = max(map(abs, offset))

    def along(part: int, step: int) -> int:
        return max(0, step - (length - abs(part))) * (1 if part > 0 else -1)

    return tuple((along(offset[0], step), along(offset[1], step)) for step in range(1, length))
