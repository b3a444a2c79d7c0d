"""`force` and `describe_ending` as a caller sees them."""

import json
import random
import re

import chess
import pytest

from chessroute import Board, InputError, LimitError, describe_ending, force, to_json
from chessroute.endings.goals import Worth
from chessroute.endings.notation import written
from chessroute.endings.solver import EndingSolver
from chessroute.endings.state import EndingState
from chessroute.model.square import Square
from chessroute.notices import listening
from chessroute.progress import watched
from tests.support import run


def worths(found):
    return {option.notation: (option.winner, option.moves) for option in found.options}


def test_the_line_is_legal_chess_and_ends_in_mate():
    board = chess.Board("8/8/8/6k1/8/8/1P4K1/8 w")
    found = force(board)
    for step in found.steps:
        assert board.san(chess.Move.from_uci(step.uci)) == step.san
        board.push_uci(step.uci)
    assert (found.winner, found.moves, len(found.steps), board.is_checkmate()) == ("white", 28, 55, True)
    assert found.options[0].step == found.steps[0]


def test_moves_and_their_notation_are_those_of_python_chess():
    rng, board = random.Random(1), chess.Board("1n3nk1/PPp2p2/8/3P2P1/Q1Q5/8/Q4pp1/K2N1N2 w")
    while board.ply() < 40 and not board.is_game_over():
        state = EndingState.of(board)
        steps = [written(state, step, as_chess=True)[0] for step, _ in state.plays()]
        assert {step.uci: step.san for step in steps} == {m.uci(): board.san(m) for m in board.legal_moves}
        board.push(rng.choice(list(board.legal_moves)))


def test_a_rook_wins_where_a_queen_stalemates():
    found = force("8/1P6/k7/8/1K6/8/8/8 w")
    assert (worths(found)["b8=Q"], worths(found)["b8=R"][0]) == ((None, None), "white")
    assert force("8/1P6/k7/8/1K6/8/8/8 w", "promote").headline.startswith("White promotes first, in 1 move")


def test_an_only_move_is_marked_and_a_draw_shows_how_it_is_held():
    holding = force("8/4k3/8/8/4K3/4P3/8/8 b")
    assert (holding.winner, holding.moves) == (None, None)
    assert [option.notation for option in holding.options if option.is_only] == ["Ke6"]
    assert str(holding).startswith("Draw: neither side can force mate\n1... Ke6! 2.")


def test_black_is_counted_in_blacks_moves():
    found = force("kf6,ra1,Kh8", turn="black")
    assert (found.winner, found.moves, len(found.steps)) == ("black", 2, 3)
    assert force("8/8/8/8/8/5k2/r7/7K w", turn="black").moves == 2
    found = force("kf7,ra1,Kh8")
    assert (found.winner, found.moves, worths(found)) == ("black", 1, {"Kh7": ("black", 1)})


@pytest.mark.parametrize(
    ("position", "goal", "start", "result"),
    [
        ("Kg6,Ra8,kh8", "mate", None, ("white", 0)),
        ("Kg6,Ra8,kh8", "promote", None, ("white", 0)),
        ("Kg6,Ra8,kh8", "capture", None, (None, None)),
        ("Kg6,Ra8,kh8", "a1", "a8", (None, None)),
        ("Kg6,Ra8,kh8", "a8", "a8", ("white", 0)),
        ("Kg6,Qf7,kh8", "mate", None, (None, None)),
    ],
)
def test_a_game_that_is_over_has_no_moves(position, goal, start, result):
    found = force(position, goal, start=start, turn="black")
    assert ((found.winner, found.moves), found.steps, found.options) == (result, (), ())
    assert str(found) == found.headline


def test_steps_have_uci_and_san_only_in_chess():
    keys = {"piece", "color", "start", "target", "promotion"}
    answer = to_json(force("Kf6,Ra1,kh8"))
    assert list(answer) == ["goal", "winner", "moves", "steps", "options"]
    assert list(answer["options"][0]) == ["step", "winner", "moves"]
    assert answer["steps"][0].keys() == keys | {"uci", "san"}
    assert to_json(force("Kc3,Ra1,ke5", board=5))["steps"][0].keys() == keys
    assert to_json(force("Na1,wh8", "b3", start="a1", define="W=W"))["steps"][0].keys() == keys


def test_the_fifty_move_rule_is_named_where_the_line_outlasts_it():
    def remarks(clock):
        found = force(f"7k/8/5K2/8/8/8/8/R7 w - - {clock} 90")
        return "fifty" in str(found), to_json(found).get("fifty_moves", False)

    assert (remarks(97), remarks(98)) == ((False, False), (True, True))


def test_a_diagram_on_any_board_may_have_the_fields_of_a_fen():
    found = force("2/2/Pp/2/2/2 b - a3 0 1", "capture")
    assert (found.winner, found.notations) == ("black", ("Pb4×a3!",))
    assert force("2/2/Pp/2/2/2 b", "capture").winner is None


def test_a_win_may_take_more_moves_than_a_byte_holds():
    found = force("Wa1,fa3", (299, 0), start="a1", board="300x3", define={"W": "rW", "F": "sW"})
    assert (found.moves, len(found.steps)) == (299, 597)


