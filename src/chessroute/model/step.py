"""One move by one man."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from chessroute.model.result import Result
from chessroute.model.square import Square

Color: TypeAlias = Literal["white", "black"]


@dataclass(frozen=True)
class Step(Result):
    """One man's move from `start` to `target`. `piece` and `promotion` are names that `Piece.parse` reads."""

    piece: str
    color: Color
    start: Square
    target: Square
    promotion: str | None = None


def color_name(is_white: bool) -> Color:
    return "white" if is_white else "black"
