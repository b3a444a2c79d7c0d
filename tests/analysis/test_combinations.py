import chess
import pytest

import chessroute
from chessroute.analysis.combinations import combination_in
from chessroute.analysis.gains import lasting_gain, settled
from chessroute.analysis.motifs import motifs_of
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Line
from chessroute.explain.tactics import gaining, motif_claim
from tests.adviser.samples import after

BENONI = "r2qkb1r/1p1bpp1p/p2p1np1/2pP4/2P5/3B1N1P/PP3PP1/RNBQ1RK1 w kq"


def moves_in(board, line):
    replay = board.copy()
    return tuple(replay.push_san(san) for san in line.split())


@pytest.mark.parametrize(
    ("fen", "line", "code", "words"),
    [
        (
            "r3k3/7p/8/3N4/8/8/7P/4K3 w",
            "Nc7+ Kd7 Nxa8",
            "fork",
            "The knight forks the king on e8 and the rook on a8.",
        ),
        (
            "4k3/7p/3p4/4n3/8/8/5P1P/4R1K1 w",
            "f4 Kd7 fxe5",
            "pin",
            "After f4, the knight on e5 is pinned to its king.",
        ),
        ("8/q3k2p/8/8/8/8/7K/6R1 w", "Rg7+ Kf6 Rxa7", "skewer", "the king on e7 must leave the queen on a7"),
        (
            "3q2k1/7p/8/8/8/3B4/7K/3R4 w",
            "Bxh7+ Kxh7 Rxd8",
            "discovered_attack",
            "by the rook on d1 on the queen",
        ),
        (
            "6k1/6pp/8/8/8/1P6/b1P3PP/2K5 w",
            "Kb2 Bxb3 cxb3",
            "trapped",
            "After Kb2, the bishop on a2 is trapped.",
        ),
        ("6k1/7p/8/3n4/8/8/7P/3R2K1 w", "Rxd5", "hanging", "The knight on d5 has no guard."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "back_rank", "It is a back-rank mate."),
    ],
)
def test_each_motif_is_named_alone_for_either_side(fen, line, code, words):
    board = chess.Board(fen)
    moves = moves_in(board, line)
    (motif,) = motifs_of(Variation(board, moves))
    assert motif.code == code
    assert words in motif_claim(motif).text
    mirrored = [chess.Move(move.from_square ^ 56, move.to_square ^ 56) for move in moves]
    assert [each.code for each in motifs_of(Variation(board.mirror(), mirrored))] == [code]


def test_an_exchange_on_a_square_that_is_guarded_too_few_times_is_no_fork():
    board = chess.Board("4r1k1/4rpp1/7p/8/8/7P/5PP1/R3R1K1 b")
    assert motifs_of(Variation(board, moves_in(board, "Rxe1+ Rxe1 Rxe1+"))) == ()


def test_a_man_that_is_still_screened_is_not_under_a_discovered_attack():
    board = chess.Board("3q4/5ppk/3b3p/2p5/3P4/8/5PPP/3R2K1 w")
    (motif,) = motifs_of(Variation(board, moves_in(board, "dxc5 Be5 Rxd8")))
    assert motif.men == (chess.D1, chess.D6)


def test_a_motif_is_named_though_the_defender_gives_up_something_else():
    board = chess.Board("6k1/3R1pp1/4p3/8/2q5/6P1/5PKP/8 b")
    assert [each.code for each in motifs_of(Variation(board, moves_in(board, "Qc6+ Rd5 exd5")))] == ["fork"]


def test_advice_carries_the_motifs_and_the_mate():
    fork = chessroute.advise("r3k3/5ppp/8/3N4/8/8/P4PPP/4K3 w")
    assert (fork.motifs, fork.mate_in) == (("fork",), None)
    assert "forks the king on e8 and the rook on a8" in fork.warnings[1]
    mate = chessroute.advise("6k1/5ppp/8/8/8/8/8/R3K3 w")
    assert (mate.motifs, mate.mate_in, mate.evaluation) == (("back_rank",), 1, None)


@pytest.mark.parametrize(
    ("line", "cut", "gain"),
    [
        ("O-O", 2, -3),
        ("Bxc6 dxc6 O-O f6 d4 exd4 Nxd4", 2, 0),
        ("Bxc6 dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2 Qxe2+ Kxe2 Bg4", 9, 0),
        ("Ba4 Nf6 O-O Be7", 1, 0),
        ("O-O axb5 d3 d6", 2, -3),
    ],
)
def test_a_line_is_cut_where_it_is_quiet(line, cut, gain):
    board = after("e4 e5 Nf3 Nc6 Bb5 a6")
    combination = settled(board, moves_in(board, line))
    assert (len(combination.moves), combination.gain) == (cut, gain)


@pytest.mark.parametrize(
    ("board", "line"),
    [
        (chess.Board(BENONI), "Nc3 b5 cxb5 axb5 Nxb5 Bg7 Nc3 O-O"),
        (after("e4 e5"), "Nf3 Bc5 Nxe5 d6 Nf3 Nf6"),
    ],
    ids=["with no threat", "where the threat could be met"],
)
def test_a_pawn_that_is_given_away_is_not_won(searcher, board, line):
    moves = moves_in(board, line)
    assert settled(board, moves).gain == 1
    assert combination_in(board, Line(100, moves), searcher) is None


@pytest.mark.parametrize("fen", [BENONI, "2R5/1p6/p1k5/P2NK3/2P3p1/7r/7P/8 b"])
def test_a_move_that_forces_nothing_wins_nothing(fen):
    assert "wins" not in " ".join(chessroute.advise(fen, top=1).warnings)


@pytest.mark.parametrize(
    ("fen", "line", "plies", "gain", "words"),
    [
        ("4r3/3q1k2/8/8/8/3Q4/8/R5K1 w", "Qxd7+ Re7 Qxe7+ Kxe7 Kg2 Kf7", 1, 9, "wins the queen on d7"),
        ("6k1/8/8/4b1q1/7P/8/1P6/3R3K w", "hxg5 Bxb2 Kg2 Kg7 Kg3 Kg6", 1, 9, "wins the queen on g5"),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "Nc7+ Kd7 Nxa8 h6 h3", 3, 5, "wins the rook on a8"),
        ("3rk3/7p/8/6B1/8/8/7P/4K3 w", "Bxd8 Kxd8 h3 h6", 2, 2, "wins the rook on d8 for a bishop"),
        ("3rk3/8/8/3n4/8/8/3R4/3RK3 w", "Rxd5 Rxd5 Rxd5 Ke7 Ke2", 3, 3, "wins the knight on d5"),
        (
            "2kr4/8/3q4/1N5n/8/8/6PP/5RK1 b",
            "Qc5+ Kh1 Qxb5 Rg1 Qb6 Rf1 Ng3+ hxg3",
            3,
            3,
            "wins the knight on b5",
        ),
        ("4k3/8/8/8/8/8/2p5/R2Q2K1 b", "cxd1=Q+ Rxd1 Ke7 Kg2", 2, 8, "wins the queen on d1 for a pawn"),
        ("8/P6k/8/8/8/8/8/K7 w", "a8=Q Kg6 Kb2", 1, 8, "makes a queen"),
    ],
)
def test_a_gain_ends_where_it_is_complete_and_names_its_man(fen, line, plies, gain, words):
    board = chess.Board(fen)
    won = lasting_gain(board, moves_in(board, line))
    assert (len(won.moves), won.gain, gaining(won)) == (plies, gain, words)
