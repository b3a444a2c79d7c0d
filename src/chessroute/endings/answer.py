"""The whole answer for one position: the result, the best line, and the worth of every move."""

from typing import TypeAlias

from chessroute.endings.goals import ForceGoal
from chessroute.endings.lines import has_only_move, outlasts_fifty_moves
from chessroute.endings.notation import is_chess, written
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.counting.solver import CountingSolver
from chessroute.endings.pawns.solver import is_pawn_ending
from chessroute.endings.results import Force, ForceOption
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState, is_pawn, opponent
from chessroute.endings.tables.store import TooManyPositionsError
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_ENDING_STATES, MAX_PROOF_SECONDS

_AnySolver: TypeAlias = EndingSolver | CountingSolver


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
    return CountingSolver(goal, setup.board, Allowance(MAX_PROOF_SECONDS * max_states / MAX_ENDING_STATES))


def force_answer(solver: _AnySolver, state: EndingState, clock: int = 0) -> Force:
    """`clock` counts the half-moves since the last capture or pawn move."""
    if (worth := solver.settled(state)) is not None:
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
