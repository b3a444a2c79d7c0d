"""Of a plan whose play-out fails: which reply stopped it, and what would have had to come first."""

from collections.abc import Mapping, Sequence

import chess

from chessroute.analysis.playout import MAX_PLAN_LOSS, PlayOut, play_out, shortfall, waiting_moves
from chessroute.analysis.routes import is_open
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import position_after, with_turn

_PREPARATIONS_TRIED = 2


def stopping_ply(board: chess.Board, steps: Sequence[chess.Move], played: PlayOut) -> int:
    """The place in the line of the reply that closed the way for good, or else of the last move."""
    assert played.obstacle is not None
    board, done, closed_at = board.copy(stack=False), 0, None
    for ply, (move, role) in enumerate(played.line):
        board.push(move)
        done += role == "route"
        if role != "reply":
            continue
        if is_open(board, steps[done : played.obstacle.done + 1]):
            closed_at = None
        elif closed_at is None:
            closed_at = ply
    return len(played.line) - 1 if closed_at is None or not played.obstacle.best else closed_at


def preparation_for(
    board: chess.Board,
    steps: Sequence[chess.Move],
    played: PlayOut,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
) -> chess.Move | None:
    """A move that, made first, lets the plan hold even if the other side tries the same replies."""
    obstacle = played.obstacle
    assert obstacle is not None
    best = max(lines.values(), key=lambda line: line.score)
    sound = [
        each for each in waiting_moves(board, steps) if 2 * shortfall(lines[each], best) <= MAX_PLAN_LOSS
    ]
    sound.sort(key=lambda move: -lines[move].score)
    if obstacle.best and not is_open(obstacle.board, [steps[obstacle.done]]):
        ply = stopping_ply(board, steps, played)
        hopeful = [move for move in sound if _reopens(board, move, played, ply, steps[obstacle.done])]
    else:
        hopeful = [move for move in sound if obstacle.best and move == obstacle.best.moves[0]]
    replies = [chess.Move.null(), *(move for move, role in played.line if role == "reply")]
    for move in hopeful[:_PREPARATIONS_TRIED]:
        if not play_out(board, [move, *steps], searcher, lines=lines, insist_on=replies).obstacle:
            return move
    return None


def _reopens(board: chess.Board, first: chess.Move, played: PlayOut, ply: int, step: chess.Move) -> bool:
    """Whether, with this move thrown in, the stopping reply is lost or no longer closes the way."""
    board = with_turn(position_after(board, [first]), board.turn)
    if board.was_into_check():
        return False
    for index, move in enumerate(played.moves):
        if index == ply and not is_open(board, [move]):
            return True
        if not board.is_legal(move):
            return False
        board.push(move)
    return is_open(board, [step])
