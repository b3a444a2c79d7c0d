"""Best play: the move to make in a position, and the line that follows from such moves."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from chessroute.endings.goals import Play, Worth
from chessroute.endings.state import PAWN, EndingState

_PlaysOf = Callable[[EndingState], list[Play]]

FIFTY_MOVE_PLIES = 100
_DRAWN_PLIES = 12
_DRAWN_LOOKUPS = 2000
"""A drawn line has no end of its own. It stops after so many half-moves, or positions looked up."""


class Ply(NamedTuple):
    """One move of a line. It `is_only` if there are others, and each of them spoils the result."""

    before: EndingState
    play: Play
    is_only: bool


def has_only_move(state: EndingState, plays: Sequence[Play]) -> bool:
    """Whether the first of the moves, which are best first, is known to be alone in keeping the result."""
    is_alone = len(plays) > 1 and plays[0].worth.winner != plays[1].worth.winner
    return is_alone and len(plays) == len(list(state.plays()))


def outlasts_fifty_moves(line: Sequence[Ply], clock: int) -> bool:
    """Whether a draw could be claimed before the line's end. `clock` counts the quiet half-moves so far."""
    for before, play, _ in line:
        if clock >= FIFTY_MOVE_PLIES:
            return True
        clock = 0 if play.step.piece == PAWN.name or before.taken_by(play.step) else clock + 1
    return False


def winning_line(
    each_play: Callable[[EndingState], Iterator[Play]], state: EndingState, worth: Worth
) -> Iterator[Ply]:
    """The quickest win against the longest defence. `worth` is the position's, with its moves counted."""
    while worth.moves:
        is_winners, best, wins, others = state.turn == worth.winner, None, 0, 0
        for play in each_play(state):
            best = best or (play if play.worth == worth else None)
            wins += play.worth.winner == state.turn
            others += play.worth.winner != state.turn
            if best and (wins > 1 or not is_winners):
                break
        assert best is not None
        yield Ply(state, best, wins == 1 and others > 0)
        state, worth = best.after, worth._replace(moves=worth.moves - is_winners)


def drawing_line(plays_of: _PlaysOf, state: EndingState, most_lookups: int = _DRAWN_LOOKUPS) -> Iterator[Ply]:
    """The line goes on for as long as a side can go wrong, or can give the other the chance to."""
    seen, lookups = set[EndingState](), 0
    while state not in seen and len(seen) < _DRAWN_PLIES and lookups < most_lookups:
        seen.add(state)
        plays = plays_of(state)
        if all(play.worth.winner for play in plays):
            return
        play, is_trap, cost = _sharpest(plays_of, plays)
        if not is_trap and plays[-1].worth.winner is None:
            return
        yield Ply(state, play, has_only_move(state, plays))
        if play.is_final:
            return
        state, lookups = play.after, lookups + cost


def _sharpest(plays_of: _PlaysOf, plays: Sequence[Play]) -> tuple[Play, bool, int]:
    """The draw with the fewest good answers, whether it has a bad one, and the positions looked up."""
    rated: list[tuple[bool, int, bool, int, int, Play]] = []
    lookups = 0
    for play in plays:
        if play.worth.winner is None:
            answers = [] if play.is_final else plays_of(play.after)
            good = [answer.step for answer in answers if answer.worth.winner is None]
            is_obvious = any(map(play.after.taken_by, good))
            # A move that no answer can spoil is no trap, however few answers it leaves.
            rated.append((len(good) == len(answers), len(good), is_obvious, -len(answers), len(rated), play))
            lookups += len(answers)
    is_harmless, *_, best = min(rated)
    return best, not is_harmless, lookups