@pytest.mark.parametrize(
    ("position", "flags", "cause"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 w Q", {}, "castling is still possible"),
        ("Kf6,Rh1,kh8", {}, "Black is in check, but is not to move"),
        ("Kf6,Pa8,kh8", {}, "the pawn on a8 stands on its last rank"),
        ("Kf6,Ra1,kh", {}, "'kh' is not a man on a square"),
        ("2/2/2/1p/P1/2 w - a3", {}, "no pawn has just passed a3"),
        ("Kf6,Ra1,kh8", {"goal": "check"}, "is not mate, capture, promote or a square"),
        ("Kf6,Ra1,kh8", {"goal": "a5"}, "name his square with start="),
        ("Kf6,Ra1,kh8", {"goal": "a5", "start": "a2"}, "no man stands on a2"),
        ("Kf6,Ra1,kh8", {"start": "a1"}, "does not go with mate"),
        (
            "Kf6,Ra1,kh8",
            {"goal": "a5", "start": "a1", "board": Board(8, 8, blocked=["a5"])},
            "missing square",
        ),
        ("games/may.json", {}, "cannot read games/may.json"),
        ("Kf6,Ra1,kh8", {"turn": "red"}, "turn must be white or black"),
        ("Kf6,Ra1,kh8", {"board": "infinite"}, "needs a board with edges"),
    ],
)
def test_bad_input_names_its_cause(position, flags, cause):
    with pytest.raises(InputError, match=cause):
        force(position, **flags)


@pytest.mark.parametrize(
    "position", ["Ka1,Qb1,Rc1,kh8,qg8,rf8", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w -"]
)
def test_too_many_men_are_refused_before_anything_is_solved(position):
    reports = []
    with watched(lambda *report: reports.append(report)), pytest.raises(LimitError, match="max_states="):
        force(position)
    assert not reports


def test_the_commands_print_the_answers(tmp_path):
    done = run("force", "7k/8/5K2/8/8/8/8/R7 w", "-o", tmp_path / "line.svg")
    assert "White mates in 2 moves, whatever Black does\n1. Kf7 Kh7 2. Rh1#" in done.stdout
    assert "2. Rh1#" in (tmp_path / "line.svg").read_text()
    done = run("force", "N2/3/2w", "2,1", "--start", "0,2", "--block", "1,1", "--define", "W=W", "--json")
    assert (done.exit_code, json.loads(done.stdout)["goal"]) == (0, [2, 1])
    done = run("ending", "KQvK", "KNvK", "--board", 4, "--json")
    assert [json.loads(line)["longest_mate"] for line in done.stdout.splitlines()] == [4, None]
    done = run("ending", "KQRvKQR")
    assert (done.exit_code, "--max-states raises it" in done.stderr) == (3, True)


@pytest.mark.parametrize("material", ["KPvK", "kp v k", "KPK"])
def test_the_share_of_wins_counts_every_legal_position(material):
    """Of the 163,328 legal positions of king and pawn with White to move, 124,960 are won."""
    report = describe_ending(material)
    assert (report.material, report.won_share) == ("KPvK", 124_960 / 163_328)
    assert force(report.longest).moves == report.longest_mate


def test_symmetry_changes_no_figure():
    """A leap that is too long for the board changes no move, but spoils the piece's symmetry."""
    plain, lopsided = (describe_ending("KAvK", board=3, define={"A": each}) for each in ("RF", "RFfrC"))
    assert (plain.won_share, plain.longest_mate) == (lopsided.won_share, lopsided.longest_mate)


@pytest.mark.parametrize("symbols", ["KPk", "Kpk"])
def test_all_placements_of_the_kings_are_those_looked_up_singly(symbols):
    solver, winner = EndingSolver(), "white" if "P" in symbols else "black"
    board = chess.Board(f"7k/8/8/5{symbols[1]}2/8/8/8/K7 b")
    moves = solver.moves_to_win(EndingState.of(board), winner, [Square(0, 0), Square(7, 7)])
    for white, black in random.Random(2).sample([(w, b) for w in range(64) for b in range(64)], 300):
        board.set_piece_map({37: chess.Piece.from_symbol(symbols[1])})
        board.set_piece_at(white, chess.Piece.from_symbol("K"))
        board.set_piece_at(black, chess.Piece.from_symbol("k"))
        if len(board.piece_map()) < 3 or board.was_into_check():
            assert moves[white, black] == -2
        else:
            worth = solver.worth(EndingState.of(board))
            assert worth == (Worth() if moves[white, black] == -1 else Worth(winner, moves[white, black]))


def test_a_drawn_side_leaves_the_fewest_good_answers():
    solver, state = EndingSolver(), EndingState.of(chess.Board("8/8/4k3/8/4K3/4P3/8/8 w"))
    answers = solver.plays(solver.line(state)[0].play.after)
    assert [answer.worth.winner for answer in answers].count(None) == 1 < len(answers)


def test_a_line_past_a_limit_is_named_and_the_rest_are_answered():
    fens = ["7k/8/5K2/8/8/8/8/R7 w", "kqr5/8/8/8/8/8/8/5RQK w", "7k/8/5K2/8/8/8/8/R7 b"]
    result = run("force", "-", "--json", stdin="\n".join(fens))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each.get("winner") or each["line_number"] for each in answers] == ["white", 2, "white"]
    assert (result.exit_code, "line 2: the ending needs" in result.stderr) == (3, True)
    result = run("ending", "KQRvKQR", "KRvK")
    assert (result.exit_code, "KQRvKQR: " in result.stderr, "takes 16" in result.stdout) == (3, True, True)


def test_long_work_is_estimated_before_it_starts():
    def stop(*_):
        raise KeyboardInterrupt

    notices = []
    with listening(notices.append), watched(stop), pytest.raises(KeyboardInterrupt):
        force("Ka1,Rb2,Nc1,kh8", board=14)
    assert [each for each in notices if re.search(r"about \d+ seconds, and \d\.\d GB", each)]
