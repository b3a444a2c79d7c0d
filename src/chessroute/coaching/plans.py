"""The plan cards of a game: a piece that never went where the book puts it, or one that stood idle."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

import chess

from chessroute.adviser.advice import Plan
from chessroute.adviser.advise import advice_on
from chessroute.adviser.schemes.book import Book
from chessroute.analysis.playout import play_out
from chessroute.analysis.routes import Moves, is_open
from chessroute.coaching.answers import Answers, route_answers
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim
from chessroute.explain.precedents import idle_piece, route_taken, usual_route
from chessroute.explain.reasons.choice import route_reason
from chessroute.explain.reasons.finders import is_lasting
from chessroute.positions.lines import move_of
from chessroute.reviewing.moments import lines_at
from chessroute.reviewing.progress import report_review
from chessroute.reviewing.schemes import Comparison, is_peaceful, route_moves
from chessroute.reviewing.turns import Turn

_CARDS, _ROUTES_TRIED, _IDLE_PIECES_TRIED = 2, 4, 3
"""For one game."""
_IDLE_MOVES = 4
_LEAST_GAMES, _LEAD = 20, 1.3
"""The games that a route's share must rest on, and how many times a rival's it must be."""
_LEAST_FALL = 1
"""The winning chances that leaving a piece idle must have cost."""
_SHARE_OF_ONE_STEP, _WORTH_OF_ONE_STEP = 1 / 3, 0.4
"""A square that is one move away must be a usual one, and teaches less than a route."""
_WORTH_OF_THE_BEST_MOVE = 0.2
"""Added to the share of a route that the engine too would begin."""


class MissedRoute(NamedTuple):
    """A route that was open at this turn. `line` has it against the engine, and `worth` ranks it."""

    kind: Literal["usual route", "idle piece"]
    turn: Turn
    route: Moves
    line: Moves
    claims: Sequence[Claim]
    answers: Answers
    worth: float


def missed_routes(
    turns: Sequence[Turn], compared: Sequence[tuple[Turn, Comparison]], book: Book, searcher: Searcher
) -> list[MissedRoute]:
    """Two at most, of other pieces at other turns: one from the book, and an idle piece or else a second."""
    usual = _usual_routes(compared, book, searcher)
    found: list[MissedRoute] = []
    for each in chain(islice(usual, 1), islice(_idle_pieces(turns, searcher), 1), usual):
        if all(
            each.turn != other.turn and each.route[0].from_square != other.route[0].from_square
            for other in found
        ):
            found.append(each)
        if len(found) == _CARDS:
            break
    return found


def _usual_routes(
    compared: Sequence[tuple[Turn, Comparison]], book: Book, searcher: Searcher
) -> Iterator[MissedRoute]:
    """Pieces' routes from the book that the player did not take, and that hold against the engine."""
    missed = {}
    for turn, comparison in compared:
        followed = comparison.followed
        for route in comparison.scheme.routes:
            way = route_moves(route)
            if route in followed or route.piece in ("pawn", "king") or turn.move == way[0]:
                continue
            worth = route.share * (1 if way[1:] else _WORTH_OF_ONE_STEP)
            worth += _WORTH_OF_THE_BEST_MOVE * (way[0] == turn.better)
            if (comparison.had_time or way[0] == turn.better) and _stands_out(
                turn.board, way, route.share, book
            ):
                missed[worth, -turn.ply, route.target] = turn, comparison, route
    tried: set[Moves] = set()
    for (worth, *_), (turn, comparison, route) in sorted(
        missed.items(), key=lambda each: each[0], reverse=True
    ):
        board, way = turn.board, route_moves(route)
        if way in tried or len(tried) == _ROUTES_TRIED:
            continue
        tried.add(way)
        report_review()
        answers = route_answers(turn, way, searcher)
        if answers and not (played := play_out(board, way, searcher)).obstacle:
            claims = (
                usual_route(board, way, route.share, comparison.scheme.structure),
                route_reason(board, way),
                route_taken(board, way[0].from_square, comparison.way_of(route)),
            )
            yield MissedRoute(
                "usual route", turn, way, tuple(played.moves), [*filter(None, claims)], answers, worth
            )


def _stands_out(board: chess.Board, way: Moves, share: float, book: Book) -> bool:
    """Whether the question has one answer: the way is open, and far more usual than any other first step."""
    start, shares = way[0].from_square, book.shares(board)
    others = board.attacks(start) - chess.SquareSet(move.to_square for move in way)
    rival = max((shares.get((start, square), (0, 0))[0] for square in others), default=0)
    is_known = shares.get((start, way[-1].to_square), (0, 0))[1] >= _LEAST_GAMES
    return (
        is_known and share >= max(_LEAD * rival, 0 if way[1:] else _SHARE_OF_ONE_STEP) and is_open(board, way)
    )


def _idle_pieces(turns: Sequence[Turn], searcher: Searcher) -> Iterator[MissedRoute]:
    """Pieces that had stood still, though the best move would have started them on a safe route."""
    suspects = {
        turn.better.from_square: turn
        for turn in sorted(turns, key=lambda turn: turn.fall)
        if _leaves_idle(turn)
    }
    for turn in sorted(suspects.values(), key=lambda turn: -turn.fall)[:_IDLE_PIECES_TRIED]:
        report_review()
        plan = _best_plan(turn, lines_at(turn, searcher), searcher)
        route = tuple(map(move_of, plan.steps)) if plan else ()
        if not plan or not (answers := route_answers(turn, route, searcher)):
            continue
        if not (played := play_out(turn.board, route, searcher)).obstacle:
            idler = idle_piece(turn.board, turn.better.from_square, plan.notation)
            yield MissedRoute(
                "idle piece",
                turn,
                route,
                tuple(played.moves),
                [idler, plan.claims[0]],
                answers,
                _WORTH_OF_ONE_STEP,
            )


def _best_plan(turn: Turn, lines: Mapping[chess.Move, Line], searcher: Searcher) -> Plan | None:
    """The best manoeuvre of the idle piece alone, if it has a point and nothing is more urgent."""
    home = turn.better.from_square
    advice = advice_on(turn.board, searcher, lines, start=home, min_moves=2, best=turn.better, tested=False)
    plans = (plan for plan in advice.plans if move_of(plan.steps[0]).from_square == home)
    return None if advice.tactic else next((plan for plan in plans if is_lasting(plan.claims[0].kind)), None)


def _leaves_idle(turn: Turn) -> bool:
    board, home = turn.board, turn.better.from_square
    has_moved = any(move.to_square == home for move in board.move_stack[-2 * _IDLE_MOVES :])
    is_piece = board.piece_type_at(home) not in (chess.PAWN, chess.QUEEN) and not board.is_attacked_by(
        not board.turn, home
    )
    is_open = turn.fall >= _LEAST_FALL and turn.move.from_square != home and is_peaceful(turn)
    return is_piece and not has_moved and is_open
