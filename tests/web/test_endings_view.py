"""The Endings view, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    LANDSCAPE,
    PHONE,
    centre,
    choose,
    click,
    drag,
    expect_in_sight,
    held_back,
    labelled,
    middle_of,
    part,
    press,
    reload_at,
    server_away,
    slide,
    square,
    tap,
    type_in,
    visit,
)

pytestmark = pytest.mark.browser


def says(page, words):
    expect(part(page, "verdict")).to_contain_text(words)


def holds(page, position):
    expect(part(page, "text")).to_have_value(position)


def tool(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


@pytest.mark.both_forms
def test_a_slip_is_refuted_and_taken_back_and_the_ending_is_played_to_mate(page):
    visit(page, "endings", position="Kf6,Rg1,kh8")
    says(page, "White mates in 2 moves")
    expect(labelled(page, "g8, Rg8+: draw")).to_be_attached()
    expect(part(page, "worths").locator("dt").first).to_have_text("White mates in 2")
    drag(page, "g1", "g8")
    says(page, "Rg8+? throws the win away")
    expect(part(page, "line")).to_contain_text("The refutation: 1… Kxg8")
    press(page, "Take back")
    says(page, "White mates in 2 moves")
    click(page, "f6", "f7")
    expect(square(page, "h7")).to_have_accessible_name("h7, black king")
    says(page, "White mates in 1 move")
    press(page, "Rh1#")
    says(page, "Black is mated")
    expect(part(page, "moves")).to_have_text("1Kf7Kh72Rh1#")


def test_a_defender_can_test_himself_and_the_link_holds_the_play(page):
    visit(page, "endings")
    says(page, "White mates in 23")
    choose(page, "classics", "The opposition")
    says(page, "Draw")
    part(page, "shown").click()
    for hidden in (part(page, "worths"), part(page, "line"), page.locator(".mark.worth, #endings .way")):
        expect(hidden).to_be_hidden()
    click(page, "e7", "d6")
    says(page, "Kd6? throws the draw away")
    reload_at(page, "e7-d6")
    says(page, "Kd6? throws the draw away")
    expect(part(page, "remark")).to_contain_text("White mates in 18")
    press(page, "Play on")
    expect(part(page, "moves").get_by_role("button")).to_have_count(2)

    keys(page, "Home")
    expect(labelled(page, "e7, black king")).to_be_attached()
    drag(page, "e7", "e6")
    expect(part(page, "moves")).to_contain_text("Ke6!2")
    expect(part(page, "remark")).to_have_text("Ke6! is the only move that holds. White plays Kd4.")
    press(page, "Undo")
    expect(part(page, "moves")).to_contain_text("Kd6?2")

    keys(page, "End")
    tool(page, "White").click()
    expect(part(page, "moves").get_by_role("button")).to_have_count(3)


def test_key_squares_and_corresponding_squares_stay_while_the_kings_move(page):
    visit(page, "endings", position="Kb1,Pb2,kb8", hide=1)
    choose(page, "squares", "Key")
    expect(part(page, "squaresNote")).to_contain_text("a4 b4 c4.")
    expect(page.locator("#endings .mark.key")).to_have_count(3)
    expect(labelled(page, "c4, key square")).to_be_attached()
    choose(page, "squares", "Corresponding")
    numbered = page.locator("""#endings [role=gridcell][aria-label*="king's"]""")
    expect(numbered.first).to_be_attached()
    labels = "cells => cells.map((cell) => cell.ariaLabel)"
    before = numbered.evaluate_all(labels)
    drag(page, "b1", "a1")
    expect(part(page, "moves")).to_contain_text("Ka1")
    assert numbered.evaluate_all(labels) == before


def test_a_pawn_promotes_to_the_piece_that_is_chosen(page):
    visit(page, "endings", position="Kc6,Pc7,ka7", side="both")
    says(page, "White mates in 2")
    for piece, words in {"queen": "c8=Q? throws the win away", "rook": "White mates in 1"}.items():
        keys(page, "u")
        expect(square(page, "c7")).to_have_accessible_name("c7, white pawn")
        drag(page, "c7", "c8")
        press(page, piece)
        says(page, words)


