"""Who wins a position under a goal, how soon, and what each move is worth."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import (
    DOES_NOT_WIN,
    ILLEGAL,
    WINS,
    ForceGoal,
    Play,
    Worth,
    final_result,
    standing_result,
)
from chessroute.endings.lines import Ply, drawing_line, winning_line
from chessroute.endings.state import COLORS, EndingState, king_square
from chessroute.endings.tables.placements import Placements
from chessroute.endings.tables.slices import Seating, SquareList, seating
from chessroute.endings.tables.store import TableStore
from chessroute.endings.tables.table import codes_at
from chessroute.endings.tables.units import Grid, Unit, unit_of
from chessroute.model.board import CHESSBOARD, Board
from chessroute.model.limits import MAX_ENDING_STATES
from chessroute.model.square import Square
from chessroute.model.step import Color


class EndingSolver:
    """Exact answers under one goal on one board. Tables are solved when first needed, and then kept.

    A question that needs too many positions raises `TooManyPositionsError`. Positions must be legal.

    >>> import chess
    >>> EndingSolver("mate").worth(EndingState.of(chess.Board("7k/8/5K2/8/8/8/8/R7 w")))
    Worth(winner='white', moves=2)
    """

    def __init__(
        self, goal: ForceGoal = "mate", board: Board = CHESSBOARD, max_states: int = MAX_ENDING_STATES
    ) -> None:
        self.goal, self._store = goal, TableStore(max_states)
        grid = grid_of(board)
        turned_goal = grid.square(grid.size - 1 - grid.number(goal)) if isinstance(goal, Square) else goal
        self._views: dict[Color, tuple[Grid, ForceGoal]] = {
            "white": (grid, goal),
            "black": (grid.turned(), turned_goal),
        }

    def unsolved_size(self, state: EndingState) -> int:
        """How many positions must be solved before this one can be answered: 0 if its tables are at hand."""
        return self._store.unsolved_size(self._seat(state, winner)[0].slice for winner in COLORS)

    def prepare(self, state: EndingState) -> None:
        """Check the limit and solve the position's tables, as one task with one bar of progress."""
        self._store.build(self._seat(state, winner)[0].slice for winner in COLORS)

    def worth(self, state: EndingState) -> Worth:
        if state.passed is not None:
            return standing_result(self.goal, state) or min(
                (play.worth for play in self.each_play(state)), key=lambda worth: worth.rank(state.turn)
            )
        for winner in COLORS:
            seat, squares = self._seat(state, winner)
            if not seat.slice.is_hopeless:
                moves = self._store.table(seat.slice).moves(seat, squares, state.turn == winner)
                if moves is not None:
                    return Worth(winner, moves)
        return Worth()

    def plays(self, state: EndingState) -> list[Play]:
        """Every legal move, best first; none if the game is over."""
        plays = () if standing_result(self.goal, state) else self.each_play(state)
        return sorted(plays, key=lambda play: play.worth.rank(state.turn))

    def each_play(self, state: EndingState) -> Iterator[Play]:
        """The legal moves, each looked up only when it is asked for."""
        for step, after in state.plays():
            result = final_result(self.goal, state, step, after)
            worth = result or self.worth(after)
            yield Play(step, after, worth.before_move_by(state.turn), result is not None)

    def line(self, state: EndingState) -> list[Ply]:
        if (worth := self.worth(state)).winner is None:
            return list(drawing_line(self.plays, state))
        return list(winning_line(self.each_play, state, worth))

    def wins_by_kings(
        self, state: EndingState, color: Color, asked: NDArray[np.bool_] | None = None
    ) -> NDArray[np.int8]:
        """WINS, DOES_NOT_WIN or ILLEGAL, by the numbers of the white and the black king's squares.

        Tables know every placement, whichever are `asked` for.
        """
        moves = self.moves_to_win(state, color, [king_square(state, each) for each in COLORS])
        return np.select([moves >= 0, moves == -1], [WINS, DOES_NOT_WIN], ILLEGAL).astype(np.int8)

    def moves_to_win(self, state: EndingState, winner: Color, roaming: Sequence[Square]) -> NDArray[np.int32]:
        """The moves that `winner` needs with the pieces now on `roaming` put on any squares instead.

        There is an axis for each of those pieces, over the squares numbered rank by rank as python-chess
        does. It holds -1 where that side does not win, and -2 where the position is not legal.
        A right to take en passant is left out.
        """
        grid, goal = self._views[winner]
        order = [*roaming, *(square for square in state.setup.men if square not in roaming)]
        units, numbers = self._as_white(state, winner, order)
        squares = tuple[SquareList, ...](
            range(grid.size) if at in roaming else (number,)
            for at, number in zip(order, numbers, strict=True)
        )
        placements = Placements(grid, units, squares, state.turn == winner)
        seat, moves = placements.seating(goal), np.full(placements.shape, -1, np.int32)
        if not seat.slice.is_hopeless:
            moves += codes_at(placements, seat, self._store.table(seat.slice).codes(placements.white_moves))
        moves = np.where(placements.is_legal(), moves, -2).reshape(moves.shape[: len(roaming)])
        return moves if winner == "white" else np.flip(moves)

    def _seat(self, state: EndingState, winner: Color) -> tuple[Seating, list[int]]:
        units, squares = self._as_white(state, winner, state.setup.men)
        pawns = tuple(square for unit, square in zip(units, squares, strict=True) if unit.is_pawn)
        return seating(*self._views[winner], units, pawns), squares

    def _as_white(
        self, state: EndingState, winner: Color, squares: Iterable[Square]
    ) -> tuple[tuple[Unit, ...], list[int]]:
        """The men on these squares and their numbers, as the tables of the winner see them."""
        men, grid, swapped = state.setup.men, self._views[winner][0], winner == "black"
        units = tuple([unit_of(men[at], at == state.traveller, swapped=swapped) for at in squares])
        numbers = [y * grid.width + x for x, y in squares]
        return units, [grid.size - 1 - number for number in numbers] if swapped else numbers


def grid_of(board: Board) -> Grid:
    width, height = board.width or 0, board.height or 0
    return Grid(width, height, frozenset(y * width + x for x, y in board.blocked))
