"""Each move of a game beside the best one. A quick search sees them all, and deeper ones the doubtful."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.chances import (
    MISTAKE,
    ErrorKind,
    error_kind,
    fall_between,
    is_lost,
    is_won,
    winning_chances,
)
from chessroute.analysis.proofs.prover import Proof
from chessroute.endings.lines import FIFTY_MOVE_PLIES
from chessroute.engine.budgets import REVIEW_DEPTHS, THOROUGH_DEPTHS, ReviewDepths, depth_in
from chessroute.engine.lines import MATE, Line, Searcher
from chessroute.positions.board import continued
from chessroute.reviewing.progress import PERCENT_FOR_TURNS, report_review
from chessroute.reviewing.proved_moves import ProvedMove, proved_moves

# Chosen against depth 16, on the benchmark's tuning games.
_SUSPECT_FALL = 4
_DOUBTFUL_FALLS = (7, 25)
_PLIES_REMEMBERED = 16
"""Enough to see a manoeuvre; all that may repeat are kept too. The whole past would cost quadratic time."""


@dataclass(frozen=True)
class Turn:
    """A position, with the best line and the line that starts with the move played.

    `ply` counts the game's moves before it, and `board` remembers the last few of them.
    """

    ply: int
    board: chess.Board
    best: Line
    played: Line
    proved: ProvedMove | None = None

    @property
    def move(self) -> chess.Move:
        return self.played.moves[0]

    @property
    def better(self) -> chess.Move:
        return self.best.moves[0]

    @property
    def fall(self) -> float:
        """The winning chances that the move gives up."""
        return 0 if self.move == self.better else max(fall_between(self.best, self.played), 0)

    @property
    def proof(self) -> Proof | None:
        """That of the position, if the move changed a proved result."""
        return self.proved.proof if self.proved else None

    @property
    def kind(self) -> ErrorKind | None:
        """A proof overrules any evaluation."""
        if self.proved:
            return "blunder" if self.proved.proof else None
        return None if self.is_decided else error_kind(self.fall)

    @property
    def is_decided(self) -> bool:
        """Lost whatever is played, or still won. A side that cannot mate has only a draw to lose."""
        has_no_draw = winning_chances(self.best) < 50 - MISTAKE
        if has_no_draw and self.board.has_insufficient_material(self.board.turn):
            return True
        return is_lost(self.best) or (is_won(self.played) and self.fall < MISTAKE)

    @cached_property
    def log_chances(self) -> Mapping[chess.Move, float]:
        """How likely a master is to play each legal move."""
        return log_chances(self.board)


def turns_of(
    game: chess.Board, colors: Collection[chess.Color], searcher: Searcher, *, thorough: bool = False
) -> list[Turn]:
    """Every turn of these sides at which there was a choice. `game` has its moves on its stack."""
    judge, turns = _Judge(searcher, game.move_stack, THOROUGH_DEPTHS if thorough else REVIEW_DEPTHS), []
    choices = list(_choices(game, colors))
    results = proved_moves(choices, game.move_stack)
    for ply, board in choices:
        report_review(PERCENT_FOR_TURNS * ply // len(game.move_stack))
        proved = results.get(ply)
        turns.append(
            Turn(ply, board, proved.best, proved.played, proved) if proved else judge.turn(ply, board)
        )
    return turns


def _choices(game: chess.Board, colors: Collection[chess.Color]) -> Iterator[tuple[int, chess.Board]]:
    board = game.root()
    for ply, move in enumerate(game.move_stack):
        if move and board.turn in colors and board.legal_moves.count() > 1 and board.is_valid():
            yield ply, board.copy(stack=max(_PLIES_REMEMBERED, min(board.halfmove_clock, FIFTY_MOVE_PLIES)))
        board.push(move)


class _Judge:
    """Judges the turns of one game in order. The search after one move is the search before the next."""

    def __init__(self, searcher: Searcher, moves: Sequence[chess.Move], depths: ReviewDepths) -> None:
        self._searcher, self._moves, self._depths = searcher, moves, depths
        self._found: dict[tuple[int, int], Line] = {}

    def turn(self, ply: int, board: chess.Board) -> Turn:
        turn = self._at_depth(ply, board, self._depths.scan)
        if fall_between(turn.best, turn.played) < _SUSPECT_FALL:
            return turn
        turn = self._at_depth(ply, board, self._depths.check)
        fall, (least, most) = fall_between(turn.best, turn.played), _DOUBTFUL_FALLS
        if fall >= least and (fall < most or turn.move == turn.better or self._is_belied(turn)):
            turn = self._at_depth(ply, board, self._depths.verdict)
        return self._at_depth(ply, board, self._depths.appeal) if self._is_belied(turn) else turn

    def _is_belied(self, turn: Turn) -> bool:
        """Whether an error got its supposed refutation, and its player then found far more than the search.

        That is how a sound sacrifice looks.
        """
        sequel = self._moves[turn.ply : turn.ply + 3]
        if (
            turn.fall < MISTAKE
            or len(sequel) < 3
            or not all(sequel)
            or sequel[1] not in turn.played.moves[1:2]
        ):
            return False
        board = continued(turn.board, sequel[:2])
        return fall_between(self._played(turn.ply + 2, board, self._depths.scan), turn.played) >= 2 * MISTAKE

    def _at_depth(self, ply: int, board: chess.Board, depth: int) -> Turn:
        best, played = self._best_line(ply, board, depth), self._played(ply, board, depth)
        return Turn(ply, board, best, played)

    def _played(self, ply: int, board: chess.Board, depth: int) -> Line:
        move = self._moves[ply]
        after = continued(board, [move])
        if not after.legal_moves:
            return Line(MATE - 1 if after.is_check() else 0, (move,))
        reply = self._best_line(ply + 1, after, depth)
        return Line(-reply.score - (reply.mate_in < 0), (move, *reply.moves))

    def _best_line(self, ply: int, board: chess.Board, depth: int) -> Line:
        if (ply, depth) not in self._found:
            self._found[ply, depth] = self._searcher.best_line(board, depth=depth_in(board, depth))
        return self._found[ply, depth]
