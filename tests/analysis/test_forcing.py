import chess

from chessroute.analysis.forcing import _checks
from chessroute.analysis.races import king_catches
from tests.adviser.samples import wanderings

ODD_CHECKS = (
    "5k2/8/8/8/8/8/8/4K2R w K - 0 1",
    "8/8/8/R2pP2k/8/8/8/K7 w - d6 0 1",
    "8/2P1k3/8/8/8/8/8/K7 w - - 0 1",
    "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1",
)


def test_the_short_cut_finds_exactly_the_checks():
    for board in [*map(chess.Board, ODD_CHECKS), *wanderings(300)]:
        assert sorted(map(str, _checks(board))) == sorted(
            str(m) for m in board.legal_moves if board.gives_check(m)
        )


def _king_takes_pawn(board):
    """Plain search: White only pushes the pawn, and Black's king tries every way."""
    positions = {board.king(chess.BLACK)}
    pawn, black_moves = chess.lsb(board.pawns), board.turn == chess.BLACK
    while True:
        if black_moves:
            positions = {to for at in positions for to in chess.SQUARES if chess.square_distance(at, to) <= 1}
            if pawn in positions or pawn + 8 in positions:
                return True
            if pawn >= chess.A8:
                return False
        else:
            pawn += 16 if pawn < chess.A3 else 8
        black_moves = not black_moves


def test_the_rule_of_the_square_agrees_with_a_race():
    for pawn in (chess.A2, chess.A3, chess.C5, chess.H7):
        for king in set(chess.SQUARES) - {pawn, pawn + 8, pawn + 16}:
            for turn in chess.COLORS:
                board = chess.Board(None)
                board.set_piece_map({pawn: chess.Piece.from_symbol("P"), king: chess.Piece.from_symbol("k")})
                board.turn = turn
                assert king_catches(board, pawn) == _king_takes_pawn(board), board.fen()
