import chess
import pytest

from chessroute.adviser.schemes.names import structure_name

QGD, SICILIAN = "d4 d5 c4 e6 Nc3 Nf6", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3"
BENONI = "d4 Nf6 c4 c5 d5"


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        (f"{QGD} cxd5 exd5 Bg5 c6 e3", "Carlsbad"),
        ("d4 d5 c4 dxc4 e3 e6 Bxc4 c5 Nf3 cxd4 exd4", "isolated queen's pawn"),
        ("e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 Nc6 Nf3 Bg4 cxd5 Nxd5", "isolated queen's pawn"),
        (f"{QGD} Nf3 b6 cxd5 exd5 e3 c5 dxc5 bxc5", "hanging pawns"),
        ("c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7 O-O e6 d4 cxd4 Qxd4 d6", "Hedgehog"),
        ("e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6 c4", "Maróczy bind"),
        (f"{SICILIAN} g6", "Dragon"),
        (f"{SICILIAN} e6", "Scheveningen"),
        (f"{SICILIAN} a6 Be2 e5", "Boleslavsky hole"),
        ("d4 f5 g3 Nf6 Bg2 e6 Nf3 d5 c4 c6", "Stonewall"),
        (f"{BENONI} e6 Nc3 exd5 cxd5 d6", "Modern Benoni"),
        (f"{BENONI} b5 cxb5 a6 bxa6 Bxa6 Nc3 d6", "Benko"),
        ("e4 e6 d4 d5 e5 c5 c3 f5 f4", "French chain"),
        ("d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 d5", "King's Indian chain"),
        ("d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3", "Grünfeld centre"),
        ("e4 c6 d4 d5 Nc3 dxe4 Nxe4", "Caro-Kann"),
        ("d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6 Bxc4", "Slav"),
        ("e4 e5 Nf3 Nc6", None),
        ("", None),
    ],
)
def test_a_structure_has_its_name_for_either_colour(moves, name):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    assert structure_name(board) == structure_name(board.mirror()) == name
