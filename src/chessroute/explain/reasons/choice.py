"""Choosing, among the reasons that are true of a plan, the one that is its point.

A reason gains by what would be different without the move: the search's line makes use of it, and the next
best move lacks it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import chess
from chess import BB_SQUARES

from chessroute.analysis.combinations import (
    Combination,
    combination_in,
    free_move,
    stands_out,
    threat_in,
    what_remains,
)
from chessroute.analysis.material import just_taken, value_taken
from chessroute.analysis.routes import Candidate
from chessroute.analysis.structure import Forces, union
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim
from chessroute.explain.reasons import sequels
from chessroute.explain.reasons.activity import way_on
from chessroute.explain.reasons.attacks import tempo
from chessroute.explain.reasons.context import POINT, SOUND, PlanContext, Reason
from chessroute.explain.reasons.defence import escape, parry
from chessroute.explain.reasons.exchanges import CAPTURE, trade
from chessroute.explain.reasons.finders import PLAIN, reasons_for
from chessroute.explain.reasons.lines import is_idle
from chessroute.positions.board import continued, with_turn

_BORNE_OUT, _SHARED, _EARLY, _VOID = 6, 2, 5, 20
"""What a reason gains if the line uses it; and what it loses if the next best move has it too, if the route
has it at an earlier stop, and if its man has gone by the time that the route ends."""
_CLEARLY_WORSE = 30
"""The centipawns by which the next best move must trail, for what it lacks to mean anything."""
_DUTIES = ("capture", "attack", "parry", "escape", "guard", "king defence", "no exchange", "prevention")
_ATTACKS = ("attack", "weak pawn", "pressure")
_TACTICS = ("wins", "mate", "threat", "mating threat", "king's walk", "double attack")


class Explainer:
    """Gives the reasons for plans in one position, from the search's `lines` and the `threat` to be met."""

    def __init__(
        self,
        board: chess.Board,
        lines: Mapping[chess.Move, Line],
        searcher: Searcher,
        threat: Combination | None = None,
    ) -> None:
        self._board, self._lines, self._searcher, self._threat = board, lines, searcher, threat

    def reason(
        self, context: PlanContext, foreseen: Sequence[chess.Move] = (), served: Collection[str] = ()
    ) -> Reason:
        """The point of the plan, with how it meets a check or a threat.

        `foreseen` is both sides' line through the plan, if the first move's own line is not that.
        A purpose that is `served` by the same man's other plan does not come first.
        """
        whole = Variation(self._board, foreseen or self._lines[context.line[0]].moves)
        ours, end = whole.moves[::2], len(whole.moves)
        arrival = 2 * ours.index(context.line[-1]) if context.line[-1] in ours else end
        line, rival = whole.part(arrival, end), self._next_best(context.line[0])
        gone = union(BB_SQUARES[move.from_square] for move in whole.moves[1:arrival:2]) & context.theirs.men
        shared = _purposes([PlanContext.of_move(self._board, rival.moves[0])] if rival else [])
        early = _purposes(context.earlier_stops())

        def weight(reason: Reason) -> int:
            is_void = bool(line.moves) and reason.subject.bit_count() == 1 and bool(reason.subject & gone)
            doubts = _SHARED * (reason.purpose in shared) + _EARLY * (reason.purpose in early)
            # A man that steps away from a fork on the next move has had to.
            is_dodged = reason.kind == "double attack" and len(context.line) == 2
            doubts += _VOID * (is_void and not is_dodged) + _EARLY * is_idle(reason, context)
            return reason.weight + _BORNE_OUT * _is_borne_out(reason, context, line) - doubts

        found = [*reasons_for(context), *way_on(context), *self._searched(context, line, rival)]
        if max(map(weight, found)) < SOUND:
            found += sequels.next_steps(context)
        found.sort(key=lambda each: (each.purpose in served, -weight(each)))
        first = found[0]
        if first.kind in _ATTACKS:  # A threat to take a man says more than that he is attacked.
            threats = (each for each in found if each.kind == "threat" and each.subject == first.subject)
            first = next(threats, first)
        if first.weight > CAPTURE:
            return first
        duty, blow = self._duty(context), tempo(context)
        if first.kind == "capture":
            duty = first._replace(deed=first.deed + ", which meets the threat" * bool(duty and duty.shown_by))
        if duty:
            # Any flight saves a piece, so its new square matters too. A direct defence is point enough.
            least = SOUND + (3 if duty.weight < POINT or not context.is_single else 7)
            gain = next((each for each in found if each.kind not in _DUTIES and weight(each) >= least), None)
            if not gain or gain.kind not in _TACTICS:
                gain = blow or (gain if value_taken(self._board, context.line[0]) <= 1 else None)
            return gain._replace(deed=f"{duty.deed}, and {gain.deed}") if gain else duty
        if first.kind in _TACTICS:
            return _with_development(first, context)
        if neglect := sequels.neglect(context, self._lines):
            return neglect
        if blow and (first.kind in ("attack", "check") or not blow.subject & first.subject):
            if first.kind not in _DUTIES and weight(first) >= SOUND + 5 and not context.develops:
                return first._replace(deed=f"{blow.deed}, and {first.deed}")
            first = blow
        return _with_development(first, context)

    def move_claim(self, move: chess.Move, subject: str = "It") -> Claim:
        """The reason for one move. If nothing else can be said, that is how the engine would go on."""
        context = PlanContext.of_move(self._board, move)
        reason, line = self.reason(context), Variation(self._board, self._lines[move].moves[:3])
        if self._lines[move].mate_in < 0:
            reason = Reason("resistance", POINT, 0, "puts off the mate for as long as the engine can see")
        elif reason.kind == PLAIN and len(line.moves) > 1:
            deed = f"bides its time: the engine goes on {self._board.variation_san(line.moves)}"
            reason = reason._replace(deed=deed, shown_by=line)
        return context.claim_of(reason, subject)

    def _duty(self, context: PlanContext) -> Reason | None:
        """How the first step meets the threat, a check, or an attack on its man."""
        board, threat, move = self._board, self._threat, context.line[0]
        after = continued(board, [move])
        is_tried = threat and threat.moves[0] in self._lines[move].moves[1:2]
        if (
            threat
            and not is_tried
            and not what_remains(threat, after, self._searcher, value_taken(board, move))
        ):
            return sequels.met_threat(board, move, threat)
        return next(
            (each for each in (*parry(context), *escape(context)) if each.kind in ("parry", "escape")), None
        )

    def _next_best(self, move: chess.Move) -> Line | None:
        """The best of the other moves, if it is clearly worse than this one."""
        others = (line for first, line in self._lines.items() if first != move)
        rival = max(others, key=lambda line: line.score, default=None)
        return rival if rival and self._lines[move].score - rival.score >= _CLEARLY_WORSE else None

    def _searched(self, context: PlanContext, line: Variation, rival: Line | None) -> Iterator[Reason]:
        """`line` starts with the plan's last step, or is empty if the search never plays it."""
        board, searcher, first = self._board, self._searcher, context.line[0]
        after, own = continued(board, [first]), self._lines[first]
        if not after.legal_moves or not line.moves:
            return
        is_tactic = context.is_single and stands_out(own, self._lines)
        if is_tactic and (won := combination_in(board, own, searcher, just_taken(board))):
            yield sequels.forced(won)
        if line.start.is_capture(line.moves[0]):
            yield from trade(line)
            return
        yield from sequels.onward(context, line)
        yield from sequels.preparation(context, line)
        if context.is_single:
            if hope := free_move(board, searcher):
                yield from sequels.prevention(context, hope.moves[:1], SOUND + 4)
            if rival:
                yield from sequels.prevention(context, rival.moves[1:2], SOUND + 7)
            if threat := threat_in(after, own.answer, searcher):
                yield from sequels.made_threat(threat, context)


