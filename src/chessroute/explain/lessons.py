"""What an error teaches: how it is punished, what caused it, and why another move is better."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

import chess
from chess import BB_SQUARES

from chessroute.analysis.chances import INACCURACY, fall_between, winning_chances
from chessroute.analysis.combinations import (
    SHORT_MATE,
    Combination,
    combination_in,
    simplest_combination,
    what_remains,
)
from chessroute.analysis.draws import DrawRule, drawn_line
from chessroute.analysis.gains import settled, to_quiet_end
from chessroute.analysis.material import value_taken
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Moves
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.claims import Claim, claim, paragraph, piece_on, said_of
from chessroute.explain.reasons.choice import Explainer
from chessroute.explain.tactics import first_move, forcing, taking, with_motifs
from chessroute.positions.board import continued, man_on, side_name, with_turn

Cause: TypeAlias = Literal[
    "moved into capture",
    "ignored threat",
    "unguarded",
    "allowed tactic",
    "missed tactic",
    "ending",
    "positional",
]
CAUSES: tuple[Cause, ...] = get_args(Cause)

_PLIES_OF_A_QUIET_LINE = 4
_DRAWN = 20
"""The centipawns within which an engine scores a line that a rule draws."""
_DRAWN_AT_ONCE: dict[DrawRule, str] = {
    "stalemate": "This is stalemate.",
    "dead position": "This leaves neither side enough to mate with, so the game is drawn.",
    "fifty moves": "Fifty moves have now gone by with no capture and no pawn's move, which is a draw.",
    "repetition": "This position has now arisen three times, which is a draw by repetition.",
}
_DRAWN_BY: dict[DrawRule, str] = {"dead position": "exchanges", "fifty moves": "the fifty-move rule"}


class Lesson(NamedTuple):
    """The claims about an error, with the line that punishes it and the line that was better.

    The refutation starts with the error itself. `harm` says what is wrong, but not what was better.
    """

    claims: tuple[Claim, ...]
    cause: Cause
    harm: str
    refutation: Moves
    better: Moves
    allowed: Combination | None = None
    missed: Combination | None = None

    @property
    def comment(self) -> str:
        return paragraph(self.claims)


def judged_lesson(board: chess.Board, best: Line, played: Line, searcher: Searcher) -> Lesson:
    """Explain an error by what it allows or misses, or else by what the two moves lead to."""
    refutation, better = (to_quiet_end(board, line.moves, _PLIES_OF_A_QUIET_LINE) for line in (played, best))
    move, threat, draw = played.moves[0], None, _draw(board, played)
    # The reply must win more than the move took, and than the best move would lose anyway.
    owed = value_taken(board, move) + max(-settled(board, best.moves).gain, 0)
    allowed = None if draw else simplest_combination(continued(board, [move]), played.answer, searcher, owed)
    missed = combination_in(board, best, searcher, max(settled(board, played.moves).gain, 0))
    if allowed and missed and not allowed.mate_in and 2 * (allowed.gain - owed) < missed.gain:
        allowed = None
    if allowed:
        if not board.is_check():
            threat = what_remains(allowed, with_turn(board, not board.turn), searcher)
        opening = taking(allowed) if allowed.is_simple else f"This allows {forcing(allowed)}"
        fact, *motifs = with_motifs(allowed, f"{opening}.")
        harm, refutation = [fact, *motifs, *_causes(board, move, allowed, threat)], (move, *allowed.moves)
    elif draw:
        harm, refutation = [draw], played.moves[: len(draw.line)]
    elif missed:
        harm, refutation = [], (move,)
    else:
        harm = _answer(board, played, searcher)
    if missed:
        merit = with_motifs(missed, f"{'It also' if harm else 'This'} misses {forcing(missed)}.")
    else:
        explainer = Explainer(board, {move: played, best.moves[0]: best}, searcher, threat)
        merit = [explainer.move_claim(best.moves[0], f"Better was {board.san(best.moves[0])}, which")]
    claims = (*harm, *merit, *_evaluation(board, best, played))
    told = paragraph(harm) or f"This misses a {'mate' if best.mate_in > 0 else 'chance'}." * bool(missed)
    if not (allowed or draw or missed):
        told = f"{told} There is a better move.".lstrip()
    cause = _cause_of(board, claims, allowed, missed)
    return Lesson(claims, cause, told, refutation, missed.moves if missed else better, allowed, missed)


def _cause_of(
    board: chess.Board, claims: Sequence[Claim], allowed: Combination | None, missed: Combination | None
) -> Cause:
    """That which a claim names, if one does."""
    if named := [cause for each in claims for cause in CAUSES if each.kind == cause]:
        return named[0]
    if allowed or missed:
        return "allowed tactic" if allowed else "missed tactic"
    ours = Forces(board, board.turn)
    return "ending" if ours.in_ending and ours.rival.in_ending else "positional"


def _causes(
    board: chess.Board, move: chess.Move, allowed: Combination, threat: Combination | None
) -> Iterator[Claim]:
    """Why the reply works. `threat` is what it would have done before the move."""
    reply, after, san = allowed.moves[0], allowed.board, board.san(move)
    is_lost = allowed.mate_in or move.to_square in (at for _, at in allowed.variation.spoils()[0])
    if reply.to_square == move.to_square and is_lost and after.is_capture(reply):
        is_guarded = after.is_attacked_by(board.turn, move.to_square)
        plight = "its guards do not save it" if is_guarded else "nothing guards it"
        text = f"{san} puts the {piece_on(board, move.from_square)} where {plight}."
        yield claim("moved into capture", text, board, BB_SQUARES[reply.from_square], [move, reply])
    elif threat and (not allowed.mate_in or 0 < threat.mate_in <= SHORT_MATE):
        text = f"{san} ignores {side_name(after.turn)}'s threat of {first_move(threat)}."
        yield claim("ignored threat", text, threat.board, moves=threat.moves)
    elif Forces(board, board.turn).en_prise & BB_SQUARES[reply.to_square]:
        text = f"{san} leaves {man_on(board, reply.to_square)} where it was already attacked."
        yield claim("ignored threat", text, board, moves=[move, reply])
    else:
        yield from _left_open(board, move, reply, "unguarded" if after.is_capture(reply) else "square left")


def _left_open(board: chess.Board, move: chess.Move, reply: chess.Move, kind: str) -> Iterator[Claim]:
    """That the move took a guard from the reply's square, or opened the way to it."""
    after, square = continued(board, [move], stack=False), reply.to_square
    name = man_on(after, square) if after.piece_at(square) else chess.square_name(square)
    was, now = (each.attackers_mask(board.turn, square) for each in (board, after))
    guards = was & ~now & ~(BB_SQUARES[move.from_square] if now & BB_SQUARES[move.to_square] else 0)
    if chess.between(reply.from_square, square) & BB_SQUARES[move.from_square]:
        text = f"{board.san(move)} opens the line from {man_on(after, reply.from_square)} to {name}."
    elif guards:
        text = f"{board.san(move)} leaves {name} without the guard of {man_on(board, chess.lsb(guards))}."
    else:
        return
    yield claim(kind, text, board, guards | BB_SQUARES[square], [move, reply])


