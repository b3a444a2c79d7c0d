"""The Routes view in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import click, drag, labelled, part, press, reload_at

pytestmark = pytest.mark.browser


def test_the_answer_follows_drags_walls_and_typing_and_survives_a_reload(page):
    page.goto("/")
    expect(part(page, "count")).to_have_text("108 shortest routes")
    expect(labelled(page, "h8, target, 6 moves")).to_be_attached()

    drag(page, "h8", "d4")
    drag(page, "a1", "b1")
    expect(part(page, "summary")).to_have_text("knight from b1 to d4")
    page.get_by_label("Walls", exact=True).check()
    drag(page, "a3", "d3")
    part(page, "piece").fill("W")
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

    part(page, "piece").fill("knigt")
    expect(part(page, "problem")).to_contain_text("did you mean knight?")
    page.get_by_label("bishop", exact=True).check()
    expect(part(page, "moves")).to_have_text("No route")
    expect(part(page, "problem")).to_be_hidden()


def test_the_board_works_by_keyboard_and_the_search_plays_wave_by_wave(page):
    page.goto("/")
    expect(part(page, "moves")).to_have_text("6 moves")
    page.get_by_role("grid").focus()
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "stops")).to_have_text("a1b3")

    part(page, "play").press("Enter")
    expect(part(page, "caption")).to_contain_text("Wave 1 adds 2 squares, making 3. It holds the target")
    part(page, "wave").fill("2")
    expect(labelled(page, "d4, 2 moves")).to_be_attached()
    expect(labelled(page, "h8")).to_be_attached()

    for name, opening in {"SVG": b"<svg", "PNG": b"\x89PNG"}.items():
        with page.expect_download() as download:
            press(page, name)
        assert Path(download.value.path()).read_bytes().startswith(opening)


def test_large_boards_zoom_and_huge_numbers_are_exact(page):
    page.goto("/#routes?board=1000&start=sg501&target=sz520")
    expect(part(page, "moves")).to_have_text("14 moves")
    box = part(page, "board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for _ in range(9):
        press(page, "Zoom in")
    page.mouse.move(x + 36 + 72, y - 36)
    expect(part(page, "readout")).to_have_text("sh501 · 3 moves")
    page.mouse.down()
    page.mouse.move(x + 36 + 72, y - 36 + 144)
    page.mouse.up()
    page.mouse.move(x + 36 + 72, y - 36)
    expect(part(page, "readout")).to_have_text("sh503 · 1 move")

    side = 10**30
    page.goto(f"/#routes?board={side}&target={side - 1},{side - 8}")
    moves = chessroute.distance("knight", "a1", (side - 1, side - 8), board=side)
    expect(part(page, "moves")).to_have_text(f"{moves:,} moves")
    expect(part(page, "legs")).to_contain_text(re.compile(r"(\d{3},){9}\d{3}\s×"))
    expect(part(page, "overview").locator("img")).to_have_count(3)

    page.goto("/#routes?piece=king&board=100&target=cv1")
    count = chessroute.count_routes("king", "a1", "cv1", board=100)
    expect(part(page, "count")).to_contain_text(f"{count:,} shortest routes")


def test_every_view_fits_a_phone_and_the_theme_is_kept(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    click(page, "b2")
    expect(part(page, "moves")).to_have_text("4 moves")
    for view in ("Adviser", "Training", "Routes"):
        page.get_by_role("link", name=view).click()
        expect(page.locator(f"#{view.lower()} .man").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(part(page, "moves")).to_have_text("4 moves")

    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 21, 18)")
