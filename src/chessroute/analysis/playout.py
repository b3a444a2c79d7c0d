"""Playing a plan out, step by step, against an engine's replies."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

import chess
from chess import BB_SQUARES

from chessroute.analysis.combinations import deeper_line
from chessroute.analysis.gains import settled
from chessroute.analysis.material import value_taken, winning_captures
from chessroute.analysis.structure import union
from chessroute.engine.budgets import PLAY_OUT_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import after_move, continued

Role: TypeAlias = Literal["route", "reply", "waiting"]

MAX_PLAN_LOSS = 85
"""The centipawns that all of a plan's moves together may lose: a pawn, less a margin for error."""
_NEAR = 0.7
_MOST_WAITS = 2
_PLAYABLE, _WON = -100, 300
"""Evaluations at which a game is still open, and at which it is won."""


class Obstacle(NamedTuple):
    """The position at which a step was due and could not be played."""

    board: chess.Board
    done: int
    """How many of the plan's steps had been played."""
    best: Line | None
    """None if the game is over, or a man that the plan needs has been taken."""
    tried: Line | None
    """The step's own line, if the step was legal."""

    @property
    def allows_mate(self) -> bool:
        return bool(self.best and self.tried and self.best.score > _PLAYABLE and self.tried.mate_in < 0)

    @property
    def is_trap(self) -> bool:
        """Whether the step would turn a playable game into a lost one, with no man lost as a warning."""
        if not self.best or not self.tried or self.tried.mate_in:
            return False
        is_fatal = self.best.score > _PLAYABLE and self.tried.score <= -_WON
        return is_fatal and settled(self.board, self.tried.moves).gain >= 0


class PlayOut(NamedTuple):
    """Both sides' moves to the plan's end, or to its obstacle. `sequel` is how the engine would go on."""

    line: tuple[tuple[chess.Move, Role], ...]
    obstacle: Obstacle | None
    sequel: tuple[chess.Move, ...] = ()

    @property
    def moves(self) -> list[chess.Move]:
        return [move for move, _ in self.line]

    @property
    def loses_outright(self) -> bool:
        return self.obstacle is not None and (self.obstacle.allows_mate or self.obstacle.is_trap)


def play_out(
    board: chess.Board,
    steps: Sequence[chess.Move],
    searcher: Searcher,
    *,
    lines: Mapping[chess.Move, Line] | None = None,
    first_reply: chess.Move | None = None,
    insist_on: Sequence[chess.Move] = (),
) -> PlayOut:
    """Play a step, let the engine answer, and go on. A later step that fails may wait for other men's moves.

    `lines` save searching the first position again. With `first_reply`, the other side moves first.
    The other side plays the moves in `insist_on`, each in its turn, where they are legal.
    """
    board, rest = board.copy(), list(steps)
    line: list[tuple[chess.Move, Role]] = []
    answer: tuple[chess.Move, ...] = (first_reply,) if first_reply else ()
    insisted = iter(insist_on)
    lost, waits = 0, 0
    # Where the step that is due first failed. A trap stays the cause, even if waiting has hidden it.
    failure: PlayOut | None = None

    def stopped(best: Line | None = None, tried: Line | None = None) -> PlayOut:
        """Waiting that did not help is left out of the line."""
        return failure or PlayOut(tuple(line), Obstacle(board.copy(), len(steps) - len(rest), best, tried))

    while True:
        if answer:
            needed = men_needed(board, rest) & board.occupied_co[not board.turn]
            line.append((answer[0], "reply"))
            board.push(answer[0])
            if needed & ~board.occupied_co[board.turn]:
                return stopped()
        if not rest:
            return PlayOut(tuple(line), None, answer[1:])
        if not board.legal_moves:
            return stopped()
        best, chosen = _tried(board, rest[0], searcher, None if line else lines, MAX_PLAN_LOSS - lost)
        role: Role = "route"
        if chosen and lost + shortfall(chosen, best) <= MAX_PLAN_LOSS:
            failure = failure if failure and failure.obstacle and failure.obstacle.is_trap else None
            del rest[0]
        else:
            # A check only puts the step off, and is not what stops the plan if it is answered.
            is_put_off, earlier, failure = board.is_check(), failure, stopped(best, chosen)
            if not line or waits == _MOST_WAITS or not (others := waiting_moves(board, rest)):
                return failure
            chosen, role = best if best.moves[0] in others else _search(board, searcher, others), "waiting"
            if lost + shortfall(chosen, best) > MAX_PLAN_LOSS:
                return failure
            waits, failure = waits + 1, earlier if is_put_off else failure
        lost += shortfall(chosen, best)
        line.append((chosen.moves[0], role))
        board.push(chosen.moves[0])
        wanted = next(insisted, None) if rest else None
        answer = (wanted,) if wanted and board.is_legal(wanted) else _answer(board, searcher)


def _tried(
    board: chess.Board,
    step: chess.Move,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line] | None,
    spare: int,
) -> tuple[Line, Line | None]:
    """The best line, and the step's if it is legal. A loss that nears `spare` is searched again, deeper."""
    best = max(lines.values(), key=lambda line: line.score) if lines else _search(board, searcher)
    if not board.is_legal(step):
        return best, None
    own = lines[step] if lines else best if best.moves[0] == step else _search(board, searcher, [step])
    # The reply has to be searched anyway, and sees a ply farther.
    if (after := continued(board, [step])).legal_moves:
        own = min(own, _search(after, searcher).after(step), key=lambda line: line.score)
    if best.damped_score - own.damped_score <= _NEAR * spare or own.score >= 2 * _WON:
        return best, own
    best = deeper_line(board, None, searcher)
    return best, best if best.moves[0] == step else deeper_line(board, step, searcher)


def shortfall(line: Line, best: Line) -> int:
    """The centipawns by which a line is behind the best one. One that keeps a win is not behind."""
    return 0 if line.score >= _WON else max(round(best.damped_score - line.damped_score), 0)


def _answer(board: chess.Board, searcher: Searcher) -> tuple[chess.Move, ...]:
    """The engine's line. A deeper search must bear out a first move that puts material up to be won."""
    if not board.legal_moves:
        return ()
    line = _search(board, searcher)
    if winning_captures(after_move(board, line.moves[0]), value_taken(board, line.moves[0])):
        line = deeper_line(board, None, searcher)
    return line.moves


def _search(board: chess.Board, searcher: Searcher, among: Sequence[chess.Move] | None = None) -> Line:
    return searcher.best_line(board, depth=max(PLAY_OUT_DEPTH, depth_in(board)), among=among)


def men_needed(board: chess.Board, steps: Sequence[chess.Move]) -> chess.Bitboard:
    """Where the men that are to make these steps stand now."""
    needed = reached = 0
    for step in steps:
        needed |= BB_SQUARES[step.from_square] & ~reached
        reached |= BB_SQUARES[step.to_square]
    return needed & board.occupied


def waiting_moves(board: chess.Board, steps: Sequence[chess.Move]) -> list[chess.Move]:
    """The moves of the other men, but for those that would only stand in the plan's way."""
    needed, stops = men_needed(board, steps), union(BB_SQUARES[step.to_square] for step in steps)
    return [
        move
        for move in board.generate_legal_moves(~needed & chess.BB_ALL)
        if board.is_capture(move) or not BB_SQUARES[move.to_square] & stops
    ]
