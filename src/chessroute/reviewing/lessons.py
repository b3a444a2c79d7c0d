"""What an error teaches: how it is punished, and why another move is better."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.plans.candidates import Candidate, Moves
from chessroute.analysis.chances import winning_chances
from chessroute.analysis.gains import combination_of, forced_gain, value_taken
from chessroute.analysis.motifs import Motif, motifs_of
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.alerts import is_recapture
from chessroute.explain.endings.reasons import PROVED, failure_of, idea_told
from chessroute.explain.reasons.context import PlanContext, Reason
from chessroute.explain.reasons.finders import PLAIN, reasons_for
from chessroute.model.words import word_list
from chessroute.positions.board import continued, man_on, position_after, side_name
from chessroute.positions.safety import VALUES
from chessroute.reviewing.turns import Turn

_PLIES_OF_A_QUIET_LINE = 4
_COUNTS = ("", "a", "two", "three", "four", "five", "six", "seven", "eight")


class Tactics(NamedTuple):
    """A line in which the side that starts mates, or wins `gain` pawns' worth by force."""

    moves: Moves
    mate_in: int
    gain: int
    motifs: tuple[Motif, ...]


class Lesson(NamedTuple):
    """The comment on an error, with the line that punishes it and the line that was better.

    The refutation starts with the error itself. Both lines end where the position is quiet.
    `harm` is the part of the comment that does not give the better move away.
    """

    comment: str
    harm: str
    refutation: Moves
    better: Moves
    allowed: Tactics | None
    missed: Tactics | None


def lesson_of(turn: Turn, searcher: Searcher) -> Lesson:
    """Explain an error: by its proof if it has one, and otherwise by the tactics that it allows or misses."""
    if turn.proof:
        return _proved_lesson(turn, turn.proof)
    board, after = turn.board, continued(turn.board, [turn.move])
    refutation, better = (
        to_quiet_end(board, line.moves, _PLIES_OF_A_QUIET_LINE) for line in (turn.played, turn.best)
    )
    allowed = _allowed(turn, after, searcher)
    missed = _missed(turn, allowed, searcher)
    refutation = (turn.move, *allowed.moves) if allowed else refutation
    better = missed.moves if missed else better
    harm = _harm(turn, after, refutation, allowed, missed)
    sentences = [
        *harm,
        *(_chance(board, missed) if missed else _merit(turn, better, allowed)),
        *_verdict(turn),
    ]
    return Lesson(" ".join(sentences), " ".join(harm), refutation, better, allowed, missed)


def _proved_lesson(turn: Turn, proof: Proof) -> Lesson:
    board, best = turn.board, Choice(proof, turn.better)
    harm = f"This gives up the {proof.outcome}: {board.san(turn.move)} {failure_of(best, turn.move)}."
    is_alone = len(proof.spoiling) == len(proof.outcomes) - 1
    merit = f"{'Only ' * is_alone}{best.san} {PROVED.keeps[proof.outcome]}."
    kind, ideas = idea_told(best)
    comment = " ".join([harm, *[merit] * (kind != "mate"), *ideas[:1]])
    return Lesson(comment, harm, turn.played.moves, turn.best.moves, None, None)


def to_quiet_end(board: chess.Board, moves: Sequence[chess.Move], plies: int) -> Moves:
    """At least so many moves of a line, if it has them, and then as far as its exchanges go on."""
    head = tuple(moves[: min(plies, len(moves)) - 1])
    return head + combination_of(continued(board, head, stack=False), moves[len(head) :]).moves


def purpose_of(board: chess.Board, move: chess.Move) -> Reason | None:
    """What a quiet move achieves, if there is anything to say."""
    if board.is_capture(move) or board.is_castling(move):
        return None
    reason = reasons_for(PlanContext(Forces(board, board.turn), Candidate(move.from_square, (move,))))[0]
    return None if reason.kind == PLAIN else reason


def _tactics(board: chess.Board, line: Line, searcher: Searcher, owed: int = 0) -> Tactics | None:
    if line.mate_in > 0:
        return Tactics(line.moves, line.mate_in, 0, motifs_of(board, line.moves))
    if not line.moves or line.mate_in:
        return None
    moves, gain = forced_gain(board, line, searcher, owed=owed)
    return Tactics(moves, 0, gain, motifs_of(board, moves)) if gain else None


