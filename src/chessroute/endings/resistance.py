"""The move of an opponent who makes no mistake, and who plays on while there is anything to try."""

from chessroute.endings.goals import StateAftermath
from chessroute.endings.replay import Replay, move_code
from chessroute.endings.results import Force
from chessroute.model.step import Step


def opponents_step(answer: Force, replay: Replay) -> Step | None:
    """The quickest win, the longest defence, or the best trap; None if no move is proved to keep the result.

    In a draw with no trap to set he keeps the game and his men, avoids repeating, and cramps the other side.
    """
    if answer.steps:
        return answer.steps[0]
    seen = {each.state for each in replay.history()}

    def dullness(step: Step) -> tuple[bool, bool, bool, int]:
        after = replay.after(move_code(step))
        may_lose_a_man = StateAftermath(after.state).can_capture()
        return after.end is not None, may_lose_a_man, after.state in seen, len(after.legal_steps)

    steps = [option.step for option in answer.options if option.winner == answer.winner]
    return min(steps, key=dullness, default=None) if answer.winner is None else next(iter(steps), None)
