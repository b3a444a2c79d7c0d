"""Choosing, from what was done in like positions, the routes that belong together here."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.book import Book, Precedent, Trip
from chessroute.positions.safety import is_safe_move

MOST_ROUTES = 6
_MOST_MOVES = 4
_MEN_KNOWN = 0.8
"""A narrow structure is used if it knows this part of the men that the best-informed one does."""
_DOUBT = 10
"""The games by which a share is drawn towards the usual one, when routes are compared."""
# These were chosen to find the textbook ideas of 39 middlegames.
_MOST_LIFT, _STOP_WEIGHT, _PAWN_WEIGHT = 10, 0.7, 1.3


class Way(NamedTuple):
    """One man's moves. `legs` has his trip to each stop, and `worth` is how much it says about the plan."""

    legs: tuple[Trip, ...]
    worth: float

    @property
    def trip(self) -> Trip:
        return self.legs[-1]

    @property
    def squares(self) -> list[chess.Square]:
        return [self.trip.start, *(leg.target for leg in self.legs)]

    @property
    def moves(self) -> list[chess.Move]:
        return [chess.Move(leg.via, leg.target) for leg in self.legs]


def best_precedent(board: chess.Board, book: Book) -> Precedent | None:
    """The games that are most like the position, among those that say enough about the side to move."""
    precedents = book.precedents(board, board.turn)
    known = [len({start for start, _ in each.trips}) for each in precedents]
    return next(
        (each for each, men in zip(precedents, known, strict=True) if men >= _MEN_KNOWN * max(known)), None
    )


def chosen_ways(board: chess.Board, precedent: Precedent, most: int, *, may_sacrifice: bool) -> list[Way]:
    """The worthiest first, each for another man, that can all be played while the other side stands still.

    A pawn break often gives a pawn for a time, which only an engine can judge: `may_sacrifice` lets it in.
    """
    chosen: list[Way] = []

    def fit(way: Way) -> float:
        pairs = ((way.trip.number, other.trip.number) for other in chosen)
        return way.worth * math.sqrt(
            math.prod(precedent.ties.get((min(each), max(each)), 1) for each in pairs)
        )

    ways = list(_ways(board, precedent))
    while len(chosen) < most:
        ways.sort(key=fit, reverse=True)
        way = next(
            (each for each in ways if in_order(board, [*chosen, each], may_sacrifice=may_sacrifice)), None
        )
        if way is None:
            break
        chosen.append(way)
        ways = [
            each for each in ways if each.trip.start != way.trip.start and each.trip.target != way.trip.target
        ]
    return chosen


def in_order(board: chess.Board, ways: Sequence[Way], *, may_sacrifice: bool) -> list[Way]:
    """The ways in an order in which the side to move can finish them all. Empty if none is found."""
    board, color = board.copy(stack=False), board.turn
    left, finished = {way: way.moves for way in ways}, []

    def is_open(move: chess.Move) -> bool:
        is_exempt = board.is_castling(move) or (
            may_sacrifice and board.piece_type_at(move.from_square) == chess.PAWN
        )
        return is_quiet(board, move) and (is_exempt or is_safe_move(board, move))

    while left:
        way = next((each for each, moves in left.items() if is_open(moves[0])), None)
        if way is None:
            return []
        board.push(left[way].pop(0))
        board.turn, board.ep_square = color, None
        if not left[way]:
            del left[way]
            finished.append(way)
    return finished


def is_quiet(board: chess.Board, move: chess.Move) -> bool:
    """Whether the move is legal, and takes nothing."""
    return board.piece_at(move.to_square) is None and board.is_legal(move) and not board.is_en_passant(move)


def _ways(board: chess.Board, precedent: Precedent) -> Iterator[Way]:
    for trip in precedent.trips.values():
        legs = [trip]
        while len(legs) < _MOST_MOVES and (before := precedent.trips.get((trip.start, legs[0].via))):
            legs.insert(0, before)
        if legs[0].via == trip.start:
            worth = _worth(trip) + _STOP_WEIGHT * sum(map(_worth, legs[:-1]))
            yield Way(
                tuple(legs), worth * (_PAWN_WEIGHT if board.piece_type_at(trip.start) == chess.PAWN else 1)
            )


def _worth(trip: Trip) -> float:
    """The commonest trips are dull ones, such as h3, so one gains by being commoner here than elsewhere."""
    share = (trip.share * trip.games + trip.usual * _DOUBT) / (trip.games + _DOUBT)
    return share * math.sqrt(share / max(trip.usual, share / _MOST_LIFT))
