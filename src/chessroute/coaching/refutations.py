"""How a wrong move on a card is punished, told so as not to give the right one away."""

from typing import NamedTuple

import chess

from chessroute.analysis.gains import settled, to_quiet_end
from chessroute.analysis.material import value_taken
from chessroute.analysis.proofs.choices import best_choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Moves
from chessroute.analysis.variation import Variation
from chessroute.engine.budgets import CARD_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher
from chessroute.explain.lessons import result_given_up
from chessroute.positions.board import position_after
from chessroute.reviewing.lessons import lesson_of
from chessroute.reviewing.turns import Turn

_PLIES_OF_A_PROOF = 6


class Refutation(NamedTuple):
    """A line that starts with the wrong move, and what to say of it."""

    moves: Moves
    text: str


def likeliest_best(board: chess.Board, searcher: Searcher) -> chess.Move:
    """A quick search's best move."""
    return searcher.best_line(board, depth=depth_in(board, CARD_DEPTH)).moves[0]


def refutation(board: chess.Board, known: Moves, better: chess.Move, searcher: Searcher) -> Refutation:
    """How a search punishes a wrong move.

    `known` is that move, and perhaps its answer. The answer is kept, as a better search may have found it.
    """
    move, after, depth = known[0], position_after(board, known[:1]), depth_in(board, CARD_DEPTH)
    played = Line(0, (move,))
    if after.legal_moves:
        answer = searcher.best_line(after, depth=depth, among=known[1:2] or [likeliest_best(after, searcher)])
        played = answer.after(move)
    best = searcher.best_line(board, depth=depth, among=[better])
    lesson = lesson_of(Turn(0, board, best, played), searcher)
    if lesson.allowed or not after.legal_moves:
        return Refutation(lesson.refutation, lesson.harm)
    is_told = known[1:] and settled(board, known).gain < 0
    return Refutation(known if is_told else _until_the_harm(board, played), lesson.harm)


def _until_the_harm(board: chess.Board, played: Line) -> Moves:
    """A line as far as the loss that it does not win back, and through the exchange that it is then in.

    One that loses nothing stops at the answer, since it may well go on with the right move.
    """
    gains = Variation(board, played.moves).gains
    is_losing = played.score < 0 and gains[-1] < 0
    loss = max(ply for ply, gain in enumerate(gains) if gain >= 0) + 1 if is_losing else 0
    return to_quiet_end(board, played.moves, max(loss, 2))


def proved_refutation(proof: Proof, move: chess.Move) -> Refutation:
    """For a move that is proved to spoil the result, with best play after it."""
    moves, later = [move], best_choice(proof.prover, position_after(proof.board, [move]))
    while later and (len(moves) < _PLIES_OF_A_PROOF or value_taken(later.board, later.move)):
        moves.append(later.move)
        later = later.reply
    return Refutation(tuple(moves), result_given_up(proof, moves).text)
