"""The pawn structures that a player reaches most, each with the book's scheme beside what the player did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import chess

from chessroute.adviser.schemes.book import Book
from chessroute.adviser.schemes.scheme import usual_scheme
from chessroute.coaching.cases import StudiedGame
from chessroute.coaching.games import OwnGame
from chessroute.coaching.results import SchemeLesson
from chessroute.explain.precedents import way_notation
from chessroute.positions.board import continued, square_at
from chessroute.reviewing.schemes import Comparison, comparison_of

_LESSONS, _LEAST_GAMES = 3, 2


def scheme_lessons(games: Sequence[tuple[OwnGame, StudiedGame]], book: Book) -> Iterator[SchemeLesson]:
    reached = Counter(studied.structure for _, studied in games)
    plies = defaultdict(list)
    for game, studied in games:
        if studied.structure and studied.scheme_ply is not None:
            plies[studied.structure].append((game, studied.scheme_ply))
    usual = sorted(
        (name for name in plies if len(plies[name]) >= _LEAST_GAMES), key=lambda name: -reached[name]
    )
    for name in usual[:_LESSONS] or sorted(plies, key=lambda name: -reached[name])[:1]:
        compared = [(game, each) for game, ply in plies[name] if (each := _compared(game, ply, book))]
        # The game to learn from is the one that strayed farthest.
        game, shown = max(compared, key=lambda each: each[1].expected - len(each[1].followed))
        ways = [shown.way_of(route) for route in shown.scheme.routes]
        yield SchemeLesson(
            name,
            reached[name],
            game.number,
            game.players,
            shown.scheme,
            tuple(way_notation(shown.board, way) if way else None for way in ways),
            tuple(tuple(square_at(move.to_square) for move in way) for way in ways),
            len(compared),
            sum(len(each.followed) for _, each in compared),
            round(sum(each.expected for _, each in compared), 1),
        )


def _compared(game: OwnGame, ply: int, book: Book) -> Comparison | None:
    moves: list[chess.Move] = game.board.move_stack
    scheme = usual_scheme(continued(game.board.root(), moves[:ply]), book)
    return comparison_of(scheme, moves, ply) if scheme else None
