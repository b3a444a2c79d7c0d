import os

import chess
import chess.syzygy
import pytest

import chessroute
from chessroute.adviser.outcomes import sources
from chessroute.adviser.outcomes.prover import Prover
from chessroute.notices import listening
from tests.endings.test_published import samples
from tests.support import SHARED

SYZYGY = SHARED / "files" / "tablebases" / "syzygy"
OUTCOMES = {2: "win", 0: "draw", -2: "loss"}


def followed(fen, plies=100):
    """The end of the game in which each move is the best of a new proof, made from the FEN alone."""
    board = chess.Board(fen)
    while not board.is_game_over(claim_draw=True) and len(board.move_stack) < plies:
        board.push(Prover().proof(chess.Board(board.fen())).best)
    return board


@pytest.fixture
def syzygy_alone(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_SYZYGY", str(SYZYGY))
    monkeypatch.setattr(sources.Tables, "covers", lambda *_: False)


@pytest.mark.outside
@pytest.mark.parametrize("name", ["kpk", "kqkr"])
def test_every_move_has_the_result_that_the_tablebase_gives_it(name):
    with chess.syzygy.open_tablebase(SYZYGY) as tablebase:
        for board in filter(lambda board: board.legal_moves, samples(name, 15)):
            proof = Prover().proof(board)
            assert proof.outcome == proof.outcomes[proof.best] == OUTCOMES[tablebase.probe_wdl(board)]
            for move, outcome in proof.outcomes.items():
                assert outcome == OUTCOMES[-tablebase.probe_wdl(sources.after_move(board, move))]


def test_following_the_tables_mates_in_as_many_moves_as_they_say():
    fen = "5k2/8/8/8/1P6/8/8/3K4 w"
    end = followed(fen)
    assert end.is_checkmate()
    assert len(end.move_stack) == 2 * Prover().proof(chess.Board(fen)).mate_in - 1


@pytest.mark.outside
def test_following_syzygy_tables_mates(syzygy_alone):
    fen = "8/8/8/8/8/1k6/4P3/4K3 w"
    advice = chessroute.advise(fen, engine=None)
    assert (advice.outcome, advice.proved_by, advice.mate_in) == ("win", "syzygy", None)
    assert followed(fen).result() == "1-0"


@pytest.mark.outside
def test_a_syzygy_win_that_the_clock_forestalls_is_not_stated(syzygy_alone):
    assert Prover().outcome(chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 60 80")) == "win"
    assert Prover().outcome(chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 90 80")) is None


def test_a_damaged_syzygy_file_is_named_and_done_without(tmp_path, monkeypatch):
    for suffix in ("rtbw", "rtbz"):
        (tmp_path / f"KRRvKR.{suffix}").write_bytes(b"damaged")
    monkeypatch.setenv("CHESSROUTE_SYZYGY", f"{tmp_path}{os.pathsep}")
    notices = []
    with listening(notices.append):
        assert Prover().proof(chess.Board("1r2k3/8/8/8/8/8/R7/R3K3 w")) is None
    assert ["KRRvKR cannot be read" in notice for notice in notices] == [True]


@pytest.mark.parametrize(("folder", "words"), [("missing", "No such file"), (".", "holds no .rtbw")])
def test_a_wrong_syzygy_folder_is_refused(tmp_path, monkeypatch, folder, words):
    monkeypatch.setenv("CHESSROUTE_SYZYGY", str(tmp_path / folder))
    with pytest.raises(chessroute.InputError, match=f"CHESSROUTE_SYZYGY names .*{words}"):
        chessroute.advise("8/8/8/4k3/8/8/8/R3K3 w", engine=None)


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("7k/8/5K2/8/8/8/8/R7 w - - 97 80", "win"),
        ("7k/8/5K2/8/8/8/8/R7 w - - 98 80", None),
        ("7k/5K2/8/8/8/8/8/R7 b - - 98 80", "loss"),
        ("7k/5K2/8/8/8/8/8/R7 b - - 99 80", None),
        ("8/8/8/5k2/P7/8/8/6K1 w - - 99 80", "win"),  # The pawn's move starts a new count.
        ("5k2/8/8/8/1P6/8/8/3K4 w - - 80 80", "win"),
        ("5k2/8/8/8/1P6/8/8/3K4 w - - 96 80", None),
        ("8/8/4k3/8/4K3/4P3/8/8 w - - 99 80", "draw"),
    ],
)
def test_a_win_is_proved_only_if_it_comes_within_fifty_moves(fen, outcome):
    assert Prover().outcome(chess.Board(fen)) == outcome


def test_a_win_does_not_allow_a_third_repetition():
    board = chess.Board("6k1/8/5K2/8/8/8/8/7R b")
    for move in ["Kf8", "Rh2", "Kg8", "Rh1", "Kf8", "Rh2", "Kg8"]:
        board.push_san(move)
    proof = Prover().proof(board)
    assert proof.outcomes[board.parse_san("Rh1")] is None
    assert proof.outcomes[proof.best] == "win"


@pytest.mark.parametrize(
    ("fen", "chess960", "outcome"),
    [
        ("8/8/8/4k3/8/8/8/R3K3 w Q", False, "win"),
        ("8/8/8/4k3/8/8/8/1RK5 b B", True, "loss"),
        ("8/8/8/8/8/8/1k6/R3K3 b Q", False, None),
    ],
)
def test_a_right_to_castle_leaves_only_a_win_of_its_owner_proved(fen, chess960, outcome):
    proof = Prover().proof(chess.Board(fen, chess960=chess960))
    assert (proof and proof.outcome) == outcome
    assert not proof or proof.mate_in is None


def test_a_capture_en_passant_counts():
    assert Prover().outcome(chess.Board("8/8/8/8/Pp6/8/8/K6k b - a3")) == "draw"
    assert Prover().outcome(chess.Board("8/8/8/8/Pp6/8/8/K6k b - -")) == "loss"


def test_without_numba_four_men_with_a_piece_are_left_unproved(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_KERNELS", "never")
    assert chessroute.advise("7k/5K2/8/4N3/8/3B4/8/8 w", engine=None).outcome is None
