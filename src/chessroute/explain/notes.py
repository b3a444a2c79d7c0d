"""What is said around the advice: that there is none, and what it rests on."""

import chess

from chessroute.explain.claims import Claim, claim
from chessroute.model.numbers import plural
from chessroute.positions.board import man_on, side_name

PROOF_NOTES = {
    "tables": "Proved by tables of every position with these men.",
    "pawn proof": "Proved by a search of the pawn ending.",
    "syzygy": "Proved by your Syzygy tablebases.",
}


def check_note(checked_by: str | None) -> str:
    return f"Checked by {checked_by}." if checked_by else ""


def game_over(board: chess.Board) -> Claim | None:
    """How the game has ended, if it has."""
    if board.is_insufficient_material():
        return claim("game over", "The game is over: it is a draw, as neither side can mate.", board)
    if board.legal_moves:
        return None
    plight = "checkmated" if board.is_check() else "stalemated"
    text = f"The game is over: {side_name(board.turn)} is {plight}."
    return claim("game over", text, board, board.pieces_mask(chess.KING, board.turn))


def no_plan(board: chess.Board, start: chess.Square | None, min_moves: int, first_move: str | None) -> Claim:
    """`first_move` is what a plan's first move would have to do, such as `holds`."""
    length = f" of {plural(min_moves, 'move')} or more" if min_moves > 1 else ""
    owner = "" if start is None else f" for {man_on(board, start)}"
    aim = f" whose first move {first_move}" if first_move else ""
    return claim("no plan", f"There is no plan{length}{owner}{aim}.", board)
