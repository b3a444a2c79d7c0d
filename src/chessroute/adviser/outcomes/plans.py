"""Plans in a proved position: the routes of the best lines, and the user's own against the best defence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess
from chess import BB_SQUARES

from chessroute.adviser.advice import Plan
from chessroute.adviser.plans.candidates import MAX_MOVES
from chessroute.adviser.plans.verdicts import judged, line_steps, plan_of
from chessroute.analysis.playout import Role
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Candidate, is_open
from chessroute.explain.endings.reasons import Verbs, explanation_of
from chessroute.explain.endings.verdicts import first_step, followed, proved_verdict
from chessroute.positions.manoeuvre import Manoeuvre, manoeuvre_of, notation_of, step_of


def proved_plans(
    best: Choice, proof: Proof, verbs: Verbs, men: chess.Bitboard, min_moves: int
) -> Iterator[Plan]:
    """One plan for each man that has one, the best move's first.

    A move that is second best could go round in circles, so it is offered only if the best is not asked for.
    """
    moves = [move for move in proof.keeping if BB_SQUARES[move.from_square] & men]
    served: set[chess.Square] = set()
    firsts = proof.equals if best.move in proof.equals else [best.move]
    while moves and not served:
        equals = [each for each in firsts if each in moves] or proof.best_among(moves) or moves
        for move in sorted(equals, key=lambda move: (move != best.move, -proof.log_chances[move])):
            if move.from_square not in served:
                choice = best if move == best.move else Choice(best.proof, move)
                if len(route := _route(choice)) >= min_moves:
                    served.add(move.from_square)
                    yield _plan(route, proof, verbs)
        moves = [move for move in moves if move not in equals]


def _route(choice: Choice) -> list[Choice]:
    """The first man's steps, up to a capture, a promotion or a check. Only a winner has cause to go back.

    Like any plan, it can be followed on the diagram: it ends before a step that needs the other side's moves.
    """
    route = [choice]
    for each in choice.line(2 * MAX_MOVES - 1)[2::2]:
        last = route[-1]
        has_ended = last.board.is_capture(last.move) or last.move.promotion or last.after.is_check()
        is_back = any(step.start == each.target for step in route)
        if each.start != last.target or has_ended or (is_back and choice.outcome != "win"):
            break
        if not is_open(choice.board, [step.move for step in (*route, each)]):
            break
        route.append(each)
    return route


def _plan(route: Sequence[Choice], proof: Proof, verbs: Verbs) -> Plan:
    first = route[0]
    line = _with_roles([each.move for each in first.line(2 * len(route))])
    spelled = line_steps(first.board, line)
    steps = tuple(step_of(each.board, each.move) for each in route)
    start = steps[0].start
    notation = notation_of(start, steps)
    manoeuvre = Manoeuvre(steps[0].piece, start, steps[-1].target, len(steps), steps, notation, ())
    return judged(plan_of(manoeuvre, *explanation_of(first, proof, verbs)), True, spelled, ())


def judged_plan(best: Choice, proof: Proof, verbs: Verbs, candidate: Candidate) -> Plan:
    """The user's plan holds if every step keeps the result, while the other side plays its best."""
    board, steps = best.board, candidate.line
    moves: list[chess.Move] = []
    holds, counter = followed(best, verbs, steps, moves)
    line = line_steps(board, _with_roles(moves))
    plan = plan_of(manoeuvre_of(board, candidate.start, steps), *first_step(best, proof, verbs, steps[0]))
    plan = judged(plan, holds, line, [proved_verdict(best, holds, moves)] if moves else [], counter)
    stopper = line[-1] if holds is False and line[-1].role == "reply" else None
    return replace(plan, stopped_by=stopper, asked=True)


def _with_roles(moves: Sequence[chess.Move]) -> list[tuple[chess.Move, Role]]:
    return [(move, "reply" if ply % 2 else "route") for ply, move in enumerate(moves)]
