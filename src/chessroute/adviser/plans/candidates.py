"""The manoeuvres that are worth ranking: each man's safe routes, alone or after a helper steps aside."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import chess
import numpy as np
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.network.features import Features, FeatureTable
from chessroute.adviser.network.policy import Policy
from chessroute.adviser.network.weights import Network
from chessroute.adviser.structure import span, union
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import position_after, with_turn
from chessroute.positions.journey import Journey, Rules
from chessroute.positions.safety import is_safe_move

Moves: TypeAlias = tuple[chess.Move, ...]

MAX_MOVES = 5
_HELPERS_TRIED = 4
_ROUTES_TO_A_SQUARE = 3
_STEPS_PER_UNIT = 4
"""Log chances become whole numbers, like the other features."""

ROUTE_FEATURES = (
    *(f"{moves} moves of its own" for moves in range(1, MAX_MOVES + 1)),
    "helped",
    "chance of the helper's move",
    "chance of the first step",
    "chance of the last step",
    "chance of the least likely step",
    "chance of the whole way as one step",
    "first step behind the man's best",
    "first step gains ranks",
    "routes to the target",
)


class Candidate(NamedTuple):
    """A line of the man on `start`. A helper's move, if there is one, comes first."""

    start: chess.Square
    line: Moves

    @property
    def target(self) -> chess.Square:
        return self.line[-1].to_square

    @property
    def helped(self) -> bool:
        return self.line[0].from_square != self.start


class Options(NamedTuple):
    """Manoeuvres of two moves or more by one piece, each with a row of features."""

    kind: chess.PieceType
    candidates: list[Candidate]
    rows: FeatureTable


class Prospects:
    """Where the men of the side to move can go."""

    def __init__(self, board: chess.Board, network: Network) -> None:
        self.board, self._network = board, network
        self.features = Features(board)
        self.policy = Policy(self.features, network)
        self._steps = [move for move in self.policy.log_chances if _is_quiet_and_safe(board, move)]

    def single_steps(self, men: chess.Bitboard) -> list[Candidate]:
        return [
            Candidate(move.from_square, (move,)) for move in self._steps if BB_SQUARES[move.from_square] & men
        ]

    def pawn_runs(self, men: chess.Bitboard) -> Iterator[Candidate]:
        """Each passed pawn, as far as it can safely go."""
        for start in scan_forward(men & self.features.ours.passed):
            run = max(
                _advances(self.board, start), key=lambda line: abs(line[-1].to_square - start), default=()
            )
            if len(run) > 1:
                yield Candidate(start, run)

    def minority_attacks(self, men: chess.Bitboard) -> Iterator[Candidate]:
        """A pawn's advance to a lever: at once if that is safe, or else after each move that makes it so."""
        ours = self.features.ours
        for start in scan_forward(men & ours.pawns & span(ours.minority_levers, not ours.color)):
            helpers = [(move,) for move in self._steps if move.from_square != start]
            yield from self._to_lever(start, [()]) or self._to_lever(start, helpers)

    def _to_lever(self, start: chess.Square, preparations: Sequence[Moves]) -> list[Candidate]:
        ours = self.features.ours
        return [
            Candidate(start, first + line)
            for first in preparations
            if not (board := position_after(self.board, first)).is_check()
            for line in _advances(with_turn(board, ours.color), start)
            if BB_SQUARES[line[-1].to_square] & ours.minority_levers
        ]

    def manoeuvres(self, men: chess.Bitboard) -> Iterator[Options]:
        pieces = men & self.features.ours.men & ~self.board.pawns
        alone = {start: self._routes(self.features, start, MAX_MOVES) for start in scan_forward(pieces)}
        for routes in alone.values():
            yield from routes.options([line for line in routes.lines if len(line) > 1])
        for aside, travellers in list(self._helpers(pieces).items())[:_HELPERS_TRIED]:
            features = Features(with_turn(position_after(self.board, [aside]), self.board.turn))
            for start in travellers:
                routes, known = self._routes(features, start, MAX_MOVES - 1), alone[start].distances
                lines = [
                    line
                    for line in routes.lines
                    if len(line) < known.get(line[-1].to_square, MAX_MOVES + 1) - 1
                ]
                yield from routes.options(lines, (aside, self.policy.log_chances[aside]))

    def _routes(self, features: Features, start: chess.Square, max_moves: int) -> "_Routes":
        return _Routes(features, start, max_moves, self._network, self.policy.level)

    def _helpers(self, pieces: chess.Bitboard) -> dict[chess.Move, list[chess.Square]]:
        """The likeliest step aside of each man that is in a piece's way, with the pieces that it hinders."""
        board = self.board
        hindered = {
            start: _near_ground(board, start) for start in scan_forward(pieces & ~board.queens & ~board.kings)
        }
        helpers: dict[chess.Square, tuple[chess.Move, list[chess.Square]]] = {}
        for move in self._steps:
            blocker = move.from_square
            travellers = [start for start, ground in hindered.items() if ground & BB_SQUARES[blocker]]
            if travellers and blocker not in helpers and not board.gives_check(move):
                helpers[blocker] = (move, travellers)
        return dict(helpers.values())


