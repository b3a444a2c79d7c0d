import json
import time
from pathlib import Path

import chess
import pytest
from playwright.sync_api import expect

from chessroute import to_json
from chessroute.api.deck import read_card, read_deck
from tests.coaching.samples import HUNG_PIECES, game, games
from tests.web.driving import (
    choose,
    click,
    double_click,
    downloaded,
    drag,
    drop_file,
    expect_in_sight,
    held_back,
    labelled,
    part,
    press,
    reload_at,
    tap,
    visit,
)

pytestmark = pytest.mark.browser

FIRST_TASK = "White to move. Find a better move than h3."
UNLIT = "rgba(0, 0, 0, 0)"
STORED = """async () => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("chessroute practice"));
  const tables = [...database.objectStoreNames];
  const reading = database.transaction(tables);
  const counts = await Promise.all(tables.map((table) => result(reading.objectStore(table).count())));
  database.close();
  return { version: database.version, ...Object.fromEntries(tables.map((table, at) => [table, counts[at]])) };
}"""


def opened(page):
    visit(page, "practice")
    expect_verdict(page, FIRST_TASK)
    return page


def expect_verdict(page, text):
    expect(part(page, "verdict")).to_contain_text(text)


def expect_piles(page, due, fresh, later):
    expect(page.locator("#practice .score dd")).to_have_text([str(due), str(fresh), str(later)])


def give_up(page):
    press(page, "Solution")
    expect(part(page, "date")).to_have_text("This card comes back in 10 minutes.")


def saved(page, button, folder):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.both_forms
def test_a_card_is_played_against_the_opponent_and_comes_back_when_it_is_due(timed_page):
    page = timed_page
    opened(page)
    drag(page, "e2", "e8")
    expect(labelled(page, "e8, black rook")).to_be_attached()
    reload_at(page, "c8e8")
    expect(labelled(page, "e8, black rook")).to_be_attached()
    click(page, "e1", "e8")
    expect_verdict(page, "Checkmate.")
    expect(part(page, "date")).to_have_text("This card comes back in 2 days.")

    page.keyboard.press("n")
    expect_verdict(page, "The pawn is running")
    drag(page, "a8", "b8")
    expect_verdict(page, "Not Kb8.")
    expect(labelled(page, "h3, black pawn")).to_be_attached()
    press(page, "Try again")
    drag(page, "b7", "d6")
    expect_verdict(page, "Go on with the plan.")
    press(page, "Solution")
    expect(part(page, "date")).to_have_text("This card comes back in 10 minutes.")
    expect_piles(page, 0, 8, 2)

    page.clock.set_fixed_time(time.time() + 3600)
    press(page, "Next")
    expect_piles(page, 1, 8, 1)


def test_a_playable_move_on_a_plan_card_costs_nothing(page, tmp_path):
    card = {"fen": chess.STARTING_FEN, "kind": "manoeuvre", "accepted": ["g1f3"], "route": ["g1f3"]}
    deck = {"format": "chessroute deck", "version": 1, "player": "Bo", "cards": [card]}
    drop_file(opened(page), written(tmp_path / "deck.json", json.dumps(deck)))
    expect_verdict(page, "Find the best move")
    drag(page, "e2", "e4")
    expect_verdict(page, "does not count against you")
    press(page, "Try again")
    drag(page, "g1", "f3")
    expect(part(page, "date")).to_have_text("This card comes back in 2 days.")


def test_progress_on_a_card_that_has_left_the_starter_deck_is_imported_with_it(page, tmp_path):
    give_up(opened(page))
    backup = json.loads(downloaded(page, "Export progress"))
    fen = "4k3/8/8/3K4/8/8/8/7R w - - 0 70"
    card = to_json(read_card({"fen": fen, "kind": "ending", "accepted": ["d5d6"]}))
    backup["cards"][-1]["card"], backup["trials"][0]["id"] = card, card["id"]
    released = {key: backup[key] for key in ("format", "trials", "cards", "games")} | {"version": 1}
    drop_file(page, written(tmp_path / "progress.json", json.dumps(released)))
    expect(part(page, "news")).to_have_text("Added 1 card, 1 result and 0 games.")
    expect_piles(page, 0, 9, 2)


