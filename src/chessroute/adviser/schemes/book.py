"""A book: for each pawn structure, where each man went and how often."""

import io
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from chessroute.adviser.schemes.tracks import OUTLINE, outline_of, places_in, seen_by
from chessroute.model.errors import ChessrouteError

FORMAT_VERSION = 1
CITED = 4
"""The games that are named for each structure: one bit each in a trip's `cited`."""

_C_TO_E = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E


class Likeness(NamedTuple):
    """What positions must share to count as one structure, and how many games must then have it."""

    pawn_files: chess.Bitboard
    wings: tuple[int, ...]
    """For each file, the wing that a king there is on."""
    queens_matter: bool
    least_games: int

    def keys(self, outlines: NDArray[np.void]) -> NDArray[np.uint64]:
        """A hash of each outline's structure."""
        pawns, wings = outlines["pawns"] & self.pawn_files, np.array(self.wings, np.uint64)[outlines["kings"]]
        queens = outlines["queens"] & self.queens_matter
        keys = np.full(outlines.shape, self.pawn_files, np.uint64)
        for part in (pawns[..., 0], pawns[..., 1], 3 * wings[..., 0] + wings[..., 1], queens):
            keys = (keys ^ keys >> 29 ^ part) * 0x9E3779B97F4A7C15
        return keys


LIKENESSES = (
    Likeness(chess.BB_ALL, (0, 0, 0, 1, 1, 2, 2, 2), True, 20),
    Likeness(_C_TO_E | chess.BB_FILE_F, (0, 0, 0, 1, 1, 2, 2, 2), True, 25),
    Likeness(_C_TO_E, (0, 0, 0, 1, 1, 1, 1, 1), False, 15),
)
"""From narrow to wide."""


class Trip(NamedTuple):
    """That a man on `start` went to `target`, in this `share` of the `games` in which he stood there."""

    start: chess.Square
    target: chess.Square
    via: chess.Square
    """The square from which he most often arrived."""
    share: float
    games: int
    usual: float
    """The share of this trip in all structures together."""
    cited: int
    number: int
    """Its row in its structure, by which `Precedent.ties` names it."""


class Precedent(NamedTuple):
    """What the men of one side did, in the games that are like a position."""

    games: int
    trips: dict[tuple[chess.Square, chess.Square], Trip]
    ties: dict[tuple[int, int], float]
    """How many times oftener than by chance two trips were made in one game, where that is far from 1."""
    citations: list[int]
    """Rows of the book's cited games."""


@dataclass(frozen=True, eq=False)
class Book:
    """Four tables, kept by columns since those pack best. Squares are as the side concerned sees them."""

    # A row for each structure, in the order of the keys. The ends are of its rows in the next two tables.
    keys: NDArray[Any]
    games: NDArray[Any]
    citations: NDArray[Any]
    trip_ends: NDArray[Any]
    tie_ends: NDArray[Any]
    # A row for each trip.
    places: NDArray[Any]
    targets: NDArray[Any]
    vias: NDArray[Any]
    stood: NDArray[Any]
    percents: NDArray[Any]
    cited: NDArray[Any]
    # A row for each tie: two trips, and their ratio in tenths.
    ties: NDArray[Any]
    # A row for each cited game: its number, if the book has those, and its four tags as rows of `words`.
    numbers: NDArray[Any]
    tags: NDArray[Any]
    words: NDArray[Any]
    usual: NDArray[Any]
    """By place and target."""

    def precedents(self, board: chess.Board, color: chess.Color) -> list[Precedent]:
        """From the games that are most like the position, to those that are least."""
        outline = np.array([outline_of(board, color)], OUTLINE)
        keys = np.concatenate([likeness.keys(outline) for likeness in LIKENESSES])
        men = np.zeros(len(self.usual), bool)
        men[places_in(board, color)] = True
        return [
            self._precedent(row, men, color)
            for row, key in zip(np.searchsorted(self.keys, keys).tolist(), keys, strict=True)
            if row < len(self.keys) and self.keys[row] == key
        ]

    def shares(self, board: chess.Board) -> dict[tuple[chess.Square, chess.Square], tuple[float, int]]:
        """By start and target, for the side to move: the share, and the number of games that it is of.

        Each man is judged by the likest games that know him. A trip that is missing was seldom made.
        """
        shares: dict[tuple[chess.Square, chess.Square], tuple[float, int]] = {}
        for precedent in self.precedents(board, board.turn):
            known = {start for start, _ in shares}
            shares |= {
                ends: (trip.share, trip.games)
                for ends, trip in precedent.trips.items()
                if ends[0] not in known
            }
        return shares

    def _precedent(self, row: int, men: NDArray[np.bool_], color: chess.Color) -> Precedent:
        span = _span(self.trip_ends, row)
        numbers = np.flatnonzero(men[self.places[span]])
        rows = numbers + span.start
        places, targets, flip = self.places[rows], self.targets[rows], seen_by(color, 0)
        squares = [each & 63 ^ flip for each in (places, targets, self.vias[rows])]
        counts = self.percents[rows] / 100, self.stood[rows], self.usual[places, targets]
        trips = map(Trip, *(each.tolist() for each in (*squares, *counts, self.cited[rows], numbers)))
        ties = self.ties[:, _span(self.tie_ends, row)].T.tolist()
        return Precedent(
            int(self.games[row]),
            {(trip.start, trip.target): trip for trip in trips},
            {(first, second): tenths / 10 for first, second, tenths in ties},
            self.citations[row].tolist(),
        )

    def packed(self) -> bytes:
        buffer = io.BytesIO()
        columns = {each.name: getattr(self, each.name) for each in fields(self)}
        np.savez_compressed(buffer, version=FORMAT_VERSION, **columns)
        return buffer.getvalue()


def _span(ends: NDArray[Any], row: int) -> slice:
    return slice(int(ends[row - 1]) if row else 0, int(ends[row]))


def unpacked(data: bytes) -> Book:
    with np.load(io.BytesIO(data)) as stored:
        if (version := stored["version"]) != FORMAT_VERSION:
            raise ChessrouteError(f"the book of schemes has format {version}; reinstall chessroute")
        return Book(**{each.name: stored[each.name] for each in fields(Book)})


@cache
def shipped_book() -> Book:
    return unpacked((files(f"{__package__}.masters") / "book.npz").read_bytes())
