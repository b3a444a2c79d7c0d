"""The goals' rules once more, on python-chess, for endings of more men than any table has.

A result is held to the results after each legal move. That finds a missed capture en passant, stalemate or
under-promotion wherever it occurs, though the solver supplies the results that follow.
"""

import chess

from chessroute import Square
from chessroute.endings.goals import standing_result
from chessroute.endings.state import EndingState

COLOR_NAMES = {chess.WHITE: "white", chess.BLACK: "black"}


def random_board(rng, pawns):
    """The men are on a few files, so that they meet. Many pawns are unmoved or about to promote."""
    while True:
        board, first = chess.Board(None), rng.randrange(-1, 6)
        files = [file for file in range(first, first + 4) if 0 <= file < 8]
        for symbol in [*rng.choices("Pp", k=pawns), "K", "k"]:
            rank = rng.choice([1, 1, 2, 3, 3, 4, 4, 5, 6, 6] if symbol in "Pp" else [0, 0, 7, 7, *range(8)])
            board.set_piece_at(chess.square(rng.choice(files), rank), chess.Piece.from_symbol(symbol))
        board.turn = rng.random() < 0.5
        if board.is_valid() and (moves := [move for move in board.legal_moves if not move.promotion]):
            doubles = [move for move in moves if abs(move.to_square - move.from_square) == 16]
            board.push(rng.choice(doubles or moves))
            return board


def state_of(board, traveller=None):
    return EndingState.of(board, None if traveller is None else Square(traveller & 7, traveller >> 3))


def taken_square(board, move):
    return move.to_square + (-8 if board.turn else 8) if board.is_en_passant(move) else move.to_square


def wins_after(solver, board, move, color, traveller):
    """True, False or None, by the manual's rules if the move ends the game, and otherwise by the solver."""
    mover, is_taken = board.turn, taken_square(board, move) == traveller
    board, traveller = board.copy(), move.to_square if move.from_square == traveller else traveller
    board.push(move)
    replies = list(board.legal_moves)
    prey = {taken_square(board, reply) for reply in replies}
    if isinstance(solver.goal, Square):
        if is_taken:
            return False
        if mover == color and traveller == chess.square(*solver.goal) and traveller not in prey:
            return True
        if not replies or (move.promotion and move.to_square not in prey):
            return False
    elif not replies:
        return mover == color and board.is_check()
    elif move.promotion and solver.goal == "promote":
        if any(reply.promotion for reply in replies):
            return False
        if move.to_square not in prey:
            return mover == color
    return solver.wins(state_of(board, traveller), COLOR_NAMES[color])


def check_against_moves(solver, board, color, traveller=None):
    """Returns the solver's answer, if the moves bear it out, and "open" if one that matters is not proved."""
    wins = solver.wins(state_of(board, traveller), COLOR_NAMES[color])
    if wins is None or standing_result(solver.goal, state_of(board, traveller)):
        return wins
    afters, wanted = (
        {wins_after(solver, board, move, color, traveller) for move in board.legal_moves},
        board.turn == color,
    )
    if wanted not in afters and None in afters:
        return "open"
    assert wins == (wanted if wanted in afters else not wanted), (board.fen(), solver.goal, color, traveller)
    return wins