def test_a_lesson_lights_its_squares_in_the_cards_own_position(page):
    give_up(opened(page))
    expect(labelled(page, "e8, white rook")).to_be_attached()
    lit = page.locator("#practice .mark.claimed")
    part(page, "lesson").get_by_role("button", name="24. h3?").hover()
    expect(lit).to_have_count(2)
    expect(labelled(page, "e2, white queen")).to_be_attached()
    part(page, "lesson").get_by_role("button", name="come to e8 twice").click()
    page.mouse.move(0, 0)
    expect(lit).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect(lit).to_have_count(0)
    expect(labelled(page, "e8, black rook")).to_be_attached()


def test_a_resting_mouse_does_not_keep_a_step_off_the_board(page):
    give_up(opened(page))
    expect(labelled(page, "e8, white rook")).to_be_attached()
    sentence = part(page, "lesson").get_by_role("button", name="24. h3?")
    sentence.hover()
    expect(labelled(page, "e2, white queen")).to_be_attached()
    expect(sentence).not_to_have_css("background-color", UNLIT)
    page.keyboard.press("ArrowLeft")
    expect(labelled(page, "e8, black rook")).to_be_attached()
    expect(sentence).to_have_css("background-color", UNLIT)


def test_a_tapped_sentence_stops_the_solution_and_is_lit_until_the_next_tap(phone):
    phone.clock.install(time=0)
    with held_back(opened(phone), "practice-solution"):
        with phone.expect_request("**/practice-solution"):
            tap(phone, part(phone, "solution"))
        phone.clock.pause_at(3600)
    sentence = part(phone, "lesson").get_by_role("button", name="24. h3?")
    lit = phone.locator("#practice .mark.claimed")
    tap(phone, sentence)
    expect(sentence).to_have_attribute("aria-pressed", "true")
    phone.clock.run_for(5000)
    expect(lit).to_have_count(2)
    tap(phone, sentence)
    expect(labelled(phone, "e8, white queen")).to_be_attached()
    expect(sentence).to_have_css("background-color", UNLIT)


def test_an_export_carries_trainings_results_and_help(page, new_page, tmp_path):
    record = Path(__file__).with_name("record_version_2.json").read_text(encoding="utf-8")
    page.add_init_script(f"localStorage.chessroute ??= {json.dumps(record)}")
    backup = saved(opened(page), "Export progress", tmp_path)
    old, other = json.loads(record), opened(new_page())
    for words in (f"Added {len(old['results'])} results to Training.", "All of that is here already."):
        drop_file(other, backup)
        expect(part(other, "news")).to_have_text(words)
    visit(other, "training", kind="route", level=1, piece="zebra")
    expect(part(other, "best")).to_contain_text("has had help")
    titles = part(other, "results").locator("span:first-child")
    expect(titles).to_have_text([result["title"] for result in old["results"]])


