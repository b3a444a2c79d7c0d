"""Schemes on the Adviser view: their picture, their line, and playing one against the engine."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import click, labelled, part, press, visit, without_advice

SPANISH = "r1bn1rk1/2q1bppp/p2p1n2/1ppPp3/4P3/2P2N1P/PPBN1PP1/R1BQR1K1 w - - 1 14"


@pytest.mark.both_forms
def test_a_scheme_is_drawn_stepped_through_and_played(page):
    visit(page, "adviser", game=SPANISH)
    ours, ghosts = page.locator(".scheme").first, page.locator("#adviser .way image")
    expect(ours).to_contain_text("Nd2–f1–g3")
    routes = ours.locator("li").count()
    ours.locator("h3").click()
    expect(ghosts).to_have_count(routes)
    ours.locator(".variation button").first.click()
    page.keyboard.press("ArrowRight")
    expect(part(page, "turn")).to_contain_text("Black’s reply")

    press(page, "Play it against the engine")
    expect(part(page, "rehearsal")).to_contain_text(f"0 of {routes} routes done")
    expect(ghosts).to_have_count(routes)
    for move in (("d2", "f1"), ("f1", "g3")):
        click(page, *move)
        expect(part(page, "rivalNews")).to_contain_text("Black played")
    press(page, "Stop playing")
    expect(part(page, "rehearsal")).to_be_hidden()


def test_routes_are_ticked_off_as_their_men_arrive_or_are_taken(page):
    without_advice(page)
    own = "d2f1 b5b4 a2a3 b4a3 f1g3 g7g6 f3d2 h7h6"
    visit(page, "adviser", game=SPANISH, you="white", own=own, scheme="0 d2f1g3 a2a4 f3h2 c1e3")
    items = part(page, "rehearsal").locator("li")
    expect(items).to_have_text(["✓ Nd2–f1–g3", "✗ a2–a4", "○ Nf3–h2", "○ Bc1–e3"])
    expect(page.locator("#adviser .way image")).to_have_count(2)
    press(page, "Take back")
    expect(labelled(page, "f3, white knight")).to_have_count(1)
    press(page, "Take back")
    expect(items.first).to_have_text("○ Nd2–f1–g3")
