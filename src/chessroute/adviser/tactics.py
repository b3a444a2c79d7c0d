"""What comes before any plan: a mate, a check, material to win, or a threat."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import chess

from chessroute.adviser.advice import Urgency
from chessroute.adviser.search.evidence import worth
from chessroute.adviser.search.lines import Line, Searcher
from chessroute.adviser.search.lookahead import material
from chessroute.positions.board import man_on, position_after, side_name, with_turn
from chessroute.positions.safety import exchange_gain, material_won

_TELLING = 100
"""The centipawns that a capture or a threat must be worth, over and above quiet play."""
_PLIES_COUNTED = 7
_LONGEST_MATE_TOLD = 5
_MAYBE_POISONED = "Only an engine can tell whether that pawn is safe to take."


class Alert(NamedTuple):
    urgency: Urgency
    text: str


def alerts_for(
    board: chess.Board, lines: Mapping[chess.Move, Line], best: Line, searcher: Searcher
) -> list[Alert]:
    """The most urgent first. `best` is the line of the move that is advised."""
    us, first = side_name(board.turn), board.san(best.moves[0])
    alerts = []
    if board.is_check():
        answer = f"{first} is the only move" if len(lines) == 1 else f"answer it with {first}"
        alerts.append(Alert("check", f"{us} is in check: {answer}."))
    if best.mate_in > 0:
        return [Alert("mate", f"{us} mates {_mating_line(board, best)}."), *alerts]
    if best.mate_in < 0:
        text = (
            f"{side_name(not board.turn)} threatens a mate that cannot be stopped; {first} holds out longest."
        )
        return [*alerts, Alert("threat", text)]
    if (gain := gain_in(board, best.moves)) > 0 and _stands_out(best, lines):
        text = f"{first} {_winning(board, best.moves, gain)}."
        if searcher.name or gain > 1 or _is_recapture(board, best.moves[0]):
            return [*alerts, Alert("win", text)]
        return [
            *alerts,
            Alert("win", f"{text} {_MAYBE_POISONED}"),
            *([] if alerts else _threat(board, best, searcher)),
        ]
    return alerts or _threat(board, best, searcher)


def _stands_out(best: Line, lines: Mapping[chess.Move, Line]) -> bool:
    """A pawn that is won back later, or that any move wins, is no tactic."""
    return len(lines) == 1 or best.score - median(line.score for line in lines.values()) >= _TELLING


def _threat(board: chess.Board, best: Line, searcher: Searcher) -> list[Alert]:
    """What the other side would do if it could move again."""
    passed = with_turn(board, not board.turn)
    if not passed.legal_moves:
        return []
    threat, them = searcher.best_line(passed), side_name(passed.turn)
    if 0 < threat.mate_in <= _LONGEST_MATE_TOLD:
        return [Alert("threat", f"{them} threatens mate {_mating_line(passed, threat)}.")]
    gain = gain_in(passed, threat.moves)
    if gain > 0 and worth(best) + worth(threat) >= _TELLING and _is_forcing(passed, threat.moves):
        text = (
            f"{them} threatens {passed.san(threat.moves[0])}, which {_winning(passed, threat.moves, gain)}."
        )
        return [Alert("threat", text)]
    return []


def _is_forcing(board: chess.Board, moves: Sequence[chess.Move]) -> bool:
    """Whether the line takes something by its second move."""
    return gain_in(board, moves[:3]) > 0 or board.is_capture(moves[0]) or board.gives_check(moves[0])


def gain_in(board: chess.Board, moves: Sequence[chess.Move]) -> int:
    """The material that the side to move has gained once the line's first exchanges are over."""
    if not moves:
        return 0
    color, before = board.turn, material(board)
    counted, board = _exchanges(board, moves), board.copy(stack=False)
    for move in counted:
        board.push(move)
    lead = material(board)
    if len(counted) >= min(len(moves), _PLIES_COUNTED):  # It may stop in the middle of an exchange.
        lead += exchange_gain(board, board.peek().to_square)
    return (lead if board.turn == color else -lead) - before


def _winning(board: chess.Board, moves: Sequence[chess.Move], gain: int) -> str:
    first, line = moves[0], _exchanges(board, moves)
    if first.promotion:
        return f"makes a {chess.piece_name(first.promotion)}"
    if board.is_capture(first) and not board.is_en_passant(first):
        if _is_recapture(board, first):
            return f"recaptures {man_on(board, first.to_square)}"
        is_retaken = len(line) > 1 and line[1].to_square == first.to_square
        if not is_retaken and (more := gain - material_won(board, first)) >= 0:
            rest = f", and more: {board.variation_san(line)}" if more > 1 else ""
            return f"wins {man_on(board, first.to_square)}{rest}"
    if line[-1].promotion and len(line) % 2:
        return f"promotes a pawn: {board.variation_san(line)}"
    amount = "a pawn" if gain == 1 else f"material worth {gain} pawns"
    return f"wins {amount}" if len(line) == 1 else f"wins {amount}: {board.variation_san(line)}"


def _is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    before = board.copy(stack=1)
    return before.is_capture(before.pop())


def _exchanges(board: chess.Board, moves: Sequence[chess.Move]) -> Sequence[chess.Move]:
    """The line as far as its last early capture. Later ones may come after any number of choices."""
    board, end = board.copy(stack=False), 1
    for ply, move in enumerate(moves):
        if board.is_capture(move) or move.promotion:
            end = ply + 1
        elif ply >= _PLIES_COUNTED:
            break
        board.push(move)
    return moves[:end]


def _mating_line(board: chess.Board, line: Line) -> str:
    """An engine's line may stop short of the mate."""
    first = board.san(line.moves[0])
    if len(line.moves) < 2 * line.mate_in - 1:
        return f"in {line.mate_in}, starting with {first}"
    return f"in {line.mate_in}: {first if len(line.moves) == 1 else board.variation_san(line.moves)}"


def cost_of(board: chess.Board, played: Line, best: Line, *, misses_win: bool) -> str:
    """What a bad move allows, in a sentence."""
    after, replies = position_after(board, played.moves[:1]), played.moves[1:]
    after.clear_stack()  # What the reply wins is no mere recapture.
    if after.is_stalemate():
        return "This is stalemate."
    if played.mate_in < 0 and replies:
        return f"This allows mate {_mating_line(after, Line(-played.score, replies))}."
    if replies and (lost := -gain_in(board, played.moves)) > 0:
        return f"This allows {after.san(replies[0])}, which {_winning(after, replies, lost)}."
    if best.mate_in > 0:
        return "This misses a mate." if played.mate_in <= 0 else "This delays the mate."
    if misses_win:
        return "This misses a chance."
    return f"This worsens the position by {(best.score - played.score) / 100:.1f} pawns."