def test_games_become_cards_that_are_stopped_resumed_and_never_doubled(page, tmp_path):
    text = games(*HUNG_PIECES, "1. e4 e5 2. Ke3").replace("Rival 1", "<b>Al</b>")
    # All but the first game are held up, as long ones would be.
    opened(page).route(
        "**/practice-study", lambda route: route.request.post_data_json["number"] > 1 or route.continue_()
    )
    drop_file(page, written(tmp_path / "games.pgn", text))
    expect_verdict(page, "Find a better move than Qg5.")
    expect(part(page, "source")).to_have_text("Bo · Game 1 (<b>Al</b> – Bo), move 2")
    expect(part(page, "studied")).to_have_text("1 of 4 games studied")
    press(page, "Stop")
    page.unroute("**/practice-study")
    reload_at(page, "deck=Bo")
    press(page, "Go on")
    expect(part(page, "skipped")).to_contain_text("1 game skipped. Game 4: ")
    give_up(page)

    drop_file(page, written(tmp_path / "more.pgn", text + game("1. d4", black="Cy", white="Di")))
    expect(part(page, "news")).to_contain_text("Whose games are these?")
    choose(page, "player", "Bo (4)")
    press(page, "Study")
    expect(part(page, "news")).to_have_text("Bo: 0 games added; 4 here already.")
    expect_piles(page, 0, 2, 1)

    deck = saved(page, "Deck", tmp_path)
    assert [card.game for card in read_deck(deck.read_bytes()).cards] == [1, 2, 3]
    assert "Moving into capture" in saved(page, "Report", tmp_path).read_text(encoding="utf-8")
    drop_file(page, deck)
    expect(part(page, "news")).to_have_text("0 cards added; 3 here already.")

    press(page, "Forget results")
    expect_piles(page, 0, 3, 0)
    press(page, "Remove deck")
    expect_verdict(page, FIRST_TASK)
    press(page, "Bring back the deck")
    page.keyboard.press("ControlOrMeta+z")
    expect_piles(page, 0, 2, 1)


def test_a_name_in_a_code_page_is_checked_first_and_a_corrected_game_is_taken(page, tmp_path):
    path = tmp_path / "old.pgn"
    path.write_text(games("1. e4 e5 2. Kf3", "1. d4").replace("Bo", "Dvořák"), encoding="cp1250")
    drop_file(opened(page), path)
    expect(part(page, "news")).to_contain_text("the encoding menu")
    choose(page, "encoding", "Central")
    expect(part(page, "player")).to_contain_text("Dvořák (2)")
    press(page, "Study")
    expect(part(page, "skipped")).to_contain_text("1 game skipped")
    expect_verdict(page, "“All decks” has 10 cards to play now.")
    expect(part(page, "deck").locator("option")).to_have_text(["All decks", "Dvořák", "Starter deck"])

    drop_file(page, written(path, path.read_text(encoding="cp1250").replace("Kf3", "Nf3")))
    expect(part(page, "news")).to_have_text("Dvořák: 1 game added; 1 here already.")
    expect(part(page, "skipped")).to_be_hidden()


def test_two_tabs_share_their_progress_and_it_moves_whole_to_a_phone(page, phone, tmp_path):
    other = opened(opened(page).context.new_page())
    press(other, "Skip")
    expect_verdict(other, "The pawn is running")
    for tab in (page, other):
        give_up(tab)
    expect_piles(page, 0, 8, 2)
    backup = saved(page, "Export progress", tmp_path)
    whole = json.loads(backup.read_bytes())

    tap(opened(phone), "e2", "e7")
    expect_verdict(phone, "Not Qe7. This misses a mate.")
    expect_in_sight(*(part(phone, name) for name in ("board", "hint", "verdict")))
    for text, name, words in [
        (json.dumps(whole | {"version": 3}), "problem", "format version 3"),
        (json.dumps(whole | {"trials": [*whole["trials"], {"id": 1}]}), "problem", "Nothing was added"),
        (json.dumps(whole)[:-9], "problem", "cut short"),
        (json.dumps(whole), "news", "Added 0 cards, 2 results and 0 games."),
        (json.dumps(whole), "news", "here already"),
    ]:
        with phone.expect_file_chooser() as chooser:
            tap(phone, part(phone, "import"))
        chooser.value.set_files(written(backup, text))
        expect(part(phone, name)).to_contain_text(words)
        expect_in_sight(part(phone, name))
    assert phone.evaluate(STORED) == {"version": 1, "cards": 10, "games": 0, "trials": 3}


def test_a_hint_outlasts_a_skip_and_a_double_click_acts_on_one_card(page):
    press(opened(page), "Hint")
    expect_verdict(page, "Move the queen")
    double_click(part(page, "next"))
    expect_verdict(page, "The pawn is running")
    double_click(part(page, "removeCard"))
    expect_piles(page, 0, 9, 0)
    press(page, "Bring back the card")
    expect_verdict(page, "The pawn is running")

    page.reload()
    drag(opened(page), "e2", "e8")
    expect(labelled(page, "e8, black rook")).to_be_attached()
    drag(page, "e1", "e8")
    expect(part(page, "date")).to_have_text("This card comes back in 15 minutes.")


