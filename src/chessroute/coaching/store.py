"""The cases of games that have been studied, kept on disk. Whatever goes wrong there costs only time."""

import json
import zlib
from collections.abc import Sequence
from importlib.metadata import version

from chessroute.analysis.proofs.syzygy import syzygy_files
from chessroute.coaching.cases import Case
from chessroute.coaching.games import OwnGame
from chessroute.files.cache import Cache

FORMAT_VERSION = 2
"""Of a stored case. A new release needs no new format: its own version is part of each key."""


class CaseStore:
    """Keeps each game's cases in the cache, under all that they depend on, but not by players or clocks.

    `judge` tells one engine, or one setting of it, from another.
    """

    def __init__(self, judge: object) -> None:
        self._cache = Cache("games")
        self._settings = [FORMAT_VERSION, Case._fields, version("chessroute"), judge, syzygy_files()]

    def load(self, game: OwnGame) -> list[Case] | None:
        entry = self._cache.load(self._key(game))
        return None if entry is None else [Case(*case) for case in json.loads(zlib.decompress(entry))]

    def save(self, game: OwnGame, cases: Sequence[Case]) -> None:
        self._cache.save(self._key(game), zlib.compress(json.dumps(cases).encode()))

    def _key(self, game: OwnGame) -> str:
        board = game.board
        moves = [move.uci() for move in board.move_stack]
        return json.dumps([self._settings, board.root().fen(), board.chess960, moves, game.color])