def test_men_holes_and_a_square_are_set_up_by_mouse_and_each_step_can_be_undone(page):
    visit(page, "endings", position="k3/4/4/K3 w", edit=1)
    drag(page, middle_of(tool(page, "white rook")), "a2")
    expect(part(page, "obstacle")).to_contain_text("Black is in check, but is not to move")
    drag(page, "a2", "b2")
    drag(page, "a1", middle_of(part(page, "flip")))
    tool(page, "Hole").click()
    drag(page, "c3", "d3")
    holds(page, "k3/2##/1R2/4 w")
    choose(page, "fairies", "ferz")
    expect(tool(page, "white ferz")).to_be_checked()
    click(page, "d1")
    holds(page, "k3/2##/1R2/3F w")
    press(page, "Clear the board")
    holds(page, "4/4/4/4 w")
    keys(page, "ControlOrMeta+z")
    holds(page, "k3/2##/1R2/3F w")
    type_in(page, "size", "3x4\n")
    holds(page, "k2/2#/1R1/3 w")
    expect(part(page, "lost")).to_contain_text("has lost the white ferz on d1")
    page.go_back()
    holds(page, "k3/2##/1R2/3F w")

    choose(page, "goal", "Get a man")
    expect(tool(page, "Traveller")).to_be_checked()
    click(page, "d1", "c2")
    tool(page, "Black to move").click()
    tool(page, "White to move").click()
    expect(part(page, "obstacle")).to_be_hidden()
    press(page, "Solve")
    says(page, "White's ferz gets to c2 in 1 move")


def test_men_are_set_up_and_moved_by_keys_alone(page):
    visit(page, "endings", position="k2/3/K2 w", edit=1)
    tool(page, "Move").focus()
    keys(page, *["ArrowLeft"] * 10)
    expect(tool(page, "white rook")).to_be_checked()
    board = page.get_by_role("grid")
    board.focus()
    keys(page, "ArrowRight", "ArrowRight", "Enter")
    holds(page, "k2/3/K1R w")
    part(page, "solve").focus()
    keys(page, "Enter")
    says(page, "White mates in")
    board.focus()
    keys(page, "Enter", "ArrowUp", "Enter")
    expect(part(page, "moves")).to_contain_text("Rc1–c2")


def test_bad_text_a_bad_link_and_a_lost_request_lose_nothing(page):
    visit(page, "endings", position="Kf6,Ra1,kh8", moves="a1-a2 h8-g8 a2-b3")
    expect(part(page, "trouble")).to_contain_text("'a2-b3' is not a legal move")
    expect(part(page, "moves")).to_have_text("1Ra2Kg8")
    assert "a2-b3" in page.url

    type_in(page, "text", "Kb3,Fc3,kd5\n")
    expect(part(page, "textProblem")).to_contain_text("Unknown letter 'F'")
    with server_away(page):
        drag(page, "a2", "h2")
        expect(page.locator("#outage")).to_be_visible()
    expect(part(page, "moves")).to_have_text("1Ra2Kg82Rh2Kf8")
    holds(page, "Kb3,Fc3,kd5")
    expect(part(page, "unloaded")).to_be_visible()
    type_in(page, "define", "F=ferz")
    press(page, "Load")
    says(page, "Draw")
    holds(page, "8/8/8/3k4/8/1KF5/8/8 w")
    expect(part(page, "unloaded")).to_be_hidden()

    visit(page, "endings", position="Ka1,Qb1,Rc1,kh8,qg8,rf8", squares="key")
    says(page, re.compile("past the limit.*take men off"))
    expect(part(page, "squaresCard")).to_be_hidden()
    visit(page, "endings", position="k7/<b>")
    expect(part(page, "trouble")).to_be_visible()
    holds(page, "k7/<b>")


