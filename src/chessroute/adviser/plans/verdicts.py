"""What a play-out says of a plan: that it holds, or which reply stops it and what must come first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import LineStep, Plan, Role
from chessroute.analysis.playout import MAX_PLAN_LOSS, PlayOut, Snag, play_out, shortfall, waiting_moves
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.alerts import allowed_by
from chessroute.positions.board import man_on, position_after, side_name, with_turn
from chessroute.positions.lines import steps_of
from chessroute.positions.manoeuvre import step_of
from chessroute.positions.safety import is_safe_move

_PREPARATIONS_TRIED = 2


def with_verdict(
    plan: Plan,
    steps: Sequence[chess.Move],
    played: PlayOut,
    board: chess.Board,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
) -> Plan:
    """The plan, with the result of its play-out from the position whose lines these are."""
    snag, line = played.snag, played.line
    if snag is None:
        return _holding(plan, board, line)
    if not line and snag.tried:
        line = tuple(zip(snag.tried.moves, ("route", "reply"), strict=False))
    spelled, us, them = line_steps(board, line), side_name(board.turn), side_name(not board.turn)
    ply = stopping_ply(board, steps, played) if played.line else len(line) - 1
    reply = spelled[ply] if spelled[ply].role == "reply" else None
    opening = f"{them} stops it with {reply}" if reply and played.line else "It fails"
    counter = f"{opening}: {why_stopped(snag, steps, searcher)}."
    if preparation := _preparation(board, steps, played, ply, searcher, lines):
        counter += f" {us}'s {board.san(preparation)} must come first."
    elif snag.best and snag.best.moves[0] != steps[snag.done]:
        counter += f" {us} needs {snag.board.san(snag.best.moves[0])} instead."
    return replace(
        plan,
        holds=False,
        line=spelled,
        verdict=f"It does not hold: {board.variation_san(move for move, _ in line)}.",
        counter=counter,
        stopped_by=reply,
        preparation=step_of(board, preparation) if preparation else None,
    )


def _holding(plan: Plan, board: chess.Board, line: Sequence[tuple[chess.Move, Role]]) -> Plan:
    spelled, verdict = line_steps(board, line), f"It holds: {board.variation_san(move for move, _ in line)}."
    plan = replace(plan, holds=True, line=spelled, verdict=verdict, counter=None)
    wait = next((index for index, step in enumerate(spelled) if step.role == "waiting"), None)
    if wait is None:
        return plan
    delayed = next(step for step in spelled[wait:] if step.role == "route")
    verdict += f" After {spelled[wait - 1]}, {spelled[wait]} must come before {delayed}."
    return replace(plan, verdict=verdict, preparation=spelled[wait])


def line_steps(board: chess.Board, line: Sequence[tuple[chess.Move, Role]]) -> tuple[LineStep, ...]:
    steps = steps_of(board, (move for move, _ in line))
    return tuple(LineStep(**vars(step), role=role) for step, (_, role) in zip(steps, line, strict=True))


def is_open(board: chess.Board, steps: Sequence[chess.Move]) -> bool:
    """Whether the side to move could make the steps, none of them to be won, if the other stood still."""
    color = board.turn
    for step in steps:
        board = with_turn(board, color)
        if not board.is_legal(step) or not (board.is_castling(step) or is_safe_move(board, step)):
            return False
        board.push(step)
    return True


def stopping_ply(board: chess.Board, steps: Sequence[chess.Move], played: PlayOut) -> int:
    """The place in the line of the reply that closed the way for good, or else of the last move."""
    assert played.snag is not None
    board, done, closed_at = board.copy(stack=False), 0, None
    for ply, (move, role) in enumerate(played.line):
        board.push(move)
        done += role == "route"
        if role != "reply":
            continue
        if is_open(board, steps[done : played.snag.done + 1]):
            closed_at = None
        elif closed_at is None:
            closed_at = ply
    return len(played.line) - 1 if closed_at is None or not played.snag.best else closed_at


def why_stopped(snag: Snag, steps: Sequence[chess.Move], searcher: Searcher) -> str:
    """What is wrong with the step that was due, as a clause."""
    board, step = snag.board, steps[snag.done]
    if not board.legal_moves:
        return "the game is over"
    if not snag.best:
        before = board.copy(stack=1)
        reply = before.pop()
        return f"it takes {'the pawn' if before.is_en_passant(reply) else man_on(before, reply.to_square)}"
    if not snag.tried:
        return f"{man_on(board, step.from_square)} cannot go to {chess.square_name(step.to_square)}"
    if allowed := allowed_by(board, snag.tried, searcher):
        return f"{board.san(step)} allows {allowed}"
    if snag.best.mate_in > 0:
        return f"{board.san(step)} misses a mate"
    own = shortfall(snag.tried, snag.best)
    cost, in_all = (own, "") if own > MAX_PLAN_LOSS else (snag.loss, " in all")
    answer = "".join(
        f", to the reply {position_after(board, [step]).san(move)}" for move in snag.tried.moves[1:2]
    )
    return f"{board.san(step)} costs {cost / 100:.1f} pawns{in_all}{answer}"


def _preparation(
    board: chess.Board,
    steps: Sequence[chess.Move],
    played: PlayOut,
    ply: int,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
) -> chess.Move | None:
    """A move that, made first, lets the plan hold even if the other side tries the same replies."""
    snag = played.snag
    assert snag is not None
    best = max(lines.values(), key=lambda line: line.score)
    sound = [
        move for move in waiting_moves(board, steps) if shortfall(lines[move], best) <= MAX_PLAN_LOSS / 2
    ]
    sound.sort(key=lambda move: -lines[move].score)
    if snag.best and not is_open(snag.board, [steps[snag.done]]):
        hopeful = [move for move in sound if _reopens(board, move, played, ply, steps[snag.done])]
    else:
        hopeful = [move for move in sound if snag.best and move == snag.best.moves[0]]
    replies = [chess.Move.null(), *(move for move, role in played.line if role == "reply")]
    for move in hopeful[:_PREPARATIONS_TRIED]:
        if not play_out(board, [move, *steps], searcher, lines=lines, insist_on=replies).snag:
            return move
    return None


def _reopens(board: chess.Board, first: chess.Move, played: PlayOut, ply: int, step: chess.Move) -> bool:
    """Whether, with this move thrown in, the stopping reply is lost or no longer closes the way."""
    board = with_turn(position_after(board, [first]), board.turn)
    if board.was_into_check():
        return False
    for index, (move, _) in enumerate(played.line):
        if index == ply and not is_open(board, [move]):
            return True
        if not board.is_legal(move):
            return False
        board.push(move)
    return is_open(board, [step])
