"""Lower bounds on the moves left. They only spare the search work: no answer depends on them."""

from collections.abc import Iterator
from typing import TypeAlias

import chess

from chessroute.graph import UNREACHABLE
from chessroute.positions.bitboards import (
    OWN,
    PROMOTIONS,
    Men,
    attacks_from,
    occupied_by,
    pawn_steps,
    with_own,
    without,
)
from chessroute.positions.goals import Goal, is_met, likely_squares
from chessroute.positions.journey import Journey, State
from chessroute.positions.safety import VALUES, is_safe_stop

# A target with more safe stops behind it than these is taken to be open to every square.
_STOPS_IN_A_POCKET = 2

Post: TypeAlias = tuple[chess.PieceType, chess.Square]
"""What the traveller is, and where it stands."""


class Roads:
    """Where the traveller could go if every man that can give way did, and every guard that can fail did."""

    def __init__(self, journey: Journey) -> None:
        others, kind, start, spare, passed = journey.first
        self._color = journey.color
        enemies = occupied_by(others) & ~others[OWN]
        self._barred = enemies & others[chess.KING] | (0 if spare else others[OWN])
        self._dead_ends = 0 if journey.rules.captures else enemies
        self._prey = enemies | (0 if passed is None else 1 << passed)
        self.exits: dict[Post, list[tuple[chess.PieceType, chess.Bitboard]]] = {}
        self.stops = dict.fromkeys(chess.PIECE_TYPES, 0)
        """For each kind that the traveller may be, the squares at which it may arrive."""
        forbidden = _forbidden_squares(journey)
        posts = [(kind, start)]
        for post in posts:
            passable = post == posts[0] or not (self._dead_ends | forbidden[post[0]]) >> post[1] & 1
            self.exits[post] = list(self._exits_from(*post)) if passable else []
            for kind, squares in self.exits[post]:
                posts += [(kind, square) for square in chess.scan_forward(squares & ~self.stops[kind])]
                self.stops[kind] |= squares

    def _exits_from(self, kind: chess.PieceType, square: chess.Square) -> Iterator[tuple[int, int]]:
        walls = self._barred | self._dead_ends
        squares = attacks_from(kind, self._color, square, walls) & ~self._barred
        if kind == chess.PAWN:
            squares = squares & self._prey | pawn_steps(self._color, square, walls)
        promotes = kind == chess.PAWN and squares & chess.BB_BACKRANKS
        for each in PROMOTIONS if promotes else (kind,):
            yield each, squares

    def moves_to(self, targets: chess.Bitboard) -> dict[Post, int]:
        """The fewest moves, one at least, from each post that leads to one of the squares."""
        moves: dict[Post, int] = {}
        near = dict.fromkeys(chess.PIECE_TYPES, targets)
        for distance in range(1, UNREACHABLE):
            ring = [
                post
                for post, exits in self.exits.items()
                if post not in moves and any(squares & near[kind] for kind, squares in exits)
            ]
            if not ring:
                break
            for kind, square in ring:
                moves[kind, square] = distance
                near[kind] |= 1 << square
        return moves


def _forbidden_squares(journey: Journey) -> dict[chess.PieceType, chess.Bitboard]:
    """For each kind of traveller, squares that no helper can make fit for a stop on the way."""
    forbidden = dict.fromkeys(chess.PIECE_TYPES, 0)
    if journey.rules.captures:
        return forbidden
    safety, enemy = journey.rules.safety, not journey.color
    board = journey.set_up(journey.first[0], enemy)
    guards, king = board.occupied_co[enemy], board.king(enemy)
    pinnable = 0 if king is None else attacks_from(chess.QUEEN, enemy, king, guards)
    for guard in chess.scan_forward(guards):
        guard_kind = board.piece_type_at(guard) or 0
        unblockable = attacks_from(guard_kind, enemy, guard, chess.BB_ALL)
        for kind in chess.PIECE_TYPES:
            if kind == chess.KING or safety == "strict":
                forbidden[kind] |= unblockable
            elif safety == "exchange" and VALUES[guard_kind] < VALUES[kind] and not pinnable >> guard & 1:
                # On the last rank a promotion may pay for the loss.
                forbidden[kind] |= unblockable & ~chess.BB_BACKRANKS
    return forbidden