def _purposes(contexts: Iterable[PlanContext], least: int = 0) -> set[str]:
    return {each.purpose for context in contexts for each in reasons_for(context) if each.weight >= least}


def _is_borne_out(reason: Reason, context: PlanContext, line: Variation) -> bool:
    """Whether the line plays the reason's sequel, makes its exchange, or takes the man that it attacks."""
    later = [line.moves[ply] for ply in sequels.later_plies(line)]
    if reason.shown_by or not line.moves:
        return False
    if reason.sequel:
        arrives = any(reason.subject >> each.to_square & 1 for each in later)
        return reason.sequel[-1] in later or (arrives and len(reason.sequel) > 1)
    if reason.kind in ("exchange", "challenge"):
        return bool(reason.subject & sequels.traded_for(line))
    return reason.kind in _ATTACKS and any(reason.subject >> move.to_square & 1 for move in later)


def _with_development(reason: Reason, context: PlanContext) -> Reason:
    if not (context.develops and context.is_single) or reason.kind in ("development", "threat"):
        return reason
    return reason._replace(deed=f"develops a piece, and {reason.deed}")


def route_reason(board: chess.Board, moves: Sequence[chess.Move]) -> Claim | None:
    """Why one man of either side would take this route, if anything can be said. No engine is asked."""
    start = moves[0].from_square
    color = bool(board.color_at(start))
    context = PlanContext(Forces(with_turn(board, color), color), Candidate(start, tuple(moves)))
    reason = reasons_for(context)[0]
    return None if reason.kind == PLAIN else context.claim_of(_with_development(reason, context))


def is_aimless(context: PlanContext) -> bool:
    """Whether a piece's plan of several moves gains only filler, beyond what it has at an earlier stop."""
    if context.is_single or context.kind == chess.PAWN:
        return False
    stops = context.earlier_stops()
    ways_on = {each.purpose for each in way_on(context)}
    if _purposes([context], SOUND) - _purposes(stops, SOUND):
        return False
    return not ways_on or ways_on <= {each.purpose for stop in stops for each in way_on(stop)}
