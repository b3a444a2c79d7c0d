"""What can prove a result, and the first such source: chessroute's own tables of up to four men."""

from collections.abc import Mapping
from typing import Literal, Protocol, TypeAlias

import chess

from chessroute.endings.goals import Worth
from chessroute.endings.solver import EndingSolver
from chessroute.endings.squares import KeySquares, find_key_squares
from chessroute.endings.state import EndingState
from chessroute.kernels.choice import kernels_pay
from chessroute.model.limits import MAX_ADVICE_TABLE_MEN, MAX_PLAIN_ADVICE_TABLE_MEN
from chessroute.model.step import color_name
from chessroute.positions.board import after_move

Outcome: TypeAlias = Literal["win", "draw", "loss"]
ProvedBy: TypeAlias = Literal["tables", "pawn proof", "syzygy"]

BEST_FIRST: tuple[Outcome, ...] = ("win", "draw", "loss")
OPPOSITE: Mapping[Outcome | None, Outcome | None] = {"win": "loss", "draw": "draw", "loss": "win", None: None}


class ProofSource(Protocol):
    """Knows results for the side to move. It looks at no claim of a draw, and need not look at castling."""

    name: ProvedBy

    def covers(self, board: chess.Board) -> bool:
        """Whether the position is of a kind that it can be asked about."""

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        """None if it cannot tell. Where that takes work, it does little unless it is to be `thorough`."""

    def best_moves(self, board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
        """Of these moves, those that make progress in a win or resist longest in a loss, if it can tell."""

    def mate_in(self, board: chess.Board) -> int | None:
        """The winner's moves, if they are known exactly."""

    def quiet_plies(self, board: chess.Board) -> int:
        """The most half-moves that the winner needs to get to a capture, a pawn's move or mate.

        If they are within the fifty-move rule, so is each later stage of the win.
        """

    def least_plies(self, board: chess.Board) -> int:
        """A lower bound of the number that `quiet_plies` bounds. In best play that number only falls."""

    def key_squares(self, board: chess.Board, color: chess.Color) -> KeySquares | None:
        """Those of one side's king that it can prove, in a pawn ending."""


def outcome_of(worth: Worth, color: chess.Color) -> Outcome:
    return "draw" if worth.winner is None else "win" if worth.winner == color_name(color) else "loss"


def extreme(costs: Mapping[chess.Move, float], *, least: bool) -> list[chess.Move]:
    """The moves of the least cost, or of the most."""
    bound = (min if least else max)(costs.values(), default=0)
    return [move for move, cost in costs.items() if cost == bound]


class Tables:
    """The `ProofSource` for few men. It solves tables as needed, and without Numba only small ones."""

    name: ProvedBy = "tables"

    def __init__(self) -> None:
        self._solver = EndingSolver()

    def covers(self, board: chess.Board) -> bool:
        men = board.occupied.bit_count()
        return men <= MAX_PLAIN_ADVICE_TABLE_MEN or (
            men <= MAX_ADVICE_TABLE_MEN and kernels_pay(float("inf"))
        )

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome:
        return outcome_of(self._worth(board), board.turn)

    def best_moves(self, board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
        winner = self._worth(board).winner
        worths = {move: self._worth(after_move(board, move)) for move in moves}
        costs = {move: worth.moves or 0 for move, worth in worths.items() if worth.winner == winner}
        return extreme(costs, least=winner == color_name(board.turn))

    def mate_in(self, board: chess.Board) -> int | None:
        return self._worth(board).moves

    def quiet_plies(self, board: chess.Board) -> int:
        return 2 * (self.mate_in(board) or 0) - (self.outcome(board) == "win")

    least_plies = quiet_plies

    def key_squares(self, board: chess.Board, color: chess.Color) -> KeySquares:
        return find_key_squares(self._solver, EndingState.of(board), color_name(color))

    def _worth(self, board: chess.Board) -> Worth:
        state = EndingState.of(board)
        self._solver.prepare(state)
        return self._solver.worth(state)
