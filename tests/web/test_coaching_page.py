"""What the page does for a coach: a review's graph, games on every core, and cards that are ticked."""

import pytest
from playwright.sync_api import expect

from chessroute.api.deck import read_deck
from tests.adviser.samples import SCHOLARS_MATE
from tests.coaching.samples import HUNG_PIECES, games
from tests.web.driving import downloaded, drop_file, labelled, part, press, visit, without_advice

pytestmark = pytest.mark.browser

NOTE = "<img src=x> & {{ 7 * 7 }}"


def test_a_click_on_the_graph_goes_to_that_move(page):
    without_advice(page)
    visit(page, "adviser", game=SCHOLARS_MATE)
    press(page, "Find the key moments")
    expect(part(page, "accuracy")).to_contain_text("Accuracy: White")
    graph = page.get_by_role("slider", name="winning chances")
    graph.click(position={"x": graph.bounding_box()["width"] * 2 / 7, "y": 20})
    expect(labelled(page, "e5, black pawn")).to_be_attached()
    expect(labelled(page, "f1, white bishop")).to_be_attached()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(graph).to_have_attribute("aria-valuetext", "3... Nf6: White’s chances are 100%")
    page.keyboard.press("Home")
    expect(labelled(page, "e2, white pawn")).to_be_attached()
    graph.locator(".blunder").click()
    expect(part(page, "moment")).to_contain_text("3… Nf6??")


def test_a_game_is_studied_on_each_core(page, tmp_path):
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 })")
    visit(page, "practice")
    page.route("**/practice-study", lambda route: None)
    (tmp_path / "games.pgn").write_text(games(*HUNG_PIECES, "1. e4 e5"), encoding="utf-8")
    with page.expect_request(
        lambda call: "practice-study" in call.url and call.post_data_json["number"] == 3
    ):
        drop_file(page, tmp_path / "games.pgn")


@pytest.mark.both_forms
def test_the_deck_and_the_report_hold_the_ticked_cards_and_a_note_stays_text(page, tmp_path):
    visit(page, "practice")
    page.get_by_text("Choose cards, and add notes").click()
    page.get_by_role("checkbox", name="Card 2", exact=True).click()
    page.get_by_label("Note on Card 5").click()
    page.keyboard.type(NOTE)
    expect(page.get_by_role("checkbox", name="Card 5", exact=True)).to_be_checked()
    press(page, "Show Card 5")
    expect(part(page, "coach")).to_have_text(NOTE)
    page.reload()
    expect(part(page, "chosen")).to_contain_text("just the 2 ticked cards")

    deck = downloaded(page, "Deck")
    assert [card.note for card in read_deck(deck).cards] == ["", NOTE]
    report = downloaded(page, "Report").decode()
    assert (report.count("<h3>Exercise"), "&lt;img src=x&gt; &amp; {{ 7 * 7 }}" in report) == (2, True)

    # A pupil who has the card already gets the note, and loses none.
    (tmp_path / "deck.json").write_bytes(deck.replace(b"<img", b"Also <img").replace(b"7 * 7", b"1"))
    drop_file(page, tmp_path / "deck.json")
    press(page, "Untick all")
    notes = [card.note for card in read_deck(downloaded(page, "Deck")).cards]
    assert (len(notes), notes[4]) == (10, f"{NOTE}\nAlso <img src=x> & {{{{ 1 }}}}")