def test_no_deck_is_doubled_and_a_removed_starter_deck_stays_away(page, phone, tmp_path):
    backup, everything = (saved(opened(page), name, tmp_path) for name in ("Export progress", "Deck"))
    drop_file(page, everything)
    expect(part(page, "news")).to_have_text("0 cards added; 10 here already.")
    for count, name in enumerate(["Bo", "BO"], 1):
        text = games(HUNG_PIECES[count], f"1. a{2 + count} e5").replace("Bo", name)
        drop_file(page, written(tmp_path / "games.pgn", text))
        expect(part(page, "studied")).to_have_text(f"{2 * count} games studied")
    decks = part(page, "deck").locator("option")
    expect(decks).to_have_text(["All decks", "Bo", "Starter deck"])

    press(page, "Remove deck")
    expect_verdict(page, FIRST_TASK)
    press(page, "Bring back the deck")
    expect(part(page, "source")).to_contain_text("Bo ·")
    choose(page, "deck", "Starter")
    press(page, "Remove deck")
    drop_file(page, backup)
    expect(part(page, "news")).to_contain_text("here already")
    drop_file(opened(phone), saved(page, "Export progress", tmp_path))
    for each in (page, phone):
        expect(part(each, "deck").locator("option")).to_have_text(["All decks", "Bo"])


@pytest.mark.parametrize("is_promised", [True, False])
def test_the_browser_is_asked_to_keep_progress_and_an_export_is_offered_if_it_will_not(page, is_promised):
    answer = json.dumps(is_promised)
    page.add_init_script(f"navigator.storage.persist = async () => (window.wasAsked = true) && {answer}")
    assert not opened(page).evaluate("window.wasAsked")
    give_up(page)
    expect(part(page, "promise" if is_promised else "reminder")).to_be_visible()
    if not is_promised:
        assert len(json.loads(downloaded(page, "Export now"))["trials"]) == 1
    expect(part(page, "reminder")).to_be_hidden()


def test_what_a_full_store_refuses_is_kept_and_saved_once_there_is_room(new_page, url):
    page = new_page()
    session, origin = page.context.new_cdp_session(page), {"origin": url.rstrip("/")}
    visit(page, "routes")
    session.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 4000})
    give_up(opened(page))
    expect(part(page, "unsaved")).to_contain_text("full")
    session.send("Storage.overrideQuotaForOrigin", origin)
    press(page, "Next")
    expect_verdict(page, "The pawn is running")
    give_up(page)
    expect(part(page, "unsaved")).to_be_hidden()
    assert page.evaluate(STORED) == {"version": 1, "cards": 10, "games": 0, "trials": 2}


def test_the_store_of_a_later_version_is_left_alone(page):
    opened(page).evaluate(
        'new Promise((done) => (indexedDB.open("chessroute practice", 2).onsuccess = done))'
    )
    before = page.evaluate(STORED)
    give_up(page)
    expect(part(page, "unsaved")).to_contain_text("A later version")
    page.reload()
    expect(part(page, "unsaved")).to_contain_text("A later version")
    give_up(page)
    assert page.evaluate(STORED) == before


def test_a_man_stays_where_he_was_put_until_the_move_is_judged_or_cannot_be(page):
    opened(page)
    held = []
    page.route("**/_ui/practice-move", lambda route: held.append(route))
    with page.expect_request("**/_ui/practice-move"):
        drag(page, "e2", "e8")
    expect(labelled(page, "e8, white queen")).to_be_attached()
    failure = {"status": 500, "json": {"error": "it failed"}}
    page.route("**/_ui/practice-move", lambda route: route.fulfill(**failure))
    held[0].fulfill(**failure)
    expect(labelled(page, "e2, white queen")).to_be_attached()
