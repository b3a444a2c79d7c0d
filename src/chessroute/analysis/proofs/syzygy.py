"""The user's own Syzygy tablebases, in the folders that CHESSROUTE_SYZYGY names."""

import os
import struct
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import chess
import chess.syzygy

from chessroute.analysis.proofs.sources import Outcome, ProvedBy, extreme
from chessroute.model.errors import InputError, quoted
from chessroute.notices import notify
from chessroute.positions.board import after_move

VARIABLE = "CHESSROUTE_SYZYGY"
_SUFFIXES = (".rtbw", ".rtbz")
_OUTCOMES: dict[int | None, Outcome] = {2: "win", 1: "draw", 0: "draw", -1: "draw", -2: "loss"}
"""By Syzygy's codes, of which 1 and -1 are wins that the fifty-move rule turns into draws."""


def syzygy_files() -> tuple[str, ...]:
    """The paths of the user's tables. Folders are parted as in PATH."""
    paths: list[str] = []
    for folder in filter(None, os.environ.get(VARIABLE, "").strip().split(os.pathsep)):
        try:
            found = [each.path for each in os.scandir(Path(folder).expanduser())]
        except OSError as error:
            raise InputError(f"{VARIABLE} names {quoted(folder)}: {error.strerror}") from None
        if not (tables := [path for path in found if path.endswith(_SUFFIXES)]):
            raise InputError(f"{VARIABLE} names {quoted(folder)}, which holds no .rtbw or .rtbz file")
        paths += sorted(tables)
    return tuple(paths)


@lru_cache(maxsize=1)
def _opened(paths: tuple[str, ...]) -> chess.syzygy.Tablebase:
    tablebase = chess.syzygy.Tablebase()
    for path in paths:
        tablebase.add_file(path)
    return tablebase


class Syzygy:
    """The `ProofSource` of Syzygy files, which count half-moves to a capture or pawn move, not to mate."""

    name: ProvedBy = "syzygy"

    def __init__(self, paths: tuple[str, ...]) -> None:
        self._tablebase, self._has_complained = _opened(paths), False
        self._names = {Path(path).stem for path in paths}

    def covers(self, board: chess.Board) -> bool:
        """A result is of no use without the distances that lead to it, so both files must be there."""
        if self._probe(self._tablebase.get_dtz, board) is not None:
            return True
        if (name := _table_name(board)) in self._names:
            self._complain(
                f"Syzygy proves nothing of {name}: that needs its .rtbw and its .rtbz file,"
                " and those of the endings that follow from it"
            )
        return False

    def outcome(self, board: chess.Board, *, thorough: bool = False) -> Outcome | None:
        return _OUTCOMES.get(self._probe(self._tablebase.get_wdl, board))

    def best_moves(self, board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
        wins, costs = self.outcome(board) == "win", {}
        for move in moves:
            after = after_move(board, move)
            if wins and self.outcome(after) != "loss":
                continue
            is_reset = wins and board.is_zeroing(move)
            costs[move] = -1 if after.is_checkmate() else 0 if is_reset else self.quiet_plies(after)
        return extreme(costs, least=wins)

    def mate_in(self, board: chess.Board) -> None:
        return None

    def quiet_plies(self, board: chess.Board) -> int:
        """A stored distance may be one short, but never so that a fresh count of fifty moves runs out."""
        return self.least_plies(board) + bool(board.halfmove_clock)

    def least_plies(self, board: chess.Board) -> int:
        return abs(self._probe(self._tablebase.get_dtz, board) or 0)

    def key_squares(self, board: chess.Board, color: chess.Color) -> None:
        """To find them would take thousands of probes."""

    def _probe(self, probe: Callable[[chess.Board], int | None], board: chess.Board) -> int | None:
        board = board.copy(stack=False)
        board.castling_rights = 0
        try:
            return probe(board)
        except (OSError, ValueError, IndexError, struct.error) as error:
            self._complain(f"a Syzygy file for {_table_name(board)} cannot be read ({error})")
            return None

    def _complain(self, notice: str) -> None:
        if not self._has_complained:
            self._has_complained = True
            notify(notice)


def _table_name(board: chess.Board) -> str:
    return chess.syzygy.normalize_tablename(chess.syzygy.calc_key(board))
