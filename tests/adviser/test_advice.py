import json
import pickle

import chess
import pytest

import chessroute
from chessroute.adviser.advise import checked_choice, full_advice
from chessroute.adviser.outcomes.unproved import deep_lines
from chessroute.engine.lines import MATE, Line
from chessroute.explain.alerts import alerts_for
from chessroute.positions.safety import can_win
from chessroute.progress import watched
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE, advise, after, replayed, wanderings


def moves_of(plan):
    return [chess.Move.from_uci(step.uci) for step in plan.steps]


@pytest.mark.parametrize("min_moves", [1, 2])
@pytest.mark.usefixtures("shallow_endings")
def test_plans_are_legal_safe_and_unlike_each_other(min_moves):
    for board in list(wanderings(24, seed=min_moves))[12 + min_moves :: 6]:
        advice = advise(board, top=4, min_moves=min_moves, engine=None)
        assert board.is_legal(chess.Move.from_uci(advice.best_move.uci))
        assert len({(plan.start, plan.target) for plan in advice.plans}) == len(advice.plans) <= 4
        assert min_moves > 1 or len({plan.start for plan in advice.plans}) == len(advice.plans)
        assert len(advice.plans) == 1 or not {"regrouping", "check"} & {plan.purpose for plan in advice.plans}
        for plan in advice.plans:
            moves = moves_of(plan)
            assert min_moves <= plan.moves == len(moves) <= 5
            for count, move in enumerate(moves, 1):
                won = 8 if move.promotion else 0
                is_lost = can_win(replayed(board, moves[:count]), move.to_square, won)
                assert not is_lost or (advice.line and plan.moves == 1), "only a proof may give a man up"


class Mirrored:
    """Searches the mirrored board, since an engine does not treat the colours exactly alike."""

    def __init__(self, searcher):
        self._searcher, self.name = searcher, searcher.name

    def lines(self, board, **limits):
        lines = map(self._line, self._searcher.lines(board.mirror(), **limits).values())
        return {line.moves[0]: line for line in lines}

    def best_line(self, board, among=None, **limits):
        among = among and self._moves(among)
        return self._line(self._searcher.best_line(board.mirror(), among=among, **limits))

    def _line(self, line):
        return line._replace(moves=self._moves(line.moves))

    def _moves(self, moves):
        return tuple(chess.Move(each.from_square ^ 56, each.to_square ^ 56, each.promotion) for each in moves)


def test_black_is_advised_as_white_is_in_the_mirror(searcher):
    board = chess.Board(after(RUY_LOPEZ).fen())
    white, black = full_advice(board, searcher), full_advice(board.mirror(), Mirrored(searcher))
    assert [(plan.piece, plan.target) for plan in white.plans] == [
        (plan.piece, (plan.target.x, 7 - plan.target.y)) for plan in black.plans
    ]


def test_a_man_steps_aside_for_a_piece_that_is_shut_in():
    plan = advise(chess.Board(), start="f1", top=1, engine=None).plans[0]
    assert (plan.piece, plan.steps[0].piece, plan.steps[1].start) == ("bishop", "pawn", (5, 0))


@pytest.mark.parametrize(
    ("position", "tactic", "moves", "words"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "mate", {"Ra8#"}, "White mates in 1: Ra8#."),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w", "mate", {"Qg8+"}, "mates in 2: 1. Qg8+ Rxg8 2. Nf7#"),
        ("e4 e5 Nf3 Qg5", "win", {"Nxg5"}, "Nxg5 wins the queen on g5."),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "win", {"dxc6", "bxc6"}, "recaptures the bishop on c6."),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "win", {"Nc7+"}, "Nxa8"),
        ("e4 f6 Qh5+", "check", {"g6"}, "Black is in check: g6 is the only move."),
        ("e4 e5 Bc4 Nc6 Qh5", "threat", {"g6", "Qe7", "Qf6"}, "White threatens mate in 1: Qxf7#."),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 b5", "threat", {"Bb3"}, "Black threatens bxa4, which wins"),
    ],
)
@pytest.mark.usefixtures("shallow_endings")
def test_tactics_come_first(position, tactic, moves, words):
    advice = advise(position, top=1)
    assert (advice.tactic, advice.best_move.san in moves) == (tactic, True)
    assert words in advice.warnings[0]
    assert str(advice).startswith(advice.warnings[0])


def test_plans_whose_first_move_fails_are_dropped():
    board = after("e4 e5 Bc4 Nc6 Qh5")
    plans = advise(board, top=30).plans
    assert plans
    for plan in plans:
        for count in range(1, plan.moves + 1):
            answered = replayed(board, moves_of(plan)[:count])
            assert not any(map(answered.gives_checkmate, list(answered.legal_moves))), plan.notation
    assert advise("e4 e5 Nf3 Qg5").plans == ()


