"""Each move of a game beside the best one. A quick search sees them all, and deeper ones the doubtful."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.chances import (
    INACCURACY,
    MISTAKE,
    ErrorKind,
    error_kind,
    fall_between,
    is_lost,
    is_won,
    winning_chances,
)
from chessroute.analysis.combinations import plainest_line
from chessroute.analysis.draws import draw_rule
from chessroute.analysis.material import mate_in_one
from chessroute.analysis.proofs.prover import Proof
from chessroute.endings.lines import FIFTY_MOVE_PLIES
from chessroute.engine.budgets import REVIEW_DEPTHS, THOROUGH_DEPTHS, ReviewDepths, depth_in
from chessroute.engine.lines import MATE, Line, Searcher
from chessroute.positions.board import continued
from chessroute.reviewing.progress import PERCENT_FOR_TURNS, report_review
from chessroute.reviewing.proved_moves import ProvedMove, proved_moves

_DOUBTFUL_FALLS = (7, 25)
"""Chosen against depth 16, on the benchmark's tuning games."""
_PLIES_REMEMBERED = 16
"""Enough to see a manoeuvre; all that may repeat are kept too. The whole past would cost quadratic time."""
_MISSED_MATES = {1: MISTAKE, 2: INACCURACY, 3: INACCURACY}
"""By its moves: the least fall that a missed mate counts as, even if the game is still won."""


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
        if self.proof:
            return "blunder"
        return error_kind(self.severity)

    @property
    def severity(self) -> float:
        """The fall by which the move is judged: none in a decided game, but some for a short mate missed.

        A move that still mates misses the mate only if it takes twice as many moves.
        """
        soonest, own = self.best.mate_in, self.played.mate_in
        is_missed = self.move != self.better and not 0 < own <= 2 * soonest - 1
        return max(0 if self.is_decided else self.fall, _MISSED_MATES.get(soonest, 0) * is_missed)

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
        turn = Turn(ply, board, proved.best, proved.played, proved) if proved else judge.turn(ply, board)
        if (
            proved
            and not proved.proof
            and (mate := mate_in_one(board))
            and not board.gives_checkmate(turn.move)
        ):
            turn = replace(turn, best=Line(MATE - 1, (mate,)))
        elif turn.kind and not proved:
            plainest = plainest_line(board, turn.best, searcher)
            turn = turn if plainest.moves[0] == turn.move else replace(turn, best=plainest)
        turns.append(turn)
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
        fall, (least, most) = fall_between(turn.best, turn.played), _DOUBTFUL_FALLS
        if fall >= least and (fall < most or turn.move == turn.better or self._may_be_sound_sacrifice(turn)):
            turn = self._at_depth(ply, board, self._depths.verdict)
        return self._at_depth(ply, board, self._depths.appeal) if self._may_be_sound_sacrifice(turn) else turn

    def _may_be_sound_sacrifice(self, turn: Turn) -> bool:
        """Whether an error got its supposed refutation, and its player then did far better than expected."""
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
        if after.is_checkmate() or draw_rule(after):
            return Line(MATE - 1 if after.is_checkmate() else 0, (move,))
        return self._best_line(ply + 1, after, depth).after(move)

    def _best_line(self, ply: int, board: chess.Board, depth: int) -> Line:
        if (ply, depth) not in self._found:
            self._found[ply, depth] = self._searcher.best_line(board, depth=depth_in(board, depth))
        return self._found[ply, depth]
