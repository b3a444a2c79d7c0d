"""The Training view in Chromium."""

import pytest
from playwright.sync_api import expect

import chessroute
from tests.web.driving import click, drag, labelled, part, press, reload_at

pytestmark = pytest.mark.browser

STORED = "JSON.parse(localStorage.chessroute)"


def steps_of(kind, level, seed=1):
    (puzzle,) = chessroute.make_puzzles(kind, level=level, number=1, seed=seed)
    return [(str(step.start), str(step.target)) for step in puzzle.solution.steps]


def test_each_kind_is_solved_by_clicks_and_the_results_are_kept(page):
    page.goto("/#training?level=1")
    for kind in ("stars", "route", "maze"):
        page.get_by_label(kind.title(), exact=True).check()
        expect(part(page, "verdict")).to_contain_text("Your move")
        click(page, *(target for _, target in steps_of(kind, 1)))
        expect(part(page, "verdict")).to_contain_text("Solved at par")
    page.reload()
    expect(part(page, "total")).to_have_text("3 puzzles solved, 3 at par.")
    assert page.evaluate(STORED)["version"] == 1

    press(page, "Next puzzle")
    expect(part(page, "title")).to_have_text("Maze · level 1 · no. 2")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Printable worksheet").click()
    expect(popup.value.locator(".puzzles figure")).to_have_count(6)


def test_a_classic_is_refereed_hinted_undone_and_reloaded(page):
    page.goto("/#training?kind=regroup")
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

    page.goto("/#training?kind=regroup&classic=ten-squares")
    expect(part(page, "par")).to_have_text("40")


def test_the_solution_plays_out_and_a_helped_result_is_not_kept(page):
    steps = steps_of("route", 1)
    page.goto("/#training?kind=route&level=1")
    expect(part(page, "verdict")).to_contain_text("Your move")
    press(page, "Solution")
    expect(part(page, "verdict")).to_contain_text(f"That is par: {len(steps)} moves")
    press(page, "Restart")
    expect(part(page, "verdict")).to_contain_text("Your move")
    click(page, *(target for _, target in steps))
    expect(part(page, "verdict")).to_have_text("Solved at par, with help.")
    assert page.evaluate("localStorage.length") == 0


def test_a_record_in_a_later_format_is_left_alone(page):
    page.add_init_script("""localStorage.chessroute ??= '{"version": 2}'""")
    page.goto("/#training?kind=route&level=1")
    expect(part(page, "verdict")).to_contain_text("Your move")
    click(page, *(target for _, target in steps_of("route", 1)))
    expect(part(page, "total")).to_have_text("1 puzzle solved, 1 at par.")
    assert page.evaluate(STORED) == {"version": 2}