class Bound:
    """The traveller's moves on open roads, plus the helpers' moves without which it has no last stop."""

    def __init__(self, journey: Journey, roads: Roads, goal: Goal) -> None:
        self._journey, self._roads, self._goal = journey, roads, goal
        self._own_moves = roads.moves_to(chess.BB_SQUARES[goal] if isinstance(goal, int) else chess.BB_ALL)
        self._help_needed: dict[tuple[Men, int], int] = {}
        self._endings: dict[Men, bool] = {}
        self._approaches: dict[tuple[Men, int], chess.Bitboard] = {}
        if journey.rules.captures and not self._may_end_after_captures():
            self._own_moves.clear()

    def __call__(self, state: State) -> int:
        others, kind, square, spare, _ = state
        moves = self._own_moves.get((kind, square), UNREACHABLE)
        if moves == UNREACHABLE or self._journey.rules.captures:
            return moves
        moves += self._helper_moves(others, spare)
        # Most of a search with helpers is spent once they have no move left.
        if moves < UNREACHABLE and self._journey.rules.helpers and not spare:
            if (others, kind) not in self._approaches:
                self._approaches[others, kind] = self._approach(others, kind)
            if not self._approaches[others, kind] >> square & 1:
                return UNREACHABLE
        return moves

    def _approach(self, others: Men, kind: chess.PieceType) -> chess.Bitboard:
        """Every square with a safe way to the target while the others stand so, and perhaps more."""
        if kind == chess.PAWN or not isinstance(self._goal, int):
            return chess.BB_ALL
        occupied, found, stops = occupied_by(others), 0, [self._goal]
        for stop in stops:
            earlier = attacks_from(kind, self._journey.color, stop, occupied) & ~occupied & ~found
            found |= earlier
            for square in chess.scan_forward(earlier):
                if self._journey.stop_kind(((others, kind, square, 0, None), square, 0, None)) == "quiet":
                    if len(stops) > _STOPS_IN_A_POCKET:
                        return chess.BB_ALL
                    stops.append(square)
        return found

    def _helper_moves(self, others: Men, spare: int) -> int:
        needed = self._help_needed.get((others, spare))
        if needed is None:
            needed = 0 if self._may_end(others) else UNREACHABLE
            for after in self._journey.rearrangements(others) if needed and spare else ():
                needed = min(needed, 1 + self._helper_moves(after, spare - 1))
                if needed == 1:
                    break
            self._help_needed[others, spare] = needed
        return needed

    def _may_end_after_captures(self) -> bool:
        """Whether the goal may be met after captures. What the bare king forbids stays forbidden."""
        others, _, _, spare, _ = self._journey.first
        if spare or not isinstance(self._goal, int):
            return True
        kept = others[OWN] | others[chess.KING] | 1 << self._goal
        return self._may_end(without(others, ~kept))

    def _may_end(self, others: Men) -> bool:
        """Whether the traveller has a safe stop that meets the goal, with the other men placed so."""
        if others not in self._endings:
            self._endings[others] = any(
                self._may_end_on(others, kind, square)
                for kind, stops in self._roads.stops.items()
                if stops
                for square in chess.scan_forward(stops & ~others[OWN] & self._likely(others, kind))
            )
        return self._endings[others]

    def _likely(self, others: Men, kind: chess.PieceType) -> chess.Bitboard:
        journey = self._journey
        return likely_squares(self._goal, journey.set_up(others, not journey.color, journey.first[4]), kind)

    def _may_end_on(self, others: Men, kind: chess.PieceType, square: chess.Square) -> bool:
        journey = self._journey
        _, first_kind, _, _, passed = journey.first
        if kind == chess.PAWN and square == passed:
            return True
        won = next((VALUES[each] for each in chess.PIECE_TYPES if others[each] >> square & 1), 0)
        men = with_own(without(others, 1 << square) if won else others, kind, square)
        if kind != first_kind:
            won += VALUES[kind] - 1
        board = journey.set_up(men, not journey.color)
        # A pawn's double step may be open to en passant. That only adds a defence, so it is left out.
        return (
            is_met(self._goal, board, square)
            and not board.was_into_check()
            and is_safe_stop(board, square, journey.rules.safety, won)
        )