def _allowed(turn: Turn, after: chess.Board, searcher: Searcher) -> Tactics | None:
    """What the reply wins, unless the best move would lose as much."""
    taken = value_taken(turn.board, turn.move)
    reply = _tactics(after, Line(-turn.played.score, turn.played.moves[1:]), searcher, taken)
    if reply and (reply.mate_in or reply.gain > -combination_of(turn.board, turn.best.moves).gain):
        return reply
    return None


def _missed(turn: Turn, allowed: Tactics | None, searcher: Searcher) -> Tactics | None:
    """What the best move wins, unless the move played wins as much."""
    chance = _tactics(turn.board, turn.best, searcher)
    if chance and (
        chance.mate_in or allowed or chance.gain > combination_of(turn.board, turn.played.moves).gain
    ):
        return chance
    return None


def _harm(
    turn: Turn, after: chess.Board, refutation: Moves, allowed: Tactics | None, missed: Tactics | None
) -> list[str]:
    if after.is_stalemate():
        return ["This is stalemate."]
    if allowed:
        first = after.san(allowed.moves[0])
        if allowed.mate_in:
            return _with_motifs(f"This allows mate {_mating(first, allowed.mate_in)}.", after, allowed)
        gain = _winning(turn.board, refutation, after.turn)
        return _with_motifs(f"This allows {first}, which {gain}.", after, allowed)
    if missed:
        return ["This misses a mate." if missed.mate_in else "This misses a chance."]
    return [] if len(refutation) < 2 else _answer(turn.board, after, refutation)


def _answer(board: chess.Board, after: chess.Board, refutation: Moves) -> list[str]:
    """How an error is answered that loses nothing by force."""
    (move, reply), them = refutation[:2], side_name(after.turn)
    if board.piece_at(move.to_square) and reply.to_square == move.to_square:
        return [f"Giving {man_on(board, move.from_square)} for {man_on(board, move.to_square)} helps {them}."]
    if after.piece_at(reply.to_square) and not after.is_castling(reply):
        return [f"{them} can take {man_on(after, reply.to_square)}, with {after.san(reply)}."]
    reason = purpose_of(after, reply)
    return [f"{them} can answer {after.san(reply)}.", *([reason.text] if reason else [])]


def _chance(board: chess.Board, missed: Tactics) -> list[str]:
    first = board.san(missed.moves[0])
    if missed.mate_in:
        chance = f"{side_name(board.turn)} mates {_mating(first, missed.mate_in)}"
    elif is_recapture(board, missed.moves[0]):
        return [f"Instead, {first} takes back {man_on(board, missed.moves[0].to_square)}."]
    else:
        chance = f"{first} {_winning(board, missed.moves, board.turn)}"
    return _with_motifs(f"Instead, {chance}.", board, missed)


def _with_motifs(sentence: str, board: chess.Board, tactics: Tactics) -> list[str]:
    """A man that has just been named is not named again, to say that it hangs."""
    prey = tactics.moves[0].to_square
    is_named = bool(board.piece_at(prey)) and sentence.endswith(f"{man_on(board, prey)}.")
    return [
        sentence,
        *("It is hanging." if is_named and code == "hanging" else text for code, text in tactics.motifs),
    ]


def _merit(turn: Turn, better: Moves, allowed: Tactics | None) -> list[str]:
    """Why a move that wins nothing is better: the harm that it avoids, and what it does besides."""
    board, move = turn.board, turn.better
    reason = purpose_of(board, move)
    if allowed and not allowed.mate_in and (defence := _defence(turn, allowed.moves[0])):
        return [f"Better was {board.san(move)}, which {defence}."]
    if allowed:
        is_free = combination_of(board, better).gain >= 0
        merit = "avoids the mate" if allowed.mate_in else f"gives up {'nothing' if is_free else 'less'}"
    elif reason:
        return [f"Better was {board.san(move)}.", reason.text]
    else:
        merit = _doing(board, better, turn.best)
    return [f"Better was {board.san(move)}, which {merit}.", *([reason.text] if reason else [])]


