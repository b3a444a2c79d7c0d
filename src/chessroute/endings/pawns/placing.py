"""A position as the side that tries to win sees it: as White, playing up the board, in sets of squares."""

from typing import NamedTuple

import numpy as np

from chessroute.endings.pawns.bits import (
    BIT,
    BLACK,
    NEAR,
    SQUARE,
    WHITE,
    all_if,
    flags_of,
    pawn_attacks,
    words_of,
)
from chessroute.endings.pawns.loops import Int64, Int64Array
from chessroute.endings.state import EndingState, is_pawn, is_royal
from chessroute.model.board import Board
from chessroute.model.square import Square
from chessroute.model.step import Color


class Placed(NamedTuple):
    """A position in numbers. The pawns are sets of squares, `turn` is WHITE or BLACK, and -1 is none."""

    white: Int64
    black: Int64
    kings: tuple[int, int]
    turn: int
    traveller: int
    passed_file: int
    pieces: tuple[tuple[int, int, str], ...]
    """The square, side and name of each man who is neither king nor pawn."""

    @property
    def alone(self) -> Int64Array:
        """The table that has only this placement of the kings."""
        table = np.zeros(64, np.int64)
        table[self.kings[WHITE]] = BIT[self.kings[BLACK]]
        return table

    def is_in(self, table: Int64Array) -> bool:
        return bool(table[self.kings[WHITE]] & BIT[self.kings[BLACK]])


def place(state: EndingState, attacker: Color) -> Placed:
    pawns, kings, pieces, height = [np.int64(0)] * 2, [0, 0], [], state.setup.height
    for square, man in state.setup.men.items():
        side, number = int(man.color != attacker), number_of(square, attacker, height)
        if is_pawn(man):
            pawns[side] |= BIT[number]
        elif is_royal(man):
            kings[side] = number
        else:
            pieces.append((number, side, man.piece.name))
    traveller = -1 if state.traveller is None else number_of(state.traveller, attacker, height)
    passed_file, turn = -1 if state.passed is None else state.passed.x, int(state.turn != attacker)
    return Placed(pawns[0], pawns[1], (kings[0], kings[1]), turn, traveller, passed_file, tuple(pieces))


def legal_placements(placed: Placed, squares: Int64) -> Int64Array:
    """Where the kings can stand among the pawns, with the same side to move."""
    free = [squares & ~placed.white & ~placed.black] * 2
    free[1 - placed.turn] &= ~pawn_attacks((placed.white, placed.black)[placed.turn], placed.turn)
    table: Int64Array = free[BLACK] & ~NEAR & all_if(free[WHITE], SQUARE)
    return table


def number_of(square: Square, attacker: Color, height: int) -> int:
    return 8 * (square.y if attacker == "white" else height - 1 - square.y) + square.x


def open_squares(board: Board, attacker: Color) -> Int64:
    height = board.height or 0
    every = (Square(x, y) for x in range(board.width or 0) for y in range(height))
    return np.bitwise_or.reduce(BIT[[number_of(at, attacker, height) for at in every if board.is_open(at)]])


def mirrored(squares: Int64, height: int) -> Int64:
    """A set of squares, as the other side sees it."""
    return words_of(flags_of(squares)[_mirror(height)])


def mirrored_table(table: Int64Array, height: int) -> Int64Array:
    """A table, as the other side sees it."""
    return words_of(flags_of(table)[np.ix_(_mirror(height), _mirror(height))].T)


def _mirror(height: int) -> Int64Array:
    return np.where(8 * height > SQUARE, 8 * (height - 1 - SQUARE // 8) + SQUARE % 8, SQUARE)
