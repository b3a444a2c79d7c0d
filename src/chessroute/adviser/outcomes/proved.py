"""Advice on a position that has a proof."""

from dataclasses import replace
from itertools import islice
from typing import TypedDict, Unpack

import chess

from chessroute.adviser.advice import Advice
from chessroute.adviser.outcomes.plans import judged_plan, proved_plans
from chessroute.analysis.material import material
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.draw_claims import after_move_in_game
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Candidate
from chessroute.engine.budgets import EQUAL_MOVES_DEPTH
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.alerts import Urgency
from chessroute.explain.claims import Claim, paragraph, texts
from chessroute.explain.endings.reasons import CLAIMABLE, PROVED, QUEENING, Verbs, explanation_of, their_idea
from chessroute.explain.endings.verdicts import proved_alerts, queens_first, would_win
from chessroute.explain.notes import no_plan
from chessroute.positions.lines import move_of, steps_of
from chessroute.positions.manoeuvre import step_of


class PlanOptions(TypedDict, total=False):
    """Which plans the user wants."""

    start: chess.Square | None
    top: int
    min_moves: int
    asked: Candidate | None


def proved_advice(
    proof: Proof,
    searcher: Searcher,
    *,
    start: chess.Square | None = None,
    top: int = 3,
    min_moves: int = 1,
    asked: Candidate | None = None,
    best: chess.Move | None = None,
    verbs: Verbs = PROVED,
) -> Advice:
    """Advice that follows the proof. An engine only chooses among moves that are equally good.

    The options are those of `advice_on`.
    """
    board = proof.board
    choice = Choice(proof, best or _best_move(proof, searcher))
    is_dead = _is_dead(choice) and start is None and min_moves == 1
    men = chess.BB_ALL if start is None else chess.BB_SQUARES[start]
    count = 0 if is_dead else 1 if proof.outcome != "win" else max(top - bool(asked), 1)
    plans = list(islice(proved_plans(choice, proof, verbs, men, min_moves), count))
    line = [choice.move] if is_dead and not board.pawns else _telling_line(choice)
    alerts = proved_alerts(proof, line, is_dead=is_dead)
    warnings = [*alerts.claims, *(their_idea(choice) if is_dead else ())]
    if not plans and not asked and not is_dead:
        aim = None if proof.outcome == "loss" else f"surely {verbs.keeps[proof.outcome]}"
        warnings.append(no_plan(board, start, min_moves, aim))
    is_explained = any(move_of(plan.steps[0]) == choice.move for plan in plans)
    reasons = () if is_explained else explanation_of(choice, proof, verbs).reasons[:1]
    return Advice(
        board.fen(),
        step_of(board, choice.move),
        searcher.name,
        texts(warnings),
        tuple([judged_plan(choice, proof, verbs, asked), *plans] if asked else plans),
        alerts.urgency,
        mate_in=proof.mate_in,
        motifs=alerts.motifs,
        best_move_reason=paragraph(reasons) or None,
        claims=(*warnings, *reasons),
        outcome=proof.outcome,
        proved_by=proof.source.name,
        line=steps_of(board, line),
    )


def claimable_advice(
    proof: Proof, board: chess.Board, searcher: Searcher, **options: Unpack[PlanOptions]
) -> Advice:
    """The `proof` is of a win that may come too late on this `board`, so the advice states no outcome."""
    best = _best_hope(proof, board) if proof.outcome == "loss" else None
    advice = proved_advice(proof, searcher, best=best, verbs=CLAIMABLE, **options)
    return _without_outcome(advice, board, would_win(proof, board))


def queening_advice(
    proof: Proof, board: chess.Board, searcher: Searcher, line: Line, **options: Unpack[PlanOptions]
) -> Advice:
    """The `proof` is only that the side to move queens first. `line` is an engine's, whose move does so."""
    advice = proved_advice(proof, searcher, best=line.moves[0], verbs=QUEENING, **options)
    advice = _without_outcome(advice, board, queens_first(board))
    return replace(advice, proved_by=None, evaluation=None if line.mate_in else line.score)


def _without_outcome(advice: Advice, board: chess.Board, headline: Claim) -> Advice:
    claims = (headline, *advice.claims[1 + (advice.tactic == "mate") + len(advice.motifs) :])
    tactic: Urgency | None = "check" if board.is_check() else None
    return replace(
        advice,
        fen=board.fen(),
        warnings=texts(claims[: len(claims) - bool(advice.best_move_reason)]),
        claims=claims,
        tactic=tactic,
        mate_in=None,
        motifs=(),
        outcome=None,
    )


def _best_hope(proof: Proof, board: chess.Board) -> chess.Move | None:
    """The loser's move that repeats a position for the third time, or else one that is not proved to lose."""
    moves = [move for move in board.legal_moves if after_move_in_game(board, move).is_repetition(3)]
    moves = moves or [move for move in board.legal_moves if not proof.prover.outcome_of_move(board, move)]
    return next(iter(proof.best_among(moves) or moves), None)


def _best_move(proof: Proof, searcher: Searcher) -> chess.Move:
    """A proof that counts no moves may overlook a short mate, so the search is asked for one."""
    if proof.outcome == "win" and not proof.mate_in:
        found = searcher.best_line(proof.board, depth=EQUAL_MOVES_DEPTH)
        if 0 < found.mate_in <= 2 and found.moves[0] in proof.keeping:
            return found.moves[0]
    if len(proof.equals) > 1:
        return searcher.best_line(proof.board, depth=EQUAL_MOVES_DEPTH, among=proof.equals).moves[0]
    return proof.best


def _telling_line(choice: Choice) -> list[chess.Move]:
    """The best line. A drawn one ends with the last move at which its player could go wrong."""
    line = choice.line()
    while choice.outcome == "draw" and len(line) > 1:
        if line[-1].proof.spoiling or line[-1].after.is_game_over():
            break
        line.pop()
    return [each.move for each in line]


def _is_dead(choice: Choice) -> bool:
    """Whether it is a draw that the side to move has no need to hold."""
    board = choice.board
    if choice.outcome != "draw" or board.has_insufficient_material(not board.turn):
        return choice.outcome == "draw"
    return material(board) >= 0 and not any(map(_needs_care, choice.line()[::2] if board.pawns else [choice]))


def _needs_care(choice: Choice) -> bool:
    """Whether most moves lose, or in a pawn's ending any move that does not simply give a man away."""
    proof = choice.proof
    if len(proof.keeping) <= len(proof.spoiling) or None in proof.outcomes.values():
        return True
    answers = map(choice.refutation, proof.spoiling if choice.board.pawns else ())
    return not all(each and each.board.is_capture(each.move) for each in answers)
