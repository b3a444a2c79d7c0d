"""What a line gains: where it comes to rest, and how much of its material is then in hand."""

from collections.abc import Iterator, Sequence
from math import inf

import chess

from chessroute.analysis.material import value_taken, victim_of, winning_captures
from chessroute.analysis.variation import Variation
from chessroute.positions.board import after_move, continued
from chessroute.positions.safety import can_win

_LATEST_START = 5
"""A first capture that comes after so many plies is not the first move's doing."""
_PLIES_FOR_A_PAWN = 4
"""A small gain at the end of a long line is seldom forced."""
_PLIES_TO_STAND = 6
_SHARE_RETURNED = 3


def settled(board: chess.Board, moves: Sequence[chess.Move]) -> Variation:
    """The line as far as its first rest: nobody is in check, and no capture is on its way.

    A line that stops in the middle of an exchange is played on. The gain may be negative, or freely given.
    """
    whole = _played_on(board, moves)
    return whole.part(0, _first_rest(whole, _rests(whole)))


def to_quiet_end(board: chess.Board, moves: Sequence[chess.Move], plies: int) -> tuple[chess.Move, ...]:
    """At least so many moves of a line, if it has them, and then as far as its exchanges go on."""
    head = tuple(moves[: min(plies, len(moves)) - 1])
    return head + settled(continued(board, head, stack=False), moves[len(head) :]).moves


def lasting_gain(board: chess.Board, moves: Sequence[chess.Move], owed: int = 0) -> Variation | None:
    """The line as far as its gain is complete, if the first move earns one that the line does not return.

    The gain must be more than `owed`, which is what the other side has just taken.
    """
    whole = _played_on(board, moves)
    rests = _rests(whole)
    rest = _first_rest(whole, rests)
    # A side that has won a piece may choose to spend it on an attack.
    attacks = filter(whole.checks, range(rest + rest % 2, len(whole.moves), 2))
    horizon = min(rest + _PLIES_TO_STAND, next(attacks, inf) if whole.gains[rest] > owed + 2 else inf)
    if any(whole.gains[each] <= owed for each in rests if rest <= each <= horizon):
        return None
    # Once most of the gain is in hand, a beaten side throws more away and a winner trades down.
    half = (whole.gains[rest] + owed) / 2
    length = next((each for each in _gains_in_hand(whole, rest) if whole.gains[each] >= half), rest)
    won = whole.part(0, max(filter(whole.takes, range(length))) + 1)
    # An engine may not trouble to take back, but a reader would.
    for recapture in winning_captures(won.end) if len(won.moves) % 2 else ():
        if (
            recapture.to_square == won.moves[-1].to_square
            and won.gain - value_taken(won.end, recapture) > owed
        ):
            won.append(recapture)
            break
    return won if _is_earned(won) and len(won.moves) <= 1 + _PLIES_FOR_A_PAWN * won.gain else None


def moves_that_keep(board: chess.Board, spare: int) -> list[chess.Move]:
    """The moves after which no exchange leaves the mover down by more than `spare` pawns on now."""
    return [
        move
        for move in board.legal_moves
        if (room := spare + value_taken(board, move)) >= 0
        and not winning_captures(after_move(board, move), room)
    ]


def _played_on(board: chess.Board, moves: Sequence[chess.Move]) -> Variation:
    whole = Variation(board, moves)
    while moves and (captures := winning_captures(whole.end)):
        whole.append(captures[0])
    return whole


def _rests(whole: Variation) -> list[int]:
    """Each length at which the line could be cut. Its whole length is always one."""
    return [*(each for each in range(1, len(whole.moves)) if _is_at_rest(whole, each)), len(whole.moves)]


def _first_rest(whole: Variation, rests: Sequence[int]) -> int:
    """That which follows the first capture, if material has changed hands by then."""
    capture = next(filter(whole.takes, range(_LATEST_START)), None)
    after = rests[0] if capture is None else next(each for each in rests if each > capture)
    return after if whole.gains[after] else rests[0]


def _is_at_rest(whole: Variation, length: int) -> bool:
    calm = 0
    for ply in range(length, len(whole.moves)):
        if whole.takes(ply):
            return False
        calm += not (whole.checks(ply) or whole.checks(ply - 1))
        if calm == 2:
            break
    board, gain = whole.boards[length], whole.gains[length]
    # The side that is behind may take at once, or after a threat.
    may_regain = gain * (-1) ** length < 0 and (whole.takes(length + 2) or winning_captures(board))
    return not may_regain and not board.is_check()


def _gains_in_hand(whole: Variation, rest: int) -> Iterator[int]:
    """The lengths that end on the first side's capture, or on its recapture, with little to give back.

    A side that has lost a queen may still pick up a pawn at once, and something more in the end.
    """
    for ply in filter(whole.takes, range(0, rest, 2)):
        length = ply + 1 + whole.retakes(ply + 1)
        little = max(whole.gains[length], 0) // _SHARE_RETURNED
        if whole.retakes(length) or (length % 2 and winning_captures(whole.boards[length], little)):
            continue
        is_answered = whole.takes(length) or whole.checks(length)
        drift = little if is_answered else (whole.gains[length] - 1) // 2
        if whole.gains[length] - drift <= whole.gains[rest] or _trades_freely(whole, length):
            yield length


def _trades_freely(whole: Variation, length: int) -> bool:
    """Whether it is the first side that next takes, when it could have kept all that it has."""
    ply = next(filter(whole.takes, range(length, len(whole.moves))), 1)
    is_pressed = any(map(whole.checks, range(length | 1, ply, 2)))
    return ply % 2 == 0 and not is_pressed and bool(moves_that_keep(whole.boards[ply], 0))


def _is_earned(won: Variation) -> bool:
    """Whether the first move brings the gain about. A quiet one must lead to it at once, or by checks."""
    if won.takes(0) or won.checks(0):
        return True
    ply = next(filter(won.takes, range(2, len(won.moves), 2)))
    prey = won.home_of(victim_of(won.boards[ply], won.moves[ply]), ply)
    is_prompt = ply == 2 or won.checks(1) or won.checks(2)
    return is_prompt and not can_win(won.start, prey) and won.start.legal_moves.count() > 1
