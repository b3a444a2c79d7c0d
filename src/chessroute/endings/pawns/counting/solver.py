"""A `PawnSolver` for one whole answer: it also counts moves, and shares the work among the answer's parts."""

from collections.abc import Iterator
from contextlib import contextmanager

from chessroute.endings.goals import ForceGoal, final_result
from chessroute.endings.lines import Ply
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.counting.counter import MoveCounter
from chessroute.endings.pawns.solver import PawnSolver
from chessroute.endings.state import COLORS, EndingState
from chessroute.model.board import Board
from chessroute.model.step import Color, Step

_RESERVE = 0.1
_BEST_MOVE, _OPTIONS, _LENGTH, _LINE, _ONLY_MOVES, _OPTIONS_LENGTHS = 0.25, 0.3, 0.25, 0.1, 0.03, 0.06
"""The most that each part may take, as a share of the whole allowance. The result itself may take it all, and
then the parts share a reserve."""


class CountingSolver(PawnSolver):
    """Under `promote` and a square, `moves` is exact where `prepare` had the work to count them."""

    def __init__(self, goal: ForceGoal, board: Board, allowance: Allowance) -> None:
        super().__init__(goal, board, allowance)
        self._seconds = allowance.seconds_left
        self._counters = {color: MoveCounter(self._prover, color) for color in COLORS if goal != "mate"}
        self._lengths: dict[EndingState, int] = {}

    def prepare(self, state: EndingState) -> None:
        """Does all the work for `worth`, `plays` and `line`, which then only look up what was found."""
        winner = self.worth(state).winner
        self.allowance.grant(self.allowance.seconds_left + _RESERVE * self._seconds)
        with self._part(_BEST_MOVE):
            self.best_play(state)
        with self._part(_OPTIONS):
            self.plays(state)
        if winner in self._counters:
            with self._part(_LENGTH):
                self._count_line(state, winner, self._counters[winner].moves(state))
        with self._part(_LINE):
            line = super().line(state)
            with self._part(_ONLY_MOVES):
                self._find_only_moves([ply for ply in line if ply.before.turn == winner])
        with self._part(_OPTIONS_LENGTHS):
            self._count_options(state)
        self.allowance.grant(0)

    def line(self, state: EndingState) -> list[Ply]:
        line, winner = super().line(state), self.worth(state).winner
        return [
            ply._replace(is_only=self._is_only_win(ply)) if ply.before.turn == winner else ply for ply in line
        ]

    @contextmanager
    def _part(self, share: float) -> Iterator[None]:
        with self.allowance.at_most(min(share * self._seconds, 0.6 * self.allowance.seconds_left)):
            yield

    def _length(self, state: EndingState) -> int | None:
        return self._lengths.get(state, super()._length(state))

    def _count_line(self, state: EndingState, winner: Color, moves: int) -> None:
        """Nothing is noted unless the whole line is found, so that a length always comes with its line."""
        line = []
        while moves:
            step = self._exact_step(state, winner, moves)
            line.append((state, moves, step))
            state, moves = state.after(step), moves - (state.turn == winner)
        for before, length, step in line:
            self._lengths[before], self._chosen[before] = length, step
            self._note_win(before, step, winner)

    def _exact_step(self, state: EndingState, winner: Color, moves: int) -> Step:
        """The winner's move that wins within one less, or the loser's that does not lose within one less."""
        for step, after in _natural_order(state):
            result = final_result(self.goal, state, step, after)
            is_quick = (
                result.winner == winner if result else self._counters[winner].wins_within(after, moves - 1)
            )
            if is_quick == (state.turn == winner):
                return step
        raise AssertionError(f"no move bears out a win in {moves}")

    def _count_options(self, state: EndingState) -> None:
        for seconds in self.allowance.turns():
            uncounted = [play for play in self._known_plays(state) if play.worth.moves is None]
            if not (uncounted := [play for play in uncounted if play.worth.winner in self._counters]):
                return
            for _, after, (winner, _), _ in uncounted:
                with self.allowance.at_most(seconds):
                    assert winner is not None
                    self._lengths[after] = self._counters[winner].moves(after)

    def _find_only_moves(self, plies: list[Ply]) -> None:
        for ply in plies:
            with self.allowance.at_most(_ONLY_MOVES * self._seconds / len(plies)):
                self._is_only_win(ply)

    def _is_only_win(self, ply: Ply) -> bool:
        state = ply.before
        others = [(step, after) for step, after in state.plays() if step != ply.play.step]
        for step, after in others:
            result = final_result(self.goal, state, step, after)
            if (result.winner == state.turn if result else self.wins(after, state.turn)) is not False:
                return False
        return bool(others)


def _natural_order(state: EndingState) -> list[tuple[Step, EndingState]]:
    """Of moves that are equally good, a line shows a promotion or a capture first, and then a pawn's move."""
    return sorted(
        state.plays(),
        key=lambda each: (not each[0].promotion, not state.taken_by(each[0]), each[0].piece != "pawn"),
    )
