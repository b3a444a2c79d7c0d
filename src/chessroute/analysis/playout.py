"""Playing a plan out, step by step, against an engine's replies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess
from chess import BB_SQUARES

from chessroute.adviser.advice import Role
from chessroute.analysis.gains import combination_of
from chessroute.analysis.structure import union
from chessroute.engine.budgets import PLAY_OUT_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher

MAX_PLAN_LOSS = 85
"""The centipawns that all of a plan's moves together may lose: a pawn, less a margin for error."""
_MOST_WAITS = 2
_CRUSHING = 1500
_PLAYABLE, _LOST = -100, -300
"""Evaluations at which a game is still open, and at which it is lost."""


class Snag(NamedTuple):
    """The position at which a step was due and could not be played."""

    board: chess.Board
    done: int
    """How many of the plan's steps had been played."""
    best: Line | None
    """None if the game is over, or a man that the plan needs has been taken."""
    tried: Line | None
    """The step's own line, if the step was legal."""
    loss: int

    @property
    def allows_mate(self) -> bool:
        return bool(self.best and self.tried and self.best.score > _PLAYABLE and self.tried.mate_in < 0)

    @property
    def is_trap(self) -> bool:
        """Whether the step would turn a playable game into a lost one, with no man lost as a warning."""
        if not self.best or not self.tried or self.tried.mate_in:
            return False
        is_fatal = self.best.score > _PLAYABLE and self.tried.score <= _LOST
        return is_fatal and combination_of(self.board, self.tried.moves).gain >= 0


class PlayOut(NamedTuple):
    """Both sides' moves to the plan's end, or to its snag. `sequel` is how the engine would go on."""

    line: tuple[tuple[chess.Move, Role], ...]
    snag: Snag | None
    sequel: tuple[chess.Move, ...] = ()

    @property
    def loses_outright(self) -> bool:
        return self.snag is not None and (self.snag.allows_mate or self.snag.is_trap)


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
    insisted, reply = iter(insist_on), first_reply
    lost, waits = 0, 0
    sequel: tuple[chess.Move, ...] = ()
    # Where the step that is due first failed. A trap stays the cause, even if waiting has hidden it.
    failure: PlayOut | None = None

    def snagged(best: Line | None = None, tried: Line | None = None, loss: int = 0) -> PlayOut:
        """Waiting that did not help is left out of the line."""
        return failure or PlayOut(tuple(line), Snag(board.copy(), len(steps) - len(rest), best, tried, loss))

    while True:
        if reply:
            needed = men_needed(board, rest) & board.occupied_co[not board.turn]
            line.append((reply, "reply"))
            board.push(reply)
            if needed & ~board.occupied_co[board.turn]:
                return snagged()
        if not rest:
            return PlayOut(tuple(line), None, sequel)
        if not board.legal_moves:
            return snagged()
        choices = _Choices(board, searcher, None if line else lines)
        chosen = choices.best_of([rest[0]] if board.is_legal(rest[0]) else [])
        role: Role = "route"
        if chosen and lost + choices.loss(chosen) <= MAX_PLAN_LOSS:
            failure = failure if failure and failure.snag and failure.snag.is_trap else None
            del rest[0]
        else:
            failure = snagged(choices.best, chosen, lost + choices.loss(chosen) if chosen else 0)
            may_wait = line and waits < _MOST_WAITS
            chosen, role = choices.best_of(waiting_moves(board, rest) if may_wait else []), "waiting"
            if not chosen or lost + choices.loss(chosen) > MAX_PLAN_LOSS:
                return failure
            waits += 1
        lost += choices.loss(chosen)
        line.append((chosen.moves[0], role))
        board.push(chosen.moves[0])
        # The last reply decides nothing, so it needs no search of its own.
        wanted = next(insisted if rest else iter(chosen.moves[1:]), None)
        reply, sequel = _reply(board, searcher, wanted), chosen.moves[2:]


class _Choices:
    """What the side to move can do in one position, searched no more than is needed."""

    def __init__(
        self, board: chess.Board, searcher: Searcher, lines: Mapping[chess.Move, Line] | None
    ) -> None:
        self._board, self._searcher, self._lines = board, searcher, lines
        self.best = max(lines.values(), key=lambda line: line.score) if lines else _search(board, searcher)

    def best_of(self, moves: Sequence[chess.Move]) -> Line | None:
        if not moves:
            return None
        if self._lines:
            return max((self._lines[move] for move in moves), key=lambda line: line.score)
        return self.best if self.best.moves[0] in moves else _search(self._board, self._searcher, moves)

    def loss(self, line: Line) -> int:
        return shortfall(line, self.best)


def shortfall(line: Line, best: Line) -> int:
    """The centipawns by which a line is behind the best one. Beyond a crushing lead, no more is counted."""
    return max(_score(best) - _score(line), 0)


def _score(line: Line) -> int:
    return min(max(line.score, -_CRUSHING), _CRUSHING)


def _reply(board: chess.Board, searcher: Searcher, wanted: chess.Move | None) -> chess.Move | None:
    """The other side's answer: the one that is wanted if it is legal, and else the engine's."""
    if wanted and board.is_legal(wanted):
        return wanted
    return _search(board, searcher).moves[0] if board.legal_moves else None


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
