"""A searcher that answers a repeated question from memory."""

from collections.abc import Collection

import chess

from chessroute.engine.lines import Line, Searcher


class RememberingSearcher:
    """For the play-outs of one position, since plans that start alike ask the same things."""

    def __init__(self, searcher: Searcher) -> None:
        self._searcher, self.name, self.lines = searcher, searcher.name, searcher.lines
        self._found: dict[tuple[object, ...], Line] = {}

    @property
    def searches(self) -> int:
        """How many have really been made."""
        return len(self._found)

    def best_line(
        self,
        board: chess.Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        among: Collection[chess.Move] | None = None,
    ) -> Line:
        question = (board.fen(), depth, nodes, frozenset(among or ()))
        if question not in self._found:
            self._found[question] = self._searcher.best_line(board, depth=depth, nodes=nodes, among=among)
        return self._found[question]
