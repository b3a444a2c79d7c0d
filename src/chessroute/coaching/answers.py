"""Which moves solve a card, and how each of the others is answered. With too many, there is no card."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import chess

from chessroute.analysis.chances import INACCURACY, MISTAKE, SEARCH_ERROR, fall_between, is_won
from chessroute.analysis.gains import settled, to_quiet_end
from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.routes import Moves, shortest_steps
from chessroute.engine.budgets import CARD_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher
from chessroute.reviewing.moments import lines_at
from chessroute.reviewing.progress import report_review
from chessroute.reviewing.turns import Turn

MOST_ANSWERS = 8
MARGIN = INACCURACY + SEARCH_ERROR
"""The points of winning chances within which a move is as good as the best."""
_NARROWEST_MARGIN = INACCURACY - SEARCH_ERROR
"""A move that is this near the best is never called wrong."""
_COMPENSATED = 30
"""The centipawns by which a sacrifice may trail the best move: it then has something for its material."""
_PLIES_SHOWN = 2


class Answers(NamedTuple):
    """The moves that solve a card, the best first, and a variation for every legal move."""

    accepted: list[chess.Move]
    variations: list[Moves]


def answers_at(turn: Turn, searcher: Searcher) -> Answers | None:
    """The moves that mend an error, or None if there are too many to make a card.

    Each is within `MARGIN` of the best, and gives up under half of what the error did. Where those are too
    many, the margin narrows, but not below `_NARROWEST_MARGIN`.
    """
    if turn.proof:
        return _proved_answers(turn.proof, turn.board)
    lines, good = lines_at(turn, searcher), [turn.best]
    margin = min(MARGIN, turn.severity / 2)
    for line in _best_first(turn, lines, searcher):
        lines[line.moves[0]], fall = line, _fall(turn.best, line)
        if fall >= margin:
            break
        if not is_wasteful(turn.board, line, turn.best):
            if len(good) == MOST_ANSWERS:
                good = [each for each in good if _fall(turn.best, each) < fall] * (fall >= _NARROWEST_MARGIN)
                break
            good.append(line)
    # In a won game, even the engine's first choice may throw a man away.
    if not good or any(is_wasteful(turn.board, turn.best, line) for line in good if not line.mate_in):
        return None
    return _answers(turn.board, [line.moves[0] for line in good], lines)


def route_answers(turn: Turn, route: Moves, searcher: Searcher) -> Answers | None:
    """The sound first steps of the route's man towards its end, if the route's own is about the best move."""
    board, depth = turn.board, depth_in(turn.board, CARD_DEPTH)
    accepted: dict[chess.Move, Line] = {}
    for step in dict.fromkeys([route[0], *first_steps(board, route[0].from_square, route[-1].to_square)]):
        line = turn.best if step == turn.better else searcher.best_line(board, depth=depth, among=[step])
        margin = MARGIN if accepted else min(turn.fall + 1, _NARROWEST_MARGIN)
        if fall_between(turn.best, line) < margin and not is_wasteful(board, line, turn.best):
            accepted[step] = line
        elif not accepted:
            return None
    if turn.move in accepted:
        return None
    return _answers(board, [*accepted][:MOST_ANSWERS], lines_at(turn, searcher) | accepted)


def first_steps(board: chess.Board, start: chess.Square, target: chess.Square) -> list[chess.Move]:
    """The moves that begin a man's shortest safe routes to a square, if he can be there in four."""
    ahead, steps = {target}, []
    for step in reversed(shortest_steps(board, start, 4)):
        if step.to_square in ahead:
            ahead.add(step.from_square)
            steps += [step] * (step.from_square == start)
    return steps


def is_wasteful(board: chess.Board, line: Line, best: Line) -> bool:
    """Whether a move loses material for nothing, or wins less of it than the best move does.

    Winning chances miss this in a won game, where they hardly change.
    """
    is_worse = best.score - line.score >= _COMPENSATED
    if line.mate_in > 0 or not (is_worse or is_won(best)):
        return False
    due = _material_kept(board, best.moves)
    return _material_kept(board, line.moves) < (due if is_worse else min(due, 0))


def _material_kept(board: chess.Board, moves: Moves) -> int:
    """The pawns' worth that a line's first side gains."""
    # A losing engine may leave a hanging man untaken, so the first move is also judged alone.
    return min(settled(board, each).gain for each in (moves, moves[:1]))


def _fall(best: Line, line: Line) -> float:
    """The winning chances that a move gives up. Letting a mate slip counts as a mistake, even if it wins."""
    return (
        MISTAKE if best.mate_in > 0 and not 0 < line.mate_in <= 2 * best.mate_in else fall_between(best, line)
    )


def _answers(board: chess.Board, accepted: list[chess.Move], lines: Mapping[chess.Move, Line]) -> Answers:
    ranked = dict.fromkeys([*accepted, *sorted(lines, key=lambda move: -lines[move].score)])
    return Answers(accepted, [to_quiet_end(board, lines[move].moves, _PLIES_SHOWN) for move in ranked])


def _proved_answers(proof: Proof, board: chess.Board) -> Answers | None:
    """The moves that are proved to keep the result, unless one keeps it while it throws a piece away."""
    least = min(_material_kept(board, (proof.best,)), 0) - 1
    if len(proof.keeping) > MOST_ANSWERS or any(
        _material_kept(board, (move,)) < least for move in proof.keeping
    ):
        return None
    best = Choice(proof, proof.best)
    ranked = sorted(proof.outcomes, key=lambda move: (move != best.move, move not in proof.keeping))
    answers = ((move, best.refutation(move)) for move in ranked)
    variations: list[Moves] = [(move, answer.move) if answer else (move,) for move, answer in answers]
    return Answers(ranked[: len(proof.keeping)], variations)


def _best_first(turn: Turn, lines: Mapping[chess.Move, Line], searcher: Searcher) -> Iterator[Line]:
    """Deeper lines for the moves that a shallow search cannot rule out: it misses tactics both ways."""
    others = {move: line for move, line in lines.items() if move not in (turn.move, turn.better)}
    runner_up = max(others.values(), key=lambda line: line.score, default=turn.best)
    hopeful = [move for move, line in others.items() if fall_between(runner_up, line) < MISTAKE]
    while hopeful:
        report_review()
        line = searcher.best_line(turn.board, depth=depth_in(turn.board, CARD_DEPTH), among=hopeful)
        hopeful.remove(line.moves[0])
        yield line
