"""Finding a UCI engine, and asking it through python-chess."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import chess
import chess.engine

from chessroute.engine.lines import MATE, Line
from chessroute.engine.process import awaited, engine_process
from chessroute.engine.uci import Go, Report, UciSearcher
from chessroute.model.limits import MAX_ENGINE_SECONDS

_USUAL_FOLDERS = (
    "/usr/games",
    "/usr/local/games",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/opt/local/bin",
    "/snap/bin",
    "~/.local/bin",
    "~/stockfish",
    "~/scoop/shims",
    "~/AppData/Local/Microsoft/WinGet/Links",
    "C:/Program Files/Stockfish",
)


def find_stockfish() -> str | None:
    """On PATH or in a usual folder, perhaps under a download's name, as `stockfish-ubuntu-x86-64`."""
    folders = [*os.get_exec_path(), *map(os.path.expanduser, _USUAL_FOLDERS)]
    if found := shutil.which("stockfish", path=os.pathsep.join(folders)):
        return found
    for folder in filter(os.path.isabs, folders):
        with suppress(OSError):
            for path in sorted(Path(folder).glob("stockfish[-_]*")):
                if shutil.which(path):
                    return str(path)
    return None


class Engine(UciSearcher):
    """A `Searcher` over an engine's process that is already running."""

    def __init__(self, process: chess.engine.SimpleEngine) -> None:
        self._process = process
        identity, options = awaited("the engine", lambda: (process.id, process.options))
        multi = options.get("MultiPV")
        super().__init__(identity.get("name") or "a UCI engine", multi.max or 1 if multi else 1)
        # A move from the engine's opening book comes with no score.
        self._options = {"OwnBook": False} if "OwnBook" in options else {}

    def run(self, board: chess.Board, go: Go) -> tuple[list[Report], chess.Move | None]:
        return awaited(self.name, lambda: self._analysed(board, go))

    def _analysed(self, board: chess.Board, go: Go) -> tuple[list[Report], chess.Move | None]:
        analysis = self._process.analysis(
            board,
            chess.engine.Limit(depth=go.depth, nodes=go.nodes, time=MAX_ENGINE_SECONDS),
            multipv=go.lines,
            game=object(),  # Clears the hash table, so that earlier questions leave no trace.
            info=chess.engine.INFO_BASIC | chess.engine.INFO_SCORE | chess.engine.INFO_PV,
            root_moves=go.among or None,
            options=self._options,
        )
        chosen = analysis.wait().move
        reports = [
            Report(
                Line(info["score"].relative.score(mate_score=MATE), tuple(info["pv"])),
                info.get("depth"),
                is_bound=bool(info.get("lowerbound") or info.get("upperbound")),
            )
            for info in analysis
            if "score" in info and info.get("pv") and info["pv"][0]
        ]
        return reports, chosen or None


@contextmanager
def running(path: str) -> Iterator[Engine]:
    """The engine at the path, for the length of the block."""
    with engine_process(path) as process:
        yield Engine(process)
