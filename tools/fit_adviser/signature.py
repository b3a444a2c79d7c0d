"""Checksums of the features' values, which the weights carry so that a test can tell if a feature changes."""

import zlib

import chess
import numpy as np

from chessroute.adviser.network.boards import Boards
from chessroute.adviser.network.inputs import Army, Inputs
from chessroute.adviser.network.squares import BITS, quiet_moves
from tools.fit_adviser.examples import all_moves

_POSITIONS = (
    "r1bq1rk1/2pnbppp/p2p1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1 w - - 1 11",
    "r2qk2r/pp1n1ppp/2pb1n2/3p2B1/3P2b1/2NBPN2/PPQ2PPP/R3K2R b KQkq - 4 9",
    "r1bq1rk1/pp2bppp/2n1p3/3n4/3P4/2NB1N2/PP3PPP/R1BQR1K1 b - - 3 10",
    "r2q1rk1/5ppp/p1np1b2/1p1Np3/4P1b1/N1P5/PP3PPP/R2QKB1R w KQ - 1 13",
    "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w - - 4 32",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w - - 0 40",
    "8/p4k2/1p3n2/2pP4/2P5/P2B1K2/8/8 b - - 0 40",
    "r2r4/1p3k2/2q2n2/p2P1Bb1/P1Q1p1P1/2N1p2R/1P2K3/8 w - - 0 35",
)


def signature() -> dict[str, int]:
    """Each input of the network by name, with a checksum of its values for every move of some positions."""
    boards = [chess.Board(fen) for fen in _POSITIONS]
    army = Army(Boards.of(boards))
    inputs = Inputs(army, all_moves(army), quiet_moves(army.kinds, BITS[army.homes], army.empty))
    rows = [*np.hstack([inputs.man_table, inputs.place_table]), *inputs.route_table, inputs.board_rows]
    return {
        name: zlib.crc32(row.tobytes()) for name, row in zip([*inputs.names, "the board"], rows, strict=True)
    }
