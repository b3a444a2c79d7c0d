"""Advice on one position: the search, the ranking and the words, put together."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

import chess

from chessroute.adviser.advice import Advice
from chessroute.adviser.network.weights import shipped_weights
from chessroute.adviser.outcomes.proved import PlanOptions, claimable_advice, proved_advice, queening_advice
from chessroute.adviser.outcomes.unproved import deep_lines, with_fact
from chessroute.adviser.plans.candidates import Candidate
from chessroute.adviser.plans.opponent import their_plan
from chessroute.adviser.plans.ranking import Ranking
from chessroute.adviser.plans.shortlist import Shortlist
from chessroute.analysis.proofs.prover import Prover
from chessroute.engine.budgets import FEW_MEN
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.alerts import alerts_for
from chessroute.explain.reasons.exchanges import reason_for_move
from chessroute.model.errors import InputError
from chessroute.model.messages import Command, Remedy
from chessroute.model.numbers import plural
from chessroute.positions.board import has_pieces, man_on, side_name, without_past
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


def game_over_text(board: chess.Board) -> str | None:
    """A sentence on how the game has ended, if it has."""
    if board.is_checkmate():
        return f"The game is over: {side_name(board.turn)} is checkmated."
    if board.is_stalemate():
        return f"The game is over: {side_name(board.turn)} is stalemated."
    if board.is_insufficient_material():
        return "The game is over: it is a draw, as neither side can mate."
    return None


def full_advice(board: chess.Board, searcher: Searcher, **options: Unpack[PlanOptions]) -> Advice:
    """From a proof if there is one, and otherwise from a search."""
    prover = Prover()
    if proof := prover.proof(board):
        return proved_advice(proof, searcher, **options)
    if proof := prover.proof(without_past(board)):
        return claimable_advice(proof, board, searcher, **options)
    if not has_pieces(board):
        return _unproved_pawn_ending(board, searcher, prover, **options)
    if board.occupied.bit_count() <= FEW_MEN:
        best, lines = deep_lines(board, searcher)
        return advice_on(board, searcher, lines, best=best, **options)
    return advice_on(board, searcher, searcher.lines(board), **options)


def _unproved_pawn_ending(
    board: chess.Board, searcher: Searcher, prover: Prover, **options: Unpack[PlanOptions]
) -> Advice:
    """A proof of who queens first explains the engine's move."""
    queening = prover.of_queening()
    race = queening.proof(board)
    best, lines = deep_lines(board, searcher)
    is_clear = lines[best].score >= _CLEAR_LEAD and not lines[best].mate_in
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
    ranking = Ranking(board, lines, shipped_weights())
    line = lines[best] if best else ranking.best_line()
    alerts = alerts_for(board, lines, line, searcher)
    shortlist = Shortlist(board, lines, searcher, tested=tested)
    men = chess.BB_ALL if start is None else chess.BB_SQUARES[start]
    plans = shortlist.best(ranking, men, max(top - 1, 1) if asked else top, min_moves)
    warnings = [alert.text for alert in alerts]
    if not plans and not asked and (start is not None or not alerts):
        warnings.append(_no_plan(board, start, min_moves))
    advice = Advice(
        board.fen(),
        step_of(board, line.moves[0]),
        searcher.name,
        tuple(warnings),
        tuple([shortlist.asked(asked), *plans] if asked else plans),
        alerts[0].urgency if alerts else None,
        mate_in=line.mate_in or None,
        evaluation=None if line.mate_in else line.score,
        motifs=next((alert.motifs for alert in alerts if alert.motifs), ()),
        their_plan=their_plan(board, line.moves[0], alerts, searcher) if tested else None,
    )
    if advice.best_plan or line.mate_in or any(alert.urgency == "win" for alert in alerts):
        return advice
    return replace(advice, best_move_reason=reason_for_move(board, line.moves))


def _no_plan(board: chess.Board, start: chess.Square | None, min_moves: int) -> str:
    length = f" of {plural(min_moves, 'move')} or more" if min_moves > 1 else ""
    owner = "" if start is None else f" for {man_on(board, start)}"
    return f"There is no safe plan{length}{owner} whose first move holds."
