"""Choosing, from what was done in like positions, the routes that belong together here."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.book import Book, Precedent, Trip
from chessroute.adviser.schemes.ideas import Traits, traits_of
from chessroute.positions.safety import is_safe_move

LEAST_ROUTES, MOST_ROUTES = 2, 6
_MEN_KNOWN = 0.8
"""A narrow structure is used if it knows this part of the men that the best-informed one does."""
_FILLER, _ENOUGH_ROUTES = 0.05, 4
"""The worth below which a route only fills a place, and the routes with which a scheme can do without it."""
_GOES_ON, _COST_OF_A_MOVE = 0.7, 0.03
"""The chance that the play-out lets a man take one more step, and the ideas that such a step must promise."""


class Way(NamedTuple):
    """One man's moves. `legs` has his trip to each stop, and `chances` how likely each is to be an idea."""

    legs: tuple[Trip, ...]
    chances: tuple[float, ...]

    @property
    def ideas(self) -> float:
        """How many it may be expected to hold."""
        return sum(self.chances)

    @property
    def worth(self) -> float:
        """The same, before it is known how far he gets."""
        later = (chance * _GOES_ON**done - _COST_OF_A_MOVE for done, chance in enumerate(self.chances[1:], 1))
        return self.chances[0] + sum(later)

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


def chosen_ways(
    board: chess.Board, ways: Sequence[Way], precedent: Precedent, most: int, *, may_sacrifice: bool
) -> list[Way]:
    """The worthiest first, each for another man, that can all be played while the other side stands still.

    A pawn break often gives a pawn for a time, which only an engine can judge: `may_sacrifice` lets it in.
    """
    chosen: list[Way] = []

    def fit(way: Way) -> float:
        pairs = ((way.trip.number, other.trip.number) for other in chosen)
        return way.worth * math.sqrt(
            math.prod(precedent.ties.get((min(each), max(each)), 1) for each in pairs)
        )

    ways = [way for way in ways if way.worth > 0]
    while len(chosen) < most:
        ways.sort(key=fit, reverse=True)
        way = next(
            (each for each in ways if in_order(board, [*chosen, each], may_sacrifice=may_sacrifice)), None
        )
        if way is None or (way.worth < _FILLER and len(chosen) >= _ENOUGH_ROUTES):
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


def ways_in(board: chess.Board, precedent: Precedent, book: Book, weights: Traits) -> list[Way]:
    """Every route of the precedent."""
    traits = traits_of(board, precedent.trips, book.precedents(board, board.turn))
    chances = {legs[-1]: each.chance(weights) for legs, each in traits.items()}
    return [Way(legs, tuple(map(chances.__getitem__, legs))) for legs in traits]
