import gzip
import json

import pytest

import chessroute
from chessroute.web.calls import answer
from chessroute.web.messages import Call
from tests.coaching.samples import HUNG_PIECES, SOUND, game, games

CARD = {"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "kind": "mistake", "accepted": ["a1a8"]}


def ask(name, **fields):
    return json.loads(answer(Call(f"/_ui/practice-{name}", "", json.dumps(fields).encode())).body)


def read(content):
    body = content.encode() if isinstance(content, str) else content
    return json.loads(answer(Call("/_ui/practice-file", "name=mine.pgn", body)).body)


def test_games_studied_one_by_one_give_the_cards_of_a_study():
    text = games(SOUND, *HUNG_PIECES).replace("Rival 2", 'Rival \\"2\\" Å').replace("Qg5", "Qg5 ; why {not\n")
    found = read(gzip.compress(text.encode("utf-16")))
    assert (found["player"], found["names"][0]) == ("Bo", ["Bo", 4])
    answers = [ask("study", player="Bo", **each) for each in found["games"]]
    whole = [chessroute.to_json(card) for card in chessroute.study(text, engine=None).cards]
    assert len(whole) == 3
    assert [card for each in answers for card in each["cards"]] == sorted(
        whole, key=lambda card: card["game"]
    )


def test_a_game_has_one_id_with_or_without_clocks_and_another_game_has_another():
    clocked = "1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5?! $6\n2. Nf3 Nc6"
    text = game(SOUND) + game(clocked, Site="there") + game(SOUND, Date="2026.01.02") + game("1. e4 e5")
    first, again, *others = (each["id"] for each in read(text)["games"])
    assert first == again
    assert len({first, *others}) == 3


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 e5 (1... c5 2. Nf3 (2. c3) { or d4) }) 2. Nf3 ; not f4\nNc6",
        "1. e4 e5 2. Sf3 Sc6",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6",
    ],
)
def test_a_game_keeps_its_id_once_it_is_analysed_or_written_otherwise(moves):
    first, again = read(game("1. e4 e5 2. Nf3 Nc6") + game(moves, Round="?", Date="????.??.??"))["games"]
    assert first["id"] == again["id"]


def test_piece_letters_in_doubt_are_given_a_way_out():
    fault = ask("study", player="Bo", number=1, pgn=game("1. e4 e5 2. Re2 Re7"))["fault"]
    assert "chessroute study --language" in fault


def test_with_no_player_in_every_game_the_names_are_offered_in_one_spelling():
    found = read(game(SOUND) + game(SOUND, black="bo", white="Cy") + game(SOUND, black="Di", white="Ed"))
    assert (found["player"], found["names"][0]) == (None, ["Bo", 2])
    assert found["games"][1]["players"] == ["Cy", "Bo"]


def test_a_bad_game_is_named_by_its_place_in_the_file_and_hides_no_other():
    found = read(games(SOUND, "1. e4 { never closed", "1. e4 e5 2. Ke3"))
    assert [each["number"] for each in found["games"]] == [1, 3]
    assert found["notices"][0].startswith("game 2 is skipped: the comment")
    assert ask("study", player="Bo", **found["games"][1])["fault"].startswith("game 3: ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "mine.pgn is empty"),
        ("1. e4 e5", "no game names its players"),
        ('{"format": "chessroute deck", "version": 2}', "format version 2"),
        ('{"format": "chessroute deck", "ver', "not JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0", "mine.pgn"),
    ],
)
def test_a_file_that_cannot_be_practised_says_why(content, cause):
    assert cause in read(content)["error"]


def test_a_deck_is_told_from_games_that_begin_with_a_comment():
    deck = json.dumps({"format": "chessroute deck", "version": 1, "cards": [CARD]}, indent=1)
    assert read(deck.encode("utf-16"))["cards"] == read(f"\ufeff{deck}")["cards"] != []
    assert len(read("{ From the club }\n" + games(SOUND, SOUND))["games"]) == 2


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("move", {"card": CARD, "move": "a1b2"}, "not a legal move"),
        ("move", {"card": CARD, "move": "0000"}, "one move"),
        ("move", {"card": CARD}, "one move"),
        ("hint", {"card": CARD, "moves": "a1a2"}, "nothing to play"),
        ("card", {"card": CARD | {"fen": "8/8/8/8/8/8/8/R3K3 w - - 0 1"}}, "king"),
        ("card", {}, "not a card"),
        ("schedule", {"trials": [[[10**18, "solved"]]]}, "not a time"),
        ("schedule", {"trials": [[[0, "easy"]]]}, "not a time"),
        ("schedule", {"trials": 3}, "a list"),
    ],
)
def test_a_bad_question_names_its_cause(name, fields, cause):
    assert cause in ask(name, **fields)["error"]


def test_a_lesson_says_that_its_move_is_the_games():
    card = chessroute.study(games(*HUNG_PIECES), engine=None).cards[0]
    lesson = ask("card", card=chessroute.to_json(card))["lesson"]
    assert " ".join(each["text"] for each in lesson[0]) == f"The game went {card.title}. {card.comment}"
    assert lesson[0][0]["squares"] == [[*card.refutation[0].start], [*card.refutation[0].target]]


@pytest.mark.parametrize(
    ("fen", "right", "move", "end"),
    [
        ("2r3k1/p4ppp/1q6/8/8/8/P3QPPP/4R1K1 w - - 0 24", "e2e8", "e2e3", "xe3"),
        ("K7/1N6/8/8/7p/8/8/k7 w - - 0 60", "b7c5", "b7a5", "h1=Q"),
    ],
)
def test_a_refutation_goes_on_to_the_recapture_or_the_loss(fen, right, move, end):
    card = CARD | {"fen": fen, "accepted": [right]}
    line = [frame["san"] for frame in ask("move", card=card, move=move)["frames"]]
    assert any(end in san for san in line[2:]), line


@pytest.mark.parametrize(("cards", "exercises"), [("chosen", 1), ("noted", 3)])
def test_a_report_has_the_chosen_cards_alone_or_all_with_their_notes(cards, exercises):
    text = games(*HUNG_PIECES)
    card = chessroute.to_json(chessroute.study(text, engine=None).cards[-1]) | {"note": "Look <again>"}
    body = json.dumps({"format": "chessroute deck", "version": 1, "cards": [card], "games": [{"pgn": text}]})
    page = answer(Call("/_ui/practice-report", f"player=Bo&cards={cards}", body.encode())).body.decode()
    assert (page.count("<h3>Exercise"), page.count("Look &lt;again&gt;")) == (exercises, 1)
    assert ("Moving into capture" in page, page.count("<figure") == 2) == (True, cards == "chosen")
