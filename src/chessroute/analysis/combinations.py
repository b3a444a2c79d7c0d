"""Mates and forced gains, each checked by the engine in the position where it starts.

Whatever is said to win material, to mate or to threaten either is a `Combination` from here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import chess

from chessroute.analysis.chances import INACCURACY, SEARCH_ERROR, fall_between
from chessroute.analysis.gains import lasting_gain, moves_that_keep
from chessroute.analysis.material import value_taken, victim_of, winning_captures
from chessroute.analysis.motifs import Motif, motifs_of
from chessroute.analysis.variation import Variation
from chessroute.engine.budgets import CLAIM_DEPTH, DEFENCE_DEPTH, PLAY_OUT_DEPTH, depth_in
from chessroute.engine.lines import Line, Searcher
from chessroute.positions.board import after_move, with_turn

TELLING = 100
"""The centipawns by which one line must differ from another, for that to be worth telling."""
SHORT_MATE = 5
"""The moves of a mate that a player could be expected to see, and whose length a search is sure of."""
_DEFENCES_TESTED = 3


@dataclass(frozen=True)
class Combination:
    """A line in which the side that starts mates, or wins material whatever the defence.

    It ends where the gain is complete. An engine's line may stop short of a long mate.
    """

    variation: Variation
    mate_in: int = 0

    @property
    def board(self) -> chess.Board:
        return self.variation.start

    @property
    def moves(self) -> tuple[chess.Move, ...]:
        return self.variation.moves

    @property
    def gain(self) -> int:
        return 0 if self.mate_in else self.variation.gain

    @property
    def is_simple(self) -> bool:
        """Whether it only takes a man, and is perhaps taken back."""
        is_short = len(self.moves) == 1 + self.variation.retakes(1)
        return is_short and not self.mate_in and self.board.is_capture(self.moves[0])

    @cached_property
    def motifs(self) -> tuple[Motif, ...]:
        return motifs_of(self.variation)


def combination_in(board: chess.Board, line: Line, searcher: Searcher, owed: int = 0) -> Combination | None:
    """What the first move of a search's line forces, if a deeper search agrees.

    A gain must be more than `owed`, which is what the other side has just taken.
    """
    if not line.moves:
        return None
    if line.mate_in > 0:
        if line.mate_in > 1:
            line = max(deeper_line(board, line.moves[0], searcher), line, key=lambda each: each.score)
        return Combination(Variation(board, line.moves), line.mate_in)
    if line.mate_in or not (seen := lasting_gain(board, line.moves, owed)):
        return None
    deeper = deeper_line(board, line.moves[0], searcher)
    won = lasting_gain(board, deeper.moves, owed) if deeper.mate_in >= 0 else None
    if (
        not won
        or len(won.moves) > len(deeper.moves)
        or fall_between(line, deeper) >= INACCURACY + SEARCH_ERROR
    ):
        return None
    won = _against_best_defence(seen if seen.gain < won.gain else won, deeper, searcher, owed)
    return Combination(won) if won and _is_carried_through(won, searcher, owed) else None


def stands_out(line: Line, lines: Mapping[chess.Move, Line]) -> bool:
    """Whether it mates, or does far better than most moves. A pawn that any move wins is no tactic."""
    others = [each.score for move, each in lines.items() if move != line.moves[0]]
    return not others or line.mate_in > 0 or line.score - median(others) >= TELLING


def simplest_combination(
    board: chess.Board, best: Line, searcher: Searcher, owed: int = 0
) -> Combination | None:
    """A short mate; or a man simply taken, if that does about as well as the best line; or else that line."""
    if not best.moves and board.legal_moves:  # The line that led here stopped short.
        best = searcher.best_line(board)
    captures = [] if 0 < best.mate_in <= SHORT_MATE else winning_captures(board, owed)
    if captures and captures[0] not in best.moves[:1]:
        simple, whole = _if_sound(board, captures[0], best, searcher, owed), lasting_gain(board, best.moves)
        if simple and (not whole or 2 * simple.gain > whole.gain):
            return simple
    return combination_in(board, best, searcher, owed)


def plainest_line(board: chess.Board, best: Line, searcher: Searcher) -> Line:
    """The line of a capture that wins material on its square, if it is as good as the best; else the best."""
    for capture in [] if best.mate_in or value_taken(board, best.moves[0]) else winning_captures(board)[:1]:
        if fall_between(best, line := deeper_line(board, capture, searcher)) < SEARCH_ERROR:
            return Line(best.score, line.moves)
    return best


def win_of(board: chess.Board, men: chess.Bitboard, searcher: Searcher, owed: int = 0) -> Combination | None:
    """The capture of one of these men, if it wins material and the side to move has nothing much better."""
    for capture in winning_captures(board, owed):
        if men & chess.BB_SQUARES[victim_of(board, capture)]:
            return _if_sound(board, capture, searcher.best_line(board, depth=PLAY_OUT_DEPTH), searcher, owed)
    return None


def free_move(board: chess.Board, searcher: Searcher) -> Line | None:
    """The best line of the side that is not to move, if it could move again."""
    passed = with_turn(board, not board.turn)
    return searcher.best_line(passed) if not board.is_check() and passed.legal_moves else None


def threat_in(board: chess.Board, best: Line, searcher: Searcher) -> Combination | None:
    """The short mate or the gain that the side to move has to meet. `best` is its line if it does."""
    line, passed = free_move(board, searcher), with_turn(board, not board.turn)
    if line is None:
        return None
    # In a game that is lost anyway, the scores hardly show what one more piece costs.
    takes_a_piece = best.score <= -2 * TELLING and winning_captures(passed, 1)
    if not (line.mate_in or takes_a_piece) and best.damped_score + line.damped_score < TELLING:
        return None
    threat = simplest_combination(passed, line, searcher)
    return threat if threat and threat.mate_in <= SHORT_MATE else None


def what_remains(
    threat: Combination, board: chess.Board, searcher: Searcher, owed: int = 0
) -> Combination | None:
    """What the threat's first move still forces in this later position, if it is still worth playing."""
    if not board.is_legal(move := threat.moves[0]):
        return None
    return _if_sound(board, move, searcher.best_line(board, depth=PLAY_OUT_DEPTH), searcher, owed)


