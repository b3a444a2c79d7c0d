"""The whole answer for one position: the result, the best line, and the worth of every move."""

from dataclasses import replace
from typing import TypeAlias

from chessroute.endings.goals import ForceGoal, standing_result
from chessroute.endings.lines import has_only_move, outlasts_fifty_moves
from chessroute.endings.notation import is_chess, written
from chessroute.endings.pairs import numbered_groups
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.counting.solver import CountingSolver
from chessroute.endings.pawns.solver import is_pawn_ending
from chessroute.endings.results import Force, ForceOption
from chessroute.endings.solver import EndingSolver
from chessroute.endings.squares import find_correspondence, find_key_squares
from chessroute.endings.state import EndingState, is_pawn, is_royal, opponent
from chessroute.endings.tables.store import TooManyPositionsError
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_ENDING_STATES, MAX_PROOF_SECONDS
from chessroute.model.step import Color

_AnySolver: TypeAlias = EndingSolver | CountingSolver


def solve_state(
    state: EndingState,
    goal: ForceGoal,
    *,
    clock: int = 0,
    corresponding: bool = False,
    key_squares: bool = False,
    max_states: int = MAX_ENDING_STATES,
) -> Force:
    """What `force` answers for a legal position. `clock` is as in `force_answer`."""
    kings = sorted(man.color for man in state.setup.men.values() if is_royal(man))
    if (corresponding or key_squares) and kings != ["black", "white"]:
        raise InputError("corresponding squares and key squares need one king on each side")
    solver = solver_for(state, goal, max_states)
    answer = force_answer(solver, state, clock)
    if isinstance(solver, CountingSolver):
        solver.allowance.grant(_proof_seconds(max_states))
    if corresponding:
        pairs, in_play, is_complete = find_correspondence(solver, state)
        groups = numbered_groups(in_play, state)
        answer = replace(
            answer, corresponding=tuple(pairs), groups=groups, squares_incomplete=not is_complete
        )
    if key_squares:
        color = _attacker(answer)
        squares, entries, is_complete = find_key_squares(solver, state, color)
        answer = replace(answer, key_squares=tuple(squares), key_entries=tuple(entries), key_side=color)
        answer = replace(answer, squares_incomplete=answer.squares_incomplete or not is_complete)
    return answer


def _attacker(answer: Force) -> Color:
    """Whose key squares are wanted: the traveller's side, the winner, the one with more men, or the mover."""
    state = answer.state
    if state.traveller is not None:
        return state.setup.men[state.traveller].color
    colors = [man.color for man in state.setup.men.values()]
    return answer.winner or max(state.turn, opponent(state.turn), key=colors.count)


def _proof_seconds(max_states: int) -> float:
    return MAX_PROOF_SECONDS * max_states / MAX_ENDING_STATES


def solver_for(state: EndingState, goal: ForceGoal, max_states: int) -> _AnySolver:
    """Tables where they are within the limit, since they know the length of every win; otherwise a proof."""
    setup = state.setup
    tables, pawns = EndingSolver(goal, setup.board, max_states), sum(map(is_pawn, setup.men.values()))
    if goal == "capture" or not pawns or not is_pawn_ending(state):
        return tables
    # Finding that the tables are too many takes time itself, so it is not tried where they surely are.
    if (setup.width * setup.height) ** len(setup.men) * 4**pawns <= 2 * max_states:
        try:
            tables.unsolved_size(state)
            return tables
        except TooManyPositionsError:
            pass
    return CountingSolver(goal, setup.board, Allowance(_proof_seconds(max_states)))


def force_answer(solver: _AnySolver, state: EndingState, clock: int = 0) -> Force:
    """The result, the best line and each option. `clock` counts half-moves towards the fifty-move rule."""
    if (worth := standing_result(solver.goal, state)) is not None:
        return Force(solver.goal, *worth, (), (), state)
    solver.prepare(state)
    line, plays, as_chess = solver.line(state), solver.plays(state), is_chess(state.setup)
    if line:
        plays.sort(key=lambda play: play.step != line[0].play.step)
    options: list[ForceOption] = []
    for play in plays:
        step, notation = written(state, play.step, as_chess=as_chess)
        options.append(ForceOption(step, *play.worth, notation, not options and has_only_move(state, plays)))
    spelt = [written(ply.before, ply.play.step, as_chess=as_chess) for ply in line]
    decided = {play.step for play in plays}
    undecided = [written(state, step, as_chess=as_chess) for step, _ in state.plays() if step not in decided]
    winner, moves = solver.worth(state)
    return Force(
        solver.goal,
        winner,
        moves,
        tuple(step for step, _ in spelt),
        tuple(options),
        state,
        tuple(notation + "!" * ply.is_only for ply, (_, notation) in zip(line, spelt, strict=True)),
        winner is not None and outlasts_fifty_moves(line, clock),
        undecided=tuple(step for step, _ in undecided),
        undecided_notations=tuple(notation for _, notation in undecided),
    )


def check_possible(state: EndingState) -> None:
    """Refuse a position that the rules of play do not cover."""
    if not state.setup.men:
        raise InputError("the position is impossible: the board is empty")
    for square, man in state.setup.men.items():
        if is_pawn(man) and square.y == (state.setup.height - 1 if man.color == "white" else 0):
            raise InputError(f"the position is impossible: the pawn on {square} stands on its last rank")
    if state.is_in_check(waiting := opponent(state.turn)):
        raise InputError(f"the position is impossible: {waiting.title()} is in check, but is not to move")
