"""One man's journey while the other side stands still: its states, and the steps between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import chess

from chessroute.model.limits import MAX_MANOEUVRE_STATES
from chessroute.positions.bitboards import Men, men_of, set_up, with_own, without
from chessroute.positions.safety import Safety, is_safe_stop, material_won, men_to_be_won

State: TypeAlias = tuple[Men, chess.PieceType, chess.Square, int, chess.Square | None]
"""The other men; the traveller's kind and square; the helpers' moves left; the en passant square."""

Stop: TypeAlias = tuple[State, chess.Square, int, chess.Square | None]
"""The state after a step; where the man that moved stands; what it won; the square that a pawn passed."""

StopKind: TypeAlias = Literal["unsafe", "check", "quiet"]


@dataclass(frozen=True)
class Rules:
    """What a manoeuvre may do, and how long its search may take."""

    safety: Safety = "exchange"
    captures: bool = False
    """Whether a step other than the last may capture."""
    helpers: int = 0
    """How many moves other men of the same side may make, in all."""
    max_states: int = MAX_MANOEUVRE_STATES


class Journey:
    """The steps open to one man, the traveller, while the other side stands still.

    It holds one scratch board, so whatever `board` and `set_up` return is good until the next call.
    """

    def __init__(self, position: chess.Board, start: chess.Square, rules: Rules) -> None:
        man = position.piece_at(start)
        assert man is not None
        self.rules = rules
        self.color = man.color
        others = without(men_of(position, man.color), chess.BB_SQUARES[start])
        passed = position.ep_square if position.turn == man.color else None
        self.first: State = (others, man.piece_type, start, rules.helpers, passed)
        self._board = chess.Board(None)  # It has no castling rights.
        self._stop_kinds: dict[Stop, StopKind] = {}
        self._loose: dict[State, chess.Bitboard] = {}

    def set_up(self, men: Men, turn: chess.Color, passed: chess.Square | None = None) -> chess.Board:
        board = self._board
        set_up(board, men, self.color)
        board.turn, board.ep_square = turn, passed
        return board

    def board(self, state: State, turn: chess.Color, passed: chess.Square | None = None) -> chess.Board:
        return self.set_up(with_own(state[0], state[1], state[2]), turn, passed)

    def steps(self, state: State) -> list[tuple[chess.Move, Stop, bool]]:
        """Each legal step, safe or not: the move, its stop, and whether the journey may go on from there."""
        others, kind, square, spare, passed = state
        board = self.board(state, self.color, passed)
        enemies = board.occupied_co[not self.color]
        steps: list[tuple[chess.Move, Stop, bool]] = []
        for move in board.generate_legal_moves(chess.BB_ALL if spare else 1 << square, ~board.kings):
            origin, target = move.from_square, move.to_square
            mover = kind if origin == square else board.piece_type_at(origin) or kind
            taken, passing = enemies & 1 << target, None
            if mover == chess.PAWN and target == passed:
                taken = 1 << (target ^ 8)
            elif mover == chess.PAWN and abs(target - origin) == 16:
                passing = (origin + target) // 2
            may_go_on = not taken or self.rules.captures
            if origin == square:
                rest = without(others, taken) if taken else others
                after = (rest, move.promotion or kind, target, spare, None)
            elif may_go_on:
                rest = with_own(without(others, taken | 1 << origin), move.promotion or mover, target)
                after = (rest, kind, square, spare - 1, None)
            else:
                continue
            won = material_won(board, move) if taken or move.promotion else 0
            steps.append((move, (after, target, won, passing), may_go_on))
        return steps

    def stop_kind(self, stop: Stop) -> StopKind:
        found = self._stop_kinds.get(stop)
        if found is None:
            state, square, won, passed = stop
            board = self.board(state, not self.color, passed)
            if not is_safe_stop(board, square, self.rules.safety, won):
                found = "unsafe"
            else:
                found = "check" if board.checkers_mask() else "quiet"
            self._stop_kinds[stop] = found
        return found

    def newly_loose(self, before: State, move: chess.Move, after: State) -> chess.Bitboard:
        """The men, other than the one that moves, that a step newly leaves to be won."""
        return self._loose_in(after) & ~self._loose_in(before) & ~(1 << move.to_square)

    def _loose_in(self, state: State) -> chess.Bitboard:
        if state not in self._loose:
            self._loose[state] = men_to_be_won(self.board(state, not self.color))
        return self._loose[state]

    def rearrangements(self, others: Men) -> Iterator[Men]:
        """The men after each quiet move that a helper could make, wherever the traveller stands."""
        board = self.set_up(others, self.color)
        moves = [
            (move.from_square, move.promotion or board.piece_type_at(move.from_square) or 0, move.to_square)
            for move in board.generate_pseudo_legal_moves(to_mask=~board.occupied)
        ]
        for origin, kind, target in moves:
            yield with_own(without(others, 1 << origin), kind, target)


def unsafe_squares(position: chess.Board, start: chess.Square, safety: Safety) -> list[chess.Square]:
    """The empty squares on which the man could not stop as things stand, whether or not it can get there."""
    journey = Journey(position, start, Rules(safety))
    others, kind, *_ = journey.first
    squares = chess.BB_ALL & ~position.occupied
    if kind == chess.BISHOP:
        squares &= chess.BB_DARK_SQUARES if chess.BB_DARK_SQUARES >> start & 1 else chess.BB_LIGHT_SQUARES
    return [
        square
        for square in chess.scan_forward(squares)
        if not is_safe_stop(
            journey.set_up(with_own(others, kind, square), not journey.color),
            square,
            "strict" if kind == chess.KING else safety,
        )
    ]
