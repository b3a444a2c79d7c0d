"""The Routes view in Chromium."""

import re

import png
import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import (
    centre,
    choose,
    click,
    downloaded,
    drag,
    held_back,
    labelled,
    middle_of,
    part,
    press,
    reload_at,
    server_away,
    type_in,
    visit,
)

pytestmark = pytest.mark.browser


@pytest.mark.both_forms
def test_the_answer_follows_drags_walls_and_typing_and_survives_a_reload(page):
    page.goto("./")
    expect(part(page, "count")).to_have_text("108 shortest routes")
    expect(labelled(page, "h8, target, 6 moves")).to_be_attached()

    drag(page, "h8", "d4")
    drag(page, "a1", "b1")
    expect(part(page, "summary")).to_have_text("knight from b1 to d4")
    page.get_by_label("Walls", exact=True).click()
    drag(page, "a3", "d3")
    type_in(page, "piece", "W")
    expect(part(page, "moves")).to_have_text("7 moves")
    expect(part(page, "count")).to_have_text("4 shortest routes")
    first = part(page, "stops").text_content()
    press(page, "Next route")
    expect(part(page, "stops")).not_to_have_text(first)
    second = part(page, "stops").text_content()

    reload_at(page, "number=2")
    expect(part(page, "number")).to_have_text("Route 2 of 4")
    expect(part(page, "stops")).to_have_text(second)
    expect(labelled(page, "c3, wall")).to_be_attached()

    type_in(page, "piece", "knigt")
    expect(part(page, "problem")).to_contain_text("did you mean knight?")
    page.get_by_label("bishop", exact=True).click()
    expect(part(page, "moves")).to_have_text("No route")
    expect(part(page, "problem")).to_be_hidden()


