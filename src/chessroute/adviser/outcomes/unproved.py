"""Endings whose result is not proved, where a search to a fixed depth sees too little."""

from collections.abc import Mapping
from dataclasses import replace

import chess

from chessroute.adviser.advice import Advice
from chessroute.adviser.plans.ranking import FAILING_LOSS
from chessroute.analysis.combinations import SHORT_MATE
from chessroute.analysis.proofs.prover import Prover
from chessroute.engine.budgets import ENDING_NODES, ENDING_RIVAL_NODES
from chessroute.engine.lines import Line, Searcher, capped
from chessroute.explain.claims import texts
from chessroute.explain.endings.verdicts import only_move, safe_move
from chessroute.explain.reasons.finders import PLAIN
from chessroute.positions.lines import move_of
from chessroute.progress import report

_RIVALS = 3
_SAYING_LITTLE = (PLAIN, "king's march", "king's raid")


def deep_lines(board: chess.Board, searcher: Searcher) -> tuple[chess.Move, dict[chess.Move, Line]]:
    """The best move, and a line for every move.

    Unless there is a short mate, the best is searched by nodes, and then the best of the rest, until one
    falls short. No move that was seen less deeply is rated above that one.
    """
    rest, found = searcher.lines(board), dict[chess.Move, Line]()
    best = max(rest.values(), key=lambda line: line.score)
    if 0 < best.mate_in <= SHORT_MATE:
        return best.moves[0], rest
    for done in range(min(len(rest), 1 + _RIVALS)):
        report("searching the ending", done, 1 + _RIVALS)
        nodes, among = (ENDING_RIVAL_NODES, list(rest)) if found else (ENDING_NODES, None)
        last = searcher.best_line(board, nodes=nodes, among=among)
        best = next(iter(found.values()), last)
        found[last.moves[0]] = last = Line(min(last.score, best.score), last.moves)
        del rest[last.moves[0]]
        if best.damped_score - last.damped_score >= FAILING_LOSS:
            break
    return best.moves[0], found | capped(rest, last)


def with_fact(advice: Advice, lines: Mapping[chess.Move, Line], prover: Prover, queening: Prover) -> Advice:
    """What is known of the best move of a pawn ending replaces any reason that says little."""
    board, plan = chess.Board(advice.fen), advice.best_plan
    if len(lines) < 2 or not advice.best_move or not (plan or advice.best_move_reason):
        return advice
    first = move_of(advice.best_move)
    others = (line.damped_score for move, line in lines.items() if move != first)
    is_far_ahead = lines[first].damped_score - max(others) >= FAILING_LOSS
    only = only_move(board, first, prover, is_far_ahead=is_far_ahead)
    if not (fact := only or safe_move(board, first, prover, queening)):
        return advice
    if plan is None:
        is_replaced = advice.claims[-1].kind in _SAYING_LITTLE
        return (
            replace(advice, best_move_reason=fact.text, claims=(*advice.claims[:-1], fact))
            if is_replaced
            else advice
        )
    reasons = (fact,) if plan.claims[0].kind in _SAYING_LITTLE else (plan.claims[0], fact)
    claims = (*reasons, *plan.claims[len(plan.reasons) :])
    purpose = plan.purpose if reasons[1:] else fact.kind
    told = replace(plan, reasons=texts(reasons), purpose=purpose, claims=claims)
    return replace(advice, plans=tuple(told if each is plan else each for each in advice.plans))