def test_a_queen_that_has_to_flee_is_no_helper():
    plans = advise("e4 d5 exd5 Qxd5 Nc3", top=9, engine=None).plans
    assert {plan.piece for plan in plans} == {"queen"}


def test_a_pawn_that_is_won_back_is_not_promised_and_hides_no_threat():
    (threat,) = advise("e4 e5 Nf3 Nc6 Bb5 a6").warnings
    assert threat.startswith("Black threatens axb5")


def test_an_engines_long_mate_is_only_a_bound(searcher):
    board, move = chess.Board("8/8/8/4k3/8/8/8/3QK3 w"), chess.Move.from_uci("e1e2")
    line = Line(MATE - 15, (move,))
    (claim,) = alerts_for(board, {move: line}, line, searcher).claims
    assert claim.text.endswith(" at most, starting with Ke2.")


def test_a_short_mate_spares_an_ending_its_long_search(searcher):
    board, tasks = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w"), []
    with watched(lambda task, *_: tasks.append(task)):
        best, lines = deep_lines(board, searcher)
    assert (board.san(best), set(lines)) == ("Ra8#", set(board.legal_moves))
    assert "searching the ending" not in tasks


def test_a_quiet_position_has_no_alarm():
    advice = advise(RUY_LOPEZ)
    assert (advice.tactic, len(advice.plans)) == (None, 3)
    assert not advice.warnings


def test_chess960_castling_is_a_move_like_another():
    board = chess.Board("rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1", chess960=True)
    assert board.parse_uci(advise(board, top=1).best_move.uci)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (SCHOLARS_MATE, "checkmated"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "stalemated"),
        ("7k/8/6K1/8/8/8/8/8 b", "a draw"),
    ],
)
def test_a_finished_game_points_to_review_and_needs_no_engine(position, words):
    advice = advise(position, engine="no-such-engine")
    assert (advice.best_move, advice.plans) == (None, ())
    assert all(each in str(advice) for each in (words, "review()", "move="))


def test_a_resigned_game_points_to_review_unless_a_move_is_chosen():
    game = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Qg5 3. Nxg5 1-0'
    assert "review()" in str(advise(game, engine=None))
    advice = advise(game, move="3w", engine=None)
    assert "review()" not in str(advice)
    assert (advice.game, advice.move, advice.side, advice.best_move.san) == (1, 3, "white", "Nxg5")


def test_advice_is_a_value_and_leaves_the_board_alone():
    board = after(RUY_LOPEZ)
    advice = chessroute.advise(board, engine=None)
    assert (board, board.move_stack) == (after(RUY_LOPEZ), after(RUY_LOPEZ).move_stack)
    assert pickle.loads(pickle.dumps(advice)) == advice
    answer = json.loads(json.dumps(chessroute.to_json(advice)))
    assert list(answer)[:6] == ["fen", "best_move", "checked_by", "warnings", "plans", "tactic"]
    manoeuvre = ["piece", "start", "target", "moves", "steps", "notation", "warnings"]
    assert list(answer["plans"][0])[:10] == [*manoeuvre, "reasons", "purpose", "counter"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"start": "e4"}, "no man stands on e4"),
        ({"start": "b8"}, "the knight on b8 is Black's, but White is to move"),
        ({"start": "j9"}, "j9 is off the chessboard"),
        ({"top": 0}, "top must be at least 1"),
        ({"min_moves": 6}, "5 moves at most"),
        ({"min_moves": 1.5}, "whole number"),
        ({"engine": 3}, "3 is not an engine"),
        ({"engine": ""}, "'' is not an engine"),
        ({"position": "8/8/8/8/8/8/8/N7 w"}, "a king on each side"),
    ],
)
def test_bad_arguments_are_named(flags, message):
    with pytest.raises(chessroute.InputError, match=message):
        chessroute.advise(**{"position": chess.Board(), "engine": None} | flags)


def test_a_deeper_search_overrules_a_best_move_that_only_looks_good(searcher):
    board = after("e4 e5 Bc4 Nc6 Qh5")
    blunder = board.parse_san("Nf6")
    lines = {move: Line(300 * (move == blunder), (move,)) for move in board.legal_moves}
    best, lines = checked_choice(board, searcher, lines)
    assert board.san(best) in ("g6", "Qe7", "Qf6")
    assert lines[blunder].mate_in == -1
    assert lines[best].score == max(line.score for line in lines.values())
