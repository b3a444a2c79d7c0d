"""Choosing in an unproved pawn ending with no engine: by what is proved in part, and who queens first."""

from collections.abc import Collection

import chess

from chessroute.adviser.outcomes.prover import Prover
from chessroute.adviser.outcomes.sources import BEST_FIRST, OPPOSITE, extreme
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import after_move, with_turn
from chessroute.positions.safety import VALUES


def promising_moves(board: chess.Board, prover: Prover, queening: Prover) -> list[chess.Move]:
    """Who queens first is taken for the result, unless that is ruled out. Ties go to what else may be."""
    moves = list(board.legal_moves)
    races = {move: OPPOSITE[queening.in_theory(after_move(board, move))] or "draw" for move in moves}
    costs = {}
    for move in moves:
        places = [BEST_FIRST.index(each) for each in prover.possible_outcomes(board, move)]
        likeliest = min(max(BEST_FIRST.index(races[move]), places[0]), places[-1])
        costs[move] = len(BEST_FIRST) * likeliest + sum(places) / len(places)
    best = extreme(costs, least=True)
    threats = [move for move in best if len(best) > 1 and _threatens(board, move, queening)]
    return threats if threats and races[best[0]] != "win" else best


def _threatens(board: chess.Board, move: chess.Move, queening: Prover) -> bool:
    """Whether the mover would queen first if it could move again. Of two sides that queen, that one leads."""
    again = with_turn(after_move(board, move), board.turn)
    return again.is_valid() and queening.in_theory(again) == "win"


def guided_lines(
    board: chess.Board, searcher: Searcher, promising: Collection[chess.Move]
) -> dict[chess.Move, Line]:
    """The search's lines, in which each other move is a queen behind the best promising one."""
    lines = searcher.lines(board)
    best = max(lines[move].score for move in promising)
    return {
        move: line
        if move in promising or line.mate_in
        else Line(min(line.score, best) - 100 * VALUES[chess.QUEEN], line.moves)
        for move, line in lines.items()
    }
