"""What the book's games did in a position, beside what was done in one game."""

from collections.abc import Sequence

import chess

from chessroute.analysis.routes import Moves
from chessroute.explain.claims import Claim, capitalised, claim
from chessroute.model.numbers import plural
from chessroute.model.words import word_list
from chessroute.positions.board import man_on, position_after, side_name


def way_notation(board: chess.Board, way: Moves) -> str:
    """One man's moves, such as `Nd2–f1–g3`."""
    start = way[0].from_square
    kind = board.piece_type_at(start) or chess.PAWN
    if kind == chess.KING and chess.square_distance(start, way[0].to_square) == 2:
        castling = "O-O" if way[0].to_square > start else "O-O-O"
        return f"{castling}, {way_notation(position_after(board, way[:1]), way[1:])}" if way[1:] else castling
    stops = map(chess.square_name, [start, *(move.to_square for move in way)])
    return ("" if kind == chess.PAWN else chess.piece_symbol(kind).upper()) + "–".join(stops)


def usual_route(board: chess.Board, way: Moves, share: float, structure: str | None) -> Claim:
    man, target = man_on(board, way[0].from_square), way[-1].to_square
    text = (
        f"{_in(structure)}, {man} goes to {chess.square_name(target)} in {share:.0%} of the book's games:"
        f" {way_notation(board, way)}."
    )
    return claim("precedent", text, board, chess.BB_SQUARES[target], way[:1])


def route_taken(board: chess.Board, start: chess.Square, way: Moves) -> Claim:
    """Where the man went in the game instead."""
    text = (
        f"In the game it went {way_notation(board, way)}."
        if way
        else f"In the game it stayed on {chess.square_name(start)}."
    )
    return claim("route taken", text, board, chess.BB_SQUARES[start])


def idle_piece(board: chess.Board, start: chess.Square, notation: str) -> Claim:
    text = f"{capitalised(man_on(board, start))} stands idle. The plan was {notation}."
    return claim("missed plan", text, board, chess.BB_SQUARES[start])


def missed_scheme(
    board: chess.Board, structure: str | None, usual: Sequence[Moves], followed: Sequence[Moves], moves: int
) -> Claim:
    """`followed` are the ways that were played all the same, in so many `moves`."""
    done = f"only {_ways(board, followed)}" if followed else "none of this"
    text = (
        f"{_in(structure)}, the usual scheme is {_ways(board, usual)}."
        f" In the next {plural(moves, 'move')}, {side_name(board.turn)} played {done}."
    )
    return claim("missed scheme", text, board, _targets(usual))


def good_scheme(board: chess.Board, structure: str | None, followed: Sequence[Moves], line: Moves) -> Claim:
    text = f"{_in(structure)}, {side_name(board.turn)} plays the usual scheme: {_ways(board, followed)}."
    return claim("good scheme", text, board, _targets(followed), line)


def _in(structure: str | None) -> str:
    return f"In this structure ({structure})" if structure else "With these pawns"


def _ways(board: chess.Board, ways: Sequence[Moves]) -> str:
    return word_list(way_notation(board, way) for way in ways)


def _targets(ways: Sequence[Moves]) -> chess.Bitboard:
    return int(chess.SquareSet(way[-1].to_square for way in ways))
