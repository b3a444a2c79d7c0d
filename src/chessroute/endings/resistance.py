"""The move of an opponent who makes no mistake, and who plays on while there is anything to try."""

from itertools import takewhile

from chessroute.endings.goals import StateAftermath
from chessroute.endings.replay import Replay, move_code
from chessroute.endings.results import Force
from chessroute.endings.state import PAWN
from chessroute.model.step import Step


def opponents_step(answer: Force, replay: Replay) -> Step | None:
    """The quickest win, the longest defence, or the best trap; None if no move is proved to keep the result.

    In a draw he sets no trap twice, and once play has gone round in a circle he pushes a pawn if he can.
    With no trap to set he keeps his men and the game, avoids repeating, and cramps the other side.
    """
    steps = [option.step for option in answer.options if option.winner == answer.winner]
    if answer.winner or not steps:
        return next(iter([*answer.steps, *steps]), None)
    seen = {each.state for each in replay.history()}
    after = {step: replay.after(move_code(step)) for step in steps}
    risky = {step for step in steps if StateAftermath(after[step].state).can_capture()}
    pushes = [step for step in steps if step.piece == PAWN.name and step not in risky]
    if pushes and _has_circled(replay):
        steps = pushes
    elif answer.steps and replay.after(move_code(answer.steps[0])).state not in seen:
        return answer.steps[0]

    def dullness(step: Step) -> tuple[bool, bool, bool, int]:
        then = after[step]
        return step in risky, then.end is not None, then.state in seen, len(then.legal_steps)

    return min(steps, key=dullness)


def _has_circled(replay: Replay) -> bool:
    """Whether a position has come again since a pawn last moved."""
    since = [*takewhile(lambda each: each.step and each.step.piece != PAWN.name, replay.history())]
    return len({each.state for each in since}) < len(since)
