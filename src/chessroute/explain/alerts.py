"""What must be read before any plan: a mate, a check, material to win, or a threat."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

import chess

from chessroute.analysis.combinations import Combination, combination_in, stands_out, threat_in
from chessroute.analysis.material import just_taken
from chessroute.analysis.motifs import MotifCode
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim, claim
from chessroute.explain.tactics import first_move, forcing, mating, winning, with_motifs
from chessroute.positions.board import man_on, side_name

Urgency: TypeAlias = Literal["mate", "check", "win", "threat"]


class Alerts(NamedTuple):
    """The claims, the most urgent first. The side to move has a `chance`, or a `threat` to meet."""

    claims: Sequence[Claim] = ()
    urgency: Urgency | None = None
    chance: Combination | None = None
    threat: Combination | None = None

    @property
    def motifs(self) -> tuple[MotifCode, ...]:
        combination = self.chance or self.threat
        return tuple(motif.code for motif in combination.motifs) if combination else ()


def alerts_for(
    board: chess.Board, lines: Mapping[chess.Move, Line], best: Line, searcher: Searcher
) -> Alerts:
    """`best` is the line of the move that is advised."""
    them, check = side_name(not board.turn), check_claims(board, best.moves[0])
    urgency: Urgency | None = "check" if check else None
    if best.mate_in < 0:
        text = f"{them} threatens a mate that cannot be stopped."
        return Alerts([*check, claim("mated", text, board, moves=best.moves)], urgency or "threat")
    if stands_out(best, lines) and (chance := combination_in(board, best, searcher)):
        if chance.mate_in:
            return mate_alerts(chance)
        return Alerts([*check, *_gain_claims(chance, board)], urgency or "win", chance)
    if threat := threat_in(board, best, searcher):
        return Alerts(with_motifs(threat, f"{them} threatens {forcing(threat)}."), "threat", threat=threat)
    return Alerts(check, urgency)


def mate_alerts(mate: Combination, *, is_counted: bool = False) -> Alerts:
    text = f"{side_name(mate.board.turn)} mates {mating(mate, is_counted=is_counted)}."
    return Alerts([*with_motifs(mate, text), *check_claims(mate.board, mate.moves[0])], "mate", mate)


def check_claims(board: chess.Board, answer: chess.Move) -> list[Claim]:
    """None, unless the side to move is in check."""
    san = board.san(answer)
    way_out = f"{san} is the only move" if board.legal_moves.count() == 1 else f"answer it with {san}"
    text = f"{side_name(board.turn)} is in check: {way_out}."
    return [claim("in check", text, board, board.checkers_mask(), [answer])] if board.is_check() else []


def _gain_claims(chance: Combination, board: chess.Board) -> list[Claim]:
    """`board` has its past, which tells a recapture."""
    target = chance.moves[0].to_square
    is_recapture = just_taken(board) and board.peek().to_square == target
    deed = f"recaptures {man_on(board, target)}" if is_recapture and chance.is_simple else winning(chance)
    return with_motifs(chance, f"{first_move(chance)} {deed}.")