def _answer(board: chess.Board, played: Line, searcher: Searcher) -> list[Claim]:
    """How an error is answered that loses nothing by force."""
    if len(played.moves) < 2:
        return []
    move, reply = played.moves[:2]
    after, them = continued(board, [move]), side_name(not board.turn)
    explainer = Explainer(after, {reply: played.answer}, searcher)
    answer = explainer.move_claim(reply, f"{them} can answer {after.san(reply)}, which")
    return [answer] if after.is_capture(reply) else [answer, *_left_open(board, move, reply, "square left")]


def _draw(board: chess.Board, played: Line) -> Claim | None:
    drawn = drawn_line(board, played.moves) if abs(played.score) <= _DRAWN else None
    if drawn is None:
        return None
    if not drawn.moves[1:]:
        return drawn_at_once(board, drawn.moves[0], drawn.rule)
    means = f"{_DRAWN_BY.get(drawn.rule, drawn.rule)}: {board.variation_san(drawn.moves)}"
    text = f"This lets {side_name(not board.turn)} draw by {means}."
    return claim(drawn.rule, text, board, moves=drawn.moves)


def drawn_at_once(board: chess.Board, move: chess.Move, rule: DrawRule) -> Claim:
    return said_of(board, move, rule, _DRAWN_AT_ONCE[rule])


def result_given_up(proof: Proof, line: Sequence[chess.Move]) -> Claim:
    """What the line's first move is proved to cost, with no word of the move that keeps the result."""
    after = continued(proof.board, line[:1])
    if after.is_stalemate():
        return drawn_at_once(proof.board, line[0], "stalemate")
    answer = f" after {after.san(line[1])}" if line[1:] else ""
    result = "it is a draw" if proof.outcomes[line[0]] == "draw" else f"{side_name(after.turn)} wins"
    return claim("spoils", f"This gives up the {proof.outcome}:{answer} {result}.", proof.board, moves=line)


def _evaluation(board: chess.Board, best: Line, played: Line) -> Iterator[Claim]:
    before, after = (f"{winning_chances(line):.0f}%" for line in (best, played))
    if fall_between(best, played) >= INACCURACY:
        scores = f"{_score(best)} to {_score(played)}"
        text = f"{side_name(board.turn)}'s winning chances fall from {before} to {after} ({scores})."
        yield claim("evaluation", text, board, moves=played.moves[:1])


def _score(line: Line) -> str:
    if line.mate_in:
        return f"{'mate' if line.mate_in > 0 else 'mated'} in {abs(line.mate_in)}"
    return f"{line.score / 100:+.1f}" if abs(line.score) >= 5 else "0.0"


def missed_plan(board: chess.Board, first: chess.Move, notation: str) -> Claim:
    return said_of(board, first, "missed plan", f"The plan was {notation}.")


def good_plan(board: chess.Board, line: Moves, notation: str) -> Claim:
    return claim("good plan", f"{notation} is a good manoeuvre.", board, BB_SQUARES[line[-1].to_square], line)
