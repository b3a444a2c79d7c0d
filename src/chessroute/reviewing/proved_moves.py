"""The moves of a game whose results are proved, before and after."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof, Prover, is_worse
from chessroute.analysis.proofs.sources import Outcome
from chessroute.engine.lines import MATE, Line
from chessroute.model.limits import MAX_REVIEW_PROOF_SECONDS

_PLIES_SHOWN = 6
_SCORES: dict[Outcome, int] = {"win": 2400, "draw": 0, "loss": -2400}
"""Centipawns for a result whose mate is not counted: enough to be worth as much as a distant mate."""


class ProvedMove(NamedTuple):
    """The mover's result with the best move and with the one played. If they differ, there is a `proof`."""

    before: Outcome
    after: Outcome
    best: Line
    played: Line
    proof: Proof | None = None


def proved_moves(
    positions: Sequence[tuple[int, chess.Board]], moves: Sequence[chess.Move]
) -> dict[int, ProvedMove]:
    """The moves whose results can be proved, by ply.

    All share one allowance of work. The last are tried first, as they are easiest and help the rest.
    """
    prover, found = Prover(log_chances, MAX_REVIEW_PROOF_SECONDS), {}
    for ply, board in reversed(positions):
        if proved := _proved_move(prover, board, moves[ply]):
            found[ply] = proved
    return found


def _proved_move(prover: Prover, board: chess.Board, move: chess.Move) -> ProvedMove | None:
    after = prover.outcome_of_move(board, move, thorough=True)
    before = "win" if after == "win" else prover.outcome(board, thorough=True)
    after = "loss" if before == "loss" else after
    if before is None or after is None:
        return None
    if not is_worse(after, before):
        line = Line(_SCORES[after], (move,))
        return ProvedMove(after, after, line, line)
    if (proof := prover.proof(board)) is None:
        return None
    best = Choice(proof, proof.best)
    answer = best.refutation(move)
    mated_in = answer.proof.mate_in if answer and after == "loss" else None
    played = Line(
        -(MATE - mated_in) if mated_in else _SCORES[after], (move, *_moves(answer)[: _PLIES_SHOWN - 1])
    )
    score = MATE - proof.mate_in if proof.mate_in else _SCORES[before]
    return ProvedMove(before, after, Line(score, _moves(best)), played, proof)


def _moves(choice: Choice | None) -> tuple[chess.Move, ...]:
    return tuple(each.move for each in choice.line(_PLIES_SHOWN)) if choice else ()
