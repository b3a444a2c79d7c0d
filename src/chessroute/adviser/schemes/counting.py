"""From the tracks of many games to a book."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from chessroute.adviser.schemes.book import CITED, LIKENESSES, Book
from chessroute.adviser.schemes.tracks import HORIZON, MOST_MEN, TURNS
from chessroute.progress import report

_LEAST_STOOD, _LEAST_WENT, _LEAST_SHARE = 12, 4, 0.1
"""What a trip needs to be kept: games with its man in place, games in which he went, and their share."""
_TIED_TRIPS = 24
"""Ties are sought among so many of a structure's commonest trips."""
_TIE_PRIOR, _LEAST_TIE = 4, 1.5
"""The games by which a tie is drawn towards chance, and how far from chance it must then be."""
_PLACES = 7 * 64

Ints = NDArray[Any]


class _Entry(NamedTuple):
    """One structure's part of a book."""

    key: int
    games: int
    citations: Ints
    trips: Ints
    """Six rows: places, targets, vias, stood, percents and cited."""
    ties: Ints


def book_of(tracks: NDArray[np.void], tags: Mapping[int, tuple[str, ...]]) -> Book:
    """`tags` has each game's White, Black, event and year, by its number."""
    tally = _Tally(tracks)
    entries = sorted((tally.entry(*each) for each in _structures(tracks)), key=lambda entry: entry.key)
    citations = np.array([entry.citations for entry in entries], int).reshape(-1, CITED)
    numbers, rows = np.unique(citations, return_inverse=True)
    texts = [text.encode() for number in numbers.tolist() for text in tags[number]]
    words, spellings = np.unique(np.array(texts, bytes), return_inverse=True)
    trips = np.hstack([np.zeros((6, 0), np.uint32), *(entry.trips for entry in entries)])
    places, targets, vias, stood, percents, cited = map(_narrowed, trips)
    return Book(
        np.array([entry.key for entry in entries], np.uint64),
        _narrowed(np.array([entry.games for entry in entries])),
        _narrowed(rows),
        _narrowed(np.cumsum([entry.trips.shape[1] for entry in entries])),
        _narrowed(np.cumsum([entry.ties.shape[1] for entry in entries])),
        places,
        targets,
        vias,
        stood,
        percents,
        cited,
        _narrowed(np.hstack([np.zeros((3, 0), int), *(entry.ties for entry in entries)])),
        _narrowed(numbers),
        _narrowed(spellings.reshape(-1, 4).T.copy()),
        words,
        (tally.went.reshape(_PLACES, 64) / np.maximum(tally.stood, 1)[:, None]).astype(np.float16),
    )


def _narrowed(column: Ints) -> Ints:
    return column.astype(np.min_scalar_type(int(column.max(initial=0))))


def _structures(tracks: NDArray[np.void]) -> Iterator[tuple[int, Ints, Ints]]:
    """The key of each structure that has games enough, with the track and the turn of all its positions."""
    rows, turns = np.nonzero(np.arange(TURNS) < tracks["turns"][:, None])
    for done, likeness in enumerate(LIKENESSES):
        keys = likeness.keys(tracks["outline"])[rows, turns]
        order = np.argsort(keys, kind="stable")
        keys, firsts = np.unique(keys[order], return_index=True)
        ends = np.append(firsts[1:], len(order))
        for index in np.flatnonzero(ends - firsts >= likeness.least_games):
            report("counting the book", done * len(keys) + int(index), len(LIKENESSES) * len(keys))
            found = order[firsts[index] : ends[index]]
            if len(np.unique(tracks["game"][rows[found]])) >= likeness.least_games:
                yield int(keys[index]), rows[found], turns[found]


