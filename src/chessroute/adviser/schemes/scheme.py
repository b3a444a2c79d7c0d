"""The schemes of a position: the book, the choice, the play-out and the words, put together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import chess

from chessroute.adviser.advice import Advice
from chessroute.adviser.plans.verdicts import line_steps
from chessroute.adviser.schemes.book import Book, Precedent
from chessroute.adviser.schemes.choice import (
    LEAST_ROUTES,
    MOST_ROUTES,
    Way,
    best_precedent,
    chosen_ways,
    in_order,
    ways_in,
)
from chessroute.adviser.schemes.ideas import IDEA_WEIGHTS, USUAL_WEIGHTS, Traits
from chessroute.adviser.schemes.names import structure_name
from chessroute.adviser.schemes.playout import played_out
from chessroute.adviser.schemes.results import CitedGame, Scheme, SchemeRoute
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Searcher
from chessroute.explain.claims import piece_on
from chessroute.explain.precedents import way_notation
from chessroute.explain.schemes import reason_in_scheme
from chessroute.positions.board import after_move, square_at, with_turn
from chessroute.reading.position import players_in

_SPARE_ROUTES, _EXAMPLES = 2, 3
DECISIVE = 200
"""The centipawns at which a position is no longer like the games that share its pawns."""


def with_schemes(advice: Advice, board: chess.Board, book: Book, searcher: Searcher) -> Advice:
    """The advice with both sides' schemes, unless a tactic or an ending decides the position."""
    if advice.best_move is None or advice.evaluation is None or abs(advice.evaluation) >= DECISIVE:
        return advice
    best, ours = chess.Move.from_uci(advice.best_move.uci), Forces(board, board.turn)
    is_behind = ours.weight + ours.pawns.bit_count() < ours.rival.weight + ours.rival.pawns.bit_count()
    is_pressed = advice.tactic == "threat" and advice.claims[0].gain != 1
    is_recapture = is_behind and board.is_capture(best)
    first = best if board.is_check() or is_pressed or is_recapture else None
    is_sharp = advice.tactic == "win" or (first and board.is_capture(first))
    if advice.outcome or (is_sharp and not is_recapture):
        return advice
    theirs = after_move(board, first) if first else with_turn(board, not board.turn)
    return replace(
        advice, scheme=scheme_for(board, book, searcher, first), their_scheme=scheme_for(theirs, book)
    )


def scheme_for(
    board: chess.Board,
    book: Book,
    searcher: Searcher | None = None,
    first: chess.Move | None = None,
    *,
    weights: Traits = IDEA_WEIGHTS,
) -> Scheme | None:
    """That of the side to move, if the book has one. With no searcher it is quick, and has no line.

    A move that must come `first`, such as a recapture, gives the structure.
    """
    settled = with_turn(after_move(board, first), board.turn) if first else board
    ours = Forces(settled, board.turn)
    if (
        (ours.in_ending and ours.rival.in_ending)
        or board.chess960
        or settled.is_check()
        or settled.was_into_check()
    ):
        return None
    if (precedent := best_precedent(settled, book)) is None:
        return None
    trips = {ends: trip for ends, trip in precedent.trips.items() if board.color_at(trip.start) == board.turn}
    precedent = precedent._replace(trips=trips)
    ways = ways_in(settled, precedent, book, weights)
    if searcher:
        ways = chosen_ways(settled, ways, precedent, MOST_ROUTES + _SPARE_ROUTES, may_sacrifice=True)
        ways, line, _ = played_out(board, ways, searcher, first)
    else:
        ways = chosen_ways(settled, ways, precedent, MOST_ROUTES, may_sacrifice=False)
        ways, line = in_order(settled, ways, may_sacrifice=False), []
    if len(ways) < LEAST_ROUTES:
        return None
    routes, examples = tuple(_route(settled, way, ways) for way in ways), _examples(book, precedent, ways)
    return Scheme(
        board.fen(), structure_name(settled), precedent.games, routes, examples, line_steps(board, line)
    )


usual_scheme = partial(scheme_for, weights=USUAL_WEIGHTS)
"""What was done most, with which a player's own moves can fairly be compared."""


def _route(board: chess.Board, way: Way, ways: Sequence[Way]) -> SchemeRoute:
    others = {way_notation(board, tuple(each.moves)): each.moves for each in ways if each is not way}
    reason = reason_in_scheme(board, way.moves, others)
    piece, squares = piece_on(board, way.trip.start), tuple(map(square_at, way.squares))
    notation, share = way_notation(board, tuple(way.moves)), way.trip.share
    return SchemeRoute(piece, squares[0], squares[-1], squares, notation, share, (reason.text,), (reason,))


def _examples(book: Book, precedent: Precedent, ways: Sequence[Way]) -> tuple[CitedGame, ...]:
    """Of the games that the book cites, those with most of these routes: two at least, if any has."""
    shown = {
        row: sum(way.trip.cited >> bit & 1 for way in ways) for bit, row in enumerate(precedent.citations)
    }
    least = max(min(max(shown.values()), LEAST_ROUTES), 1)
    examples = []
    for row in sorted((row for row in shown if shown[row] >= least), key=lambda row: -shown[row])[:_EXAMPLES]:
        white, black, event, year = (word.decode() for word in book.words[book.tags[:, row]])
        players = players_in({"White": white, "Black": black}) or "? – ?"
        number = int(book.numbers[row]) if len(book.numbers) else None
        examples.append(CitedGame(players, event or None, int(year) if year else None, number))
    return tuple(examples)
