"""Which moves solve a card, and how each of the others is answered."""

from collections.abc import Mapping
from typing import NamedTuple

import chess

from chessroute.analysis.chances import INACCURACY, MISTAKE, SEARCH_ERROR, fall_between, is_won
from chessroute.analysis.gains import settled, to_quiet_end
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Moves
from chessroute.engine.budgets import CARD_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher
from chessroute.reviewing.progress import report_review
from chessroute.reviewing.turns import Turn

MARGIN = INACCURACY + SEARCH_ERROR
"""The points of winning chances within which a move is as good as the best."""
_COMPENSATED = 30
"""The centipawns by which a sacrifice may trail the best move: it then has something for its material."""
_PLIES_SHOWN = 2


class Answers(NamedTuple):
    """The moves that solve a card, the best first, and a variation for every legal move."""

    accepted: list[chess.Move]
    variations: list[Moves]


def answers_at(turn: Turn, lines: Mapping[chess.Move, Line], searcher: Searcher) -> Answers:
    """The answers by a search: a move is as good as the best unless it is surely an inaccuracy.

    Where the move played lost little, an answer must lose less than half as much.
    """
    lines = {**lines, **_looked_at_again(turn, lines, searcher)}
    ranked = sorted(lines, key=lambda move: (move != turn.better, -lines[move].score))
    margin = min(MARGIN, max(turn.fall / 2, 1))
    accepted = [
        move
        for move in ranked
        if fall_between(turn.best, lines[move]) < margin
        and not is_wasteful(turn.board, lines[move], turn.best)
    ]
    variations = [to_quiet_end(turn.board, lines[move].moves, _PLIES_SHOWN) for move in ranked]
    return Answers([move for move in accepted if move != turn.move], variations)


def is_wasteful(board: chess.Board, line: Line, best: Line) -> bool:
    """Whether a move loses material for nothing. In a won game the scores are too rough to show it."""
    if line.mate_in > 0 or (best.score - line.score < _COMPENSATED and not is_won(best)):
        return False
    return _material_kept(board, line) < min(_material_kept(board, best), 0)


def _material_kept(board: chess.Board, line: Line) -> int:
    """The pawns' worth that a line's first side gains. A beaten engine may not trouble to take what hangs."""
    return min(settled(board, moves).gain for moves in (line.moves, line.moves[:1]))


def proved_answers(proof: Proof) -> Answers:
    """The moves that are proved to keep the result."""
    best = Choice(proof, proof.best)
    ranked = sorted(proof.outcomes, key=lambda move: (move != best.move, move not in proof.keeping))
    answers = ((move, best.refutation(move)) for move in ranked)
    variations: list[Moves] = [(move, answer.move) if answer else (move,) for move, answer in answers]
    return Answers(ranked[: len(proof.keeping)], variations)


def _looked_at_again(
    turn: Turn, lines: Mapping[chess.Move, Line], searcher: Searcher
) -> dict[chess.Move, Line]:
    """Deeper lines for the moves that a shallow search cannot rule out: it misses tactics both ways."""
    others = {move: line for move, line in lines.items() if move not in (turn.move, turn.better)}
    runner_up = max(others.values(), key=lambda line: line.score, default=turn.best)
    hopeful = {move for move, line in others.items() if fall_between(runner_up, line) < MISTAKE}
    deeper, depth = {}, depth_in(turn.board, CARD_DEPTH)
    while hopeful:
        report_review()
        line = searcher.best_line(turn.board, depth=depth, among=sorted(hopeful, key=chess.Move.uci))
        deeper[line.moves[0]] = line
        hopeful.remove(line.moves[0])
        if fall_between(turn.best, line) >= MARGIN:
            # The best of the rest is too poor, so they all are.
            return deeper | {
                move: Line(min(line.score, lines[move].score), lines[move].moves) for move in hopeful
            }
    return deeper
