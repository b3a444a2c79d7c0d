"""Against tablebases and published figures."""

import random
from contextlib import suppress

import chess
import chess.gaviota
import pytest

from chessroute import LimitError, describe_ending, force
from chessroute.endings.goals import Worth
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState
from tests.support import SHARED, cases

GAVIOTA = SHARED / "files" / "tablebases" / "gaviota"


def samples(name, count, seed=0):
    """Legal positions of an ending such as kqkp, with either colour in either role.

    Half of the pawns are about to promote, or have just made a double step beside an enemy pawn.
    """
    rng, second_king = random.Random(f"{name} {seed}"), name.rindex("k")
    symbols = name[:second_king].upper() + name[second_king:]
    while count:
        board = chess.Board(None)
        for symbol, square in zip(symbols, rng.sample(chess.SQUARES, len(symbols)), strict=True):
            if symbol in "Pp" and rng.random() < 0.3:
                square = square % 8 + (48 if symbol == "P" else 8)
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = rng.random() < 0.5
        if name == "kpkp" and rng.random() < 0.3:
            for pawn in chess.SquareSet(board.pawns):
                board.remove_piece_at(pawn)
            ours, theirs = rng.sample([file := rng.randrange(7), file + 1], 2)
            board.set_piece_at(24 + theirs, chess.Piece.from_symbol("p"))
            board.set_piece_at(ours + (8 if board.turn else 24), chess.Piece.from_symbol("P"))
            board.ep_square = None if board.turn else 16 + ours
        if len(board.piece_map()) == len(symbols) and board.is_valid():
            count -= 1
            yield board.mirror() if rng.random() < 0.5 else board


def gaviotas_worth(tablebase, board):
    plies = tablebase.probe_dtm(board)
    if not plies and not board.is_checkmate():
        return Worth()
    return Worth("white" if board.turn == (plies > 0) else "black", (abs(plies) + 1) // 2)


def check_against_gaviota(name, count):
    solver, tablebase = EndingSolver(), chess.gaviota.PythonTablebase()
    tablebase.add_directory(str(GAVIOTA))
    for board in samples(name, count):
        assert solver.worth(EndingState.of(board)) == gaviotas_worth(tablebase, board), board.fen()
    tablebase.close()


@pytest.mark.outside
@pytest.mark.parametrize("name", ["kpk", "kbnk", "kqkr"])
def test_distances_to_mate_are_gaviotas(name):
    check_against_gaviota(name, 150)


def positions_in(case):
    return (case["board"] ** 2) ** (len(case["material"]) - 1)


def check_longest_mate(case):
    report = describe_ending(case["material"], board=case["board"], define=case["define"])
    assert report.longest_mate == case["expect"]["longest_mate"], case


@pytest.mark.outside
def test_the_quick_longest_mates_are_those_published():
    small = [case for case in cases("longest_mates.jsonl") if positions_in(case) <= 64**4]
    quick = [case for case in small if case["board"] <= 12 and case["material"] not in ("KPvKP", "KQvKP")]
    assert len(quick) > 30
    for case in quick:
        check_longest_mate(case)


def test_al_sulis_diamond_takes_twenty_moves():
    """The length is John Tromp's."""
    found = force("Kb3,Fc3,kd5,fa1", "capture", define={"F": "ferz"})
    assert (found.winner, found.moves, len(found.steps)) == ("white", 20, 39)


if __name__ == "__main__":
    # All that is too slow for the suite: python -m tests.endings.test_published
    for path in sorted(GAVIOTA.iterdir()):
        check_against_gaviota(path.name.partition(".")[0], 3000)
        print(path.name, "agrees", flush=True)
    for case in sorted(cases("longest_mates.jsonl"), key=positions_in):
        with suppress(LimitError):
            check_longest_mate(case)
            print(case["material"], case["define"], case["board"], "agrees", flush=True)
