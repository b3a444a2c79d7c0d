"""Small things to ask of a python-chess board, and moves by one side alone."""

from collections.abc import Iterable, Iterator, Sequence

import chess

from chessroute.model.square import Square


def side_name(color: chess.Color) -> str:
    return "White" if color else "Black"


def square_at(index: chess.Square) -> Square:
    return Square(chess.square_file(index), chess.square_rank(index))


def man_on(board: chess.Board, square: chess.Square) -> str:
    """Such as `the queen on d8`."""
    return f"the {chess.piece_name(board.piece_type_at(square) or 0)} on {chess.square_name(square)}"


def with_turn(board: chess.Board, color: chess.Color) -> chess.Board:
    """A copy with this side to move. The right to take en passant does not outlast a pass."""
    board = board.copy(stack=False)
    if board.turn != color:
        board.turn, board.ep_square = color, None
    return board


def played(board: chess.Board, line: Sequence[chess.Move]) -> Iterator[tuple[chess.Board, chess.Board]]:
    """The positions before and after each move of one side, while the other stands still."""
    for move in line:
        before = with_turn(board, bool(board.color_at(move.from_square)))
        board = before.copy(stack=False)
        board.push(move)
        yield before, board


def position_after(board: chess.Board, line: Sequence[chess.Move]) -> chess.Board:
    """A new board with one side's moves played, and the other side to move."""
    return [board.copy(stack=False), *(after for _, after in played(board, line))][-1]


def after_move(board: chess.Board, move: chess.Move) -> chess.Board:
    """A new board that remembers only this move."""
    return continued(board, [move], stack=False)


def continued(board: chess.Board, moves: Iterable[chess.Move], *, stack: bool = True) -> chess.Board:
    """A copy with both sides' moves played in turn. It keeps the past, unless `stack` is false."""
    board = board.copy(stack=stack)
    for move in moves:
        board.push(move)
    return board


def without_past(board: chess.Board) -> chess.Board:
    """The same position, with no moves counted towards a draw."""
    board = board.copy(stack=False)
    board.halfmove_clock = 0
    return board


def pieces_in(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """The men that are neither king nor pawn."""
    return board.occupied_co[color] & ~board.pawns & ~board.kings


def has_pieces(board: chess.Board) -> bool:
    return board.occupied != board.pawns | board.kings


def queening_square(pawn: chess.Square, color: chess.Color) -> chess.Square:
    return chess.square(chess.square_file(pawn), 7 if color else 0)
