"""The Training view in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import (
    PHONE,
    choose,
    click,
    downloaded,
    drag,
    expect_in_sight,
    labelled,
    part,
    press,
    reload_at,
    server_away,
    tap,
    type_in,
    visit,
)

pytestmark = pytest.mark.browser


def solve(page, kind, level=1):
    (puzzle,) = chessroute.make_puzzles(kind, level=level, number=1, seed=1)
    expect(part(page, "title")).to_contain_text(f"{kind.title()} · level {level}")
    expect(part(page, "verdict")).to_contain_text("Your move")
    expect(part(page, "card")).not_to_have_attribute("aria-busy", "true")
    click(page, *(str(step.target) for step in puzzle.solution.steps))
    expect(part(page, "verdict")).to_contain_text("Solved at par")


@pytest.mark.both_forms
def test_each_kind_is_solved_by_clicks_and_the_results_are_kept(page):
    page.goto("./#training?level=1")
    for kind in ("stars", "route", "maze"):
        page.get_by_label(kind.title(), exact=True).click()
        solve(page, kind)
    page.reload()
    expect(part(page, "total")).to_have_text("3 puzzles solved, 3 at par.")

    press(page, "Next puzzle")
    expect(part(page, "title")).to_have_text("Maze · level 1 · no. 2")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Printable worksheet").click()
    expect(popup.value.locator(".puzzles figure")).to_have_count(6)
    assert downloaded(page, "Download the worksheet").decode().count("<figure") == 12


def test_a_classic_is_refereed_hinted_undone_and_reloaded(page):
    page.goto("./#training?kind=regroup")
    expect(part(page, "par")).to_have_text("16")
    drag(page, "a1", "a2")
    expect(part(page, "verdict")).to_have_text("The knight cannot move from a1 to a2.")
    drag(page, "a1", "b3")
    expect(labelled(page, "b3, white knight")).to_be_attached()
    click(page, "a3", "c2")
    expect(part(page, "moves")).to_have_text("2")
    expect(part(page, "clock")).not_to_have_text("0:00")

    reload_at(page, "a3-c2")
    expect(labelled(page, "c2, black knight")).to_be_attached()
    press(page, "Undo")
    expect(part(page, "moves")).to_have_text("1")
    press(page, "Hint")
    expect(part(page, "verdict")).to_contain_text("Par is within reach")

    page.goto("./#training?kind=regroup&classic=ten-squares")
    expect(part(page, "par")).to_have_text("40")


@pytest.mark.parametrize(("button", "words"), [("Hint", "Try"), ("Solution", "That is par")])
def test_help_stays_with_its_puzzle(page, button, words):
    visit(page, "training", kind="route", level=1)
    expect(part(page, "verdict")).to_contain_text("Your move")
    press(page, button)
    expect(part(page, "verdict")).to_contain_text(words)
    page.get_by_label("2", exact=True).click()
    solve(page, "route", 2)
    page.reload()
    page.get_by_label("1", exact=True).click()
    solve(page, "route")
    expect(part(page, "verdict")).to_have_text("Solved at par, with help.")
    expect(part(page, "total")).to_have_text("1 puzzle solved, 1 at par.")
    assert "helped" not in page.url


def test_a_copied_link_gives_a_fresh_puzzle(page, new_page):
    visit(page, "training", kind="route", level=1)
    expect(part(page, "verdict")).to_contain_text("Your move")
    page.keyboard.press("h")
    expect(part(page, "verdict")).to_contain_text("Try")
    press(page, "Restart")
    solve(page, "route")
    press(page, "Copy link")
    expect(part(page, "copied")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    pupil = new_page()
    pupil.goto(link)
    solve(pupil, "route")
    expect(part(pupil, "total")).to_have_text("1 puzzle solved, 1 at par.")


def test_an_attempt_keeps_its_time_over_a_reload_and_its_moves_over_a_slip(timed_page):
    page = timed_page
    page.clock.install()
    visit(page, "training", kind="regroup")
    expect(part(page, "par")).to_have_text("16")
    drag(page, "a1", "b3")
    expect(part(page, "moves")).to_have_text("1")
    page.clock.fast_forward("05:00")
    minutes = re.compile(r"5:\d\d")
    expect(part(page, "clock")).to_have_text(minutes)
    reload_at(page, "a1-b3")
    expect(part(page, "clock")).to_have_text(minutes)
    for key in "rn":
        page.keyboard.press(key)
        expect(part(page, "moves")).to_have_text("0")
        expect(part(page, "clock")).to_have_text(re.compile(r"0:\d\d"))
        press(page, "Bring back my moves")
        expect(part(page, "moves")).to_have_text("1")
        expect(part(page, "clock")).to_have_text(minutes)

    page.keyboard.press("ArrowLeft")
    expect(labelled(page, "a1, white knight")).to_be_attached()
    press(page, "Restart")
    expect(part(page, "moves")).to_have_text("0")
    page.clock.fast_forward("05:00")
    page.reload()
    expect(part(page, "clock")).to_have_text(minutes)
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(part(page, "clock")).to_have_text(re.compile(r"0:0\d"))


def test_a_hint_names_the_promotion_and_a_stuck_piece_is_told_so(page):
    visit(page, "training", kind="maze", piece="pawn", number=4)
    expect(part(page, "verdict")).to_contain_text("Your move")
    press(page, "Hint")
    expect(part(page, "verdict")).to_contain_text("Try d7–d8, and promote to a knight")

    visit(page, "training", kind="stars", piece="pawn", level=1, number=2, steps="h3-h4")
    expect(part(page, "verdict")).to_contain_text("There is no move from here")


def test_on_a_phone_a_chosen_puzzle_shows_its_instructions(new_page):
    page = new_page(**PHONE)
    visit(page, "training", kind="maze", level=1)
    expect_in_sight(part(page, "board"), part(page, "instructions"))
    tap(page, part(page, "copy"))
    expect_in_sight(part(page, "copied"))
    type_in(page, "number", "2\n")
    expect(part(page, "title")).to_contain_text("no. 2")
    expect_in_sight(part(page, "verdict"), part(page, "instructions"))


def test_a_puzzle_is_chosen_by_number_and_piece_and_a_fairy_shows_its_moves(page):
    visit(page, "training", kind="route", level=1)
    choose(page, "piece", "zebra")
    expect(page.get_by_role("img", name="The moves of the zebra").locator(".reach")).to_have_count(8)
    expect(part(page, "piece")).not_to_contain_text("clobber")
    type_in(page, "number", "42\n")
    expect(part(page, "title")).to_have_text("Route · zebra · level 1 · no. 42")

    page.get_by_label("Maze", exact=True).click()
    expect(part(page, "title")).to_have_text("Maze · level 1 · no. 1")
    offered = part(page, "piece").locator("option").all_text_contents()[1:]
    assert sorted(offered) == ["bishop", "knight", "pawn", "queen", "rook"]


def test_no_press_is_lost_while_the_first_puzzle_is_on_its_way(page):
    with page.expect_download(), server_away(page, re.compile("/_ui/(puzzle|solution|worksheet)")):
        visit(page, "training", level=1)
        expect(part(page, "hint")).to_be_disabled()
        press(page, "Download the worksheet")
        expect(part(page, "save")).to_be_disabled()
        press(page, "Solution")
        expect(part(page, "verdict")).to_have_text("The solution…")
    expect(part(page, "instructions")).to_contain_text("Take all the stars")
    expect(part(page, "save")).to_be_enabled()