def test_a_first_solve_shows_its_progress_and_can_be_stopped(page):
    held = []

    def work_slowly(route):
        held.append(route)
        if len(held) == 1:
            route.fulfill(json={"progress": 0.25, "task": "solving the ending"})

    page.route("**/_ui/ending", work_slowly, times=2)
    visit(page, "endings", position="Kf6,Ra1,kh8")
    expect(part(page, "meter")).to_contain_text("Solving the ending…")
    expect(part(page, "meter").get_by_role("progressbar")).to_have_js_property("value", 0.25)
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    says(page, "Stopped")
    press(page, "Go on")
    says(page, "White mates in 2")


def test_what_is_asked_before_the_first_board_is_done_in_order(page):
    with server_away(page, "**/_ui/ending-*"):
        visit(page, "endings", position="Kc3,Ra2,ke5")
        expect(part(page, "next")).to_be_disabled()
        choose(page, "goal", "Capture")
        type_in(page, "size", "5x5\n")
        press(page, "Flip the board")
        type_in(page, "text", "Kb3,Qc1,ke5")
    expect(part(page, "board").get_by_role("gridcell")).to_have_count(25)
    expect(part(page, "goal")).to_have_value("capture")
    expect(page).to_have_url(re.compile("flip=1"))
    holds(page, "Kb3,Qc1,ke5")


def test_a_slow_reply_leaves_what_is_typed_meanwhile(page):
    visit(page, "endings", position="Kc3,Ra2,ke5", edit=1)
    holds(page, "8/8/8/4k3/8/2K5/R7/8 w")
    with held_back(page, "ending-setup"):
        type_in(page, "size", "5\n")
        type_in(page, "define", "F=fe")
    holds(page, "4k/5/2K2/R4/5 w")
    page.keyboard.type("rz")
    expect(part(page, "define")).to_have_value("F=ferz")
    expect(part(page, "size")).to_have_value("5x5")


def test_the_board_is_next_to_the_menu_and_a_new_setup_has_the_first_side_to_move(page):
    visit(page, "endings", position="Kf7,Ra1,kh7", moves="a1-h1")
    says(page, "Black is mated")
    part(page, "classics").focus()
    keys(page, "Tab", "Enter")
    expect(page.get_by_role("grid")).to_be_focused()
    press(page, "Set up")
    drag(page, "h1", "b1")
    holds(page, "8/5K1k/8/8/8/8/8/1R6 w")


def test_the_old_positions_solving_is_dropped_before_the_next_board_comes(page):
    page.route("**/_ui/ending", lambda route: None)
    with page.expect_request("**/_ui/ending"):
        visit(page, "endings", position="Kf6,Ra1,kh8")
    page.route("**/_ui/ending-moves", lambda route: None)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/ending")):
        drag(page, "a1", "a2")
    expect(part(page, "board")).to_have_attribute("aria-busy", "true")


def test_on_a_phone_men_are_set_up_by_touch_and_a_refutation_is_beside_the_board(new_page):
    page = new_page(**PHONE)
    visit(page, "endings", position="Kf6,kh8", edit=1)
    expect_in_sight(part(page, "board"), part(page, "palette"))
    rook = middle_of(tool(page, "white rook"))
    slide(page, rook, (rook[0], rook[1] - 30), centre(page, "g1"))
    holds(page, "7k/8/5K2/8/8/8/8/6R1 w")
    tap(page, part(page, "solve"))
    says(page, "White mates in 2")
    tap(page, "g1", "g8")
    says(page, "throws the win away")
    for device in (PHONE, LANDSCAPE):
        page.set_viewport_size(device["viewport"])
        expect_in_sight(*(part(page, name) for name in ("board", "verdict", "takeBack", "line")))
    choose(page, "classics", "Rook")
    says(page, "White mates in 14")
    expect_in_sight(part(page, "board"), part(page, "verdict"))
