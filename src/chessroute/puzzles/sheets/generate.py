"""Seeded puzzles of each kind."""

from random import Random

from chessroute.model.board import Board
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_PUZZLE_SIDE, MAX_PUZZLES
from chessroute.model.piece import Piece
from chessroute.model.setup import Chessman, Setup, setup_board
from chessroute.puzzles.generator import fill_sheet
from chessroute.puzzles.kinds import SheetKind
from chessroute.puzzles.puzzle import Puzzle

# In the order that beginners meet them: each level adds one.
_USUAL_PIECES = ("rook", "bishop", "knight", "queen")


def generate(
    kind: SheetKind, piece: Piece | None, board: Board, level: int, number: int, seed: int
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
    rng = Random(f"{kind.name} {level} {seed}")
    men = map(Chessman.of, [piece] if piece else _USUAL_PIECES[:level])
    generators = [kind.generator(man, empty, level) for man in men]
    rng.shuffle(generators)
    whose = f"the {piece} at " if piece else ""
    return fill_sheet(generators, number, rng, f"{whose}level {level} on {board}")


def check_number(number: int) -> None:
    if number > MAX_PUZZLES:
        raise LimitError(f"the sheet is past the limit of {MAX_PUZZLES} puzzles")