class _Tally:
    """Counts one structure after another, and keeps their sums."""

    def __init__(self, tracks: NDArray[np.void]) -> None:
        self._tracks = tracks
        self._ahead = sliding_window_view(tracks["moves"], HORIZON, axis=1)
        self.stood, self.went = np.zeros(_PLACES), np.zeros(64 * _PLACES)

    def entry(self, key: int, rows: Ints, turns: Ints) -> _Entry:
        sides, side_of = np.unique(rows, return_inverse=True)
        # A man counts once in a game for each square that he stands on, from the middle of his stay there.
        standing = (side_of[:, None] * _PLACES + self._tracks["places"][rows, turns]).ravel()
        order = np.argsort(standing, kind="stable")
        stays, firsts, lengths = np.unique(standing[order], return_index=True, return_counts=True)
        position, man = np.divmod(order[firsts + lengths // 2], MOST_MEN)
        side, place = np.divmod(stays, _PLACES)
        movers, origins, targets, takes = self._ahead[rows[position], turns[position]].transpose(1, 0, 2)
        stay, move = np.nonzero((movers == man[:, None] + 1) & (targets != place[:, None] % 64))
        first_visits = np.unique(stay * 64 + targets[stay, move], return_index=True)[1]
        stay, move = stay[first_visits], move[first_visits]
        trip = place[stay] * 64 + targets[stay, move]
        stood, went = np.bincount(place, minlength=_PLACES), np.bincount(trip, minlength=64 * _PLACES)
        # A position is likelier to be from a long stay than from a short one, so a stay weighs its length.
        time_stood = np.bincount(place, lengths, _PLACES)
        time_went = np.bincount(trip, lengths[stay], 64 * _PLACES)
        self.stood += time_stood
        self.went += time_went

        trips, arrivals = _commonest(trip, origins[stay, move] + 64 * takes[stay, move])
        chances, shares = stood[trips // 64], time_went[trips] / time_stood[trips // 64]
        # A square that is mostly reached by a capture is not one to make for.
        kept = (arrivals < 64) & (chances >= _LEAST_STOOD) & (trips >= 64)
        kept &= (went[trips] >= _LEAST_WENT) & (shares >= _LEAST_SHARE)
        trips, arrivals, chances, shares = trips[kept], arrivals[kept], chances[kept], shares[kept]
        could, made = np.zeros((len(sides), _PLACES), bool), np.zeros((len(sides), len(trips)), bool)
        could[side, place] = True
        listed = np.isin(trip, trips)
        made[side[stay[listed]], np.searchsorted(trips, trip[listed])] = True
        # The games to cite are those that made most of the usual trips.
        typical = np.argsort(-(made @ shares), kind="stable")[:CITED]
        cited = np.packbits(made[typical], axis=0, bitorder="little")[0]
        games = self._tracks["game"][sides]
        columns = np.array(
            [trips // 64, trips % 64, arrivals, chances, np.rint(100 * shares), cited], np.uint32
        )
        return _Entry(key, len(np.unique(games)), games[typical], columns, _ties(trips, could, made))


def _commonest(groups: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Each group once, in order, with the commonest of its values, which are bytes."""
    pairs, counts = np.unique(groups * 256 + values, return_counts=True)
    pairs = pairs[np.argsort(-counts, kind="stable")]
    groups, firsts = np.unique(pairs // 256, return_index=True)
    return groups, pairs[firsts] % 256


def _ties(trips: Ints, could: NDArray[np.bool_], made: NDArray[np.bool_]) -> Ints:
    """The pairs of trips that went together, or kept apart, in the games that had both their men in place."""
    common = np.sort(np.argsort(-made.sum(axis=0), kind="stable")[:_TIED_TRIPS])
    places = trips[common] // 64
    may, did = could[:, places].astype(np.float32), made[:, common].astype(np.float32)
    one = did.T @ may
    by_chance = one * one.T / np.maximum(may.T @ may, 1)
    ratios = (did.T @ did + _TIE_PRIOR) / (by_chance + _TIE_PRIOR)
    first, second = np.nonzero((np.maximum(ratios, 1 / ratios) >= _LEAST_TIE) & (places[:, None] < places))
    return np.array([common[first], common[second], np.minimum(10 * ratios[first, second], 255).round()], int)
