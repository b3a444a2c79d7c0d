"""Whether a win in theory comes before the loser can claim a draw, by repetition or the fifty-move rule."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import chess

from chessroute.analysis.proofs.sources import OPPOSITE, Outcome, ProofSource
from chessroute.endings.lines import FIFTY_MOVE_PLIES
from chessroute.positions.board import after_move

PositionKey: TypeAlias = tuple[object, ...]
Theory: TypeAlias = Callable[[chess.Board], tuple[ProofSource | None, Outcome | None]]
"""The source that covers a position, and its result if no draw could be claimed."""

_MOST_POSITIONS = 2000
"""How many may be searched with the same positions barred. Past that, a win in doubt is not proved."""


def key_of(board: chess.Board) -> PositionKey:
    """What makes two positions the same, as the rule of repetition has it."""
    men = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    rights = board.clean_castling_rights(), board.ep_square if board.has_legal_en_passant() else None
    return *men, board.occupied_co[chess.WHITE], board.turn, *rights


def after_move_in_game(board: chess.Board, move: chess.Move) -> chess.Board:
    """A new board that remembers the moves which may count towards a draw."""
    after = board.copy(stack=board.halfmove_clock)
    after.push(move)
    return after


def seen_twice(board: chess.Board) -> dict[PositionKey, chess.Board]:
    """The positions that have come twice before this one, since the last capture or pawn's move."""
    earlier, counts, found = board.copy(stack=board.halfmove_clock), Counter[PositionKey](), {}
    while earlier.move_stack:
        earlier.pop()
        counts[key := key_of(earlier)] += 1
        if counts[key] == 2:
            found[key] = earlier.copy(stack=False)
    return found


@dataclass
class Ways:
    """What the searches with the same barred positions have found, in half-moves, and may still search."""

    needed: dict[PositionKey, int] = field(default_factory=dict)
    too_few: dict[PositionKey, int] = field(default_factory=dict)
    positions_left: int = _MOST_POSITIONS


class WinInTime:
    """A search for a way to a capture, a pawn's move or mate that keeps off the `barred` positions.

    A winner need never pass through a position twice, so only those that have already come twice are barred.
    If it is to be the `quickest` way, he may play none but the source's best moves.
    """

    def __init__(
        self, theory: Theory, barred: dict[PositionKey, chess.Board], ways: Ways, *, quickest: bool
    ) -> None:
        self._theory, self._barred, self._ways, self._quickest = theory, barred, ways, quickest

    def exists(self, board: chess.Board) -> bool:
        """For a position that is won or lost in theory."""
        return self._plies(board, FIFTY_MOVE_PLIES - board.halfmove_clock, set()) is not None

    def _plies(self, board: chess.Board, left: int, path: set[PositionKey]) -> int | None:
        """The half-moves that a way takes, if one is found of no more than are `left`."""
        key, ways = key_of(board), self._ways
        if board.is_checkmate():
            return 0
        if key in self._barred or key in path or left <= 0:
            return None
        if key in ways.needed and ways.needed[key] <= left:
            return ways.needed[key]
        source, outcome = self._theory(board)
        if source is None or outcome not in ("win", "loss"):
            return None
        if (bound := source.quiet_plies(board)) <= left and not self._may_meet_barred(source, board, outcome):
            return bound
        if bound > FIFTY_MOVE_PLIES or left <= ways.too_few.get(key, 0) or not ways.positions_left:
            return None
        ways.positions_left -= 1
        search = self._winners_plies if outcome == "win" else self._losers_plies
        if (plies := search(source, board, left, path | {key})) is None:
            ways.too_few[key] = left
        else:
            ways.needed[key] = plies
        return plies

    def _may_meet_barred(self, source: ProofSource, board: chess.Board, outcome: Outcome | None) -> bool:
        """Best play meets only positions that are won for the same side, and are nearer to the end."""
        for other in self._barred.values():
            its_source, result = self._theory(other)
            is_won = result in (None, outcome if other.turn == board.turn else OPPOSITE[outcome])
            least = source.least_plies(other) if its_source is source else 0
            if is_won and least < source.quiet_plies(board):
                return True
        return False

    def _winners_plies(
        self, source: ProofSource, board: chess.Board, left: int, path: set[PositionKey]
    ) -> int | None:
        moves = list(board.legal_moves)
        best = source.best_moves(board, moves)
        moves = best if self._quickest else moves
        for move in sorted(moves, key=lambda move: (not board.is_zeroing(move), move not in best)):
            its_source, outcome = self._theory(after := after_move(board, move))
            if outcome != "loss":
                continue
            if not after.halfmove_clock:
                if its_source is None or its_source.quiet_plies(after) <= FIFTY_MOVE_PLIES:
                    return 1
            elif (plies := self._plies(after, left - 1, path)) is not None:
                return 1 + plies
            elif not self._barred:  # Against the count alone, a slower move is hardly worth the search.
                break
        return None

    def _losers_plies(
        self, source: ProofSource, board: chess.Board, left: int, path: set[PositionKey]
    ) -> int | None:
        most = 0
        for move in board.legal_moves:
            plies = 0 if board.is_zeroing(move) else self._plies(after_move(board, move), left - 1, path)
            if plies is None:
                return None
            most = max(most, plies)
        return 1 + most
