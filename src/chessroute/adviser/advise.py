"""Advice on one position: the search, the ranking and the words, put together."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

import chess

from chessroute.adviser.advice import Advice
from chessroute.adviser.network.natural import log_chances
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.outcomes.proved import PlanOptions, claimable_advice, proved_advice, queening_advice
from chessroute.adviser.outcomes.unproved import deep_lines, with_fact
from chessroute.adviser.plans.opponent import their_plan
from chessroute.adviser.plans.ranking import FAILING_LOSS, Ranking
from chessroute.adviser.plans.shortlist import Shortlist
from chessroute.analysis.combinations import SHORT_MATE
from chessroute.analysis.proofs.prover import Prover
from chessroute.analysis.routes import Candidate
from chessroute.engine.budgets import BEST_MOVE_DEPTH, FEW_MEN
from chessroute.engine.lines import Line, Searcher, capped
from chessroute.engine.memory import RememberingSearcher
from chessroute.explain.alerts import alerts_for
from chessroute.explain.claims import texts
from chessroute.explain.notes import no_plan
from chessroute.explain.reasons.choice import Explainer
from chessroute.model.errors import InputError
from chessroute.model.messages import Command, Remedy
from chessroute.positions.board import has_pieces, without_past
from chessroute.positions.manoeuvre import step_of

_CLEAR_LEAD = 200
"""The centipawns by which an engine agrees that queening first is worth having."""


def check_playable(board: chess.Board) -> None:
    """Refuse a position that no game can reach, since engines crash on those."""
    if board.status() & chess.Status.MISSING_KING:
        raise InputError(
            "advice needs a king on each side", Remedy("{} finds routes without them", Command("reach"))
        )
    if not board.is_valid():
        raise InputError("advice needs a position that a game can reach, and no game reaches this one")


def full_advice(board: chess.Board, searcher: Searcher, **options: Unpack[PlanOptions]) -> Advice:
    """From a proof if there is one, and otherwise from a search."""
    prover = Prover(log_chances)
    if proof := prover.proof(board):
        return proved_advice(proof, searcher, **options)
    if proof := prover.proof(without_past(board)):
        return claimable_advice(proof, board, searcher, **options)
    if not has_pieces(board):
        return _unproved_pawn_ending(board, searcher, prover, **options)
    if board.occupied.bit_count() <= FEW_MEN:
        best, lines = deep_lines(board, searcher)
    else:
        best, lines = checked_choice(board, searcher, searcher.lines(board))
    return advice_on(board, searcher, lines, best=best, **options)


def checked_choice(
    board: chess.Board, searcher: Searcher, lines: dict[chess.Move, Line]
) -> tuple[chess.Move, dict[chess.Move, Line]]:
    """The ranking's best move, unless a deeper search finds it clearly worse than its own; and the lines."""
    chosen = Ranking(board, lines, shipped_weights()).best_line().moves[0]
    deeper = searcher.best_line(board, depth=BEST_MOVE_DEPTH)
    if deeper.moves[0] != chosen:
        own = searcher.best_line(board, depth=BEST_MOVE_DEPTH, among=[chosen])
        if deeper.damped_score - own.damped_score >= FAILING_LOSS / 2:
            return deeper.moves[0], capped(lines, deeper) | {chosen: own, deeper.moves[0]: deeper}
    return chosen, lines


def _unproved_pawn_ending(
    board: chess.Board, searcher: Searcher, prover: Prover, **options: Unpack[PlanOptions]
) -> Advice:
    """A proof of who queens first explains the engine's move."""
    queening = prover.of_queening()
    race = queening.proof(board)
    best, lines = deep_lines(board, searcher)
    is_clear = lines[best].score >= _CLEAR_LEAD and not 0 < lines[best].mate_in <= SHORT_MATE
    if race and race.outcome == "win" and is_clear and best in race.keeping:
        return queening_advice(race, board, searcher, lines[best], **options)
    return with_fact(advice_on(board, searcher, lines, best=best, **options), lines, prover, queening)


def advice_on(
    board: chess.Board,
    searcher: Searcher,
    lines: Mapping[chess.Move, Line],
    *,
    start: chess.Square | None = None,
    top: int = 3,
    min_moves: int = 1,
    asked: Candidate | None = None,
    best: chess.Move | None = None,
    tested: bool = True,
) -> Advice:
    """The advice for a position, given the searcher's `lines` for it.

    `asked` is the user's own plan, and `best` the move to advise if that is already known. Advice that is not
    `tested` is much quicker: it plays no plan out, and leaves out the other side's.
    """
    searcher, ranking = RememberingSearcher(searcher), Ranking(board, lines, shipped_weights())
    line = lines[best] if best else ranking.best_line()
    best, alerts = line.moves[0], alerts_for(board, lines, line, searcher)
    explainer = Explainer(board, lines, searcher, alerts.threat)
    shortlist = Shortlist(board, lines, searcher, explainer, tested=tested)
    men = chess.BB_ALL if start is None else chess.BB_SQUARES[start]
    plans = shortlist.best(ranking, men, max(top - 1, 1) if asked else top, min_moves)
    if alerts.chance and start is None:  # The warning has said it all.
        plans = [plan for plan in plans if plan.moves > 1 or plan.steps[0] != step_of(board, best)]
    warnings = tuple(alerts.claims)
    if not plans and not asked and (start is not None or (min_moves > 1 and not warnings)):
        warnings += (no_plan(board, start, min_moves, "holds"),)
    advice = Advice(
        board.fen(),
        step_of(board, best),
        searcher.name,
        texts(warnings),
        tuple([shortlist.asked(asked), *plans] if asked else plans),
        alerts.urgency,
        mate_in=(alerts.chance and alerts.chance.mate_in) or line.mate_in or None,
        evaluation=None if line.mate_in else line.score,
        motifs=alerts.motifs,
        their_plan=their_plan(board, best, alerts, searcher) if tested else None,
        claims=warnings,
    )
    if advice.best_plan or alerts.chance:
        return advice
    reason = explainer.move_claim(best)
    return replace(advice, best_move_reason=reason.text, claims=(*warnings, reason))
