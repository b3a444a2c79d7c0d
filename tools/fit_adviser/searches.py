"""An engine whose answers are kept in a file, so that each position is searched once."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chess

from chessroute.engine.lines import Line, Searcher

DEEPER = 12
"""The depth of the search by which a best move is judged."""


class KeptSearches:
    """Each answer is appended to the file as it is found, so a run that is stopped loses none."""

    def __init__(self, engine: Searcher, cache: Path | None) -> None:
        self._engine, self._path = engine, cache and cache / f"{engine.name} lines.pickles"
        self._answers: dict[str, Any] = {}
        if self._path and self._path.exists():
            with self._path.open("rb") as stream:
                while stream.peek(1):
                    self._answers.update([pickle.load(stream)])

    def lines(self, fen: str) -> dict[chess.Move, Line]:
        """The lines on which advice is given."""
        return self._answer(fen, lambda: self._engine.lines(chess.Board(fen)))

    def deeper_line(self, fen: str, move: chess.Move | None = None) -> Line:
        """The best line of a deeper search, or the best that starts with the move."""
        among = move and [move]
        return self._answer(
            f"{fen} {DEEPER} {move}",
            lambda: self._engine.best_line(chess.Board(fen), depth=DEEPER, among=among),
        )

    def _answer(self, question: str, find: Callable[[], Any]) -> Any:
        if question not in self._answers:
            self._answers[question] = find()
            if self._path:
                with self._path.open("ab") as stream:
                    pickle.dump((question, self._answers[question]), stream)
        return self._answers[question]
