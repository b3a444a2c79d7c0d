import json

import chess
import pytest

import chessroute
from chessroute.api.deck import read_deck
from chessroute.coaching.answers import is_wasteful
from chessroute.engine.lines import Line
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE, after
from tests.coaching.samples import HUNG_PIECES, game, games


def cards(text, engine=None, player="Bo"):
    return chessroute.study(text, player=player).cards


def test_a_card_accepts_every_move_that_is_as_good_and_answers_the_others():
    (card,) = cards(game(SCHOLARS_MATE))
    assert (card.kind, card.game, card.move, card.line[0].uci) == ("mistake", 1, 3, card.accepted[0])
    assert {"g7g6", "d8e7"} <= set(card.accepted) <= {"g7g6", "d8e7", "d8f6", "g8h6"}
    assert [step.san for step in card.refutation] == ["Nf6", "Qxf7#"]
    assert "a7a6 h5f7" in card.variations
    assert len(card.variations) == chess.Board(card.fen).legal_moves.count()


def test_in_a_won_game_no_move_is_right_that_gives_a_man_away():
    fen = "rnb1k1nr/ppp2ppp/8/4p3/1b6/2N5/PPP2PPP/R1BQKBNR w KQkq - 0 5"
    accepted = {move for card in cards(game("5. Qd7+", FEN=fen), None, "Ann") for move in card.accepted}
    assert not accepted & {"f1a6", "c1h6", "b2b3"}
    best, sound, gift = (Line(600, (chess.Move.from_uci(move),)) for move in ("c1d2", "g1e2", "c1h6"))
    assert [is_wasteful(chess.Board(fen), line, best) for line in (sound, gift)] == [False, True]


def test_an_idle_piece_with_a_route_is_a_manoeuvre_to_find():
    fen = after(f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8").fen()
    (card,) = cards(game("13. Kh1", FEN=fen), None, player="Ann")
    assert card.kind == "manoeuvre"
    assert len(card.route) > 1
    assert card.route[0] == card.accepted[0] == card.line[0].uci
    assert "g1h1" not in card.accepted


@pytest.mark.parametrize(
    ("fen", "move", "task", "accepted"),
    [
        ("8/8/4k3/8/8/3K4/4P3/8 w - - 0 60", "60. e4", "Win the ending.", ["d3d4", "d3e4"]),
        ("8/8/4p3/4k3/8/8/4K3/8 w - - 0 60", "60. Kd3", "Hold the ending.", ["e2e3"]),
    ],
)
def test_a_proved_ending_accepts_the_moves_that_keep_its_result_and_no_other(fen, move, task, accepted):
    (card,) = cards(game(move, FEN=fen), None, player="Ann")
    assert (card.kind, card.proved, sorted(card.accepted)) == ("ending", True, accepted)
    assert card.task.endswith(task)
    assert len(card.variations) == chess.Board(fen).legal_moves.count()


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("deck")
    study = chessroute.study(games(*HUNG_PIECES[:2]), engine=None)
    chessroute.draw(study, tmp_path / "deck.json")
    return study, (tmp_path / "deck.json").read_text()


def test_no_card_is_made_where_nearly_any_move_is_right():
    study = chessroute.study(game("1. e4 d5 2. d3 Bg4"), player="Bo", engine=None)
    assert (study.blunders, study.cards) == (1, ())


def test_a_deck_reads_back_as_it_was_written(deck):
    study, text = deck
    assert json.loads(text)["version"] == 1
    for source in (text, f"\ufeff{text}", text.encode("utf-16"), json.loads(text)):
        assert read_deck(source) == ("Bo", study.cards)


def test_a_card_of_the_first_version_needs_only_its_position_kind_and_answers():
    card = {"fen": "7k/8/6K1/8/8/8/8/R7 w - - 3 9", "kind": "ending", "accepted": ["a1a8"]}
    (read,) = read_deck({"format": "chessroute deck", "version": 1, "cards": [card]}).cards
    assert (read.id, read.move, read.line[0].san) == ("17faf0b6c8aa1c4e", 9, "Ra8#")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"accepted": ["a1a8"]}, "card 2: 'a1a8' is illegal"),
        ({"accepted": []}, "accepts no move"),
        ({"accepted": ["0000"]}, "illegal"),
        ({"line": [{"uci": 4}]}, "4 is not a move"),
        ({"variations": [""]}, "not a move"),
        ({"fen": "8/8"}, "card 2: "),
        ({"kind": "joke"}, "not a kind of card"),
        ({"game": "one"}, "\"game\" cannot be 'one'"),
    ],
)
def test_a_bad_card_is_named(deck, change, message):
    data = json.loads(deck[1])
    data["cards"][1] |= change
    with pytest.raises(chessroute.InputError, match=message):
        read_deck(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e4", "not JSON"),
        ("[]", "not a deck"),
        ('{"format": "chessroute deck", "version": 2}', "format version 2"),
        ('{"format": "chessroute deck", "version": 1}', 'no "cards"'),
    ],
)
def test_what_is_no_deck_is_refused(text, message):
    with pytest.raises(chessroute.InputError, match=message):
        read_deck(text)
