"""Why to play a best move that starts no plan."""

import chess
import pytest

import chessroute
from chessroute.explain.reasons.exchanges import reason_for_move
from tests.adviser.samples import after


def told(board, sans):
    replay = board.copy()
    return reason_for_move(board, [replay.push_san(san) for san in sans.split()])


@pytest.mark.parametrize(
    ("opening", "line", "words"),
    [
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "O-O", "It castles, which shelters the king and brings out a rook."),
        ("e4 e5 d3 d6 d4 Nf6 dxe5 dxe5", "Qxd8+ Kxd8", "It exchanges queens on d8."),
        (
            "e4 e5 Nf3 Nc6 Bb5 a6",
            "Bxc6 dxc6",
            "It exchanges the bishop on b5 for the knight on c6:"
            " after 4. Bxc6 dxc6, Black has doubled pawns on the c-file.",
        ),
        (
            "d4 d5 c4 e6 Nc3 Nf6",
            "cxd5 exd5",
            "It exchanges pawns on d5: after 4. cxd5 exd5, the c-file is half-open for a rook.",
        ),
        ("e4 e6 d4 d5 Nd2 c5 exd5 exd5 Ngf3 Nc6", "dxc5 Bxc5", "Black has an isolated pawn on d5."),
        ("e4 e5 Nf3 Nf6 Nxe5 Nc6", "Nxf7 Kxf7", "It gives up the knight on e5 for the pawn on f7"),
        ("e4 e5 Nf3 Nf6 Nxe5 Nc6", "Nxf7 Qe7", "It offers the knight on e5 for the pawn on f7."),
        ("e4 a6 e5 d5", "exd6 a5", "It takes the pawn on d5"),
        ("Nf3 Nf6 e4", "Nxe4 a3", "It takes the pawn on e4."),
    ],
)
def test_a_capture_or_castling_is_explained(opening, line, words):
    assert words in told(after(opening), line)


def test_a_pawn_that_only_changes_its_file_is_not_newly_weak():
    board = chess.Board("4k3/8/8/3p4/2N5/1P6/8/4K3 b")
    assert told(board, "dxc4 bxc4") == "It takes the knight on c4."


def test_a_promotion_names_its_piece_and_an_idle_move_gets_no_reason():
    assert told(chess.Board("8/5P1k/8/8/8/8/8/K7 w"), "f8=N+") == "It makes a knight."
    assert told(after("Nf3 Nf6"), "Rg1") is None


def test_the_best_move_is_explained_once():
    opening = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"
    unplanned = chessroute.advise(opening, start="h2", top=1, engine=None)
    assert f"Best move: {unplanned.best_move}\n   {unplanned.best_move_reason}\n" in str(unplanned)
    assert chessroute.to_json(unplanned)["best_move_reason"] == unplanned.best_move_reason
    planned = chessroute.advise(opening, plan=unplanned.best_move.san, top=1, engine=None)
    assert planned.best_move_reason is None
    assert chessroute.advise("e4 e5 Nf3 Qg5", top=1, engine=None).best_move_reason is None
