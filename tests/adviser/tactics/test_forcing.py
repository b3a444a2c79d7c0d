import chess
import pytest

from chessroute.adviser.races import king_catches
from chessroute.adviser.tactics.forcing import Lookahead, _checks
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


@pytest.mark.parametrize(
    ("fen", "move", "mate_in"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", 1),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6", 2),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w", "Qg8+", 2),
    ],
)
def test_short_mates_are_found(fen, move, mate_in):
    board = chess.Board(fen)
    best = max(Lookahead().lines(board).values(), key=lambda line: line.score)
    assert (board.san(best.moves[0]), best.mate_in) == (move, mate_in)
    for each in best.moves:
        board.push(each)
    assert board.is_checkmate()


def test_stalemate_is_a_draw_and_a_fork_with_check_is_seen():
    board = chess.Board("7k/8/5K2/8/8/8/8/6Q1 w")
    assert Lookahead().lines(board)[board.parse_san("Qg6")].score == 0
    board = chess.Board("4k3/p7/8/8/3n4/8/7P/R3K3 w")
    lines = Lookahead().lines(board)
    assert lines[board.parse_san("h3")].score <= lines[board.parse_san("Rb1")].score - 300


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
