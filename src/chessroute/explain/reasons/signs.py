"""What a search says for a reason, and against it."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import chess
from chess import BB_SQUARES

from chessroute.analysis.combinations import Combination
from chessroute.analysis.structure import union
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Line
from chessroute.explain.reasons import sequels
from chessroute.explain.reasons.context import PlanContext, Reason
from chessroute.explain.reasons.finders import reasons_for
from chessroute.explain.reasons.lines import is_idle
from chessroute.positions.bitboards import attacks_from

_ATTACKS = ("attack", "weak pawn", "pressure")
_GUARDS = ("guard", "support")
_DENIALS = ("restraint", "restrained pawn", "king defence", "prevention", "anticipation")
_LINES_READ = 12
_CLEARLY_WORSE = 30
"""The centipawns by which the next best move must trail, for what it lacks to mean anything."""


class Signs(NamedTuple):
    """Each is from 0 to 1."""

    borne_out: float
    """The plan's line plays the reason's sequel, makes its exchange, or takes the man that it attacks."""
    answered: float
    """The reply moves that man, or guards him."""
    threatened: float
    """The engine would take him, if it could move again."""
    feared: float
    """After other moves, the other side does what the reason guards against."""
    planned: float
    """The good lines play its sequel, whatever their first move."""
    shared: float
    """The next best move has the reason too."""
    early: float
    """The route has it at an earlier stop."""
    idle: float
    """It names a diagonal that leads to nothing."""

    @property
    def weight(self) -> float:
        return sum(sign * weight for sign, weight in zip(self, SIGN_WEIGHTS, strict=True))


SIGN_WEIGHTS = Signs(5, 3, 5, 5, 7, -2, -3, -4)
"""Guided by `tools/fit_labelled.py`."""


class Foresight:
    """What the search foresees of one plan, and of the other moves.

    `whole` is both sides' line through the plan, and `line` its part from the plan's last step, if any.
    `free` is the other side's line after a pass, and `threat` is what the plan's only move threatens.
    """

    def __init__(
        self,
        context: PlanContext,
        whole: Variation,
        lines: Mapping[chess.Move, Line],
        free: Line | None,
        threat: Combination | None,
    ) -> None:
        first, ours, end = context.line[0], whole.moves[::2], len(whole.moves)
        arrival = 2 * ours.index(context.line[-1]) if context.line[-1] in ours else end
        good = sorted(lines.values(), key=lambda each: -each.score)[:_LINES_READ]
        others = [each for each in good if each.moves[0] != first]
        self.line = whole.part(arrival, end)
        self.rival = next(
            (each for each in others[:1] if lines[first].score - each.score >= _CLEARLY_WORSE), None
        )
        self._context, self._prey = context, BB_SQUARES[threat.moves[0].to_square] if threat else 0
        self._own_moves = [each.moves[:7:2] for each in good]
        self._replies = [each.moves[1:4:2] for each in others] + ([free.moves[:3:2]] * 2 if free else [])
        self._gone = (
            union(BB_SQUARES[move.from_square] for move in whole.moves[1:arrival:2]) & context.theirs.men
        )
        self._shared = purposes([PlanContext.of_move(whole.start, self.rival.moves[0])] if self.rival else [])
        self._early = purposes(context.earlier_stops())

    def is_void(self, reason: Reason) -> bool:
        """Whether its man has gone by the time that the route ends."""
        # A man that steps away from a fork on the next move has had to.
        is_dodged = reason.kind == "double attack" and len(self._context.line) == 2
        is_gone = reason.subject.bit_count() == 1 and reason.subject & self._gone
        return bool(self.line.moves and is_gone and not is_dodged)

    def signs(self, reason: Reason) -> Signs:
        return Signs(
            self._is_borne_out(reason),
            self._is_answered(reason),
            reason.kind in _ATTACKS and bool(reason.subject & self._prey),
            _root_share([any(self._is_feared(reason, move) for move in each) for each in self._replies]),
            _root_share(
                [
                    reason.sequel[-1] in each
                    for each in self._own_moves
                    if reason.sequel and not reason.shown_by
                ]
            ),
            reason.purpose in self._shared,
            reason.purpose in self._early,
            is_idle(reason, self._context),
        )

    def _is_borne_out(self, reason: Reason) -> bool:
        line = self.line
        later = [line.moves[ply] for ply in sequels.later_plies(line)]
        if reason.shown_by or not line.moves:
            return False
        arrives = any(reason.subject >> each.to_square & 1 for each in later)
        if reason.sequel:
            return reason.sequel[-1] in later or (arrives and len(reason.sequel) > 1)
        if reason.kind in ("exchange", "challenge"):
            return bool(reason.subject & sequels.traded_for(line))
        return reason.kind in _ATTACKS and arrives

    def _is_answered(self, reason: Reason) -> bool:
        if reason.kind not in (*_ATTACKS, "challenge", "pin") or len(self.line.moves) < 2:
            return False
        reply, (before, after) = self.line.moves[1], self.line.boards[1:3]
        guarded = after.attacks_mask(reply.to_square) & ~before.attacks_mask(reply.from_square)
        return bool(reason.subject & (guarded | BB_SQUARES[reply.from_square]))

    def _is_feared(self, reason: Reason, reply: chess.Move) -> bool:
        """Whether the reply goes to a square that the reason denies, or at a man that it guards."""
        board, squares = self._context.before.board, BB_SQUARES[reply.to_square]
        if reason.kind in _GUARDS and (kind := board.piece_type_at(reply.from_square)):
            hits = attacks_from(kind, not board.turn, reply.to_square, board.occupied)
            squares |= hits & ~board.attacks_mask(reply.from_square)
        return reason.kind in (*_GUARDS, *_DENIALS) and bool(reason.subject & squares)


def purposes(contexts: Iterable[PlanContext], least: int = 0) -> set[str]:
    return {each.purpose for context in contexts for each in reasons_for(context) if each.weight >= least}


def _root_share(truths: Sequence[bool]) -> float:
    """The root, since the first lines that show a thing say the most."""
    return sqrt(sum(truths) / len(truths)) if truths else 0
