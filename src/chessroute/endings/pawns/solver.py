"""Who wins an ending of kings and many pawns, and how, as far as an allowance of work can prove it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from chessroute.endings.goals import ForceGoal, Play, Worth, final_result, standing_result
from chessroute.endings.lines import Ply, drawing_line
from chessroute.endings.pawns.allowance import Allowance, OutOfWorkError
from chessroute.endings.pawns.choice import resisting_move, winning_move
from chessroute.endings.pawns.claims import PROMOTE, SURE_MATE
from chessroute.endings.pawns.wins import WinProver
from chessroute.endings.state import COLORS, EndingState, is_pawn, is_royal, opponent
from chessroute.model.board import CHESSBOARD, Board
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_PROOF_PAWNS
from chessroute.model.messages import Option, Remedy
from chessroute.model.square import Square
from chessroute.model.step import Color, Step

_LEAST_HEIGHT = 5
"""On a lower board a pawn's double step promotes."""
_LONGEST_LINE, _DRAWN_LOOKUPS = 200, 300
_GLANCE_SECONDS = 0.02
_UNDERDOG_SHARE = 1 / 8
"""Of the work, for a side whose opponent is known to promote first."""


class UndecidedError(LimitError):
    """The result is not proved. The sides in `cannot_win` are proved not to win, and the message says so."""

    cannot_win: tuple[Color, ...] = ()


def is_pawn_ending(state: EndingState) -> bool:
    """Whether `PawnSolver` takes the position: a king each, pawns, and at most one queen, within 8x8."""
    setup = state.setup
    kings = [man for man in setup.men.values() if is_royal(man)]
    pawns = [square for square, man in setup.men.items() if is_pawn(man) and not is_royal(man)]
    pieces = [man.piece.name for man in setup.men.values() if not is_pawn(man) and not is_royal(man)]
    return (
        setup.width <= 8
        and _LEAST_HEIGHT <= setup.height <= 8
        and sorted((man.color, man.piece.name) for man in kings) == [("black", "king"), ("white", "king")]
        and len(pawns) <= MAX_PROOF_PAWNS
        and all(0 < square.y < setup.height - 1 for square in pawns)
        and pieces in ([], ["queen"])
    )


