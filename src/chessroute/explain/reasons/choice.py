"""Choosing, among the reasons that are true of a plan, the one that is its point.

A reason gains by what would be different without the move: the search's line makes use of it, and the next
best move lacks it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

import chess

from chessroute.analysis.combinations import (
    Combination,
    combination_in,
    free_move,
    is_only_put_off,
    stands_out,
    threat_in,
    what_remains,
)
from chessroute.analysis.material import just_taken, value_taken
from chessroute.analysis.routes import Candidate
from chessroute.analysis.structure import Forces
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim
from chessroute.explain.reasons import sequels
from chessroute.explain.reasons.activity import way_on
from chessroute.explain.reasons.attacks import tempo
from chessroute.explain.reasons.context import POINT, SOUND, TELLING_REASON, PlanContext, Reason
from chessroute.explain.reasons.defence import escape, parry
from chessroute.explain.reasons.exchanges import CAPTURE, trade
from chessroute.explain.reasons.finders import PLAIN, plain, reasons_for
from chessroute.explain.reasons.signs import SIGN_WEIGHTS, Foresight, Signs, purposes
from chessroute.explain.tactics import first_move
from chessroute.positions.board import continued, side_name, with_turn

_DUTIES = ("capture", "attack", "parry", "escape", "guard", "king defence", "no exchange", "prevention")
_ON_PAWNS = ("weak pawn", "pressure", "two targets")
_ON_SPACE = ("space", "advance prepared")
_POSTS = (
    *("open file", "half-open file", "doubling", "open diagonal", "long diagonal", "seventh rank"),
    *("outpost", "hole", "advanced post", "centralisation"),
)
_TACTICS = ("wins", "mate", "threat", "mating threat", "king's walk", "double attack")

Weighed = Sequence[tuple[float, Reason]]
"""Reasons, the best first, each after its weight in the light of the search."""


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
        weighed = [(each.weight + signs.weight, each) for each, signs in self.candidates(context, foreseen)]
        weighed.sort(key=lambda pair: (pair[1].purpose in served, -pair[0]))
        _, first = weighed[0]
        if first.weight > CAPTURE and first.kind != "exchange":
            return first

        duty, blow = self._duty(context), tempo(context)
        meets_threat = bool(duty and duty.shown_by)
        if first.weight > CAPTURE:
            return first._replace(deed="meets the threat, and " * meets_threat + first.deed)
        if first.kind == "capture":
            duty = first._replace(deed=first.deed + ", which meets the threat" * meets_threat)
        if duty:
            # Any flight saves a piece, so its new square matters too. A direct defence is point enough.
            gain = _besides(weighed, SOUND + (3 if duty.weight < POINT or not context.is_single else 7))
            if not gain or gain.kind not in _TACTICS:
                gain = blow or (gain if value_taken(self._board, context.line[0]) <= 1 else None)
            return _both(duty, gain) if gain else duty
        if first.kind in _TACTICS:
            return _with_development(first, context)
        if neglect := sequels.neglect(context, self._lines, self._threat):
            return neglect
        return _quiet_point(weighed, blow, context)

    def candidates(
        self, context: PlanContext, foreseen: Sequence[chess.Move] = ()
    ) -> list[tuple[Reason, Signs]]:
        """Every reason that is true of the plan, with what the search says for it and against it."""
        board, searcher, first = self._board, self._searcher, context.line[0]
        after, own, free = continued(board, [first]), self._lines[first], free_move(board, searcher)
        whole, hopes = Variation(board, foreseen or own.moves), free.moves[:1] if free else ()
        is_quiet = context.is_single and not board.is_capture(first) and any(after.legal_moves)
        threat = threat_in(after, own.answer, searcher) if is_quiet else None
        foresight = Foresight(context, whole, self._lines, free, threat)
        found = [*reasons_for(context), *way_on(context)]
        if after.legal_moves and foresight.line.moves:
            found += self._searched(context, foresight.line)
        if is_quiet:
            found += sequels.prevention(context, hopes, SOUND + 3)
            found += sequels.prevention(
                context, foresight.rival.moves[1:2] if foresight.rival else (), SOUND + 6
            )
            found += sequels.anticipation(context, [*whole.moves[1:2], *hopes])
            found += sequels.made_threat(threat, context) if threat else ()
        found = [each for each in found if not foresight.is_void(each)] or [plain(context)]
        return [(each, foresight.signs(each)) for each in found]

    def move_claim(self, move: chess.Move, subject: str = "It") -> Claim:
        """The reason for one move. If nothing else can be said, that is how the engine would go on."""
        context = PlanContext.of_move(self._board, move)
        reason, line = self.reason(context), Variation(self._board, self._lines[move].moves[:3])
        if self._lines[move].mate_in < 0:
            deed = "puts off the mate for as long as the engine can see"
            reason = Reason(
                "resistance", POINT, 0, deed if self._lines[move].mate_in < -1 else "cannot stop the mate"
            )
        elif reason.kind == PLAIN and len(line.moves) > 1:
            deed = f"bides its time: the engine goes on {self._board.variation_san(line.moves)}"
            reason = reason._replace(deed=deed, shown_by=line)
        return context.claim_of(reason, subject)

    def _duty(self, context: PlanContext) -> Reason | None:
        """How the first step meets the threat, a check, or an attack on its man."""
        board, threat, move = self._board, self._threat, context.line[0]
        after, own = continued(board, [move]), self._lines[move]
        if threat and is_only_put_off(threat, board, own):
            deed = f"puts off {side_name(not board.turn)}'s {first_move(threat)} for a move"
            return Reason("delay", SOUND, 0, deed)
        is_tried = threat and not threat.mate_in and threat.moves[0] in own.moves[1:2]
        if (
            threat
            and not is_tried
            and not what_remains(threat, after, self._searcher, value_taken(board, move))
        ):
            return sequels.met_threat(board, move, threat)
        return next(
            (each for each in (*parry(context), *escape(context)) if each.kind in ("parry", "escape")), None
        )

    def _searched(self, context: PlanContext, line: Variation) -> Iterator[Reason]:
        """What the line does, which starts with the plan's last step."""
        board, searcher, own = self._board, self._searcher, self._lines[context.line[0]]
        is_tactic = context.is_single and stands_out(own, self._lines)
        if is_tactic and (won := combination_in(board, own, searcher, just_taken(board))):
            yield sequels.forced(won)
        if line.start.is_capture(line.moves[0]):
            yield from trade(line)
            return
        yield from sequels.onward(context, line)
        yield from sequels.preparation(context, line)


