"""The Adviser view in Chromium."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import click, drag, labelled, part, press, reload_at

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"
GAMES = f"""[White "First"]

1. d4 *

[White "Müller {MARKUP}"]
[Black "B"]
[Result "1-0"]

1. e4 e5 2. Bc4 {{{MARKUP}}} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
"""

DROP = """bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "games.pgn"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_plans_are_drawn_and_a_piece_shows_its_way(page):
    page.goto("/#adviser")
    plan = page.locator(".plan").nth(1)
    plan.hover()
    expect(page.locator("#adviser .way.tone-1 polygon")).to_have_count(
        plan.locator("h3").inner_text().count("–")
    )

    click(page, "d2")
    expect(labelled(page, "g3, 2 moves")).to_be_attached()
    expect(labelled(page, "c4, unsafe")).to_be_attached()
    click(page, "c4")
    expect(part(page, "way")).to_contain_text("No way to c4")
    click(page, "f5")
    reload_at(page, "target=f5")
    expect(part(page, "way")).to_contain_text(re.compile("Nd2–f1–[eg]3–f5"))
    click(page, "b3", "b3")
    expect(labelled(page, "b3, white knight")).to_be_attached()
    expect(part(page, "turn")).to_have_text("Black to move")


def test_a_dropped_game_is_chosen_stepped_through_and_reviewed(page):
    page.goto("/#adviser")
    expect(part(page, "turn")).to_have_text("White to move")
    page.evaluate(DROP, list(GAMES.encode("cp1252")))
    part(page, "games").select_option("2")
    expect(part(page, "advice")).to_contain_text("Black is checkmated")
    page.keyboard.press("ArrowLeft")
    expect(labelled(page, "h5, white queen")).to_be_attached()
    page.keyboard.press("f")
    press(page, "Find the key moments")
    page.get_by_role("button", name="3… Nf6??").click()

    reload_at(page, "ply=5")
    expect(part(page, "moments").locator("[aria-current]")).to_contain_text("blunder")
    expect(labelled(page, "g8, black knight")).to_be_attached()
    expect(page.get_by_role("gridcell").first).to_have_accessible_name("h1, white rook")
    expect(part(page, "players")).to_contain_text(f"Müller {MARKUP}")
    expect(part(page, "moves")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_only_legal_moves_are_played_and_a_pawn_may_underpromote(page):
    page.goto("/#adviser")
    part(page, "text").fill("not chess")
    press(page, "Load")
    expect(part(page, "problem")).to_contain_text("not a position or a game")
    part(page, "text").fill("8/P6k/8/8/8/8/7p/K7 w - - 0 1")
    press(page, "Load")
    expect(labelled(page, "a7, white pawn")).to_be_attached()
    drag(page, "a1", "a3")
    drag(page, "a7", "a8")
    press(page, "knight")
    reload_at(page, "own=a7a8n")
    expect(labelled(page, "a8, white knight")).to_be_attached()
    expect(labelled(page, "a1, white king")).to_be_attached()


def test_a_slow_answer_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/_ui/advice", lambda route: held.append(route), times=1)
    with page.expect_request("**/_ui/advice"):
        page.goto(f"/#adviser?ply=0&game={quote('1. e4')}")
    page.keyboard.press("ArrowRight")
    best = chessroute.advise("1. e4", engine=None).best_move.san
    expect(page.locator(".best")).to_have_text(f"Best move {best}")
    held[0].fulfill(json={"error": "the answer for the first position"})
    click(page, "g8")
    expect(labelled(page, "f6, 1 move")).to_be_attached()
    expect(page.locator(".best")).to_have_text(f"Best move {best}")
