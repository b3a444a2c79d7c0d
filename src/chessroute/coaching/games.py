"""One player's side of a game: the moves, the phase of each, and the clock."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

import chess
import chess.pgn

from chessroute.positions.safety import VALUES
from chessroute.reading.position import players_in

Phase: TypeAlias = Literal["opening", "middlegame", "ending"]
Pace: TypeAlias = Literal["short of time", "hasty", "unhurried"]

SHORT_OF_TIME = 0.15
"""The share of the starting time below which a player is short of it."""
_HASTY = 0.25
"""The share of a move's fair time below which it is hasty."""
_MOVES_IN_A_GAME = 40
_LAST_OPENING_MOVE, _PIECES_IN_AN_OPENING = 10, 11
_PIECES_IN_AN_ENDING = 13
"""The most that each side's pieces are worth, in pawns: two rooks and a knight, or a queen and a bishop."""


class OwnMove(NamedTuple):
    """A move of the studied player's. `ply` counts the moves before it, and `pace` is None with no clock."""

    ply: int
    phase: Phase
    pace: Pace | None


class OwnGame(NamedTuple):
    """A game of the studied player's, whole on the stack of `board`. Its copies share its `fingerprint`."""

    number: int
    players: str
    color: chess.Color
    board: chess.Board
    moves: tuple[OwnMove, ...]
    fingerprint: bytes


def own_game(number: int, game: chess.pgn.Game, color: chess.Color) -> OwnGame:
    board, moves = game.board(), []
    paces = dict(_paces(game, color))
    for ply, move in enumerate(game.mainline_moves()):
        if board.turn == color:
            moves.append(OwnMove(ply, phase_of(board), paces.get(ply)))
        board.push(move)
    # Not `hash`, which has only 32 bits in a browser.
    whole = sorted(game.headers.items()), [move.uci() for move in board.move_stack]
    fingerprint = sha256(ascii(whole).encode()).digest()
    return OwnGame(number, players_in(dict(game.headers)), color, board, tuple(moves), fingerprint)


def phase_of(board: chess.Board) -> Phase:
    pieces = board.occupied & ~board.pawns & ~board.kings
    worths = (
        sum(VALUES[board.piece_type_at(square) or 0] for square in chess.scan_forward(pieces & men))
        for men in board.occupied_co
    )
    if max(worths) <= _PIECES_IN_AN_ENDING:
        return "ending"
    is_early = board.fullmove_number <= _LAST_OPENING_MOVE and pieces.bit_count() >= _PIECES_IN_AN_OPENING
    return "opening" if is_early else "middlegame"


def _paces(game: chess.pgn.Game, color: chess.Color) -> Iterator[tuple[int, Pace]]:
    """How each move stood with the clock, by its ply. Haste in the opening is memory, and does not count."""
    own = list(enumerate(game.mainline()))[game.turn() != color :: 2]
    clocks = [(ply, node.clock()) for ply, node in own]
    start, increment = max((clock or 0 for _, clock in clocks), default=0), 0.0
    with suppress(ValueError):
        if (control := game.time_control()) and control.parts:
            start, increment = control.parts[0].time or start, control.parts[0].increment
    fair_time, before = start / _MOVES_IN_A_GAME + increment, None
    for count, (ply, left) in enumerate(clocks):
        if left is not None:
            spent = None if before is None else before + increment - left
            if left < SHORT_OF_TIME * start:
                yield ply, "short of time"
            elif spent is not None and 0 <= spent < _HASTY * fair_time and count >= _LAST_OPENING_MOVE:
                yield ply, "hasty"
            else:
                yield ply, "unhurried"
        before = left
