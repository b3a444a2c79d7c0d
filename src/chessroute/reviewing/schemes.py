"""A game beside the book: where masters put their men in its structure, and where its players did."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import chess

from chessroute.adviser.schemes.book import Book
from chessroute.adviser.schemes.results import Scheme, SchemeRoute
from chessroute.adviser.schemes.scheme import DECISIVE, usual_scheme
from chessroute.adviser.schemes.tracks import HORIZON
from chessroute.analysis.chances import INACCURACY, MISTAKE
from chessroute.analysis.material import winning_captures
from chessroute.analysis.routes import Moves
from chessroute.positions.board import with_turn
from chessroute.reviewing.turns import Turn

_FIRST_MOVE, _LAST_MOVE = 7, 25
"""Before the first, a move is a choice of opening. After the last, the book has few games."""
_LEAST_MOVES_LEFT = 8
"""With fewer to play, nobody can be said to have neglected a scheme."""
_ROUTES_OF_A_GOOD_SCHEME = 3


class Comparison(NamedTuple):
    """A scheme, with both sides' moves in the game from there on, for as long as the book follows a man."""

    scheme: Scheme
    board: chess.Board
    sequel: Moves

    def way_of(self, route: SchemeRoute) -> Moves:
        """The moves that the route's man made in the game, until he arrived or was taken."""
        square, way = chess.square(*route.start), []
        for ply, move in enumerate(self.sequel):
            if ply % 2 and move.to_square == square:
                break
            if ply % 2 == 0 and (step := _step_from(square, move, self._castles(ply))):
                way.append(step)
                if (square := step.to_square) == chess.square(*route.target):
                    break
        return tuple(way)

    def _castles(self, ply: int) -> bool:
        """Only the first move from the king's square is his. Another man may stand there later."""
        move, home = self.sequel[ply], self.board.king(self.board.turn)
        is_king = move.from_square == home and all(each.from_square != home for each in self.sequel[:ply])
        return is_king and chess.square_distance(move.from_square, move.to_square) == 2

    @property
    def followed(self) -> list[SchemeRoute]:
        """The routes whose man did reach his square."""
        ways = ((route, self.way_of(route)) for route in self.scheme.routes)
        return [route for route, way in ways if way and way[-1].to_square == chess.square(*route.target)]

    @property
    def expected(self) -> float:
        """How many of the routes the book's games have, on average."""
        return sum(route.share for route in self.scheme.routes)

    @property
    def had_time(self) -> bool:
        return len(self.sequel) >= 2 * _LEAST_MOVES_LEFT - 1


def _step_from(square: chess.Square, move: chess.Move, castles: bool) -> chess.Move | None:
    """What a move does to the man on a square. Castling moves a rook too."""
    if move.from_square == square:
        return move
    corner = move.to_square + (1 if move.to_square > move.from_square else -2)
    return (
        chess.Move(square, (move.from_square + move.to_square) // 2) if castles and square == corner else None
    )


def route_moves(route: SchemeRoute) -> Moves:
    return tuple(chess.Move(chess.square(*a), chess.square(*b)) for a, b in pairwise(route.squares))


def comparison_of(scheme: Scheme, moves: Sequence[chess.Move], ply: int) -> Comparison:
    """For the scheme of the position after `ply` of a game's moves."""
    return Comparison(scheme, chess.Board(scheme.fen), tuple(moves[ply : ply + 2 * HORIZON - 1]))


def comparisons_in(
    turns: Sequence[Turn], moves: Sequence[chess.Move], book: Book
) -> Iterator[tuple[Turn, Comparison]]:
    """Each turn at which there was time for a plan, and the book has a scheme."""
    for turn in filter(is_peaceful, turns):
        if turn.board.fullmove_number <= _LAST_MOVE and (scheme := usual_scheme(turn.board, book)):
            yield turn, comparison_of(scheme, moves, turn.ply)


def is_peaceful(turn: Turn) -> bool:
    """Whether the game is level enough, and nothing is to be taken or saved."""
    board = turn.board
    if board.fullmove_number < _FIRST_MOVE or abs(turn.best.score) >= DECISIVE:
        return False
    if board.is_check() or board.is_capture(turn.better) or turn.severity >= MISTAKE or turn.proved:
        return False
    return not winning_captures(with_turn(board, not board.turn))


def well_played(
    compared: Sequence[tuple[Turn, Comparison]], turns: Sequence[Turn]
) -> list[tuple[Turn, Comparison]]:
    """The turns that began a scheme which was then carried out with no error in it, the fullest first."""

    def is_good(turn: Turn, comparison: Comparison) -> bool:
        steps = {move for route in comparison.followed for move in comparison.way_of(route)}
        played = (each for each in turns if 0 <= each.ply - turn.ply < len(comparison.sequel))
        is_sound = all(each.fall < INACCURACY for each in played if each.move in steps)
        is_full = len(comparison.followed) >= max(_ROUTES_OF_A_GOOD_SCHEME, comparison.expected)
        return is_full and turn.move in steps and is_sound

    return sorted((each for each in compared if is_good(*each)), key=lambda each: -len(each[1].followed))


def neglected(compared: Sequence[tuple[Turn, Comparison]]) -> list[tuple[Turn, Comparison]]:
    """The turns after which a third at most of the usual routes were taken, the clearest first."""

    def is_neglected(turn: Turn, comparison: Comparison) -> bool:
        starts = {route_moves(route)[0] for route in comparison.scheme.routes}
        is_off = turn.move != turn.better and turn.move not in starts
        return is_off and comparison.had_time and 3 * len(comparison.followed) <= comparison.expected

    found = (each for each in compared if is_neglected(*each))
    return sorted(found, key=lambda each: -each[1].expected - each[0].fall / INACCURACY)
