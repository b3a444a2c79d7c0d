"""Lines of both sides' moves: as steps, as text, and as the route of one man."""

from collections.abc import Iterable, Sequence

import chess

from chessroute.model.step import Step
from chessroute.positions.manoeuvre import PositionStep, step_of


def steps_of(board: chess.Board, moves: Iterable[chess.Move]) -> tuple[PositionStep, ...]:
    """Legal moves, played in turn from the position."""
    board, steps = board.copy(stack=False), []
    for move in moves:
        steps.append(step_of(board, move))
        board.push(move)
    return tuple(steps)


def move_of(step: Step) -> chess.Move:
    promotion = chess.PIECE_NAMES.index(step.promotion) if step.promotion else None
    return chess.Move(chess.square(*step.start), chess.square(*step.target), promotion)


def numbered(steps: Sequence[PositionStep], first_number: int) -> str:
    """Such as `3... Nf6 4. Qxf7#`."""
    words: list[str] = []
    number = first_number
    for step in steps:
        if step.color == "white" or not words:
            words.append(f"{number}{'.' if step.color == 'white' else '...'}")
        words.append(step.san)
        number += step.color == "black"
    return " ".join(words)


def first_mans_steps(steps: Sequence[PositionStep]) -> tuple[PositionStep, ...]:
    """The steps of the man that moves first."""
    own = list(steps[:1])
    for step in steps[2::2]:
        if step.start == own[-1].target:
            own.append(step)
    return tuple(own)


def origin_of(moves: Sequence[chess.Move]) -> chess.Square:
    """Where the man that makes the last of one side's moves stood before the first."""
    square = moves[-1].to_square
    for move in reversed(moves):
        square = move.from_square if move.to_square == square else square
    return square
