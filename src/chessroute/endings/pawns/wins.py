"""Whether one side wins one position: which claims to try, and what to do where no table covers it."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import (
    DOES_NOT_WIN,
    ILLEGAL,
    NOT_PROVED,
    WINS,
    ForceGoal,
    final_result,
    standing_result,
)
from chessroute.endings.pawns.allowance import Allowance, OutOfWorkError
from chessroute.endings.pawns.bits import WHITE, flags_of, words_of
from chessroute.endings.pawns.claims import WinClaim, stages_for
from chessroute.endings.pawns.loops import Int64Array
from chessroute.endings.pawns.placing import Placed, legal_placements, number_of, open_squares, place
from chessroute.endings.pawns.queen import QueenStructure
from chessroute.endings.pawns.search import ProofSearch
from chessroute.endings.state import COLORS, EndingState, is_pawn, is_royal
from chessroute.model.board import Board
from chessroute.model.square import Square
from chessroute.model.step import Color, Step


class WinProver:
    """Proves or refutes a side's win. It answers None if no claim does, and may raise `OutOfWorkError`."""

    def __init__(self, goal: ForceGoal, board: Board, allowance: Allowance) -> None:
        self.goal, self.search = goal, ProofSearch(board, allowance)
        self.stages = {color: stages_for(goal, board, color) for color in COLORS}

    def wins(self, state: EndingState, color: Color) -> bool | None:
        if not self.may_win(state, color):
            return False
        placed = place(state, color)
        if not placed.pieces and state.passed is None:
            won, held = self.tables(placed, color, placed.alone)
            return True if placed.is_in(won) else False if placed.is_in(held) else None
        if (worth := standing_result(self.goal, state)) is not None:
            return worth.winner == color
        if not placed.pieces:
            return self._wins_by(state, list(state.plays()), color)
        return self._wins_with_pieces(state, color)

    def wins_after(self, state: EndingState, step: Step, after: EndingState, color: Color) -> bool | None:
        result = final_result(self.goal, state, step, after)
        return self.wins(after, color) if result is None else result.winner == color

    def may_win(self, state: EndingState, color: Color) -> bool:
        """A square can be won only by the side whose man is on his way there."""
        return state.traveller is None or state.setup.men[state.traveller].color == color

    def promotes_first(self, state: EndingState, color: Color) -> bool | None:
        """What is known by now of a win under `promote`, which is the first step towards `mate`."""
        placed = place(state, color)
        if placed.pieces or state.passed is not None:
            return None
        won, held = self.search.proved(self.stages[color][0].claim, placed)
        return True if placed.is_in(won) else False if placed.is_in(held) else None

    def tables(self, placed: Placed, color: Color, need: Int64Array) -> tuple[Int64Array, Int64Array]:
        """Where the side is proved to win, and where not to, after trying for the placements in `need`."""
        for stage in self.stages[color]:
            won, held = self.tables_so_far(placed, color)
            if not (need & ~won & ~held).any():
                return won, held
            self.search.decide(stage.claim, placed, need & ~won & ~held)
        return self.tables_so_far(placed, color)

    def wins_by_kings(
        self, state: EndingState, color: Color, asked: NDArray[np.bool_] | None
    ) -> NDArray[np.int8]:
        """As `PawnSolver.wins_by_kings`. A queen on the board leaves everything unproved."""
        placed, setup = place(state, color), state.setup
        numbers = [number_of(square, color, setup.height) for square in setup.window.squares()]
        cells, axes = np.ix_(numbers, numbers), (0, 1) if color == "white" else (1, 0)
        need, legal = np.zeros((64, 64), bool), legal_placements(placed, open_squares(setup.board, color))
        need[cells] = True if asked is None else asked.transpose(axes)
        if placed.pieces or not self.may_win(state, color):
            won, held = legal & 0, legal * (not self.may_win(state, color))
        else:
            with suppress(OutOfWorkError):
                self.tables(placed, color, words_of(need) & legal)
            won, held = self.tables_so_far(placed, color)
        found = np.select(
            [flags_of(each) for each in (~legal, won, held)], [ILLEGAL, WINS, DOES_NOT_WIN], NOT_PROVED
        )
        return found[cells].transpose(axes).astype(np.int8)

    def tables_so_far(self, placed: Placed, color: Color) -> tuple[Int64Array, Int64Array]:
        won, held = np.zeros((2, 64), np.int64)
        for claim, proves_wins, proves_holds in self.stages[color]:
            wins, holds = self.search.proved(claim, placed)
            won, held = won | wins * proves_wins, held | holds * proves_holds
        return won, held

    def winning_claim(self, placed: Placed, color: Color) -> WinClaim | None:
        """The first claim that proves the side's win, in a position of kings and pawns."""
        for claim, proves_wins, _ in self.stages[color]:
            self.search.decide(claim, placed, placed.alone)
            if proves_wins and placed.is_in(self.search.proved(claim, placed)[0]):
                return claim
        return None

    def queen_structure(self, state: EndingState) -> tuple[Color, Placed, QueenStructure] | None:
        """If the only piece is a queen, and mate wins: her side, and the position as that side sees it."""
        pieces = [man for man in state.setup.men.values() if not is_pawn(man) and not is_royal(man)]
        if isinstance(self.goal, Square) or [man.piece.name for man in pieces] != ["queen"]:
            return None
        owner, setup = pieces[0].color, state.setup
        placed = place(state, owner)
        squares = open_squares(setup.board, owner)
        return owner, placed, QueenStructure(squares, setup.height, placed.white, placed.black)

    def _wins_by(
        self, state: EndingState, plays: list[tuple[Step, EndingState]], color: Color
    ) -> bool | None:
        """The result if the side to move had only these moves."""
        is_own, is_open = state.turn == color, False
        for step, after in plays:
            wins = self.wins_after(state, step, after, color)
            if wins == is_own:
                return is_own
            is_open |= wins is None
        return None if is_open else not is_own

    def _wins_with_pieces(self, state: EndingState, color: Color) -> bool | None:
        """Decided only by a queen's table, by the capture of a piece, or by a move that ends the game."""
        plays = list(state.plays())
        if (found := self.queen_structure(state)) is not None and self._queen_mates(state, plays, *found):
            return found[0] == color
        telling = [
            (step, after)
            for step, after in plays
            if _takes_piece(state, step)
            or final_result(self.goal, state, step, after)
            or standing_result(self.goal, after)
        ]
        wins = self._wins_by(state, telling, color)
        return wins if wins == (state.turn == color) or len(telling) == len(plays) else None

    def _queen_mates(
        self,
        state: EndingState,
        plays: list[tuple[Step, EndingState]],
        owner: Color,
        placed: Placed,
        structure: QueenStructure,
    ) -> bool:
        if not structure.is_within_limit:
            return False
        table, queen = self.search.queens.table(structure), placed.pieces[0][0]
        if placed.turn == WHITE:
            return not placed.is_in(table.unwon[queen])
        left_out = [
            (step, after)
            for step, after in plays
            if _takes_piece(state, step) or state.taken_by(step) not in (None, step.target)
        ]
        return placed.is_in(table.lost[queen]) and bool(self._wins_by(state, left_out, owner))


def _takes_piece(state: EndingState, step: Step) -> bool:
    return step.target in state.setup.men and not is_pawn(state.setup.men[step.target])
