"""Pieces: a name, and the table of rays that it compiles to."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from chessroute.model.betza import LEAPS, BetzaError, Term, parse_betza, too_many_rays
from chessroute.model.board import Board
from chessroute.model.costs import checked_cost
from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_RAYS
from chessroute.model.messages import Command, Remedy
from chessroute.model.numbers import parse_integer
from chessroute.model.piece_names import NAMED_PIECES, ORTHODOX_LETTERS, OTHER_NAMES
from chessroute.model.ray import UNLIMITED, Ray, Rays, jumps, merged, without_corner_cutting

_DOUBLE_STEP = next(parse_betza("ifmnD"))
_NAMES = {name.replace("-", ""): OTHER_NAMES.get(name, name) for name in (*NAMED_PIECES, *OTHER_NAMES)}


@dataclass(frozen=True, eq=False, repr=False)
class Piece:
    """A way of moving. Make one with `Piece.parse`. Pieces that move and capture alike are equal."""

    name: str
    betza: str
    rays: Rays
    """The moves to an empty square."""
    capture_rays: Rays
    _identity: tuple[frozenset[Ray], frozenset[Ray]] = field(init=False)
    is_weighted: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "_identity", (frozenset(self.rays), frozenset(self.capture_rays)))

    @staticmethod
    def parse(text: "PieceLike") -> "Piece":
        """A name, Betza, `leaper:a,b` or `rider:a,b`, or several of these joined by `+`.

        Each may end in a weight, as in `wazir@5+ferz@7`.
        """
        if isinstance(text, Piece):
            return text
        if not isinstance(text, str):
            raise InputError(f"{quoted(text)} is not a piece; write a name such as knight, or Betza")
        return _parse(text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Piece.parse({self.name!r})"


PieceLike: TypeAlias = Piece | str


def rays_on(piece: Piece, board: Board) -> Rays:
    """The piece's moves under this board's rule for corners."""
    return piece.rays if board.cut_corners or not board.blocked else without_corner_cutting(piece.rays)


def has_costs(piece: Piece, board: Board) -> bool:
    """Whether a route's cost may differ from its number of moves."""
    return piece.is_weighted or board.costs is not None


def needs_whole_board(piece: Piece, board: Board) -> bool:
    """Whether there are costs, weights or joined edges, so that only a board that can be searched will do."""
    return piece.is_weighted or board.costs is not None or board.wrap is not None


def refuse_costs(piece: Piece, board: Board, what: str) -> None:
    if has_costs(piece, board):
        whose = f"the weights of {piece}" if piece.is_weighted else "a board with costs"
        raise InputError(f"{what} counts moves, so it cannot take {whose}")


@lru_cache(maxsize=256)
def _parse(text: str) -> Piece:
    if len(text) > 20 * MAX_RAYS:
        raise too_many_rays()
    names, betzas, parts = zip(*(_parse_weighted(part.strip()) for part in text.split("+")), strict=True)
    terms = [term for part in parts for term in part]
    rays = merged(ray for term in terms if term.moves for ray in term.rays)
    capture_rays = merged(ray for term in terms if term.captures for ray in term.rays)
    if max(len(rays), len(capture_rays)) > MAX_RAYS:
        raise too_many_rays()
    is_weighted = any(ray.weight > 1 for ray in rays + capture_rays)
    return Piece("+".join(names), _join_betza(betzas), rays, capture_rays, is_weighted)


def _parse_weighted(text: str) -> tuple[str, str, list[Term]]:
    """`_parse_part`, for a part that may end in a weight."""
    part, sign, number = text.partition("@")
    name, betza, terms = _parse_part(part.strip())
    what = f"the weight in {quoted(text)}"
    if sign and re.match(r"\s*[0-9]*[.,][0-9]", number):
        raise InputError(f"{what} must be a whole number; multiply them all, as in wazir@10+ferz@14")
    if sign and re.match(r"\s*[0-9]+[A-Za-z]", number):
        raise InputError(f"{what} must end its term; put a + before the next, as in W@5+F@7")
    weight = checked_cost(parse_integer(number, what, least=1), what) if sign else 1
    if weight == 1:
        return name, betza, terms
    terms = [term._replace(rays=[ray._replace(weight=weight) for ray in term.rays]) for term in terms]
    return f"{name}@{weight}", f"{betza}@{weight}", terms


def _parse_part(text: str) -> tuple[str, str, list[Term]]:
    """The name, the Betza and the terms of a piece with no `+` in it."""
    if not text:
        raise InputError("a piece is missing; write a name such as knight, or Betza such as BN")
    name = re.sub(r"[\s_]+", "-", text.lower())
    name = ORTHODOX_LETTERS.get(text.upper()) or _NAMES.get(name.replace("-", ""), name)
    # Nobody writes a name as mANN.
    if name in NAMED_PIECES and not re.fullmatch(r"[a-z]+[A-Z]{2,}", text):
        _, betza, terms = _parse_notation(NAMED_PIECES[name])
        return name, betza, [*terms, _DOUBLE_STEP] if name == "pawn" else terms
    try:
        return _parse_notation(text)
    except BetzaError:
        import difflib

        close = difflib.get_close_matches(name, [*NAMED_PIECES, *OTHER_NAMES], n=1, cutoff=0.7)
        if not close and text != text.lower():
            raise
    if close:
        raise InputError(f"unknown piece {quoted(text)}; did you mean {close[0]}?")
    raise InputError(
        f"unknown piece {quoted(text)}; Betza needs capitals", Remedy("{} lists the names", Command("piece"))
    )


def _parse_notation(text: str) -> tuple[str, str, list[Term]]:
    kind, colon, numbers = text.lower().partition(":")
    if not colon or kind not in ("leaper", "rider"):
        return text, text, list(parse_betza(text))
    if numbers.count(",") != 1:
        raise InputError(f"{quoted(text)} is not a piece; write two numbers, as in {kind}:1,2")
    a, b = (parse_integer(number, f"each number in {quoted(text)}", least=0) for number in numbers.split(","))
    if a == b == 0:
        raise InputError(f"{kind}:0,0 does not move; one of the numbers must be above 0")
    name, leap = f"{kind}:{a},{b}", (max(a, b), min(a, b))
    atom = next((atom for atom, atom_leap in LEAPS.items() if atom_leap == leap), "")
    rays = [Ray(*offset, reach=1 if kind == "leaper" else UNLIMITED) for offset in jumps(*leap)]
    betza = atom * (1 if kind == "leaper" else 2) or name
    return name, betza, [Term(rays, moves=True, captures=True)]


def _join_betza(parts: tuple[str, ...]) -> str:
    """The parts as one. A `+` stays by a weight or a leap with no letter, and where letters would fuse."""
    text = parts[0]
    for part in parts[1:]:
        text += "+" * (not {":", "@"}.isdisjoint(text + part) or text[-1] == part[0]) + part
    return text
