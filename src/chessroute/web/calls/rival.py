"""The Adviser view's game against the engine."""

import random

import chess

from chessroute.adviser.advise import check_playable
from chessroute.engine.budgets import STRENGTHS
from chessroute.engine.rival import rivals_move
from chessroute.files.tables import Record
from chessroute.model.errors import InputError, quoted
from chessroute.model.words import word_list
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.games import board_after


def reply(fields: Fields) -> Record:
    """The engine's `move`, unless the game is over. `draw` names a rule that ends it, then or after."""
    board, name = board_after(fields), fields.text("strength")
    if name not in STRENGTHS:
        raise InputError(f"{quoted(name)} is not one of the strengths {word_list([*STRENGTHS])}")
    check_playable(board)
    if (draw := _draw_by_rule(board)) or not board.legal_moves:
        return {"move": None, "draw": draw}
    with warm_engine() as engine:
        move = rivals_move(board, engine, STRENGTHS[name], random.Random())
    board.push(move)
    return {"move": board.uci(move), "draw": _draw_by_rule(board)}


def _draw_by_rule(board: chess.Board) -> str | None:
    if board.is_repetition():
        return "The game is drawn: the position has come three times."
    if board.is_fifty_moves():
        return "The game is drawn: fifty moves have gone by with no capture and no pawn's move."
    return None
