"""What a line wins: where it comes to rest, and whether the other side could have kept its material."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from chessroute.analysis.forcing import forcing_line, material
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import after_move, continued, with_turn
from chessroute.positions.safety import material_won, men_to_be_won

_LATEST_START = 5
"""A first capture that comes after so many plies is not the first move's doing."""
_PLIES_TO_STAND = 6
_DEFENCES_TESTED = 3
_WORSE_STILL = 100
"""The centipawns by which a defence that keeps the material must fail, for the gain to count as forced."""


class Combination(NamedTuple):
    """A line cut where the position is quiet, and the pawns' worth that its first side has gained by then."""

    moves: tuple[chess.Move, ...]
    gain: int


def combination_of(board: chess.Board, moves: Sequence[chess.Move]) -> Combination:
    """Cut a line at its first quiet end: nobody is in check, and no capture is on its way.

    A line that stops in the middle of an exchange is played on. The gain may be negative, or freely given.
    """
    ends = _quiet_ends(board, moves)
    first_capture = next((ply for ply, won in enumerate(_captures(board, ends[-1].moves)) if won), 0)
    changed = [end for end in ends if len(end.moves) > first_capture][:1]
    return changed[0] if changed and changed[0].gain and first_capture < _LATEST_START else ends[0]


def forced_gain(board: chess.Board, line: Line, searcher: Searcher, *, owed: int = 0) -> Combination:
    """The line to its quiet end, with the gain that no defence avoids: 0 if there is none.

    `line` is the searcher's for this position. `owed` is what the other side has just taken, to be deducted.
    """
    won = _lasting_gain(board, line.moves, owed)
    while won.gain and (defence := _cheaper_defence(board, won, line.score, searcher, owed)):
        won = defence
    return won if won.gain else Combination(combination_of(board, line.moves).moves, 0)


def _lasting_gain(board: chess.Board, moves: Sequence[chess.Move], owed: int) -> Combination:
    """The settled line, with no gain unless the first move earns it and the line does not soon return it."""
    cut, gain = _without_mopping_up(board, combination_of(board, moves), owed)
    later = [end for end in _quiet_ends(board, moves) if 0 < len(end.moves) - len(cut) <= _PLIES_TO_STAND]
    lasts = gain > owed and all(end.gain > owed for end in later) and _earns(board, cut)
    return Combination(cut, gain - owed if lasts else 0)


def _without_mopping_up(board: chess.Board, whole: Combination, owed: int) -> Combination:
    """Stop as soon as most of the gain is safely in hand. After that, a beaten side throws more away."""
    captures = _captures(board, whole.moves)
    for length in range(1, len(whole.moves), 2):
        gain, position = (
            sum(captures[:length:2]) - sum(captures[1:length:2]),
            continued(board, whole.moves[:length]),
        )
        is_most = gain <= whole.gain and 2 * (gain - owed) > whole.gain - owed > 0
        if is_most and not position.is_check() and not men_to_be_won(position):
            return Combination(whole.moves[:length], gain)
    return whole


def value_taken(board: chess.Board, move: chess.Move) -> int:
    """What any legal move takes, or gains by promotion."""
    return 0 if board.is_castling(move) else material_won(board, move)


def _earns(board: chess.Board, moves: Sequence[chess.Move]) -> bool:
    """Whether the first move brings the gain about. A quiet one must make a threat that was not there."""
    if value_taken(board, moves[0]) or board.gives_check(moves[0]):
        return True
    ply = next((ply for ply, won in enumerate(_captures(board, moves)) if won and ply % 2 == 0), None)
    if ply is None or board.legal_moves.count() == 1:
        return False
    was_hanging = Forces(board, not board.turn).hanging & chess.BB_SQUARES[moves[ply].to_square]
    is_slow = ply > 2 and not any(continued(board, moves[:length]).is_check() for length in (2, 3))
    if was_hanging or is_slow:
        return False
    after = continued(board, moves[:1])
    # With no threat, it may be zugzwang.
    return bool(forcing_line(with_turn(after, board.turn)).moves) or not _holding_moves(
        after, -material(board)
    )


def _cheaper_defence(
    board: chess.Board, won: Combination, score: int, searcher: Searcher, owed: int
) -> Combination | None:
    """A line in which the defender does about as well, and gives up less."""
    for ply in range(1, min(len(won.moves), 2 * _DEFENCES_TESTED), 2):
        position = continued(board, won.moves[:ply])
        holding = _holding_moves(position, -material(board) - owed - won.gain + 1)
        if not (others := [move for move in holding if move != won.moves[ply]]):
            continue
        defence = searcher.best_line(position, among=others)
        if defence.mate_in < 0 or -defence.score >= score + _WORSE_STILL:
            continue
        cheaper = _lasting_gain(board, [*won.moves[:ply], *defence.moves], owed)
        if cheaper.gain < won.gain:
            return cheaper
    return None


def _holding_moves(board: chess.Board, lead: int) -> list[chess.Move]:
    """The moves after which no capture, check or short mate takes the mover's lead below this."""
    holding = []
    for move in board.legal_moves:
        after = after_move(board, move)
        if not after.legal_moves or -forcing_line(after).score >= 100 * lead:
            holding.append(move)
    return holding


def _quiet_ends(board: chess.Board, moves: Sequence[chess.Move]) -> list[Combination]:
    """Each place at which the line could be cut. There is always one, as its exchanges are played out."""
    moves = _played_on(board, moves)
    captures, position = _captures(board, moves), board.copy(stack=False)
    positions = []
    for move in moves:
        position = after_move(position, move)
        positions.append(position)
    checks = [position.is_check() for position in positions]
    ends = []
    for length, position in enumerate(positions, 1):
        gain = sum(captures[:length:2]) - sum(captures[1:length:2])
        is_at_rest = not checks[length - 1] and not _capture_is_near(captures[length:], checks[length:])
        loser_to_move = gain and (gain > 0) == (position.turn != board.turn)
        # The side that is behind may take at once, or after a threat.
        may_regain = loser_to_move and (men_to_be_won(position) or any(captures[length + 2 : length + 3]))
        if length == len(moves) or (is_at_rest and not may_regain):
            ends.append(Combination(moves[:length], gain))
    return ends or [Combination((), 0)]


def _capture_is_near(captures: Sequence[int], checks: Sequence[bool]) -> bool:
    """Whether either side takes with its next move, leaving aside checks and their answers."""
    quiet_moves, in_check = 0, False
    for won, gives_check in zip(captures, checks, strict=True):
        if won:
            return True
        quiet_moves += not (gives_check or in_check)
        if quiet_moves == 2:
            break
        in_check = gives_check
    return False


def _played_on(board: chess.Board, moves: Sequence[chess.Move]) -> tuple[chess.Move, ...]:
    """The line, and then the captures and answers to check that are left at its end."""
    end = continued(board, moves, stack=False)
    return (*moves, *(forcing_line(end).moves if moves and end.legal_moves else ()))


def _captures(board: chess.Board, moves: Sequence[chess.Move]) -> list[int]:
    """What each move takes, or gains by promotion."""
    board, captures = board.copy(stack=False), []
    for move in moves:
        captures.append(value_taken(board, move))
        board.push(move)
    return captures
