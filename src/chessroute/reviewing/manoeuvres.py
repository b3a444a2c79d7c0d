"""The plans of a game: good manoeuvres that were played, and the turns at which one may have been missed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import chess

from chessroute.analysis.chances import INACCURACY, is_won
from chessroute.analysis.routes import Moves
from chessroute.explain.claims import Claim
from chessroute.explain.reasons.context import FILLER, PlanContext
from chessroute.explain.reasons.finders import is_lasting, reasons_for
from chessroute.positions.board import with_turn
from chessroute.positions.safety import men_to_be_won
from chessroute.reviewing.turns import Turn

_FIRST_PLAN_MOVE = 6
"""Before this move, a choice between sound moves is a choice of opening."""
_LEAST_PLAN_LOSS = 25
"""The centipawns that a missed plan must cost."""
_LEAST_GAP = 2.0
"""The log of the odds by which a master would prefer another move, for a move to be aimless."""
_MOST_STEPS = 4
_MOST_PLIES_BETWEEN = 4
"""Between two steps of a manoeuvre, its side may make one other move."""


class GoodPlan(NamedTuple):
    """A manoeuvre that was played: the turn of each step, and what the last one achieves."""

    turns: tuple[Turn, ...]
    reason: Claim

    @property
    def line(self) -> Moves:
        """Both sides' moves, from the first step to the last."""
        first, last = self.turns[0], self.turns[-1]
        return (*last.board.move_stack[first.ply - last.ply :], last.move)


def good_plans(turns: Sequence[Turn]) -> list[GoodPlan]:
    """Quiet journeys of one piece, each step sound, to a post that has a point. The longest come first."""
    plans: list[GoodPlan] = []
    for index, turn in enumerate(turns):
        if any(turn in plan.turns for plan in plans[-2:]) or not _can_start(turn):
            continue
        steps = [turn]
        for later in turns[index + 1 : index + _MOST_STEPS * _MOST_PLIES_BETWEEN]:
            if later.board.turn == turn.board.turn and len(steps) < _MOST_STEPS and _goes_on(steps, later):
                steps.append(later)
        plans += filter(None, [_with_a_point(steps)])
    return sorted(plans, key=lambda plan: (-len(plan.turns), sum(turn.fall for turn in plan.turns)))


def aimless(turns: Iterable[Turn]) -> list[Turn]:
    """The quiet turns at which the move played is far less like a master's than the best, the worst first."""
    suspects = [turn for turn in turns if _is_calm(turn) and _is_quiet(turn.board, turn.better)]
    suspects = [turn for turn in suspects if _costs_something(turn) and _gap(turn) >= _LEAST_GAP]
    suspects = [turn for turn in suspects if not men_to_be_won(with_turn(turn.board, not turn.board.turn))]
    return sorted(suspects, key=lambda turn: -_gap(turn) - turn.fall)


def _is_calm(turn: Turn) -> bool:
    """Whether there is time and cause for a plan."""
    is_open = not turn.is_decided and not is_won(turn.best) and not turn.proved
    return is_open and turn.board.fullmove_number >= _FIRST_PLAN_MOVE and not turn.board.is_check()


def _is_quiet(board: chess.Board, move: chess.Move) -> bool:
    return not (board.is_capture(move) or board.is_castling(move) or board.gives_check(move))


def _gap(turn: Turn) -> float:
    return max(turn.log_chances.values()) - turn.log_chances[turn.move]


def _costs_something(turn: Turn) -> bool:
    return turn.move != turn.better and turn.best.score - turn.played.score >= _LEAST_PLAN_LOSS


def _is_good_step(turn: Turn) -> bool:
    """A quiet move that gives up next to nothing, by a piece that is not being chased."""
    board, move = turn.board, turn.move
    if not _is_calm(turn) or not _is_quiet(board, move) or turn.fall >= INACCURACY / 2:
        return False
    return not board.is_attacked_by(not board.turn, move.from_square)


def _can_start(turn: Turn) -> bool:
    return turn.board.piece_type_at(turn.move.from_square) != chess.PAWN and _is_good_step(turn)


def _goes_on(steps: Sequence[Turn], turn: Turn) -> bool:
    last = steps[-1]
    if turn.ply - last.ply > _MOST_PLIES_BETWEEN or turn.move.from_square != last.move.to_square:
        return False
    # A man that was taken may have been replaced on its square.
    since = turn.board.move_stack[last.ply + 1 - turn.ply :]
    return all(move.to_square != last.move.to_square for move in since) and _is_good_step(turn)


def _with_a_point(steps: Sequence[Turn]) -> GoodPlan | None:
    """The longest start of a journey that ends on a useful square, which one move could not have reached."""
    board, home = steps[0].board, steps[0].move.from_square
    for count in range(len(steps), 1, -1):
        last = steps[count - 1]
        stops = [home, *(step.move.to_square for step in steps[:count])]
        if len(set(stops)) < len(stops) or stops[-1] in board.attacks(home):
            continue
        context = PlanContext.of_move(last.board, last.move)
        reason = next((each for each in reasons_for(context) if is_lasting(each.kind)), None)
        if reason and reason.weight > FILLER + 5:
            return GoodPlan(tuple(steps[:count]), context.claim_of(reason))
    return None