def is_only_put_off(threat: Combination, board: chess.Board, line: Line) -> bool:
    """Whether the line starts with a check, after whose answer the threat's mate or capture is still on."""
    played, blow = Variation(board, line.moves[:2]), threat.moves[0]
    if not played.checks(0) or len(played.moves) < 2 or played.end.is_check():
        return False
    again = with_turn(played.end, not board.turn)
    if threat.mate_in:
        return again.is_legal(blow) and after_move(again, blow).is_checkmate()
    return blow in winning_captures(again)


def deeper_line(board: chess.Board, first: chess.Move | None, searcher: Searcher) -> Line:
    """The search by which a claim is checked: of this move, or else of the best."""
    return searcher.best_line(board, depth=depth_in(board, CLAIM_DEPTH), among=[first] if first else None)


def _if_sound(
    board: chess.Board, move: chess.Move, best: Line, searcher: Searcher, owed: int
) -> Combination | None:
    line = best if move == best.moves[0] else searcher.best_line(board, depth=PLAY_OUT_DEPTH, among=[move])
    is_sound = fall_between(best, line) < INACCURACY + SEARCH_ERROR
    return combination_in(board, line, searcher, owed) if is_sound else None


def _is_carried_through(won: Variation, searcher: Searcher, owed: int) -> bool:
    """Whether a search from where the last capture is due plays it, or comes away with as much."""
    ply = max(filter(won.takes, range(0, len(won.moves), 2)))
    if not ply:
        return True
    onward = searcher.best_line(won.boards[ply], depth=PLAY_OUT_DEPTH)
    if onward.moves[0] == won.moves[ply] or onward.mate_in > 0:
        return True
    again = lasting_gain(won.start, (*won.moves[:ply], *onward.moves), owed)
    return again is not None and again.gain >= won.gain


def _against_best_defence(won: Variation, line: Line, searcher: Searcher, owed: int) -> Variation | None:
    """The gain that is left if the defender gives up as little as it can, without doing much worse."""
    for ply in range(1, min(len(won.moves), 2 * _DEFENCES_TESTED), 2):
        position = won.boards[ply]
        thrifty = moves_that_keep(position, won.gain - won.gains[ply] - 1)
        if not (others := [move for move in thrifty if move != won.moves[ply]]):
            continue
        defence = searcher.best_line(position, depth=depth_in(position, DEFENCE_DEPTH), among=others)
        if defence.mate_in < 0 or -defence.score >= line.score + TELLING:
            continue
        cheaper = lasting_gain(won.start, [*won.moves[:ply], *defence.moves], owed)
        if not cheaper or cheaper.gain < won.gain:
            return cheaper and _against_best_defence(cheaper, line, searcher, owed)
    return won
