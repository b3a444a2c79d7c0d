"""How likely a master is to play each legal move, and to take the same man further, without looking ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import chess
import numpy as np

from chessroute.adviser.network.boards import Boards
from chessroute.adviser.network.inputs import Army, Inputs
from chessroute.adviser.network.layers import Floats, Network
from chessroute.adviser.network.squares import BITS, quiet_moves

LEAST_CHANCE = -20.0
"""The log of the chance given to what the network is not asked about, such as promoting to a rook."""


@dataclass
class Policy:
    """All figures are logs of chances."""

    log_chances: dict[chess.Move, float] = field(default_factory=dict)
    """Each legal move, the likeliest first."""
    onward: dict[chess.Move, Floats] = field(default_factory=dict)
    """For each move but a capture or castling, a row for each square: that the move begins a manoeuvre
    that ends there, and that it begins any run of quiet moves that does. The row of the move's own target
    holds the chances that it begins none."""


def policies(
    boards: Sequence[chess.Board], network: Network, followed: Sequence[chess.Bitboard]
) -> list[Policy]:
    """For each position, with `onward` for the moves of the men on its `followed` squares."""
    army, listed = Army(Boards.of(boards)), [list(board.legal_moves) for board in boards]
    flips = [0 if board.turn else 56 for board in boards]
    trips = [
        (index, move.from_square ^ flip, _landing(board, move) ^ flip, wanted >> move.from_square & 1)
        for index, (board, moves, flip, wanted) in enumerate(
            zip(boards, listed, flips, followed, strict=True)
        )
        for move in moves
    ]
    positions, homes, targets, is_followed = np.array(trips, np.intp).reshape(-1, 4).T
    men, (steps, firsts) = army.at[positions, homes], np.zeros((2, len(army.homes)), np.uint64)
    np.bitwise_or.at(steps, men, BITS[targets])
    np.bitwise_or.at(firsts, men, BITS[targets] * (is_followed == 1))
    inputs = Inputs(army, steps, firsts & quiet_moves(army.kinds, BITS[army.homes], army.empty))
    scores, places = network.scores(inputs), inputs.place_of[men, targets].tolist()
    move_scores = dict(zip(inputs.steps.tolist(), scores.moves.tolist(), strict=True))
    onward = dict(zip(inputs.firsts.tolist(), _onward(inputs, scores.stays, scores.ends), strict=True))
    found, unread = [], iter(places)
    for moves, flip in zip(listed, flips, strict=True):
        own, squares = dict(zip(moves, unread, strict=False)), np.arange(64) ^ flip
        plain = {move: move_scores[own[move]] for move in moves if move.promotion in (None, chess.QUEEN)}
        level = float(np.logaddexp.reduce(list(plain.values())))
        chances = {move: plain[move] - level if move in plain else LEAST_CHANCE for move in moves}
        found.append(
            Policy(
                dict(sorted(chances.items(), key=lambda pair: -pair[1])),
                {move: onward[own[move]][squares] for move in plain if own[move] in onward},
            )
        )
    return found


def _onward(inputs: Inputs, stays: Floats, ends: Floats) -> Floats:
    table = np.full((len(stays), 64, 2), -np.inf, np.float32)
    table[inputs.pair_firsts, inputs.squares[inputs.pair_ends]] = ends
    table[np.arange(len(stays)), inputs.squares[inputs.firsts]] = stays
    chances: Floats = np.maximum(table - np.logaddexp.reduce(table, axis=1, keepdims=True), LEAST_CHANCE)
    return chances


def _landing(board: chess.Board, move: chess.Move) -> chess.Square:
    """Chess960 writes castling as the king taking its rook."""
    if not board.is_castling(move):
        return move.to_square
    return chess.square(6 if board.is_kingside_castling(move) else 2, chess.square_rank(move.from_square))
