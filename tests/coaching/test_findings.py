import chess
import pytest

import chessroute
from chessroute.coaching.games import phase_of
from tests.coaching.samples import HUNG_PIECES, game, games

QUIET = "1. a3 a6 2. b3 b6 3. h3 h6 4. Nf3 Nf6 5. Ng1 Ng8"


def findings(text, kind):
    return [each for each in chessroute.study(text, player="Bo", engine=None).findings if each.kind == kind]


def test_three_games_make_a_pattern_with_an_example_from_each():
    (finding,) = findings(games(*HUNG_PIECES), "motif")
    assert (finding.title, finding.count, finding.games) == ("Hanging pieces allowed", 3, 3)
    assert "3 times in 3 games: always in the opening" in finding.text
    assert sorted(example.game for example in finding.examples) == [1, 2, 3]
    assert all("hanging" in example.motifs for example in finding.examples)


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


def _timed(ending, last_clock):
    moves = f"{QUIET} {ending}".split()
    return " ".join(f"{word} {{[%clk 0:04:00]}}" if word[-1] != "." else word for word in moves[:-1]) + (
        f" {moves[-1]} {{[%clk {last_clock}]}}"
    )


@pytest.mark.parametrize(("last_clock", "titles"), [("0:00:09", ["Time trouble"]), ("0:03:30", [])])
def test_the_clock_is_blamed_only_if_the_errors_go_with_it(last_clock, titles):
    endings = ("6. e4 e5 7. Nf3 Qg5", "6. e4 d5 7. d3 Bg4", "6. Nf3 e5 7. e3 Qh4")
    text = games(*(_timed(each, last_clock) for each in endings), TimeControl="300+0")
    assert [each.title for each in findings(text, "clock")] == titles


def test_a_spoiled_ending_that_is_not_proved_says_that_it_is_judged():
    fen = "3r2k1/5ppp/8/8/8/5N2/P4PPP/6K1 b - - 0 40"
    text = games("40... Rd4", "40... Rd2", "40... h6 41. h3 Rd4", FEN=fen)
    (finding,) = findings(text, "ending")
    assert "judged" in finding.text
    cards = chessroute.study(text, engine=None).cards
    assert {(card.kind, card.proved, "judged" in card.task) for card in cards} == {("ending", False, True)}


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
