"""How likely each trip of the book is to be an idea that a coach would name, and no mere move like h3."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.adviser.schemes.book import Precedent, Trip
from chessroute.adviser.schemes.tracks import seen_by
from chessroute.analysis.structure import FLANKS, Forces, files_of

MOST_MOVES = 4
_UNLISTED_SHARE, _LEAST_USUAL, _UNNATURAL = 0.05, 0.004, -5
"""Stand-ins: for a trip too rare for a structure to list, for one that is rare anywhere, and for the log of
the chance of a move that cannot be played yet."""


class Traits(NamedTuple):
    """Of a trip, or the weight of each."""

    constant: float = 0
    log_share: float = 0
    log_mean_share: float = 0
    """Of its mean share in the structures that are like the position, narrow and wide."""
    log_usual: float = 0
    log_natural: float = 0
    """Of the network's chance that a master plays its first move now."""
    further_moves: float = 0
    is_retreat: float = 0
    is_pawn: float = 0
    pawn_advance: float = 0
    """In ranks beyond the fourth."""
    is_break: float = 0
    is_air_hole: float = 0
    is_knight: float = 0
    is_king: float = 0

    def chance(self, weights: "Traits") -> float:
        return 1 / (1 + math.exp(-sum(each * weight for each, weight in zip(self, weights, strict=True))))


IDEA_WEIGHTS = Traits(1.72, 0.77, 1.75, -0.86, 0.41, -0.45, -0.93, 0.43, 0.62, 0.9, -1.15, 0.87, -1.27)
"""For advice. They are from `tools/fit_labelled.py`."""
USUAL_WEIGHTS = Traits(constant=-1, log_share=1.5, log_usual=-0.5)
"""For judging a player's games: a trip's share, times the root of how much commoner it is here."""


def traits_of(
    board: chess.Board, trips: Mapping[tuple[int, int], Trip], precedents: Sequence[Precedent]
) -> dict[tuple[Trip, ...], Traits]:
    """Of the last trip of each route that the `trips` make. A route has a trip to each of its stops."""
    ours, natural = Forces(board, board.turn), log_chances(board)
    men_known = [{start for start, _ in each.trips} for each in precedents]

    def rank(square: chess.Square) -> int:
        return chess.square_rank(seen_by(board.turn, square))

    def traits(legs: tuple[Trip, ...]) -> Traits:
        trip, kind = legs[-1], board.piece_type_at(legs[0].start)
        alike = (
            each.trips.get(trip[:2])
            for each, men in zip(precedents, men_known, strict=True)
            if trip.start in men
        )
        is_pawn, shelter = kind == chess.PAWN, files_of(ours.king_zone) & FLANKS & ours.ranks(3, 3)
        return Traits(
            1,
            math.log(trip.share),
            math.log(fmean(each.share if each else _UNLISTED_SHARE for each in alike)),
            math.log(max(trip.usual, _LEAST_USUAL)),
            max(natural.get(chess.Move(trip.start, legs[0].target), _UNNATURAL), _UNNATURAL - 1),
            len(legs) - 1,
            rank(trip.target) < rank(trip.via),
            is_pawn,
            is_pawn * (rank(trip.target) - 3),
            is_pawn and bool(chess.BB_PAWN_ATTACKS[board.turn][trip.target] & ours.rival.pawns),
            is_pawn and shelter >> trip.target & 1,
            kind == chess.KNIGHT,
            kind == chess.KING,
        )

    return {legs: traits(legs) for legs in _routes(trips)}


def _routes(trips: Mapping[tuple[int, int], Trip]) -> Iterator[tuple[Trip, ...]]:
    for trip in trips.values():
        legs = [trip]
        while len(legs) < MOST_MOVES and (before := trips.get((trip.start, legs[0].via))):
            legs.insert(0, before)
        if legs[0].via == trip.start:
            yield tuple(legs)
