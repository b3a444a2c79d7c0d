"""The sentences that come before any plan: a mate, a check, material to win, or a threat."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import chess

from chessroute.adviser.advice import MotifCode, Urgency
from chessroute.analysis.gains import Combination, forced_gain, value_taken
from chessroute.analysis.motifs import motifs_of
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import man_on, position_after, side_name, with_turn
from chessroute.positions.safety import material_won

_TELLING = 100
"""The centipawns that a capture or a threat must be worth, over and above quiet play."""
_LONGEST_MATE_TOLD = 5
_LONGEST_EXTRA = 5
"""The plies within which more must be won, after a man that is simply taken, to be worth telling."""


class Alert(NamedTuple):
    """A warning. One about a threat has the other side's move, and a sentence on what it would do."""

    urgency: Urgency
    text: str
    motifs: tuple[MotifCode, ...] = ()
    threat: tuple[chess.Move, str] | None = None


def alerts_for(
    board: chess.Board, lines: Mapping[chess.Move, Line], best: Line, searcher: Searcher
) -> list[Alert]:
    """What the side to move must know first, the most urgent first. `best` is the advised move's line."""
    us, first = side_name(board.turn), board.san(best.moves[0])
    alerts = []
    if board.is_check():
        answer = f"{first} is the only move" if len(lines) == 1 else f"answer it with {first}"
        alerts.append(Alert("check", f"{us} is in check: {answer}."))
    if best.mate_in > 0:
        return [_explained("mate", f"{us} mates {mating_words(board, best)}.", board, best.moves), *alerts]
    if best.mate_in < 0:
        text = (
            f"{side_name(not board.turn)} threatens a mate that cannot be stopped; {first} holds out longest."
        )
        return [*alerts, Alert("threat", text)]
    if _stands_out(best, lines) and (won := forced_gain(board, best, searcher)).gain:
        text = f"{first} {winning_words(board, won)}."
        if is_recapture(board, best.moves[0]):
            return [*alerts, Alert("win", text)]
        return [*alerts, _explained("win", text, board, won.moves)]
    return alerts or _threat(board, best, searcher)


def _explained(urgency: Urgency, text: str, board: chess.Board, moves: Sequence[chess.Move]) -> Alert:
    """An alert with the motifs of its line."""
    motifs = motifs_of(board, moves)
    sentences = [text, *(motif.text for motif in motifs)]
    return Alert(urgency, " ".join(sentences), tuple(motif.code for motif in motifs))


def _stands_out(best: Line, lines: Mapping[chess.Move, Line]) -> bool:
    """Whether the move does far better than most. A pawn that any move wins is no tactic."""
    others = [line.score for line in lines.values() if line is not best]
    return not others or best.score - median(others) >= _TELLING


def _threat(board: chess.Board, best: Line, searcher: Searcher) -> list[Alert]:
    """What the other side would do if it could move again."""
    passed = with_turn(board, not board.turn)
    if not passed.legal_moves:
        return []
    threat, them = searcher.best_line(passed), side_name(passed.turn)
    first = threat.moves[0]
    if 0 < threat.mate_in <= _LONGEST_MATE_TOLD:
        words = mating_words(passed, threat)
        alert = _explained("threat", f"{them} threatens mate {words}.", passed, threat.moves)
        return [alert._replace(threat=(first, f"It mates {words}."))]
    if (
        best.damped_score + threat.damped_score >= _TELLING
        and (won := forced_gain(passed, threat, searcher)).gain
    ):
        words = winning_words(passed, won)
        alert = _explained(
            "threat", f"{them} threatens {passed.san(first)}, which {words}.", passed, won.moves
        )
        return [alert._replace(threat=(first, f"It {words}."))]
    return []


def winning_words(board: chess.Board, won: Combination) -> str:
    """What a forced gain's first move does, such as `wins the queen on g5`."""
    line, gain = won
    first = line[0]
    if first.promotion:
        return f"makes a {chess.piece_name(first.promotion)}"
    if board.is_capture(first) and not board.is_en_passant(first):
        if is_recapture(board, first):
            return f"recaptures {man_on(board, first.to_square)}"
        is_retaken = len(line) > 1 and line[1].to_square == first.to_square
        if not is_retaken and (more := gain - material_won(board, first)) >= 0:
            rest = (
                f", and more: {board.variation_san(line)}" if more > 1 and len(line) <= _LONGEST_EXTRA else ""
            )
            return f"wins {man_on(board, first.to_square)}{rest}"
    if line[-1].promotion and len(line) % 2:
        return f"promotes a pawn: {board.variation_san(line)}"
    amount = "a pawn" if gain == 1 else f"material worth {gain} pawns"
    return f"wins {amount}" if len(line) == 1 else f"wins {amount}: {board.variation_san(line)}"


def mating_words(board: chess.Board, line: Line) -> str:
    """How a line mates, such as `in 1: Qxf7#`. An engine's line may stop short of the mate."""
    first = board.san(line.moves[0])
    if len(line.moves) < 2 * line.mate_in - 1:
        return f"in {line.mate_in}, starting with {first}"
    return f"in {line.mate_in}: {first if len(line.moves) == 1 else board.variation_san(line.moves)}"


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    before = board.copy(stack=1)
    return before.is_capture(before.pop())


def allowed_by(board: chess.Board, played: Line, searcher: Searcher) -> str | None:
    """The mate or forced gain that a line's first move allows, such as `Nxe5, which wins a pawn`."""
    first, reply = played.moves[0], Line(-played.score, played.moves[1:])
    if not reply.moves:
        return None
    after = position_after(board, [first])
    after.clear_stack()  # What the reply wins is no mere recapture.
    if reply.mate_in > 0:
        return f"mate {mating_words(after, reply)}"
    won = forced_gain(after, reply, searcher, owed=value_taken(board, first))
    return f"{after.san(won.moves[0])}, which {winning_words(after, won)}" if won.gain else None
