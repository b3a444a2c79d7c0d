"""How a move in an ending is written: in SAN where it is chess, and otherwise in full, as in Fc3×b2."""

from chessroute.endings.state import EndingState, is_pawn
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Spelling
from chessroute.model.step import Step
from chessroute.positions.manoeuvre import PositionStep

_name = Spelling().name


def is_chess(setup: Setup) -> bool:
    """Whether the board is 8x8, and each letter stands for its orthodox piece."""
    return (setup.width, setup.height) == (8, 8) and all(man.is_orthodox for man in setup.men.values())


def written(state: EndingState, step: Step, *, as_chess: bool) -> tuple[Step, str]:
    """The step as a result gives it, which in chess has `uci` and `san`, and its notation."""
    after, man = state.after(step), state.setup.men[step.start]
    takes = state.taken_by(step) is not None
    becomes = Chessman.of(step.promotion).letter if step.promotion else ""
    ending = f"={becomes}" if becomes else ""
    if after.is_in_check(after.turn):
        ending += "+" if any(after.plays()) else "#"
    if not as_chess:
        return step, f"{man.letter}{step.start}{'×' if takes else '–'}{step.target}{ending}"
    start, target = _name(step.start), _name(step.target)
    who = start[0] * takes if is_pawn(man) else man.letter + _distinction(state, step)
    san = f"{who}{'x' * takes}{target}{ending}"
    return PositionStep(**vars(step), uci=start + target + becomes.lower(), san=san), san


def _distinction(state: EndingState, step: Step) -> str:
    """As much of the start as tells the man from his likes who could go to the same square."""
    men, start = state.setup.men, _name(step.start)
    if list(men.values()).count(men[step.start]) == 1:
        return ""
    alike = (each for each, _ in state.plays() if (each.piece, each.target) == (step.piece, step.target))
    rivals = [_name(each.start) for each in alike if each.start != step.start]
    return next(part for part in ("", *start, start) if not any(part in rival for rival in rivals))