def _defence(turn: Turn, blow: chess.Move) -> str | None:
    """How the better move meets the one that punishes the error, if it does so directly."""
    board, move = turn.board, turn.better
    if board.is_castling(move):
        return None
    if move.from_square == blow.to_square:
        return f"saves {man_on(board, move.from_square)}"
    if move.to_square == blow.from_square:
        return f"takes {man_on(board, blow.from_square)} first"
    if blow.to_square == turn.move.to_square:  # Only the error put a man there.
        return None
    if chess.between(blow.from_square, blow.to_square) & chess.BB_SQUARES[move.to_square]:
        return f"blocks {man_on(board, blow.from_square)}"
    after = position_after(board, [move])
    if blow.to_square in after.attacks(move.to_square) - board.attacks(move.from_square):
        is_own = board.color_at(blow.to_square) == board.turn
        return f"guards {man_on(board, blow.to_square) if is_own else chess.square_name(blow.to_square)}"
    return None


def _doing(board: chess.Board, better: Moves, best: Line) -> str:
    move = better[0]
    if board.is_castling(move):
        return "takes the king out of the centre and brings a rook into play"
    if board.is_capture(move) and not board.is_en_passant(move):
        if len(better) > 1 and better[1].to_square == move.to_square:
            return f"gives {man_on(board, move.from_square)} for {man_on(board, move.to_square)}"
        return f"takes {man_on(board, move.to_square)}"
    if board.gives_check(move):
        return "gains time with a check"
    chances = winning_chances(best)
    return "keeps the upper hand" if chances > 60 else "keeps the balance" if chances > 40 else "resists best"


def _verdict(turn: Turn) -> list[str]:
    side = side_name(turn.board.turn)
    if turn.proved:
        return []
    before, after = (f"{winning_chances(line):.0f}%" for line in (turn.best, turn.played))
    scores = f"{_evaluation(turn.best)} to {_evaluation(turn.played)}"
    return [f"{side}'s winning chances fall from {before} to {after} ({scores})."]


def _evaluation(line: Line) -> str:
    if line.mate_in:
        return f"{'mate' if line.mate_in > 0 else 'mated'} in {abs(line.mate_in)}"
    return f"{line.score / 100:+.1f}" if abs(line.score) >= 5 else "0.0"


def _mating(first: str, moves: int) -> str:
    return f"in 1: {first}" if moves == 1 else f"in {moves}, starting with {first}"


def _winning(board: chess.Board, moves: Moves, winner: chess.Color) -> str:
    """What a line gains for one side once equal trades are set aside, such as `wins a rook for a knight`."""
    taken: dict[chess.Color, Counter[chess.PieceType]] = {chess.WHITE: Counter(), chess.BLACK: Counter()}
    first = int(board.turn != winner)
    names, takes_first, board = [], None, board.copy(stack=False)
    for ply, move in enumerate(moves):
        if ply == first:
            takes_first = board.piece_type_at(move.to_square)
        if move.promotion and board.turn == winner:
            return f"makes a {chess.piece_name(move.promotion)}"
        if board.is_capture(move):
            taken[board.turn][board.piece_type_at(move.to_square) or chess.PAWN] += 1
            # A square is named only if the man stands on it when the winner's first move is made.
            has_moved = any(each.to_square == move.to_square for each in moves[first:ply])
            names.append(None if has_moved or board.is_en_passant(move) else man_on(board, move.to_square))
        board.push(move)
    if len(names) == 1 and names[0]:
        return f"wins {names[0]}"
    won, given = taken[winner] - taken[not winner], taken[not winner] - taken[winner]
    for one, other in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        traded = min(won[one], given[other])
        won, given = won - Counter({one: traded}), given - Counter({other: traded})
    if not won:
        return "wins material"
    balance = f"{_men(won)} for {_men(given)}" if given else _men(won)
    # "Bxd8, which wins a knight" would puzzle a reader who sees a queen on d8.
    return f"wins {balance}" if takes_first in (None, *won) else f"wins {balance} after the exchanges"


def _men(men: Counter[chess.PieceType]) -> str:
    kinds = sorted(men, key=lambda kind: -VALUES[kind])
    return word_list(
        f"{_COUNTS[min(men[kind], 8)]} {chess.piece_name(kind)}{'s' * (men[kind] > 1)}" for kind in kinds
    )
