"""Costs and joined edges in the Routes view, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    choose,
    click,
    downloaded,
    drag,
    labelled,
    part,
    press,
    reload_at,
    type_in,
    visit,
)

pytestmark = pytest.mark.browser


@pytest.mark.both_forms
def test_costs_are_painted_and_edges_joined_and_a_link_carries_both(page):
    visit(page, "routes", piece="wazir", board="6x2", target="e1")
    expect(part(page, "moves")).to_have_text("4 moves")
    page.get_by_label("Costs", exact=True).click()
    drag(page, "b1", "d1")
    expect(part(page, "moves")).to_have_text("Cost 6")
    expect(part(page, "summary")).to_have_text("wazir from a1 to e1, in 6 moves")
    expect(part(page, "count")).to_have_text("1 cheapest route")
    choose(page, "brush", "×2")
    click(page, "f1")
    click(page, "c1")
    expect(labelled(page, "c1, costs 2, 5 in all")).to_be_attached()

    choose(page, "wrap", "Left and right")
    expect(part(page, "stops")).to_have_text("a1f1e1")
    reload_at(page, "wrap=x")
    assert page.url.endswith("v=3&piece=wazir&board=6x2&target=e1&costs=b1*5+c1*2+d1*5+f1*2&wrap=x")
    expect(part(page, "moves")).to_have_text("Cost 3")
    # The move across the join is two arrows: one leaves on the left, and one enters on the right.
    expect(part(page, "board").locator("polygon")).to_have_count(3)
    assert "×2" in downloaded(page, "SVG").decode()

    type_in(page, "size", "5x2\n")
    expect(part(page, "costCount")).to_have_text("Costs on 3 squares")
    page.get_by_label("Costs", exact=True).click()
    drag(page, "b1", "c1")
    expect(part(page, "costCount")).to_have_text("Costs on 1 square")
    press(page, "Clear costs")
    expect(part(page, "moves")).to_have_text("1 move")
    press(page, "Undo")
    expect(part(page, "moves")).to_have_text("Cost 1")


def test_weights_reach_the_heat_map_and_what_cannot_be_shown_says_so(page):
    visit(page, "routes", piece="W@5+F@7", target="c2")
    expect(labelled(page, "c2, target, 12 in all")).to_be_attached()
    visit(page, "routes", board="infinite", costs="b2*5")
    expect(part(page, "problem")).to_contain_text("clear them")
    press(page, "Clear costs")
    expect(part(page, "moves")).to_have_text("6 moves")


def test_a_torus_that_grows_too_large_keeps_its_joins_and_says_why_there_is_no_route(page):
    for size, words in {"10^18": "Joined edges", "infinite": "no edges to join"}.items():
        visit(page, "routes", wrap="both")
        expect(part(page, "moves")).to_have_text("2 moves")
        type_in(page, "size", f"{size}\n")
        expect(part(page, "problem")).to_contain_text(words)
        expect(part(page, "wrap")).to_have_value("both")
        choose(page, "wrap", "None")
        expect(part(page, "problem")).to_be_hidden()
