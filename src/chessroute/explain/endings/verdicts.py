"""What a proof says of a position or of the user's plan, and what is known where the result is not proved."""

from collections.abc import Sequence

import chess

from chessroute.analysis.combinations import SHORT_MATE, Combination
from chessroute.analysis.proofs.choices import Choice, best_choice
from chessroute.analysis.proofs.prover import Proof, Prover, is_worse
from chessroute.analysis.variation import Variation
from chessroute.explain.alerts import Alerts, check_claims, mate_alerts
from chessroute.explain.claims import Claim, claim, said_of
from chessroute.explain.endings.reasons import Explanation, Verbs, explanation_of, failure_of
from chessroute.explain.verdicts import failing, line_claim, needed_instead
from chessroute.positions.board import after_move, man_on, side_name


def proved_alerts(proof: Proof, line: Sequence[chess.Move], *, is_dead: bool) -> Alerts:
    """The outcome, and then a mate or a check. A draw `is_dead` if it needs no care."""
    board, mate_in = proof.board, proof.mate_in or 0
    us, them = side_name(board.turn), side_name(not board.turn)
    text = {
        "win": f"{us} wins.",
        "draw": "It is a draw, and there is nothing to play for." if is_dead else "It is a draw.",
        "loss": f"{us} loses: {them} mates in {-mate_in}." if mate_in else f"{us} loses.",
    }[proof.outcome]
    if mate_in > 0:
        shown = Variation(board, line if mate_in <= SHORT_MATE else line[:1])
        alerts = mate_alerts(Combination(shown, mate_in), is_counted=True)
    else:
        check = check_claims(board, line[0])
        alerts = Alerts(check, "check" if check else "threat" if mate_in else None)
    return alerts._replace(claims=[claim("outcome", text, board, moves=line), *alerts.claims])


def would_win(proof: Proof, board: chess.Board) -> Claim:
    winner = side_name(board.turn == (proof.outcome == "win"))
    win = f"mate in {abs(proof.mate_in)}" if proof.mate_in else "win"
    text = f"{winner} would {win}, but the fifty-move rule or a repetition may draw the game first."
    return claim("draw in reach", text, board)


def queens_first(board: chess.Board) -> Claim:
    us, them = side_name(board.turn), side_name(not board.turn)
    return claim("queens first", f"{us} queens first, whatever {them} does. The result is not proved.", board)


def first_step(best: Choice, proof: Proof, verbs: Verbs, step: chess.Move) -> Explanation:
    """Of the user's own plan."""
    board, san = best.board, best.board.san(step)
    if step in best.proof.keeping:
        return explanation_of(Choice(best.proof, step), proof, verbs)
    if step in best.proof.spoiling:
        fault = f"{san} {failure_of(best, step, verbs)}."
        return Explanation("error", (said_of(board, step, "spoils", fault),))
    return Explanation("unproved", (said_of(board, step, "unproved", f"What {san} leads to is not proved."),))


def followed(
    best: Choice, verbs: Verbs, steps: Sequence[chess.Move], moves: list[chess.Move]
) -> tuple[bool | None, list[Claim]]:
    """Plays the steps and their best answers into `moves`. Returns whether they hold, and if not, why."""
    for done, step in enumerate(steps, 1):
        board, outcome = best.board, best.proof.outcomes.get(step)
        if board.color_at(step.from_square) != board.turn:
            return False, [claim("no way", "A man that the plan needs is then gone.", board)]
        if not board.is_legal(step):
            text = f"Then {man_on(board, step.from_square)} cannot go to {chess.square_name(step.to_square)}."
            return False, [claim("no way", text, board, chess.BB_SQUARES[step.to_square])]
        if outcome is None:
            return None, []
        answer = best.refutation(step)
        shown = [step, answer.move] if answer else [step]
        moves += shown
        if is_worse(outcome, best.outcome):
            fault = claim("spoils", f"{board.san(step)} {failure_of(best, step, verbs)}.", board, moves=shown)
            # A first step's fault is already the plan's reason.
            return False, [*([fault] if done > 1 else []), needed_instead(board, best.move)]
        if done < len(steps):
            end = answer.after if answer else best.played(step)
            if end.is_game_over():
                return False, [claim("game over", "The game is over before the plan is.", end)]
            if not (onward := answer and best_choice(best.proof.prover, end)):
                return None, []
            best = onward
    return True, []


def proved_verdict(best: Choice, holds: bool | None, moves: Sequence[chess.Move]) -> Claim:
    if holds is None:
        return line_claim("unproved", "It is proved only as far as", best.board, moves)
    opening = "It can be played, but loses" if best.outcome == "loss" else "It holds"
    return line_claim("holds", opening, best.board, moves) if holds else failing(best.board, moves)


def only_move(board: chess.Board, move: chess.Move, prover: Prover, *, is_far_ahead: bool) -> Claim | None:
    """`is_far_ahead` is the engine's view."""
    if all(prover.outcome_of_move(board, each) == "loss" for each in board.legal_moves if each != move):
        return said_of(board, move, "only move", "Every other move is proved to lose.")
    return (
        said_of(board, move, "only move", "Every other move is judged far worse.") if is_far_ahead else None
    )


def safe_move(board: chess.Board, move: chess.Move, prover: Prover, queening: Prover) -> Claim | None:
    if "loss" not in prover.possible_outcomes(board, move):
        return said_of(board, move, "safe move", "It is proved not to lose.")
    if queening.in_theory(after_move(board, move)) == "draw":
        return said_of(board, move, "safe move", "After it, neither side can force a safe promotion first.")
    return None
