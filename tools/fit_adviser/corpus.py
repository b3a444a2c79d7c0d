"""Which games serve for what. No game serves twice, and no position of a test was seen in the fit."""

import pickle
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import chess
import numpy as np

from tools.fit_adviser.games import Plies, read_plies
from tools.fit_adviser.mining import Miner

DATA = Path(__file__).parents[3] / "shared"

_GAMES_TO_A_TEST_GAME = 5


class Case(NamedTuple):
    fen: str
    played: chess.Move
    end: chess.Square | None = None
    """Where the manoeuvre that the move began ended."""


class Sample:
    """Some plies of a file. Each list is shuffled, so that its beginning is a fair sample too."""

    def __init__(self, plies: Plies, is_allowed: np.ndarray) -> None:
        self.plies = plies
        allowed = np.flatnonzero(is_allowed)
        self._allowed = allowed[np.unique(plies.keys()[allowed], return_index=True)[1]]

    def keys(self) -> np.ndarray:
        return self.plies.keys()[self._allowed]

    def manoeuvres(self, most: int | None = None) -> list[Case]:
        miner = Miner(self.plies)
        ends, found = miner.manoeuvre_ends(), np.intersect1d(miner.whole_manoeuvres(), self._allowed)
        return [
            self._case(ply)._replace(end=self.plies.square(ply, ends[ply])) for ply in _shuffled(found)[:most]
        ]

    def positions(self, most: int) -> list[Case]:
        return [self._case(ply) for ply in _shuffled(np.sort(self._allowed))[:most]]

    def _case(self, ply: int) -> Case:
        return Case(self.plies.board(ply).fen(), self.plies.move(ply))


def _shuffled(plies: np.ndarray) -> np.ndarray:
    return np.random.default_rng(0).permutation(plies)


class Corpus:
    """The files of games in `data/files`. With a `cache` folder, each is read only once."""

    def __init__(self, data: Path, cache: Path | None, most_games: int | None = None) -> None:
        self._data, self._cache, self._most_games = data, cache, most_games

    @cached_property
    def fit(self) -> Plies:
        """For the network."""
        return self._read("more-masters.pgn.xz")

    @cached_property
    def tuning(self) -> Sample:
        """For the weights of the search's evidence, which need games that are new to the network."""
        games = self._title_games
        return Sample(games, self._is_new(games) & (games.games % _GAMES_TO_A_TEST_GAME != 0))

    @cached_property
    def test(self) -> Sample:
        games = self._title_games
        is_new = self._is_new(games) & ~np.isin(games.keys(), self.tuning.keys())
        return Sample(games, is_new & (games.games % _GAMES_TO_A_TEST_GAME == 0))

    @cached_property
    def amateurs(self) -> Sample:
        games = self._read("amateurs.pgn.xz")
        return Sample(games, self._is_new(games))

    @cached_property
    def _title_games(self) -> Plies:
        return self._read("masters.pgn")

    @cached_property
    def _fitted_keys(self) -> np.ndarray:
        return np.sort(self.fit.keys())

    def _is_new(self, plies: Plies) -> np.ndarray:
        keys = plies.keys()
        return self._fitted_keys.take(np.searchsorted(self._fitted_keys, keys), mode="clip") != keys

    def _read(self, name: str) -> Plies:
        if self._cache is None or self._most_games:
            return read_plies(self._data / "files" / name, self._most_games)
        path = self._cache / f"{name}.pickle"
        if not path.exists():
            self._cache.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(read_plies(self._data / "files" / name)))
        return pickle.loads(path.read_bytes())