def _quiet_point(weighed: Weighed, blow: Reason | None, context: PlanContext) -> Reason:
    """Of a plan that has no duty and no tactic. `blow` is what it makes the other side see to."""
    weight, first = weighed[0]
    post = next((each for worth, each in weighed if each.kind in _POSTS and worth >= SOUND), None)
    is_plain = blow.weight < POINT if blow else first.kind in ("attack", "weak pawn", "pressure")
    if post and is_plain and post.subject & (blow or first).subject:
        return _with_development(post, context)  # The line names the man that it hits.
    if post and not blow and first.kind in (*_ON_PAWNS, "attack", "challenge") and not context.develops:
        return post._replace(deed=_both(post, first).deed)
    if blow:
        gain = _besides(weighed, SOUND + 5, (*_DUTIES, *_ON_PAWNS, "development"))
        if gain and gain.subject & blow.subject:  # It names that man itself.
            return _with_development(gain, context)
        return _both(blow, gain) if gain and not context.develops else _with_development(blow, context)
    if weight < TELLING_REASON and not context.develops:
        # With no one point, a move is often played for two small ones.
        second = _besides(weighed, SOUND - 3, _ON_SPACE if first.kind in _ON_SPACE else [first.kind])
        if second and not (second.subject & first.subject or second.shown_by):
            return first._replace(deed=_both(first, second).deed)
    return _with_development(first, context)


def _besides(weighed: Weighed, least: int, kinds: Collection[str] = _DUTIES) -> Reason | None:
    return next((each for weight, each in weighed if each.kind not in kinds and weight >= least), None)


def _both(first: Reason, second: Reason) -> Reason:
    return second._replace(deed=f"{first.deed}, and {second.deed}")


def _with_development(reason: Reason, context: PlanContext) -> Reason:
    if not context.develops or len(context.line) > 2 or reason.kind in ("development", "threat"):
        return reason
    return reason._replace(deed=f"develops a piece, and {reason.deed}")


def route_reason(board: chess.Board, moves: Sequence[chess.Move]) -> Claim | None:
    """Why one man of either side would take this route, if anything can be said. No engine is asked."""
    found = weighed_route_reason(board, moves)
    return found[1] if found else None


def weighed_route_reason(board: chess.Board, moves: Sequence[chess.Move]) -> tuple[int, Claim] | None:
    start = moves[0].from_square
    color = bool(board.color_at(start))
    context = PlanContext(Forces(with_turn(board, color), color), Candidate(start, tuple(moves)))
    early = purposes(context.earlier_stops())
    reason = max(
        reasons_for(context), key=lambda each: each.weight + SIGN_WEIGHTS.early * (each.purpose in early)
    )
    return (
        None
        if reason.kind == PLAIN
        else (reason.weight, context.claim_of(_with_development(reason, context)))
    )


def is_aimless(context: PlanContext) -> bool:
    """Whether a piece's plan of several moves gains only filler, beyond what it has at an earlier stop."""
    if context.is_single or context.kind == chess.PAWN:
        return False
    stops = context.earlier_stops()
    ways_on = {each.purpose for each in way_on(context)}
    if purposes([context], SOUND) - purposes(stops, SOUND):
        return False
    return not ways_on or ways_on <= {each.purpose for stop in stops for each in way_on(stop)}
