"""The Adviser view in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import (
    choose,
    click,
    downloaded,
    drag,
    drop_file,
    expect_in_sight,
    labelled,
    part,
    paste,
    press,
    reload_at,
    tap,
    type_in,
    visit,
    without_advice,
)

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"
MATED = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"
"""It takes no search to advise on."""
GAMES = f"""[White "First"]

1. d4 *

[White "Müller {MARKUP}"]
[Black "B"]
[Result "1-0"]

1. e4! e5 2. Bc4!? {{{MARKUP}}} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Third"]

1. c4 c5 *
"""


@pytest.fixture
def games(page, tmp_path):
    """The page, with a file of three games dropped on it."""
    path = tmp_path / "games.pgn"
    path.write_text(GAMES, encoding="utf-8")
    visit(page, "adviser", game=MATED)
    expect(part(page, "turn")).to_have_text("Game over")
    drop_file(page, path)
    expect(part(page, "players")).to_contain_text("First")
    return page


def expect_man(page, label):
    expect(labelled(page, label)).to_be_attached()


def test_the_box_takes_typing_pasting_and_tab(page):
    without_advice(page)
    visit(page, "adviser")
    type_in(page, "text", "1. f4")
    expect(part(page, "text")).to_have_value("1. f4")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_man(page, "f4, white pawn")

    part(page, "text").click()
    paste(page, "8/P6k/8/8/8/8/7p/K7 w - - 0 1")
    expect_man(page, "a7, white pawn")
    drag(page, "a1", "a3")
    drag(page, "a7", "a8")
    press(page, "knight")
    reload_at(page, "own=a7a8n")
    expect_man(page, "a8, white knight")
    expect_man(page, "a1, white king")


@pytest.mark.parametrize("text", ["1. e4 e9", '[White "A"]\n\n1. Zz9 *\n\n[White "B"]\n\n1. e4 *'])
def test_bad_text_changes_nothing_and_is_left_to_be_corrected(games, text):
    without_advice(games)
    address = games.url
    paste(games, text)
    expect(part(games, "problem")).to_be_visible()
    expect(part(games, "games")).to_be_visible()
    expect(part(games, "text")).to_have_value(text)
    assert games.url == address
    choose(games, "games", "3.")
    expect(part(games, "players")).to_contain_text("Third")


def test_a_file_in_a_code_page_brings_out_the_encoding_menu(page, tmp_path):
    without_advice(page)
    path = tmp_path / "czech.pgn"
    path.write_text('[White "Dvořák"]\n\n1. e4 *', encoding="cp1250")
    visit(page, "adviser")
    with page.expect_file_chooser() as chooser:
        press(page, "File…")
    chooser.value.set_files(path)
    expect(part(page, "notices")).to_contain_text("the encoding menu")
    choose(page, "encoding", "Central")
    expect(part(page, "players")).to_contain_text("Dvořák")


def test_arrows_step_through_the_game_that_was_picked(games):
    without_advice(games)
    choose(games, "games", "3.")
    expect_man(games, "c5, black pawn")
    games.keyboard.press("ArrowLeft")
    expect_man(games, "c7, black pawn")
    expect(part(games, "players")).to_contain_text("Third")

    part(games, "text").click()
    games.keyboard.press("Shift+Tab")
    expect(part(games, "games")).to_be_focused()
    games.keyboard.press("ArrowLeft")
    expect_man(games, "c2, white pawn")
    expect(part(games, "players")).to_contain_text("Third")


def test_a_review_has_its_caution_and_keeps_the_games_own_signs(games):
    page = games
    choose(page, "games", "2.")
    expect(part(page, "advice")).to_contain_text("Black is checkmated")
    page.keyboard.press("f")
    press(page, "Find the key moments")
    page.get_by_role("button", name="3… Nf6??").click()

    reload_at(page, "ply=5")
    expect(part(page, "moments").locator("[aria-current]")).to_contain_text("blunder")
    expect(part(page, "reviewCard")).to_contain_text("Checked by Stockfish")
    expect(part(page, "moves")).to_contain_text(re.compile(r"e4!.*Bc4!\?.*Nf6\?\?"))
    expect_man(page, "g8, black knight")
    expect(page.get_by_role("gridcell").first).to_have_accessible_name("h1, white rook")
    expect(part(page, "players")).to_contain_text(f"Müller {MARKUP}")
    expect(part(page, "moves")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_a_review_takes_in_the_moves_on_the_board_and_keeps_them(page):
    without_advice(page)
    for game in ("1. e4 e5 2. Bc4 Nc6 3. Qh5", "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3"):
        visit(page, "adviser", game=game, ply=5)
        expect(part(page, "turn")).to_have_text("Black to move")
        drag(page, "g8", "f6")
        expect(part(page, "turn")).to_have_text("White to move")
        drag(page, "h5", "f7")
        expect(part(page, "turn")).to_have_text("Game over")
        press(page, "Find the key moments")
        page.get_by_role("button", name="3… Nf6??").click()
        expect_man(page, "g8, black knight")
        page.keyboard.press("Home")
        reload_at(page, "ply=0")
        expect(part(page, "moments")).to_contain_text("Nf6??")
        press(page, "Qxf7#")
        expect(part(page, "turn")).to_have_text("Game over")


def test_a_new_game_and_a_replaced_move_can_be_undone(games):
    page = without_advice(games)
    press(page, "New")
    expect_man(page, "d2, white pawn")
    page.go_back()
    expect_man(page, "d4, white pawn")
    expect(part(page, "games")).to_be_visible()

    press(page, "New")
    expect_man(page, "d2, white pawn")
    drag(page, "e2", "e4")
    expect(part(page, "reviewCard")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    drag(page, "g1", "f3")
    reload_at(page, "own=g1f3")
    expect_man(page, "f3, white knight")
    press(page, "Undo")
    expect(part(page, "moves")).to_contain_text("e4")
    page.keyboard.press("ControlOrMeta+z")
    expect(part(page, "players")).to_contain_text("First")


def test_enter_loads_a_line_and_a_paste_replaces_a_refused_text(page):
    without_advice(page)
    visit(page, "adviser")
    type_in(page, "text", "8/P6k/8/8/8/8/8/K7 w\n")
    expect_man(page, "a7, white pawn")
    type_in(page, "text", "1. e4 e9\n")
    expect(part(page, "problem")).to_be_visible()
    paste(page, "1. h4")
    expect_man(page, "h4, white pawn")


def test_a_report_has_the_games_number_and_goes_with_the_moves_that_it_reviewed(games):
    page = without_advice(games)
    choose(page, "games", "3.")
    expect_man(page, "c5, black pawn")
    page.keyboard.press("ArrowLeft")
    drag(page, "b7", "b5")
    press(page, "Find the key moments")
    assert "Game 3" in downloaded(page, "Download the report").decode()
    press(page, "Remove my moves")
    expect(part(page, "savePgn")).to_be_hidden()
    expect(part(page, "review")).to_be_visible()
    expect(page).not_to_have_url(re.compile("review"))


@pytest.mark.both_forms
def test_the_engine_plays_on_and_the_advice_waits_to_be_asked_for(page):
    visit(page, "adviser", game="1. f3 e5", strength="Master")
    expect_man(page, "e5, black pawn")
    press(page, "Play White")
    click(page, "g2", "g4")
    expect(part(page, "rivalNews")).to_have_text("The game is over: White is checkmated.")
    press(page, "Take back")
    expect_man(page, "g2, white pawn")
    for hidden in (part(page, "advice"), page.locator("#adviser .way")):
        expect(hidden).to_be_hidden()
    press(page, "Show advice")
    expect(part(page, "advice")).to_contain_text("Best move")
    drag(page, "e2", "e4")
    expect(part(page, "advice")).to_be_hidden()
    expect(part(page, "rivalNews")).to_contain_text("Black played")

    press(page, "Play Black")
    expect(part(page, "rivalNews")).to_contain_text("White played")
    expect(page.get_by_role("gridcell").first).to_have_accessible_name(re.compile("^h1"))
    press(page, "Stop playing")
    expect(part(page, "advice")).to_be_visible()


def test_castling_is_by_the_kings_square_or_the_rooks(page):
    without_advice(page)
    visit(page, "adviser", game="r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1")
    expect_man(page, "e1, white king")
    click(page, "e1", "g1")
    expect_man(page, "f1, white rook")
    drag(page, "e8", "a8")
    expect_man(page, "c8, black king")


def test_a_piece_shows_its_way_or_why_there_is_none(page):
    without_advice(page)
    visit(page, "adviser")
    expect_man(page, "d2, white knight")
    click(page, "d2")
    expect_man(page, "g3, 2 moves")
    expect_man(page, "c4, unsafe")
    click(page, "e5")
    expect(part(page, "way")).to_contain_text(re.compile("No way to e5.*d6"))
    click(page, "e5")
    expect(part(page, "traveller")).to_have_text("black pawn on e5")
    page.keyboard.press("Escape")
    click(page, "d2", "f5")
    reload_at(page, "target=f5")
    expect(part(page, "way")).to_contain_text(re.compile("Nd2–f1–[eg]3–f5"))
    click(page, "b3", "b3")
    expect_man(page, "b3, white knight")


def test_a_plan_is_drawn_while_pointed_at_and_kept_once_clicked(page):
    visit(page, "adviser")
    plans = page.locator(".plan")
    plans.nth(2).click()
    plans.nth(1).hover()
    expect(page.locator("#adviser .way")).to_have_class("way tone-1")
    page.mouse.move(5, 5)
    expect(page.locator("#adviser .way")).to_have_class("way tone-2")


def test_a_bad_link_shows_what_can_be_read_and_stays_in_the_address(page):
    without_advice(page)
    visit(page, "adviser", game="1. e4", fork=1, own="e7e4")
    expect(page.get_by_role("alert")).to_contain_text("not a legal move")
    expect_man(page, "e4, white pawn")
    assert "own=e7e4" in page.url
    visit(page, "adviser", game="1. e4 e9")
    expect(part(page, "text")).to_have_value("1. e4 e9")
    assert "e9" in page.url


def test_a_slow_answer_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/_ui/advice", lambda route: held.append(route), times=1)
    with page.expect_request("**/_ui/advice"):
        visit(page, "adviser", ply=0, game="1. e4")
    page.keyboard.press("ArrowRight")
    best = chessroute.advise("1. e4", engine=None).best_move.san
    expect(page.locator(".best")).to_have_text(f"Best move {best}")
    held[0].fulfill(json={"error": "the answer for the first position"})
    click(page, "g8")
    expect_man(page, "f6, 1 move")
    expect(page.locator(".best")).to_have_text(f"Best move {best}")


def test_on_a_phone_what_was_asked_for_comes_into_sight(phone):
    visit(phone, "adviser")
    tap(phone, part(phone, "text"))
    paste(phone, "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    expect_in_sight(phone.get_by_role("button", name="Play Ra8#"))
    expect(part(phone, "text")).not_to_be_focused()
    tap(phone, part(phone, "text"))
    paste(phone, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
    expect_man(phone, "f7, white queen")
    expect_in_sight(part(phone, "review"))
    tap(phone, part(phone, "review"))
    expect_in_sight(part(phone, "moments").get_by_role("button").first)
