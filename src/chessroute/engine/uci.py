"""Getting sound lines out of any UCI engine, however it is reached."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

import chess

from chessroute.engine.budgets import CONFIRMING_DEPTH, depth_in
from chessroute.engine.lines import MATE, Line
from chessroute.model.errors import EngineError
from chessroute.model.messages import Option, Remedy
from chessroute.notices import notify
from chessroute.progress import report

WAY_OUT = (
    Remedy("name another with {}", Option("engine")),
    Remedy("{} takes the bundled one", Option("engine", "none")),
)

_SUSPECT_LEAD = 50
_LONGEST_BOOK_LINE = 40


class Go(NamedTuple):
    """One search, as UCI's `go` and the option MultiPV describe it."""

    depth: int | None
    nodes: int | None = None
    lines: int = 1
    among: tuple[chess.Move, ...] = ()


class Report(NamedTuple):
    """An `info` line with a score and moves. A bound is only the most, or the least, that the score is."""

    line: Line
    depth: int | None
    is_bound: bool


class UciSearcher(ABC):
    """A `Searcher` over a UCI engine. A subclass carries each search to the engine and back."""

    def __init__(self, name: str, most_lines: int) -> None:
        self.name, self._most_lines = name, most_lines
        self._has_fallen_short = False

    @abstractmethod
    def run(self, board: chess.Board, go: Go) -> tuple[list[Report], chess.Move | None]:
        """Search with an empty hash table. Returns every report in order, and the move that was chosen."""

    def lines(self, board: chess.Board, *, depth: int | None = None) -> dict[chess.Move, Line]:
        go, moves = Go(depth or depth_in(board)), list(board.legal_moves)
        count = min(len(moves), self._most_lines)
        found = self._lines_at_once(board, go._replace(lines=count)) if count > 1 else {}
        missing = [move for move in moves if move not in found]
        for done, move in enumerate(missing):
            if self._most_lines < len(moves):
                report("searching each move", done, len(missing))
            found[move] = self._line_after(board, move, go)
        lines = {move: found[move] for move in moves}
        if not depth and len(lines) > 1:
            self._confirm_best(board, lines)
        return lines

    def best_line(
        self,
        board: chess.Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        among: Collection[chess.Move] | None = None,
    ) -> Line:
        go = Go(depth or (None if nodes else depth_in(board)), nodes)
        if among and len(among) == 1:  # Stockfish 15 may stop early, with a wild score, given a single move.
            return self._line_after(board, next(iter(among)), go)
        line = self._line(board, go._replace(among=tuple(among or ())))
        if among and line.moves[0] not in among:  # Some engines ignore `searchmoves`.
            return max((self._line_after(board, move, go) for move in among), key=lambda line: line.score)
        return line

    def _lines_at_once(self, board: chess.Board, go: Go) -> dict[chess.Move, Line]:
        """The lines of one MultiPV search that have a true score, at the depth that it completed."""
        reports, _ = self.run(board, go)
        depth = self._depth_reached(reports, go)
        # A search that the clock stops has taken only some of the moves to its last depth.
        least = depth if depth == go.depth else depth - 1
        last = {each.line.moves[0]: each for each in reports}
        return {
            move: each.line
            for move, each in last.items()
            if not each.is_bound and (each.depth or depth) >= least and _was_searched(each.line)
        }

    def _confirm_best(self, board: chess.Board, lines: dict[chess.Move, Line]) -> None:
        """Search deeper a move that is far ahead: it would rule out every plan, and may be an illusion."""
        best, second = sorted(lines.values(), key=lambda line: -line.score)[:2]
        if best.score - second.score >= _SUSPECT_LEAD and not best.mate_in:
            lines[best.moves[0]] = self._line_after(
                board, best.moves[0], Go(depth_in(board, CONFIRMING_DEPTH))
            )

    def _line(self, board: chess.Board, go: Go, unscored: int = 0) -> Line:
        """Where the engine moves without a true score, as on a forced move, the next position gives one."""
        if unscored > _LONGEST_BOOK_LINE:
            raise EngineError(f"{self.name} gave no legal move with a score", *WAY_OUT)
        moves = list(board.legal_moves)
        if len(moves) == 1:
            return self._line_after(board, moves[0], go, unscored + 1)
        reports, chosen = self.run(board, go)
        scored = [each for each in reports if not each.is_bound] or (reports if unscored else [])
        if scored and chosen in (None, scored[-1].line.moves[0]):
            self._depth_reached(reports, go)
            return scored[-1].line
        if chosen is None:
            raise EngineError(f"{self.name} gave no legal move with a score", *WAY_OUT)
        if scored and unscored:
            return scored[-1].line
        return self._line_after(board, chosen, go, unscored + 1)

    def _line_after(self, board: chess.Board, move: chess.Move, go: Go, unscored: int = 0) -> Line:
        """The line that starts with the move, from a search of the position after it."""
        board = board.copy()
        board.push(move)
        if board.is_checkmate():
            return Line(MATE - 1, (move,))
        if not board.legal_moves or board.is_repetition():
            return Line(0, (move,))
        depth = go.depth if go.depth is None or unscored > 1 else max(go.depth - 1, 1)
        reply = self._line(board, Go(depth, go.nodes), unscored)
        return reply.after(move)

    def _depth_reached(self, reports: Sequence[Report], go: Go) -> int:
        """How deep a search went. The first that falls short of its depth is reported to the user."""
        asked = go.depth or 0
        depth = min(max((each.depth or asked for each in reports), default=asked), asked)
        is_short = depth < asked and not go.nodes and not any(each.line.mate_in for each in reports)
        if is_short and not self._has_fallen_short:
            self._has_fallen_short = True
            notify(f"{self.name} stopped at depth {depth} of {asked}, so the advice is less sure")
        return depth


def _was_searched(line: Line) -> bool:
    """Some engines list the moves that they never tried, each with no reply and the position's own score."""
    return len(line.moves) > 1 or line.score == 0 or bool(line.mate_in)
