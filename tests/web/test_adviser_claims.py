"""The adviser's sentences on the page: their squares light up, and their lines can be stepped through."""

from playwright.sync_api import expect

from tests.web.driving import labelled, part, visit

FORK = "r3k3/5ppp/8/3N4/8/8/P4PPP/4K3 w - - 0 1"
CARLSBAD = "r1bq1rk1/pp1nbppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R3K2R w KQ - 4 10"


def test_a_sentence_lights_its_squares_and_shows_its_line(page):
    visit(page, "adviser", game=FORK)
    sentence = part(page, "advice").get_by_role("button", name="Nc7+ wins the rook on a8")
    lit = page.locator("#adviser .mark.claimed")
    sentence.hover()
    expect(lit).to_have_count(3)
    page.mouse.move(0, 0)
    expect(lit).to_have_count(0)
    sentence.focus()
    page.keyboard.press("Enter")
    page.get_by_role("group", name="Show").get_by_role("button", name="Nxa8").click()
    expect(labelled(page, "a8, white knight")).to_be_attached()
    sentence.click()
    expect(labelled(page, "d5, white knight")).to_be_attached()
    expect(page.get_by_role("group", name="Show")).to_have_count(0)


def test_a_sentence_repeats_no_line_and_is_put_away_by_another_plan(page):
    visit(page, "adviser", game=CARLSBAD)
    plan = part(page, "advice").locator(".plan").first
    plan.locator(".claim").first.click()
    lit = page.locator("#adviser .mark.claimed")
    expect(lit.first).to_be_attached()
    expect(plan.get_by_role("group")).to_have_count(1)
    page.get_by_role("heading", name="Carlsbad").first.click()
    page.mouse.move(0, 0)
    expect(lit).to_have_count(0)
