"""Mazes as chess positions: one white piece must give check, and may never stand attacked."""

import chess

from chessroute.model.board import CHESSBOARD, Board
from chessroute.model.errors import InputError
from chessroute.model.piece import Piece
from chessroute.model.setup import Setup
from chessroute.model.step import Step
from chessroute.positions.journey import Rules
from chessroute.positions.lines import move_of
from chessroute.positions.manoeuvre import manoeuvre_of
from chessroute.positions.reach.search import count_shortest_lines, shortest_line
from chessroute.positions.safety import is_safe_move
from chessroute.puzzles.solution import Scene, Solution
from chessroute.puzzles.tasks import fen_of
from chessroute.reading.formats.fen import possible

_RULES = Rules(safety="strict", captures=True)


def can_check(piece: Piece) -> bool:
    return piece.name in chess.PIECE_NAMES and piece.name != "king"


def check_board(board: Board) -> None:
    if board != CHESSBOARD:
        raise InputError("a maze is a chess position, so its board is 8x8 with no missing square")


def check_maze(setup: Setup) -> None:
    check_board(setup.board)
    if not all(man.is_orthodox for man in setup.men.values()):
        raise InputError("a maze is a chess position, so its men are orthodox")
    symbols = [man.symbol for man in setup.men.values()]
    if len(setup.squares_of("white")) != 1 or "K" in symbols or "k" not in symbols:
        raise InputError("a maze has a black king, and one white man that is not a king")
    possible(chess.Board(fen_of(setup)))


def _position_and_start(setup: Setup) -> tuple[chess.Board, chess.Square]:
    return chess.Board(fen_of(setup)), chess.square(*setup.squares_of("white")[0])


def solve_maze(setup: Setup) -> Solution | None:
    """What `reach` answers for a check at strict safety, with captures."""
    board, start = _position_and_start(setup)
    line = shortest_line(board, start, "check", _RULES)
    return None if line is None else Solution(len(line), manoeuvre_of(board, start, line).steps, Scene(setup))


def count_solutions(setup: Setup) -> int:
    count = count_shortest_lines(*_position_and_start(setup), "check", _RULES)
    return count.lines if count else 0


def gives_check(setup: Setup) -> bool:
    return chess.Board(fen_of(setup)).was_into_check()


def is_safe(setup: Setup, step: Step) -> bool:
    """Whether the step's stop is free from attack, en passant included."""
    return is_safe_move(chess.Board(fen_of(setup)), move_of(step), _RULES.safety)
