"""The cases of games that have been studied, kept on disk. Whatever goes wrong there costs only time."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from chessroute.analysis.proofs.syzygy import syzygy_files
from chessroute.coaching.cases import Case
from chessroute.coaching.games import OwnGame
from chessroute.files.cache import cache_folder
from chessroute.files.output import write_file
from chessroute.model.errors import InputError

FORMAT_VERSION = 2
"""Of a stored case. A new release needs no new format: its own version is part of each file's name."""


class CaseStore:
    """Keeps each game's cases in a file, named by all that they depend on, but not by players or clocks.

    `judge` tells one engine, or one setting of it, from another.
    """

    def __init__(self, judge: object) -> None:
        self._folder = cache_folder() / "games"
        self._settings = [FORMAT_VERSION, version("chessroute"), judge, syzygy_files()]

    def load(self, game: OwnGame) -> list[Case] | None:
        path = self._path(game)
        try:
            stored = json.loads(gzip.decompress(path.read_bytes()))  # gzip has a checksum.
            return [Case(**case) for case in stored["cases"]] if stored["key"] == path.name else None
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError):
            return None

    def save(self, game: OwnGame, cases: Sequence[Case]) -> None:
        path = self._path(game)
        stored = {"key": path.name, "cases": [case._asdict() for case in cases]}
        with suppress(OSError, InputError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_file(path, gzip.compress(json.dumps(stored).encode()))

    def _path(self, game: OwnGame) -> Path:
        board = game.board
        moves = [move.uci() for move in board.move_stack]
        key = json.dumps([self._settings, board.root().fen(), board.chess960, moves, game.color])
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json.gz"