def test_the_board_works_by_keyboard_and_the_search_plays_wave_by_wave(timed_page):
    page = timed_page
    page.clock.install(time=0)
    page.goto("./")
    expect(part(page, "moves")).to_have_text("6 moves")
    press(page, "Switch between light and dark")
    page.keyboard.press("Tab")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "stops")).to_have_text("a1b3")

    page.clock.pause_at(3600)
    press(page, "Play the search")
    page.clock.run_for(1000)
    expect(part(page, "caption")).to_contain_text("Wave 1 adds 2 squares, making 3. It holds the target")
    for key in ("Tab", "Home", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(labelled(page, "d4, 2 moves")).to_be_attached()
    expect(labelled(page, "h8")).to_be_attached()


def test_large_boards_zoom_and_huge_numbers_are_exact(page):
    page.goto("./#routes?board=1000&start=sg501&target=sz520")
    expect(part(page, "moves")).to_have_text("14 moves")
    box = part(page, "board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for _ in range(9):
        press(page, "Zoom in")
    page.mouse.move(x + 36 + 72, y - 36)
    expect(part(page, "readout")).to_have_text("501,500 · 3 moves")
    page.mouse.down()
    page.mouse.move(x + 36 + 72, y - 36 + 144)
    page.mouse.up()
    page.mouse.move(x + 36 + 72, y - 36)
    expect(part(page, "readout")).to_have_text("501,502 · 1 move")

    side = 10**30
    page.goto(f"/#routes?board={side}&target={side - 1},{side - 8}")
    moves = chessroute.distance("knight", "a1", (side - 1, side - 8), board=side)
    expect(part(page, "moves")).to_have_text(f"{moves:,} moves")
    expect(part(page, "legs")).to_contain_text(re.compile(r"(\d{3},){9}\d{3}\s×"))
    expect(part(page, "overview").locator("img")).to_have_count(3)
    assert downloaded(page, "SVG").startswith(b"<svg")
    assert downloaded(page, "PNG").startswith(b"\x89PNG")

    page.goto("./#routes?piece=king&board=100&target=cv1")
    count = chessroute.count_routes("king", "a1", "cv1", board=100)
    expect(part(page, "count")).to_contain_text(f"shortest routes has {len(str(count))} digits: {count:,}")


def test_what_takes_walls_away_is_undone_by_the_button_and_by_back(page):
    visit(page, "routes")
    page.get_by_label("Walls", exact=True).click()
    drag(page, "f5", "f7")
    walls = part(page, "wallCount")
    expect(walls).to_have_text("3 walls")

    type_in(page, "size", "4\n")
    expect(walls).to_have_text("No walls")
    page.go_back()
    expect(walls).to_have_text("3 walls")
    expect(part(page, "size")).to_have_value("8x8")

    choose(page, "examples", "A bishop")
    expect(walls).to_have_text("No walls")
    with server_away(page, "**/training/view.html"):
        page.get_by_role("link", name="Training").click()
        expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.reload()
    page.get_by_role("link", name="Routes").click()
    expect(part(page, "summary")).to_contain_text("bishop")
    press(page, "Undo")
    expect(labelled(page, "f6, wall")).to_be_attached()

    press(page, "Clear walls")
    press(page, "Undo")
    expect(walls).to_have_text("3 walls")
    press(page, "Undo")
    expect(walls).to_have_text("No walls")


def test_a_typed_size_is_kept_when_the_next_click_is_elsewhere(page):
    visit(page, "routes")
    type_in(page, "size", "12")
    page.get_by_label("rook", exact=True).click()
    expect(part(page, "summary")).to_have_text("rook from a1 to l12")
    type_in(page, "size", "10")
    click(page, "c3")
    expect(part(page, "summary")).to_have_text("rook from a1 to c3")
    expect(part(page, "size")).to_have_value("10x10")


def test_a_typed_size_waits_for_a_stroke_and_is_undone_from_its_field(page):
    visit(page, "routes")
    page.get_by_label("Walls", exact=True).click()
    points = [centre(page, name) for name in ("b3", "c3", "e3")]
    type_in(page, "size", "20")
    with page.expect_response("**/_ui/resize") as response:
        page.mouse.move(*points[0])
        page.mouse.down()
        page.mouse.move(*points[1])
    response.value.finished()
    page.evaluate("new Promise((done) => requestIdleCallback(done))")
    page.mouse.move(*points[2])
    page.mouse.up()
    expect(part(page, "size")).to_have_value("20x20")
    expect(page).to_have_url(re.compile(r"walls=b3\+c3\+d3\+e3$"))

    with held_back(page, "resize"):
        type_in(page, "size", "10^18\n")
        page.keyboard.press("ControlOrMeta+z")
    expect(part(page, "size")).to_have_value("20x20")
    page.go_back()
    expect(part(page, "size")).to_have_value(f"{10**18}x{10**18}")


def test_arrows_step_through_routes_after_a_click_on_a_piece_and_a_bad_name_has_no_betza(page):
    visit(page, "routes")
    page.get_by_label("rook", exact=True).click()
    expect(part(page, "number")).to_have_text("Route 1 of 2")
    page.keyboard.press("ArrowRight")
    expect(part(page, "number")).to_have_text("Route 2 of 2")
    expect(part(page, "betza")).to_contain_text("Betza R")
    type_in(page, "piece", "knigt")
    expect(part(page, "betza")).not_to_contain_text("Betza")


def test_walls_are_cleared_while_an_error_shows(page):
    visit(page, "routes", walls="c3 d4")
    expect(labelled(page, "c3, wall")).to_be_attached()
    type_in(page, "piece", "knigt")
    expect(part(page, "problem")).to_be_visible()
    press(page, "Clear walls")
    expect(labelled(page, "c3, wall")).not_to_be_attached()
    page.get_by_label("Walls", exact=True).click()
    click(page, "e5")
    expect(part(page, "wallCount")).to_have_text("1 wall")


def test_a_stroke_that_begins_beside_the_piece_paints(page):
    visit(page, "routes", board=100, start="ax50")
    expect(part(page, "summary")).to_contain_text("from ax50")
    page.get_by_label("Walls", exact=True).click()
    x, y = middle_of(page.locator("#routes .man"))
    drag(page, (x + 9, y), (x + 60, y))
    expect(part(page, "wallCount")).to_have_text(re.compile(r"\d+ walls"))
    expect(part(page, "start")).to_have_value("ax50")


def test_a_board_past_file_zz_spells_every_square_in_numbers(page):
    visit(page, "routes", piece="king", board=1000, start="zy701", target="703,703")
    expect(part(page, "stops").locator("li")).to_have_text([f"{n},{n}" for n in range(700, 704)])
    expect(part(page, "summary")).to_have_text("king from 700,700 to 703,703")


def test_a_link_with_a_bad_value_shows_a_board_and_the_error(page):
    visit(page, "routes")
    expect(part(page, "moves")).to_be_visible()
    for key, value in {"board": "big", "piece": "knigt", "target": "z99"}.items():
        visit(page, "routes", walls="c3", **{key: value})
        expect(part(page, "problem")).to_contain_text(value)
        expect(labelled(page, "a1, white knight")).to_be_attached()
        expect(labelled(page, "c3, wall")).to_be_attached()
        expect(part(page, "moves")).to_be_hidden()


def colours(picture, box):
    """At 24 by 24 points, spread evenly over a square `box`: its left, its top and its side."""
    _, _, rows, _ = png.Reader(bytes=picture).asRGBA8()
    (left, top, side), rows = box, list(rows)
    places = [(index + 0.5) * side / 24 for index in range(24)]
    return [rows[int(top + y)][4 * int(left + x) :][:3] for y in places for x in places]


def test_a_download_is_the_board_as_shown(page):
    visit(page, "routes", target="c2", walls="e5 e6", wave=3)
    expect(part(page, "caption")).to_contain_text("Wave 3")
    side = part(page, "board").bounding_box()["width"]
    shown = colours(part(page, "board").screenshot(), (0, 0, side))
    picture = downloaded(page, "PNG")
    growth = png.Reader(bytes=picture).read()[0] / (side + 32)
    saved = colours(picture, [growth * each for each in (16, 46, side)])
    alike = [
        max(abs(a - b) for a, b in zip(*pair, strict=True)) < 8 for pair in zip(shown, saved, strict=True)
    ]
    # The rest fall on the edges of digits and arrows.
    assert sum(alike) > 0.9 * len(alike)
    svg = downloaded(page, "SVG").decode()
    assert svg.count("<polygon") == 1
    assert "knight from a1 to c2: 1 move" in svg
