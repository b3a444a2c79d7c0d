"""`PawnSolver`, and `force` on endings of many pawns."""

import random

import chess
import pytest

from chessroute import Board, LimitError, force, to_json
from chessroute.endings.goals import Worth
from chessroute.endings.pawns.allowance import Allowance
from chessroute.endings.pawns.solver import PawnSolver, UndecidedError, is_pawn_ending
from chessroute.endings.state import EndingState
from chessroute.model.setup import parse_setup
from chessroute.progress import watched
from tests.endings.pawns.random_pawns import play_out

LASKER_REICHHELM = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
FAHRNI_ALAPIN = "8/2k5/p1P5/P1K5/8/8/8/8 w"
EIGHT_EACH = "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w"


def state_of(fen):
    return EndingState.of(chess.Board(fen))


def test_lasker_and_reichhelms_study_is_won_by_one_move_alone():
    solver = PawnSolver("mate")
    plays = solver.plays(state_of(LASKER_REICHHELM))
    assert [(str(play.step.target), play.worth) for play in plays] == [
        ("b1", Worth("white", None)),
        ("a2", Worth()),
        ("b2", Worth()),
    ]


def test_a_win_of_unknown_length_has_no_moves_and_a_legal_line_to_the_promotion():
    found, board = force(FAHRNI_ALAPIN), chess.Board(FAHRNI_ALAPIN)
    assert (found.winner, found.moves, found.headline) == ("white", None, "White wins, whatever Black does")
    for step in found.steps:
        board.push_uci(step.uci)
    assert board.queens


def test_the_length_of_a_promotion_is_that_of_its_line():
    found = force(FAHRNI_ALAPIN, "promote")
    assert (found.winner, len(found.steps)) == ("white", 2 * found.moves - 1)
    assert found.options[0].moves == found.moves
    assert found.steps[-1].promotion


def test_a_king_gets_to_a_square_behind_a_wall_of_pawns():
    assert force(LASKER_REICHHELM, "c4", start="a1").moves == 3
    wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"
    assert force(wall, "e6", start="e1").winner is None


def test_only_the_middle_pawn_breaks_through():
    found = force("8/ppp5/8/PPP5/8/7k/8/7K w", "promote", max_states=10**8)
    assert [option.notation for option in found.options if option.winner == "white"] == ["b6"]


def test_a_right_to_take_en_passant_changes_the_result():
    solver = PawnSolver("promote")
    assert solver.worth(state_of("8/8/p7/Pp6/1P6/7k/8/7K w - b6")).winner == "white"
    assert solver.worth(state_of("8/8/p7/Pp6/1P6/7k/8/7K w - -")).winner != "white"


def test_a_pawn_promotes_to_a_rook_where_a_queen_would_stalemate():
    state = state_of("8/k1P5/8/1K6/7p/7P/8/8 w")
    assert PawnSolver("promote").best_play(state).step.promotion == "rook"


@pytest.mark.parametrize("goal", ["promote", "mate"])
def test_following_the_best_move_from_position_to_position_wins(goal):
    assert play_out(random.Random(goal), state_of(FAHRNI_ALAPIN), goal, "white", lambda: PawnSolver(goal))


def test_a_refusal_says_what_is_proved():
    with pytest.raises(UndecidedError, match="proved only that Black queens first") as raised:
        force("8/8/1p2Kp2/p4P2/P5k1/1P6/8/8 b")
    assert raised.value.cannot_win == ()


def test_too_much_work_is_refused_with_a_way_out():
    with pytest.raises(
        LimitError, match=r"not decided within the limit of work: nothing is proved.*max_states"
    ):
        force(EIGHT_EACH, "promote", max_states=10**7)


def test_moves_that_are_not_proved_are_kept_apart_from_the_options():
    found = force("8/1P6/8/p7/P7/8/k7/2K5 w")
    assert {step.san for step in found.undecided} >= {"b8=N", "b8=B"}
    assert (
        len(found.options) + len(found.undecided)
        == chess.Board("8/1P6/8/p7/P7/8/k7/2K5 w").legal_moves.count()
    )
    assert "not proved" in str(found)
    assert "undecided" in to_json(found)
    assert "undecided" not in to_json(force("Kf6,Ra1,kh8"))


def test_work_reports_its_progress_and_can_be_stopped_and_taken_up_again():
    def stop(task, done, total):
        assert (task, done <= total) == ("proving the ending", True)
        raise KeyboardInterrupt

    solver, state = PawnSolver("mate"), state_of(FAHRNI_ALAPIN)
    with watched(stop), pytest.raises(KeyboardInterrupt):
        solver.worth(state)
    assert solver.worth(state).winner == "white"


def test_a_spent_allowance_proves_nothing_until_more_is_granted():
    solver, state = PawnSolver("promote", allowance=Allowance(0)), state_of(LASKER_REICHHELM)
    assert (solver.wins(state, "white"), solver.best_play(state), solver.plays(state)) == (None, None, [])
    solver.allowance.grant(1)
    assert solver.wins(state, "white")


@pytest.mark.parametrize("goal", ["promote", "mate"])
def test_the_answer_is_the_same_without_numba(goal, monkeypatch):
    answers = []
    for setting in ("always", "never"):
        monkeypatch.setenv("CHESSROUTE_KERNELS", setting)
        solver, state = PawnSolver(goal, allowance=Allowance(100)), state_of(FAHRNI_ALAPIN)
        answers.append((solver.worth(state), solver.best_play(state)))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("men", "size", "is_taken"),
    [
        ("Ka1,ka8,Pb2,pc7", 8, True),
        ("Ka1,ka8,Pb2,qc7", 8, True),
        ("Ka1,ka8,Pb2,rc7", 8, False),
        ("Ka1,Pb2,pc7", 8, False),
        ("Ka1,ka8,Pb1", 8, False),
        ("Ka1,ka8,Pb2", 9, False),
        ("Ka1,ka4,Pb2", 4, False),
    ],
)
def test_only_kings_pawns_and_one_queen_are_taken(men, size, is_taken):
    assert is_pawn_ending(EndingState(parse_setup(men, Board(size, size)))) == is_taken
