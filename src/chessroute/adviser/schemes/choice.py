"""Choosing, from what was done in like positions, the routes that belong together here."""

import math
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.book import Precedent, Trip
from chessroute.positions.safety import is_safe_move

MOST_ROUTES, MOST_MOVES = 6, 4
_LEAST_ROUTES = 2
_DOUBT = 10
"""The games by which a share is drawn towards the usual one, when routes are compared."""
P = dict(lift=0.5, cap=4, tie=1, least=0.15, pawn=1.0, stop=0.5, gate=0, safe=1, narrow=0.8)


class Way(NamedTuple):
    """One man's trip with its moves. `legs` has the trip to each of its stops, and ends with its own."""

    legs: tuple[Trip, ...]
    worth: float

    @property
    def trip(self) -> Trip:
        return self.legs[-1]

    @property
    def moves(self) -> list[chess.Move]:
        return [chess.Move(leg.via, leg.target) for leg in self.legs]


def ways_in(precedent: Precedent, board: chess.Board) -> list[Way]:
    ways = []
    for trip in precedent.trips.values():
        legs = [trip]
        while len(legs) < MOST_MOVES and (before := precedent.trips.get((trip.start, legs[0].via))):
            legs.insert(0, before)
        if legs[0].via == trip.start and trip.share >= P["least"]:
            worth = _worth(trip) + P["stop"] * sum(map(_worth, legs[:-1]))
            if board.piece_type_at(trip.start) == chess.PAWN:
                worth *= P["pawn"]
            ways.append(Way(tuple(legs), worth))
    return ways


def _worth(trip: Trip) -> float:
    """The commonest trips are dull ones, such as h3, so one gains by being commoner here than elsewhere."""
    share = (trip.share * trip.games + trip.usual * _DOUBT) / (trip.games + _DOUBT)
    return share * min(share / max(trip.usual, 1e-3), P["cap"]) ** P["lift"]


def chosen(precedent, board, ways, have=(), most=MOST_ROUTES):
    chosen = list(have)

    def fit(way):
        pairs = ((way.trip.number, o.trip.number) for o in chosen)
        return way.worth * math.prod(precedent.ties.get((min(p), max(p)), 1) for p in pairs) ** P["tie"]

    while len(chosen) < most:
        free = [
            w
            for w in ways
            if all(w.trip.start != o.trip.start and w.trip.target != o.trip.target for o in chosen)
        ]
        way = next((w for w in sorted(free, key=fit, reverse=True) if in_order(board, [*chosen, w])), None)
        if way is None:
            break
        chosen.append(way)
    return chosen


def in_order(board, ways):
    color = board.turn
    board = board.copy(stack=False)
    left = [way.moves for way in ways]
    while left:
        for moves in left:
            m = moves[0]
            if (
                board.is_legal(m)
                and not board.is_capture(m)
                and (
                    board.is_castling(m)
                    or (P["safe"] == 0)
                    or (P["safe"] == 1 and board.piece_type_at(m.from_square) == 1)
                    or is_safe_move(board, m)
                )
            ):
                break
        else:
            return False
        board.push(moves.pop(0))
        board.turn, board.ep_square = color, None
        left = [each for each in left if each]
    return True


def sketch(board, book):
    ps = book.precedents(board, board.turn)
    if not ps:
        return None, []
    known = [len({s for s, _ in p.trips}) for p in ps]
    p = next(
        p
        for p, k in zip(ps, known)
        if p is ps[-1] or (k >= P["narrow"] * max(known) and p.games >= P["gate"])
    )
    return p, chosen(p, board, ways_in(p, board))
