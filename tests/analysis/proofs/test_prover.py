import os
import shutil

import chess
import chess.syzygy
import pytest

import chessroute
from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs import sources
from chessroute.analysis.proofs.prover import Prover
from chessroute.notices import listening
from tests.endings.test_published import samples
from tests.support import SHARED

SYZYGY = SHARED / "files" / "tablebases" / "syzygy"
OUTCOMES = {2: "win", 0: "draw", -2: "loss"}


def followed(fen, plies=100):
    """The end of the game in which each move is the best of a new proof, made from the FEN alone."""
    board = chess.Board(fen)
    while not board.is_game_over(claim_draw=True) and len(board.move_stack) < plies:
        board.push(Prover(log_chances).proof(chess.Board(board.fen())).best)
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
            proof = Prover(log_chances).proof(board)
            assert proof.outcome == proof.outcomes[proof.best] == OUTCOMES[tablebase.probe_wdl(board)]
            for move, outcome in proof.outcomes.items():
                assert outcome == OUTCOMES[-tablebase.probe_wdl(sources.after_move(board, move))]


def test_following_the_tables_mates_in_as_many_moves_as_they_say():
    fen = "5k2/8/8/8/1P6/8/8/3K4 w"
    end = followed(fen)
    assert end.is_checkmate()
    assert len(end.move_stack) == 2 * Prover(log_chances).proof(chess.Board(fen)).mate_in - 1


@pytest.mark.outside
def test_following_syzygy_tables_mates(syzygy_alone):
    fen = "8/8/8/8/8/1k6/4P3/4K3 w"
    advice = chessroute.advise(fen, engine=None)
    assert (advice.outcome, advice.proved_by, advice.mate_in) == ("win", "syzygy", None)
    assert followed(fen).result() == "1-0"


@pytest.mark.outside
def test_a_syzygy_win_that_the_clock_forestalls_is_not_stated(syzygy_alone):
    assert Prover(log_chances).outcome(chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 60 80")) == "win"
    assert Prover(log_chances).outcome(chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 90 80")) is None


def test_a_damaged_syzygy_file_is_named_and_done_without(tmp_path, monkeypatch):
    for suffix in ("rtbw", "rtbz"):
        (tmp_path / f"KRRvKR.{suffix}").write_bytes(b"damaged")
    monkeypatch.setenv("CHESSROUTE_SYZYGY", f"{tmp_path}{os.pathsep}")
    notices = []
    with listening(notices.append):
        assert Prover(log_chances).proof(chess.Board("1r2k3/8/8/8/8/8/R7/R3K3 w")) is None
    assert ["KRRvKR cannot be read" in notice for notice in notices] == [True]


@pytest.mark.parametrize(("folder", "words"), [("missing", "(No such|not f)"), (".", "holds no .rtbw")])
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
    assert Prover(log_chances).outcome(chess.Board(fen)) == outcome


def test_a_win_does_not_allow_a_third_repetition():
    board = chess.Board("6k1/8/5K2/8/8/8/8/7R b")
    for move in ["Kf8", "Rh2", "Kg8", "Rh1", "Kf8", "Rh2", "Kg8"]:
        board.push_san(move)
    proof = Prover(log_chances).proof(board)
    assert proof.outcomes[board.parse_san("Rh1")] is None
    assert proof.outcomes[proof.best] == "win"


def game(fen, moves):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    return board


def test_a_repetition_that_falls_later_in_the_only_winning_line_leaves_no_outcome():
    board = game("8/3k4/8/8/6P1/6K1/8/8 b", "Kc7 Kf3 Kd8 Kg2 Kd7 Kg3 Kc7 Kf2 Kb8 Ke1 Kc8")
    advice = chessroute.advise(board, engine=None)
    assert (advice.outcome, advice.mate_in) == (None, None)
    assert "a repetition may draw the game first" in advice.warnings[0]
    assert chessroute.advise(board.fen(), engine=None).outcome == "win"


def test_the_line_of_a_win_goes_round_a_repetition():
    board = game("7k/8/8/6K1/8/8/8/R7 w", "Kg6 Kg8 Kg5 Kh8 Kg6 Kg8 Kf6 Kh7 Kf5 Kh8 Kg5 Kg8 Kf5 Kh8")
    advice = chessroute.advise(board, engine=None)
    assert advice.outcome == "win"
    for step in advice.line:
        board.push_san(step.san)
        assert not board.is_repetition(3)
    assert board.is_checkmate()
    assert advice.mate_in in (None, (len(advice.line) + 1) // 2)


def test_the_loser_is_told_the_move_that_repeats():
    board = game("6k1/8/8/8/8/5K2/8/R7 w", "Ra2 Kh8 Ra1 Kg8 Ra2 Kh8 Ra1")
    advice = chessroute.advise(board, engine=None)
    assert (advice.outcome, advice.best_move.san) == (None, "Kg8")
    assert "It loses" not in str(advice)


def test_no_move_is_said_to_lose_when_the_fifty_moves_are_up():
    assert "loses" in str(chessroute.advise("4k3/8/4P3/4K3/8/8/8/8 b - - 0 80", engine=None))
    assert "loses" not in str(chessroute.advise("4k3/8/4P3/4K3/8/8/8/8 b - - 99 80", engine=None))


@pytest.mark.parametrize(
    ("fen", "chess960", "outcome", "mate_in"),
    [
        ("8/8/8/8/8/8/1k6/R3K3 b Q", False, "draw", None),
        ("4k2r/6R1/8/8/8/8/8/5K2 b k", False, "draw", None),
        ("r3k3/1R6/8/8/8/8/8/3K4 b q", False, "win", 16),
        ("8/8/8/8/8/8/8/R3K2k w Q", False, "win", 3),
        ("8/8/8/4k3/8/8/8/1RK5 b B", True, "loss", -15),
    ],
)
def test_castling_counts(fen, chess960, outcome, mate_in):
    """The lengths are from a search of the moves that keep the right, and Gaviota's tables after the rest."""
    advice = chessroute.advise(chess.Board(fen, chess960=chess960), engine=None)
    assert (advice.outcome, advice.mate_in) == (outcome, mate_in)
    assert not mate_in or (len(advice.line) + 1) // 2 == abs(mate_in)


@pytest.mark.outside
@pytest.mark.parametrize("suffix", ["rtbw", "rtbz"])
def test_half_of_a_syzygy_table_gets_a_notice(tmp_path, monkeypatch, syzygy_alone, suffix):
    shutil.copy(SYZYGY / f"KRvK.{suffix}", tmp_path)
    monkeypatch.setenv("CHESSROUTE_SYZYGY", str(tmp_path))
    notices = []
    with listening(notices.append):
        assert Prover(log_chances).proof(chess.Board("8/8/8/4k3/8/8/8/r3K3 w")) is None
    assert ["KRvK: that needs its .rtbw and its .rtbz" in notice for notice in notices] == [True]


def test_a_capture_en_passant_counts():
    assert Prover(log_chances).outcome(chess.Board("8/8/8/8/Pp6/8/8/K6k b - a3")) == "draw"
    assert Prover(log_chances).outcome(chess.Board("8/8/8/8/Pp6/8/8/K6k b - -")) == "loss"


@pytest.mark.usefixtures("shallow_endings")
def test_without_numba_four_men_with_a_piece_are_left_unproved(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_KERNELS", "never")
    assert chessroute.advise("7k/5K2/8/4N3/8/3B4/8/8 w", engine=None).outcome is None
