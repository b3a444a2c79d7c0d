"""The whole answer for one position: the result, the best line, and the worth of every move."""

from chessroute.endings.lines import best_line, has_only_move, outlasts_fifty_moves
from chessroute.endings.notation import is_chess, written
from chessroute.endings.results import Force, ForceOption
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState, is_pawn, opponent
from chessroute.model.errors import InputError


def force_answer(solver: EndingSolver, state: EndingState, clock: int = 0) -> Force:
    """`clock` counts the half-moves since the last capture or pawn move."""
    if (worth := solver.settled(state)) is not None:
        return Force(solver.goal, *worth, (), (), state)
    solver.prepare(state)
    plays, line, as_chess = solver.plays(state), best_line(solver, state), is_chess(state.setup)
    if line:
        plays.sort(key=lambda play: play.step != line[0].play.step)
    options: list[ForceOption] = []
    for play in plays:
        step, notation = written(state, play.step, as_chess=as_chess)
        options.append(ForceOption(step, *play.worth, notation, not options and has_only_move(plays)))
    spelt = [written(ply.before, ply.play.step, as_chess=as_chess) for ply in line]
    winner, moves = plays[0].worth
    return Force(
        solver.goal,
        winner,
        moves,
        tuple(step for step, _ in spelt),
        tuple(options),
        state,
        tuple(notation + "!" * ply.is_only for ply, (_, notation) in zip(line, spelt, strict=True)),
        winner is not None and outlasts_fifty_moves(line, clock),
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
