"""The plans that are worth ranking: each man's safe routes, alone or after a helper steps aside."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import chess
import numpy as np
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.network.inputs import MAX_MOVES as MAX_MOVES
from chessroute.adviser.network.layers import Network
from chessroute.adviser.network.policy import Policy, policies
from chessroute.analysis.routes import Candidate, Moves, shortest_steps
from chessroute.analysis.structure import Forces, span, union
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import position_after, with_turn
from chessroute.positions.safety import is_safe_move

_HELPERS_TRIED = 4


class Prospect(NamedTuple):
    """A candidate of several moves, with the log of the chance that its first move leads to the rest."""

    candidate: Candidate
    promptly: float
    """As a manoeuvre."""
    eventually: float
    """As any run of quiet moves."""


class Prospects:
    """Where the men of the side to move can go."""

    def __init__(self, board: chess.Board, network: Network) -> None:
        self.board, self._network = board, network
        self.ours = Forces(board, board.turn)
        (self.policy,) = policies([board], network, [chess.BB_ALL])

    @cached_property
    def _steps(self) -> list[chess.Move]:
        return [move for move in self.policy.log_chances if _is_quiet_and_safe(self.board, move)]

    def single_steps(self, men: chess.Bitboard) -> list[Candidate]:
        return [
            Candidate(move.from_square, (move,)) for move in self._steps if BB_SQUARES[move.from_square] & men
        ]

    def manoeuvres(self, men: chess.Bitboard) -> Iterator[Prospect]:
        """Each piece's shortest routes, and those that a helper makes possible or two moves shorter."""
        pieces = self.ours.men & ~self.board.pawns
        distances: dict[tuple[chess.Square, chess.Square], int] = {}
        for start in scan_forward(pieces & men):
            for line in _routes(self.board, self.policy, start, MAX_MOVES):
                distances[start, line[-1].to_square] = len(line)
                if len(line) > 1:
                    yield _prospect(self.policy, line)
        helpers = islice(self._helpers(pieces).items(), _HELPERS_TRIED)
        for aside, travellers, board, policy in self._prepared(
            [(move, held & men) for move, held in helpers]
        ):
            for start in scan_forward(travellers):
                for line in _routes(board, policy, start, MAX_MOVES - 1):
                    if len(line) + 1 < distances.get((start, line[-1].to_square), MAX_MOVES + 1):
                        yield _prospect(policy, line, aside)

    def pawn_runs(self, men: chess.Bitboard) -> Iterator[Prospect]:
        """Each passed pawn, as far as it can safely go. Its chance is that of running to any square."""
        for start in scan_forward(men & self.ours.passed):
            run = max(
                _advances(self.board, start), key=lambda line: abs(line[-1].to_square - start), default=()
            )
            if len(run) > 1:
                ends = np.delete(self.policy.onward[run[0]], run[0].to_square, axis=0)
                yield Prospect(Candidate(start, run), *np.logaddexp.reduce(ends).tolist())

    def minority_attacks(self, men: chess.Bitboard) -> Iterator[Prospect]:
        """A pawn's advance to a lever: at once if that is safe, or else after each move that makes it so."""
        for start in scan_forward(
            men & self.ours.pawns & span(self.ours.minority_levers, not self.ours.color)
        ):
            if lines := self._to_lever(self.board, start):
                yield from (_prospect(self.policy, line) for line in lines if len(line) > 1)
                continue
            asides = [
                (move, BB_SQUARES[start])
                for move in self._steps
                if move.from_square != start
                and not self.board.gives_check(move)
                and self._to_lever(self._after(move), start)
            ]
            for aside, _, board, policy in self._prepared(asides):
                yield from (_prospect(policy, line, aside) for line in self._to_lever(board, start))

    def _to_lever(self, board: chess.Board, pawn: chess.Square) -> list[Moves]:
        levers = self.ours.minority_levers
        return [line for line in _advances(board, pawn) if BB_SQUARES[line[-1].to_square] & levers]

    def _after(self, aside: chess.Move) -> chess.Board:
        return with_turn(position_after(self.board, [aside]), self.board.turn)

    def _prepared(
        self, helpers: Sequence[tuple[chess.Move, chess.Bitboard]]
    ) -> Iterator[tuple[chess.Move, chess.Bitboard, chess.Board, Policy]]:
        """Each helper's move that has men to help, with them, the position after it, and its policy."""
        asides = {move: men for move, men in helpers if men}
        if boards := [*map(self._after, asides)]:
            found = policies(boards, self._network, [*asides.values()])
            yield from zip(asides, asides.values(), boards, found, strict=True)

    def _helpers(self, pieces: chess.Bitboard) -> dict[chess.Move, chess.Bitboard]:
        """The likeliest step aside of each man that is in a piece's way, with the pieces that it hinders."""
        board = self.board
        hindered = {
            start: _near_ground(board, start) for start in scan_forward(pieces & ~board.queens & ~board.kings)
        }
        helpers: dict[chess.Square, tuple[chess.Move, chess.Bitboard]] = {}
        for move in self._steps:
            blocker = move.from_square
            travellers = union(
                BB_SQUARES[start] for start, ground in hindered.items() if ground >> blocker & 1
            )
            if travellers and blocker not in helpers and not board.gives_check(move):
                helpers[blocker] = (move, travellers)
        return dict(helpers.values())


def _prospect(policy: Policy, line: Moves, aside: chess.Move | None = None) -> Prospect:
    """`policy` is that of the position in which the traveller starts."""
    start, chances = line[0].from_square, policy.onward[line[0]][line[-1].to_square]
    if aside is None:
        return Prospect(Candidate(start, line), *chances.tolist())
    return Prospect(Candidate(start, (aside, *line)), *(chances + policy.log_chances[line[0]]).tolist())


def _routes(board: chess.Board, policy: Policy, start: chess.Square, max_moves: int) -> list[Moves]:
    """A piece's shortest routes: for each first step and target, the one by the likeliest stops."""
    appeal = {move: ends[:, 1].tolist() for move, ends in policy.onward.items() if move.from_square == start}
    ways: dict[chess.Square, dict[chess.Square, tuple[float, Moves]]] = {}
    for move in shortest_steps(board, start, max_moves):
        arrivals = ways.setdefault(move.to_square, {})
        if move.from_square == start:
            arrivals[move.to_square] = (0, (move,))
        for first, (total, line) in ways.get(move.from_square, {}).items():
            total += appeal[line[0]][move.to_square]
            if first not in arrivals or total > arrivals[first][0]:
                arrivals[first] = (total, (*line, move))
    return [line for arrivals in ways.values() for _, line in arrivals.values()]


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
