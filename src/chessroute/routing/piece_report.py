"""What a survey of one piece on one board finds."""

from dataclasses import dataclass

from chessroute.model.board import Board
from chessroute.model.piece import Piece
from chessroute.model.result import Result
from chessroute.model.square import Square

_PARTS_NAMED = 4


@dataclass(frozen=True)
class Part(Result):
    """Squares that all reach each other: how many, and the first of them."""

    size: int
    square: Square


@dataclass(frozen=True)
class PieceReport(Result):
    """How a piece gets about one board. Distances are taken over pairs of different squares with a route."""

    piece: Piece
    board: Board
    betza: str
    mean_mobility: float
    mean_distance: float | None
    connected: bool
    parts: tuple[Part, ...]
    diameter: int
    """The largest finite distance."""
    farthest_pair: tuple[Square, Square]

    def rows(self) -> dict[str, str]:
        """The figures in words, by heading."""
        parts = ", ".join(f"{part.size} from {part.square}" for part in self.parts[:_PARTS_NAMED])
        more = ", ..." if len(self.parts) > _PARTS_NAMED else ""
        start, target = self.farthest_pair
        return {
            "piece": str(self.piece),
            "Betza": self.betza,
            "mean mobility": f"{self.mean_mobility:.2f}",
            "mean distance": "-" if self.mean_distance is None else f"{self.mean_distance:.2f}",
            "largest distance": f"{self.diameter} ({start} to {target})",
            "connected": "yes" if self.connected else f"no: {len(self.parts)} parts",
            "squares a part": parts + more,
        }

    def __str__(self) -> str:
        return "\n".join(f"{heading:<18}{text}" for heading, text in self.rows().items())
