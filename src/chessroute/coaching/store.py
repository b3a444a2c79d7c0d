"""The games that have been studied, kept in the cache."""

import json
import zlib
from importlib.metadata import version

from chessroute.analysis.proofs.syzygy import syzygy_files
from chessroute.coaching.cases import Case, StudiedGame
from chessroute.coaching.games import OwnGame
from chessroute.files.cache import Cache

FORMAT_VERSION = 3
"""Of a stored game. A new release needs no new format: its own version is part of each key."""


class GameStore:
    """Keeps each game under all that its study depends on, which leaves out its players and clocks.

    `judge` tells one engine and book, or one setting of them, from another.
    """

    def __init__(self, judge: object) -> None:
        self._cache = Cache("games")
        self._settings = [FORMAT_VERSION, Case._fields, version("chessroute"), judge, syzygy_files()]

    def load(self, game: OwnGame) -> StudiedGame | None:
        if (stored := self._cache.load(self._key(game))) is None:
            return None
        studied = StudiedGame(*json.loads(zlib.decompress(stored)))
        return studied._replace(cases=[Case(*case) for case in studied.cases])

    def save(self, game: OwnGame, studied: StudiedGame) -> None:
        self._cache.save(self._key(game), zlib.compress(json.dumps(studied).encode()))

    def _key(self, game: OwnGame) -> object:
        board = game.board
        return self._settings, board.root().fen(), board.chess960, board.move_stack, game.color
