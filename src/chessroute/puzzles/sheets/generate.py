"""Seeded puzzles of each kind."""

from collections.abc import Callable
from random import Random

from chessroute.model.board import Board
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_PUZZLE_SIDE, MAX_PUZZLES
from chessroute.model.piece import Piece
from chessroute.model.setup import Chessman, Setup, setup_board
from chessroute.puzzles.generator import Maker, fill_sheet
from chessroute.puzzles.maze.generator import MazeMaker
from chessroute.puzzles.puzzle import Kind, Puzzle
from chessroute.puzzles.route.generator import RouteMaker
from chessroute.puzzles.stars.generator import StarMaker

_MAKERS: dict[Kind, Callable[[Chessman, Setup, int], Maker]] = {
    "route": RouteMaker,
    "stars": StarMaker,
    "maze": MazeMaker,
}
# In the order that beginners meet them: each level adds one.
_USUAL_PIECES = ("rook", "bishop", "knight", "queen")


def generate(
    kind: Kind, piece: Piece | None, board: Board, level: int, number: int, seed: int
) -> list[Puzzle]:
    """Different puzzles, shortest first. With no `piece`, the usual ones for the level take turns."""
    check_number(number)
    empty = Setup(setup_board(board), {})
    if max(empty.width, empty.height) > MAX_PUZZLE_SIDE:
        raise LimitError(
            f"the {board} board is past the limit of {MAX_PUZZLE_SIDE} squares a side for puzzles"
        )
    if empty.width * empty.height - len(board.blocked) < 2:
        raise InputError(f"the {board} board leaves no room to move")
    rng = Random(f"{kind} {level} {seed}")
    makers = [
        _MAKERS[kind](Chessman.of(each), empty, level)
        for each in ([piece] if piece else _USUAL_PIECES[:level])
    ]
    rng.shuffle(makers)
    return fill_sheet(makers, number, rng, f"{f'the {piece} at ' if piece else ''}level {level} on {board}")


def check_number(number: int) -> None:
    if number > MAX_PUZZLES:
        raise LimitError(f"the sheet is past the limit of {MAX_PUZZLES} puzzles")
