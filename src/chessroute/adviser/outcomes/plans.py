"""Plans in a proved position: the routes of the best lines, and the user's own against the best defence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess
from chess import BB_SQUARES

from chessroute.adviser.advice import Plan, Role
from chessroute.adviser.plans.candidates import MAX_MOVES, Candidate
from chessroute.adviser.plans.verdicts import is_open, line_steps
from chessroute.analysis.proofs.choices import Choice, best_choice
from chessroute.analysis.proofs.prover import Proof, is_worse
from chessroute.explain.endings.reasons import Verbs, explanation_of, failure_of
from chessroute.positions.board import man_on, side_name
from chessroute.positions.manoeuvre import manoeuvre_of, notation_of, step_of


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
    purpose, reasons = explanation_of(first, proof, verbs)
    return Plan(
        steps[0].piece,
        steps[0].start,
        steps[-1].target,
        len(steps),
        steps,
        notation_of(steps[0].start, steps),
        warnings=(),
        reasons=reasons,
        purpose=purpose,
        counter=None,
        holds=True,
        line=spelled,
    )


def judged_plan(best: Choice, proof: Proof, verbs: Verbs, candidate: Candidate) -> Plan:
    """The user's plan holds if every step keeps the result, while the other side plays its best."""
    board, steps = best.board, candidate.line
    manoeuvre = replace(manoeuvre_of(board, candidate.start, steps), warnings=())
    moves: list[chess.Move] = []
    holds, counter = _followed(best, verbs, steps, moves)
    line = line_steps(board, _with_roles(moves))
    if steps[0] in best.proof.keeping:
        purpose, reasons = explanation_of(Choice(best.proof, steps[0]), proof, verbs)
    elif steps[0] in best.proof.spoiling:
        purpose, reasons = "error", (f"{board.san(steps[0])} {failure_of(best, steps[0], verbs)}.",)
        counter = f"{side_name(board.turn)} needs {best.san} instead."
    else:
        purpose, reasons = "unproved", (f"What {board.san(steps[0])} leads to is not proved.",)
    opening = {True: "It holds", False: "It does not hold", None: "It is proved only as far as"}[holds]
    if holds and best.outcome == "loss":
        opening = "It can be played, but loses"
    return Plan(
        **vars(manoeuvre),
        reasons=reasons,
        purpose=purpose,
        counter=counter,
        holds=holds,
        line=line,
        verdict=f"{opening}: {board.variation_san(moves)}." if moves else None,
        stopped_by=line[-1] if holds is False and line[-1].role == "reply" else None,
        asked=True,
    )


def _followed(
    best: Choice, verbs: Verbs, steps: Sequence[chess.Move], moves: list[chess.Move]
) -> tuple[bool | None, str | None]:
    """Plays the steps and their answers into `moves`. Returns whether they hold, and if not, why."""
    for done, step in enumerate(steps, 1):
        board, outcome = best.board, best.proof.outcomes.get(step)
        if not board.is_legal(step):
            if board.color_at(step.from_square) != board.turn:
                return False, f"{side_name(not board.turn)} takes a man that the plan needs."
            return (
                False,
                f"Then {man_on(board, step.from_square)} cannot go to {chess.square_name(step.to_square)}.",
            )
        if outcome is None:
            return None, None
        answer = best.refutation(step)
        moves += [step, answer.move] if answer else [step]
        if is_worse(outcome, best.outcome):
            needs = f"{side_name(board.turn)} needs {best.san} instead"
            return False, f"{board.san(step)} {failure_of(best, step, verbs)}. {needs}."
        if done < len(steps):
            onward = answer and best_choice(best.proof.prover, answer.after)
            if not onward:
                is_over = (answer.after if answer else best.played(step)).is_game_over()
                return (False, "The game is over before the plan is.") if is_over else (None, None)
            best = onward
    return True, None


def _with_roles(moves: Sequence[chess.Move]) -> list[tuple[chess.Move, Role]]:
    return [(move, "reply" if ply % 2 else "route") for ply, move in enumerate(moves)]