class PawnSolver:
    """Proved answers under one goal on one board, which is "mate", "promote" or a square.

    All that has been proved is kept, and costs nothing to ask again. Positions must be legal.
    """

    def __init__(
        self, goal: ForceGoal = "mate", board: Board = CHESSBOARD, allowance: Allowance | None = None
    ) -> None:
        self.goal, self.allowance = goal, allowance or Allowance()
        self._board, self._prover = board, WinProver(goal, board, self.allowance)
        self._chosen: dict[EndingState, Step] = {}
        self._results: dict[tuple[EndingState, Color], bool | None] = {}

    def under(self, goal: ForceGoal) -> "PawnSolver":
        """A solver for another goal, which shares this one's work: `mate` starts by proving `promote`."""
        other = PawnSolver(goal, self._board, self.allowance)
        other._prover.search = self._prover.search
        return other

    def wins(self, state: EndingState, color: Color) -> bool | None:
        """Whether the side wins; None if that is not proved either way."""
        if (state, color) not in self._results:
            with suppress(OutOfWorkError):
                self._results[state, color] = self._prover.wins(state, color)
        return self._results.get((state, color))

    def worth(self, state: EndingState) -> Worth:
        """`moves` is None, since a proof does not count them. Raises `UndecidedError`."""
        list(self._deciding([state]))
        if (worth := self._known(state)) is None:
            raise self._refusal(state)
        return worth

    @property
    def quiet_plies(self) -> int:
        """The most half-moves to a capture, a pawn's move or mate, at any stage of any win proved so far."""
        moves = self._prover.search.most_quiet_moves(SURE_MATE if self.goal == "mate" else PROMOTE)
        # Besides those and their answers: the last move, the loser's first, and one to forgo en passant.
        return 2 * moves + 3

    def plays(self, state: EndingState) -> list[Play]:
        """The legal moves whose result can be proved, `best_play` first. They share all the work left."""
        if standing_result(self.goal, state):
            return []
        best = self.best_play(state)
        list(self._deciding(self._children(state)))
        return sorted(
            self._known_plays(state),
            key=lambda play: (not best or play.step != best.step, play.worth.rank(state.turn)),
        )

    def best_play(self, state: EndingState) -> Play | None:
        """A move that keeps the result, and in a win makes progress; None if none is proved."""
        if state not in self._chosen and not standing_result(self.goal, state):
            with suppress(OutOfWorkError, UndecidedError):
                if (step := self._choice(state, self.worth(state).winner)) is not None:
                    self._chosen[state] = step
        if (step := self._chosen.get(state)) is None:
            return None
        return self._play(state, step, state.after(step))

    def line(self, state: EndingState) -> list[Ply]:
        """Both sides' moves, while the work lasts. Under `mate` a win is followed to its promotion."""
        if self.worth(state).winner is None:
            return list(drawing_line(self._plays_at_a_glance, state, _DRAWN_LOOKUPS))
        line: list[Ply] = []
        while len(line) < _LONGEST_LINE and (play := self.best_play(state)) is not None:
            line.append(Ply(state, play, False))
            ends = final_result("promote" if self.goal == "mate" else self.goal, state, play.step, play.after)
            if ends is not None:
                break
            state = play.after
        return line

    def wins_by_kings(
        self, state: EndingState, color: Color, asked: NDArray[np.bool_] | None = None
    ) -> NDArray[np.int8]:
        """WINS, DOES_NOT_WIN, NOT_PROVED or ILLEGAL, by the white king's square and the black king's.

        The squares are numbered rank by rank. Work goes only into the placements `asked` for, by default all.
        It takes at most half of what is left, since such questions come several at a time.
        """
        with self.allowance.at_most(self.allowance.seconds_left / 2):
            return self._prover.wins_by_kings(state, color, asked)

    def _choice(self, state: EndingState, winner: Color | None) -> Step | None:
        if winner is None:
            known = self._known_plays(state)
            steps = {after: step for step, after in state.plays()}
            decided = (
                self._play(state, steps[after], after) for after in self._deciding(self._children(state))
            )
            return next(
                (play.step for play in chain(known, decided) if play and play.worth.winner is None), None
            )
        step = (
            winning_move(self._prover, state) if winner == state.turn else resisting_move(self._prover, state)
        )
        if step is not None:
            self._note_win(state, step, winner)
        return step

    def _note_win(self, state: EndingState, step: Step, winner: Color) -> None:
        after = state.after(step)
        if final_result(self.goal, state, step, after) is None:
            self._results[after, winner], self._results[after, opponent(winner)] = True, False

    def _children(self, state: EndingState) -> list[EndingState]:
        """The positions after the moves that do not end the game, with what this one proves of them."""
        children = [after for step, after in state.plays() if not final_result(self.goal, state, step, after)]
        for after in children:
            if self._results.get((state, state.turn)) is False:
                self._results[after, state.turn] = False
            if self._results.get((state, after.turn)):
                self._results[after, after.turn] = True
        return children

    def _deciding(self, states: Sequence[EndingState]) -> Iterator[EndingState]:
        """Works on each position and each side in turn, and yields the positions as they are decided."""
        for seconds in self.allowance.turns():
            for state in states:
                for color in self._open_sides(state):
                    is_underdog = self._prover.promotes_first(state, opponent(color))
                    with self.allowance.at_most(seconds * (_UNDERDOG_SHARE if is_underdog else 1)):
                        if self.wins(state, color):
                            self._results[state, opponent(color)] = False
                if self._known(state) is not None:
                    yield state
            if not (states := [state for state in states if self._open_sides(state)]):
                return

    def _open_sides(self, state: EndingState) -> list[Color]:
        """Those of which more work may yet tell whether they win."""
        if any(self._results.get((state, color)) for color in COLORS):
            return []
        return [color for color in (state.turn, opponent(state.turn)) if (state, color) not in self._results]

    def _known(self, state: EndingState) -> Worth | None:
        results = [self._results.get((state, color)) for color in COLORS]
        if True in results:
            return Worth(COLORS[results.index(True)], self._length(state))
        return None if None in results else Worth()

    def _length(self, state: EndingState) -> int | None:
        return 0 if standing_result(self.goal, state) else None

    def _play(self, state: EndingState, step: Step, after: EndingState) -> Play | None:
        result = final_result(self.goal, state, step, after)
        worth = result or self._known(after)
        return worth and Play(step, after, worth.before_move_by(state.turn), result is not None)

    def _known_plays(self, state: EndingState) -> list[Play]:
        return list(filter(None, (self._play(state, step, after) for step, after in state.plays())))

    def _plays_at_a_glance(self, state: EndingState) -> list[Play]:
        with self.allowance.at_most(_GLANCE_SECONDS):
            return self.plays(state)

    def _refusal(self, state: EndingState) -> UndecidedError:
        cannot_win = tuple(color for color in COLORS if self._results.get((state, color)) is False)
        deed = "win" if self.goal == "mate" else "force a safe promotion first"
        facts = [
            f"{color.title()} cannot {deed}" for color in cannot_win if not isinstance(self.goal, Square)
        ]
        if self.goal == "mate":
            firsts = {color: self._prover.promotes_first(state, color) for color in COLORS}
            facts += [f"{color.title()} queens first" for color in COLORS if firsts[color]]
            facts += ["neither side can force a safe promotion first"] * (set(firsts.values()) == {False})
        proved = f"it is proved only that {' and that '.join(facts)}" if facts else "nothing is proved"
        if self._open_sides(state):
            remedy = Remedy("{} raises the limit", Option("max_states"))
            error = UndecidedError(f"the ending is not decided within the limit of work: {proved}", remedy)
        else:
            error = UndecidedError(f"the result turns on play with queens, among too many men: {proved}")
        error.cannot_win = cannot_win
        return error