def _is_quiet_and_safe(board: chess.Board, move: chess.Move) -> bool:
    if board.is_capture(move) or board.is_castling(move) or move.promotion not in (None, chess.QUEEN):
        return False
    return is_safe_move(board, move)


def _near_ground(board: chess.Board, start: chess.Square) -> chess.Bitboard:
    """The squares on which an own man hinders the piece: those that it attacks, or a knight's next ring."""
    ground = board.attacks_mask(start)
    if BB_SQUARES[start] & board.knights:
        stops = scan_forward(ground & ~board.occupied)
        ground |= union(attacks_from(chess.KNIGHT, board.turn, stop, 0) for stop in stops)
    return ground & ~BB_SQUARES[start]


def _advances(board: chess.Board, pawn: chess.Square) -> list[Moves]:
    """The pawn's quickest safe way to each square ahead."""
    lines: dict[chess.Square, Moves] = {}
    for move in shortest_steps(board, pawn, MAX_MOVES):
        lines[move.to_square] = (*lines.get(move.from_square, ()), move)
    return list(lines.values())


def shortest_steps(board: chess.Board, start: chess.Square, max_moves: int) -> list[chess.Move]:
    """Every safe step, short of a capture, that lies on a shortest route, soonest first."""
    journey = Journey(board, start, Rules())
    distances, ring = {start: 0}, [journey.first]
    onward = []
    for moves in range(1, max_moves + 1):
        ring, last_ring = [], ring
        for state in last_ring:
            for move, stop, is_quiet in journey.steps(state):
                if not is_quiet or move.promotion not in (None, chess.QUEEN):
                    continue
                if (
                    distances.get(move.to_square, moves) == moves
                    and (verdict := journey.verdict(stop)) != "unsafe"
                ):
                    onward.append(move)
                    if move.to_square not in distances and verdict == "quiet" and not move.promotion:
                        ring.append(stop[0])
                    distances[move.to_square] = moves
    return onward


class _Routes:
    """One piece's shortest routes. Of those with the same first step and target, the likeliest stands."""

    def __init__(
        self, features: Features, start: chess.Square, max_moves: int, network: Network, level: float
    ) -> None:
        self._features, self._start, self._network, self._level = features, start, network, level
        self._kind = features.board.piece_type_at(start) or 0
        onward = shortest_steps(features.board, start, max_moves)
        trips = [(move.from_square, move.to_square) for move in onward]
        self._chances = (
            dict(zip(trips, self._log_chances(features.rows(start, trips)), strict=True)) if trips else {}
        )
        self._ways: dict[chess.Square, dict[chess.Square, tuple[float, Moves]]] = {}
        for move, chance in zip(onward, self._chances.values(), strict=True):
            ways = self._ways.setdefault(move.to_square, {})
            for first, (total, line) in self._ways.get(move.from_square, {move.to_square: (0.0, ())}).items():
                if first not in ways or total + chance > ways[first][0]:
                    ways[first] = (total + chance, (*line, move))
        self.lines = [
            line
            for ways in self._ways.values()
            for _, line in sorted(ways.values(), key=lambda way: -way[0])[:_ROUTES_TO_A_SQUARE]
        ]
        self.distances = {line[-1].to_square: len(line) for line in self.lines}

    def _log_chances(self, rows: FeatureTable) -> list[float]:
        chances: list[float] = (self._network.scores(self._kind, rows) - self._level).tolist()
        return chances

    def options(
        self, lines: list[Moves], helper: tuple[chess.Move, float] | None = None
    ) -> Iterator[Options]:
        if not lines:
            return
        rows = self._features.rows(self._start, [(self._start, line[-1].to_square) for line in lines])
        best_first = max(chance for (origin, _), chance in self._chances.items() if origin == self._start)
        described = []
        for line, whole in zip(lines, self._log_chances(rows), strict=True):
            steps = [self._chances[move.from_square, move.to_square] for move in line]
            chances = (
                helper[1] if helper else 0,
                steps[0],
                steps[-1],
                min(steps),
                whole,
                steps[0] - best_first,
            )
            gain = chess.square_rank(line[0].to_square) - chess.square_rank(self._start)
            described.append(
                [
                    *(len(line) == moves for moves in range(1, MAX_MOVES + 1)),
                    helper is not None,
                    *(round(_STEPS_PER_UNIT * min(max(chance, -12), 6)) for chance in chances),
                    gain if self._features.board.turn else -gain,
                    min(len(self._ways[line[-1].to_square]), 4),
                ]
            )
        candidates = [Candidate(self._start, (helper[0], *line) if helper else line) for line in lines]
        yield Options(self._kind, candidates, np.hstack([rows, np.array(described, np.int8)]))
