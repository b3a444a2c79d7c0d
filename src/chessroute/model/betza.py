"""Betza's notation for fairy pieces, in Fairy-Stockfish's dialect."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_RAYS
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
_DIRECTION = re.compile(r"[fblr]h|h[lr]|[fbv][lrs]|[lrs][fbv]|([fbvlrs])\1?")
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
        self.text, self.index = text, index


class Term(NamedTuple):
    """The rays of one atom with its modifiers."""

    rays: list[Ray]
    moves: bool
    captures: bool


def parse_betza(text: str) -> Iterator[Term]:
    """The terms of a piece's notation, such as `mR` and `cpR` in `mRcpR`."""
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
    fault = partial(BetzaError, term.string)
    directions, modes = _read_modifiers(term)
    atom = term["atom"]
    if atom not in LEAPS and atom not in _SHORTHANDS:
        raise fault(term.start("atom"), f"there is no atom {atom}")
    reach = UNLIMITED if atom in _RIDERS or term["doubled"] else 1
    if term["range"]:
        reach = parse_integer(term["range"], "a range") or UNLIMITED
    leaps = [LEAPS[part] for part in _SHORTHANDS.get(atom, atom)]
    slides = max(map(max, leaps)) == 1

    kinds = [mode for mode in modes if mode in "npg"]
    kind = kinds[0] if kinds else ""
    hops = kind in ("p", "g")
    if len(kinds) > 1:
        raise fault(modes[kinds[1]], f"{kinds[1]} cannot be combined with {kind}")
    if kind == "n" and reach > 1 and not (slides or atom == "N"):
        raise fault(modes[kind], f"only a single leap of {atom} can be lame")
    if hops and reach == 1 and not slides:
        raise fault(modes[kind], f"{kind} needs a rider, as in {kind}R")
    if "i" in modes and (hops or reach == UNLIMITED):
        raise fault(modes["i"], "a first move is a leap or has a range, as in ifmW2")
    if {"hl", "hr"} & {*directions} and leaps[0][1] in (0, leaps[0][0]):
        raise fault(term.string.index("h", term.start()), "hl and hr are for oblique leaps, such as N")
    if (hops or "i" in modes) and MAX_RAYS < reach < UNLIMITED:
        raise too_many_rays()

    if len(leaps) == 1 and leaps[0][1] == 0:
        # Along ranks and files there is nothing for a pair of letters to narrow down, so they add up.
        directions = [letter for direction in directions for letter in direction if letter != "h"]
    offsets = [
        offset
        for leap in leaps
        for offset in jumps(*leap)
        if not directions or any(_points(offset, direction) for direction in directions)
    ]
    if hops:
        limit = reach if term["range"] else 1 if kind == "g" else UNLIMITED
        rays = [ray for offset in offsets for ray in _hops(offset, limit)]
    else:
        is_lame = kind == "n" and reach == 1
        rays = [Ray(*offset, reach, gates=_lame_path(offset) if is_lame else ()) for offset in offsets]
    if "i" in modes:
        rays = [move for ray in rays for move in _first_moves(ray)]
    captures = ("c" in modes or "m" not in modes) and "i" not in modes
    return Term(rays, moves="m" in modes or "c" not in modes, captures=captures)


def too_many_rays() -> LimitError:
    return LimitError(f"the piece is past the limit of {MAX_RAYS} directions")


def _hops(offset: Offset, limit: int) -> list[Ray]:
    """A hopper's rays. A limit of 1 makes a grasshopper; any other bounds the whole move, hurdle and all."""
    if limit in (1, UNLIMITED):
        return [Ray(*offset, reach=limit, run_up=UNLIMITED)]
    return [Ray(*offset, reach=limit - run_up, run_up=run_up) for run_up in range(1, limit)]


def _first_moves(ray: Ray) -> list[Ray]:
    """The ray's moves from the pawns' rank alone, as leaps: only those can be tied to a rank."""
    stops = [(ray.dx * steps, ray.dy * steps) for steps in range(1, ray.reach + 1)]
    return [Ray(*stop, gates=(*ray.gates, *stops[:index]), rank=1) for index, stop in enumerate(stops)]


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
            raise BetzaError(text, index, "h must follow f, b, l or r, or come before l or r")
        if letter not in "mcnpgie":
            raise BetzaError(text, index, f"the modifier {letter} is not supported")
        if letter in modes:
            raise BetzaError(text, index, f"the modifier {letter} is repeated")
        modes[letter] = index
        index += 1
    return directions, modes


def _points(offset: Offset, direction: str) -> bool:
    """Whether the leap goes that way.

    The last letter gives the way of the leap's longer part, and a letter before it the way of the
    shorter part. With `h`, for half, the letter's part may be of any length. `hr` is the four leaps that
    bend to the right, and `hl` their mirror images.
    """

    def agrees(letter: str) -> bool:
        axis, signs = _POINTS[letter]
        return any(sign * offset[axis] >= 0 for sign in signs)

    if direction[0] == "h":
        bends_right = (offset[0] * offset[1] > 0) == (abs(offset[1]) > abs(offset[0]))
        return bends_right == (direction == "hr")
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
