from types import SimpleNamespace

import chess
import pytest

import chessroute
from chessroute.coaching.cards import Incident
from chessroute.coaching.cases import Case
from chessroute.coaching.findings import chance_of, findings_in
from chessroute.coaching.games import OwnMove, phase_of
from tests.coaching.samples import HUNG_PIECES, game, games

QUIET = "1. a3 a6 2. b3 b6 3. h3 h6 4. Nf3 Nf6 5. Ng1 Ng8"


def findings(text, kind):
    return [each for each in chessroute.study(text, player="Bo", engine=None).findings if each.kind == kind]


def test_three_games_make_a_pattern_with_an_example_from_each():
    (finding,) = findings(games(*HUNG_PIECES), "motif")
    assert (finding.title, finding.count, finding.games) == ("Moving into capture", 3, 3)
    assert "3 times in 3 games" in finding.text
    assert sorted(example.game for example in finding.examples) == [1, 2, 3]
    assert {example.cause for example in finding.examples} == {finding.cause} == {"moved into capture"}


@pytest.mark.parametrize(
    "text",
    [
        games(*HUNG_PIECES[:2]),
        game("1. e4 e5 2. Nf3 Qg5 3. a3 a6 4. b3 b6 5. h3 h6"),
        game(HUNG_PIECES[0]) * 3,
    ],
    ids=["two games", "four cases in one game", "three copies of one game"],
)
def test_fewer_make_none(text):
    study = chessroute.study(text, player="Bo", engine=None)
    assert study.cards
    assert study.findings == ()


def test_a_position_that_recurs_is_a_finding_and_one_card():
    text = games(*[HUNG_PIECES[0]] * 3)
    assert [each.count for each in findings(text, "repeated")] == [3]
    assert len(chessroute.study(text, engine=None).cards) == 1


def _timed(text, last_clock):
    moves = text.split()
    return " ".join(f"{word} {{[%clk 0:04:00]}}" if word[-1] != "." else word for word in moves[:-1]) + (
        f" {moves[-1]} {{[%clk {last_clock}]}}"
    )


@pytest.mark.parametrize(("last_clock", "titles"), [("0:00:09", ["Time trouble"]), ("0:03:30", [])])
def test_the_clock_is_blamed_only_if_the_errors_go_with_it(last_clock, titles):
    errors = (moves.partition(" 3.")[0] for moves in HUNG_PIECES)
    text = games(
        *(_timed(each, last_clock) for each in errors), _timed(QUIET, "0:04:00"), TimeControl="300+0"
    )
    assert [each.title for each in findings(text, "clock")] == titles


def test_a_spoiled_ending_that_is_not_proved_says_that_it_is_judged():
    text = game("40... h5", FEN="6k1/5pp1/2n4p/8/3N4/7P/5PP1/6K1 b - - 0 40")
    (card,) = chessroute.study(text, player="Bo", engine=None).cards
    assert (card.kind, card.proved, "judged" in card.task) == ("ending", False, True)


def error(number, cause, fall, pace="unhurried"):
    """In a game and a position of its own."""
    board = chess.Board()
    board.push(list(board.legal_moves)[number])
    case = Case(1, "blunder", 0, "", "a7a6", "e7e5", cause=cause, fall=fall)
    return Incident(case, SimpleNamespace(number=number, players=""), OwnMove(1, "middlegame", pace), board)


def test_each_error_counts_once_and_the_costliest_habit_leads():
    errors = [
        *(error(number, "positional", 10) for number in range(6)),
        *(error(number, "ignored threat", 40) for number in range(6, 9)),
        *(error(number, "ignored threat", 25, "short of time") for number in range(9, 13)),
    ]
    moves = [each.move for each in errors] + [OwnMove(1, "middlegame", "unhurried")] * 100
    found = findings_in(errors, moves)
    assert [(each.title, each.count) for each in found] == [
        ("Threats ignored", 3),
        ("Time trouble", 4),
        ("Positional errors", 6),
    ]
    assert sum(each.cost for each in found) == pytest.approx(1, abs=0.01)
    assert len({example.fen for each in found for example in each.examples}) == 9


def test_the_clock_is_not_blamed_for_what_chance_or_an_easy_opening_explains():
    errors = [error(n, "positional", 10, "short of time" if n < 4 else "unhurried") for n in range(10)]
    moves = [OwnMove(1, "middlegame", pace) for pace in ["short of time"] * 12 + ["unhurried"] * 40]
    moves += [OwnMove(1, "opening", "unhurried")] * 400
    assert [each.title for each in findings_in(errors, moves)] == ["Positional errors"]
    assert chance_of(4, 4, 0, 4) == pytest.approx(1 / 70)  # Fisher's lady, tasting tea.


@pytest.mark.parametrize(
    ("fen", "phase"),
    [
        (chess.STARTING_FEN, "opening"),
        (chess.STARTING_FEN.replace("0 1", "0 11"), "middlegame"),
        ("r2q2k1/5ppp/8/8/8/8/5PPP/R2Q2K1 w - - 0 1", "middlegame"),
        ("3q2k1/5ppp/8/8/8/8/5PPP/R2R2K1 w - - 0 1", "ending"),
    ],
)
def test_the_phase_goes_by_the_pieces_left(fen, phase):
    assert phase_of(chess.Board(fen)) == phase
