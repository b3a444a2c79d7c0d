"""The arrays of bitboards, against python-chess."""

import chess
import numpy as np

from chessroute.adviser.network.boards import Boards
from chessroute.adviser.network.inputs import Army, Inputs
from chessroute.adviser.network.squares import BITS, attacks
from tests.adviser.samples import wanderings
from tools.fit_adviser.examples import all_moves

SPECIAL = (
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
    "rn2k1nr/8/8/8/8/8/8/RN2K2R w KQkq - 0 1",
)
BOARDS = [*map(chess.Board, SPECIAL), *wanderings(60)]
AS_WHITE = [board if board.turn else board.mirror() for board in BOARDS]


def men_of(army):
    return [(AS_WHITE[index], home) for index, home in zip(army.positions, army.homes.tolist(), strict=True)]


def test_each_man_attacks_what_python_chess_says():
    army = Army(Boards.of(BOARDS))
    found = attacks(army.kinds, BITS[army.homes], army.empty).tolist()
    assert found == [board.attacks_mask(home) for board, home in men_of(army)]
    assert army.boards.in_check().tolist() == [board.is_check() for board in BOARDS]


def test_the_fit_offers_the_moves_that_the_rules_do_but_for_checks():
    army = Army(Boards.of(BOARDS))
    for (board, home), offered in zip(men_of(army), all_moves(army).tolist(), strict=True):
        targets = {move.to_square for move in board.generate_pseudo_legal_moves(1 << home)}
        barred_castlings = (
            {chess.C1, chess.G1} if board.kings >> home & 1 and board.castling_rights else set()
        )
        assert targets <= set(chess.SquareSet(offered)) <= targets | barred_castlings


def test_a_moved_man_takes_what_it_finds_even_en_passant():
    for board in AS_WHITE[:20]:
        moves = [move for move in board.legal_moves if not move.promotion and not board.is_castling(move)]
        homes, targets = np.array([(move.from_square, move.to_square) for move in moves]).T
        moved = Boards.of([board] * len(moves)).moved(homes, targets)
        for index, move in enumerate(moves):
            after = board.copy()
            after.push(move)
            after.turn = chess.WHITE
            assert (moved.masks[:-1, index] == Boards.of([after]).masks[:-1, 0]).all()


def test_a_knight_on_an_outpost_is_described_as_a_player_would():
    army = Army(Boards.of([chess.Board("r3k3/1p3ppp/p2p4/4p3/4P3/2N5/PP3PPP/6K1 w")]))
    steps = BITS[chess.D5] * (army.homes == chess.C3)
    inputs = Inputs(army, steps, steps)
    features = dict(zip(inputs.names, inputs.place_table[:, inputs.steps[0]].tolist(), strict=False))
    expected = {
        "on an outpost": 1,
        "on the square before their weak pawn": 1,
        "on an unsafe square": 0,
        "hits squares": 8,
        "hits safe squares": 5,  # Their men guard e7, f6 and f4.
        "next hits their king": 1,
        "near their king": 3,
        "our safe checks": 1,
        "their pawns": 0,
    }
    assert {name: features[name] for name in expected} == expected
    ends = set(inputs.squares[inputs.pair_ends].tolist())
    assert chess.C7 in ends
    assert not ends & {chess.C3, chess.B5, chess.E4}
