"""The two answers to "how does it get there?"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, cast

from chessroute.model.board import Board
from chessroute.model.legs import Leg, Legs, ListedSquares, Squares
from chessroute.model.limits import MAX_LISTED_MOVES
from chessroute.model.numbers import plural
from chessroute.model.piece import Piece, has_costs
from chessroute.model.result import Result
from chessroute.model.square import Square

_MOVES_SPELT_OUT = 60

_new = object.__new__


class _LegsOfSquares:
    """The legs of a route that was made from its squares, worked out only if they are asked for."""

    def __get__(self, route: "Route | None", owner: type) -> Legs:
        if route is None:
            raise AttributeError("legs")  # So the field has no default.
        return route.squares._legs


@dataclass(frozen=True)
class Route(Result):
    """A cheapest route, or a walk of a given length. `count` is their number, where it was asked for."""

    piece: Piece
    board: Board
    start: Square
    target: Square
    legs: Legs = cast(Legs, _LegsOfSquares())  # noqa: RUF009
    count: int | None = field(default=None, repr=False)
    moves: int = field(init=False)
    _cost: int | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        vars(self)["moves"] = sum([len(offsets) * times for offsets, times in self.legs])

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def cost(self) -> int:
        """The number of moves, unless the piece has weights or the board has costs."""
        return self._cost or self.moves

    @cached_property
    def squares(self) -> Squares:
        """From the start to the target, worked out on demand."""
        return Squares(self.start, self.legs, self.board.joins)

    def _json_fields(self) -> dict[str, object]:
        return {
            "piece": self.piece,
            "board": self.board,
            "start": self.start,
            "target": self.target,
            "moves": self.moves,
            "cost": self.cost,
            "squares": Squares(self.start, self.legs, self.board.joins)
            if self.moves <= MAX_LISTED_MOVES
            else None,
            "legs": self.legs,
        } | ({} if self.count is None else {"count": self.count})

    @property
    def headline(self) -> str:
        cost = f"cost {self.cost}, in " if has_costs(self.piece, self.board) else ""
        return f"{self.piece} from {self.start} to {self.target}: {cost}{plural(self.moves, 'move')}"

    def __str__(self) -> str:
        headline = self.headline
        if not self.moves:
            return headline
        if self.moves <= _MOVES_SPELT_OUT or (self.moves <= min(MAX_LISTED_MOVES, 20 * len(self.legs))):
            return f"{headline}\n{' '.join(map(str, self.squares))}"
        return "\n".join([headline, *map(_describe_leg, self.legs)])


def route_through(piece: Piece, board: Board, squares: Sequence[Square], cost: int = 0) -> Route:
    """The route that stops on these squares. A game makes so many that this goes round `__init__`."""
    route = _new(Route)
    values = route.__dict__
    values["piece"], values["board"], values["moves"] = piece, board, len(squares) - 1
    values["start"], values["target"], values["squares"] = squares[0], squares[-1], ListedSquares(squares)
    if cost:
        values["_cost"] = cost
    return route


def _describe_leg(leg: Leg) -> str:
    return f"  {leg.times} x " + " ".join(f"({dx:+},{dy:+})" for dx, dy in leg.offsets)


@dataclass(frozen=True)
class NoRoute(Result):
    """Proof that there is no way. It is falsy; `reason` is a stable code, and `message` is for people."""

    reason: str
    message: str
    piece: Piece | None = field(default=None, repr=False)
    board: Board | None = field(default=None, repr=False)
    start: Square | None = field(default=None, repr=False)
    target: Square | None = field(default=None, repr=False)
    count: int | None = field(default=None, repr=False)

    @property
    def moves(self) -> None:
        return None

    @property
    def cost(self) -> None:
        return None

    def __bool__(self) -> bool:
        return False

    def _json_fields(self) -> dict[str, object]:
        keys = ("piece", "board", "start", "target", "moves", "cost", "reason", "message", "count")
        return {
            key: value
            for key in keys
            if (value := getattr(self, key)) is not None or key in ("moves", "cost")
        }

    def __str__(self) -> str:
        return f"no route: {self.message}"
