"""Plans and reviews on the Adviser view: their lines, the user's own plan, and the downloads."""

import io
import json
import re

import chess.pgn
import pytest
from playwright.sync_api import expect

from chessroute.web.calls import answer
from chessroute.web.calls.engine import end_engine
from chessroute.web.messages import Call
from tests.web.driving import (
    click,
    drag,
    expect_in_sight,
    labelled,
    part,
    paste,
    press,
    reload_at,
    server_away,
    tap,
    visit,
    without_advice,
)
from tests.web.test_page import CONTRASTS

OPEN_GAME = "1. e4 e5 2. Nf3 Nc6"
SCHOLARS_MATE = '[White "Müller"]\n[Site "Our club"]\n\n1. e4 e5 2. Bc4 (2. Nf3) Nc6 3. Qh5 Nf6 4. Qxf7# 1-0'


def ask(name, **fields):
    return json.loads(answer(Call(f"/_ui/{name}", body=json.dumps(fields).encode())).body)


@pytest.fixture
def checked_page(page, monkeypatch):
    """Its advice comes from Stockfish, which the shared server does without."""

    def reply(route):
        found = answer(Call("/_ui/advice", body=route.request.post_data_buffer))
        route.fulfill(body=found.body, content_type=found.media_type)

    monkeypatch.setenv("CHESSROUTE_ENGINE", "auto")
    page.route("**/_ui/advice", reply)
    yield page
    page.unroute_all(behavior="wait")
    end_engine()


def expect_man(page, label):
    expect(labelled(page, label)).to_be_attached()


def expect_plan(page, notation):
    expect(part(page, "ownVerdict").get_by_role("heading")).to_have_text(notation)


def expect_contrast(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert [each for each in page.evaluate(CONTRASTS) if each[1] < 4.5] == []


@pytest.mark.browser
@pytest.mark.engine
def test_a_plan_says_what_stops_it_and_its_line_leaves_the_game_alone(checked_page):
    page = checked_page
    visit(page, "adviser", game=f"{OPEN_GAME} 3. Bb5", ply=4, plan="Nxe5")
    own = part(page, "ownVerdict")
    expect(own.locator(".plan .tag")).to_have_text("stopped by Nxe5")
    expect(part(page, "advice").locator(".plan .tag").first).to_have_text("holds")
    expect(part(page, "advice").locator(".evaluation")).to_have_text(re.compile(r"Judged (level|\+0\.\d)"))
    address = page.url

    press(page, "3. Nxe5, your plan")
    expect_man(page, "e5, white knight")
    page.keyboard.press("ArrowRight")
    expect_man(page, "e5, black knight")
    expect(part(page, "turn")).to_have_text("3… Nxe5 Black’s reply")
    expect(page.locator("#adviser .way.tone-theirs polygon")).to_have_count(1)
    expect(own.locator(".reply")).to_be_focused()
    expect_contrast(page)
    page.keyboard.press("End")
    page.keyboard.press("Escape")
    expect_man(page, "f3, white knight")
    expect_man(page, "f1, white bishop")
    assert page.url == address


@pytest.mark.browser
def test_a_threat_is_named_and_drawn_with_the_move_that_stops_it(page):
    visit(page, "adviser", game="1. e4 e5 2. Bc4 Nc6 3. Qh5")
    expect(part(page, "advice")).to_contain_text(re.compile("What White wants.*Qh5xf7#.*stopped"))
    expect(page.locator("#adviser .way.tone-theirs")).to_have_count(1)
    page.locator(".plan.tone-theirs").click()
    expect(page.locator("#adviser .way")).to_have_class(["way tone-theirs", "way tone-0"])

    paste(page, "r3k3/5ppp/8/3N4/8/8/P4PPP/4K3 w - - 0 1")
    expect(part(page, "advice").locator(".motif")).to_have_text("fork")


@pytest.mark.browser
def test_a_proved_outcome_stands_first_and_opens_in_endings(page):
    visit(page, "adviser", game="4k3/8/4K3/8/8/8/8/R7 b - - 0 1")
    first = part(page, "advice").locator("> :first-child")
    expect(first).to_have_text(re.compile(r"^Black loses: White mates in \d+\.Proved$"))
    expect(part(page, "advice")).not_to_contain_text("Judged")
    expect(page.locator(".plan .tag")).not_to_have_text("holds")
    part(page, "advice").get_by_role("group", name="Best play").get_by_role("button").first.click()
    page.keyboard.press("End")
    expect(part(page, "turn")).to_contain_text("#")
    expect_contrast(page)
    page.get_by_role("link", name="Play it out in Endings").click()
    expect(page.locator("#endings")).to_be_visible()
    expect_man(page, re.compile("^e6, white king"))


@pytest.mark.browser
def test_a_plan_is_drawn_corrected_and_kept_in_the_link(page):
    visit(page, "adviser", game=OPEN_GAME)
    expect_man(page, "g2, white pawn")
    press(page, "Try your own plan")
    click(page, "g2", "g3", "f1", "h3", "h3", "g2", "a8")
    expect(part(page, "ownProblem")).to_contain_text("the bishop on g2 cannot go to a8")
    expect_plan(page, "g3, Bf1–g2")
    drag(page, "e1", "g1")
    expect_plan(page, re.compile("O-O"))
    page.keyboard.press("Backspace")
    expect_plan(page, "g3, Bf1–g2")
    press(page, "Done")
    expect(part(page, "ownVerdict")).to_contain_text("The adviser’s first plan is")

    page.keyboard.press("ArrowLeft")
    expect(part(page, "ownPlan")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    reload_at(page, "ply=4&plan=g2g3+f1g2")
    expect_plan(page, "g3, Bf1–g2")
    assert "own=" not in page.url

    click(page, "b1", "d5")
    press(page, "Judge this as my plan")
    expect_plan(page, "Nb1–c3–d5")
    press(page, "Undo")
    expect_plan(page, "g3, Bf1–g2")
    press(page, "Remove your plan")
    drag(page, "d2", "d4")
    expect_man(page, "d4, white pawn")


@pytest.mark.browser
@pytest.mark.both_forms
def test_a_reviews_lines_are_stepped_through_and_it_is_downloaded_whole(page):
    visit(page, "adviser", game="1. d4")
    expect_man(page, "d4, white pawn")
    paste(page, SCHOLARS_MATE)
    expect(part(page, "players")).to_contain_text("Müller")
    reload_at(page, "Nf6")
    press(page, "Find the key moments")
    page.get_by_role("button", name="3… Nf6??").click()
    part(page, "moment").get_by_role("group", name="Refutation").get_by_role("button").first.click()
    press(page, "Next move")
    expect_man(page, "f7, white queen")
    expect_contrast(page)
    part(page, "moment").get_by_role("group", name="Better").get_by_role("button").first.click()
    expect_man(page, "f7, black pawn")
    press(page, "Back to the game")
    expect(part(page, "turn")).to_have_text("Black to move")

    texts = {}
    for name in ("the annotated PGN", "the report"):
        with page.expect_download() as download:
            press(page, f"Download {name}")
        texts[download.value.suggested_filename] = download.value.path().read_text(encoding="utf-8")
    assert all(each in texts["annotated.pgn"] for each in ("Our club", "2. Nf3", "Nf6 $4"))
    assert all(each in texts["review.html"] for each in ("Müller", "Exercises"))


@pytest.mark.browser
def test_a_press_before_any_game_is_read_is_for_the_game_that_was_pasted(page):
    without_advice(page)
    with server_away(page, "**/_ui/game*"):
        visit(page, "adviser")
        expect(page.get_by_role("alert")).to_be_visible()
        paste(page, SCHOLARS_MATE)
        press(page, "Find the key moments")
    expect(page.get_by_role("button", name="3… Nf6??")).to_be_visible()


@pytest.mark.browser
def test_on_a_phone_a_plan_and_a_line_are_in_sight_with_the_board(phone):
    page = phone
    visit(page, "adviser", game=SCHOLARS_MATE, review=1, ply=0)
    expect_man(page, "g1, white knight")
    tap(page, part(page, "tryPlan"))
    tap(page, "g1", "f3", "e5")
    expect_plan(page, "Ng1–f3–e5")
    expect_in_sight(part(page, "board"), part(page, "ownVerdict").get_by_role("heading"))

    tap(page, part(page, "moments").get_by_role("button", name="Nf6??"))
    expect(part(page, "advice")).to_contain_text("threatens mate")
    refutation = part(page, "moments").get_by_role("group", name="Refutation")
    tap(page, refutation.get_by_role("button").first)
    tap(page, part(page, "next"))
    expect_man(page, "f7, white queen")
    expect_in_sight(part(page, "board"), part(page, "turn"), refutation)
    tap(page, "a4")
    expect_man(page, "h5, white queen")


@pytest.mark.parametrize(
    ("fen", "plan", "notation"),
    [
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8n a8b6", "a7–a8=N–b6"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1 f1d1", "O-O, Rd1"),
        ("4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1h1 f1d1", "O-O, Rd1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6", "e5xd6"),
    ],
)
def test_a_sketch_reads_back_from_its_own_steps(fen, plan, notation):
    sketch = ask("sketch", fen=fen, chess960=" H " in fen, plan=plan)
    assert (sketch["notation"], sketch["frame"]["turn"]) == (notation, "white")
    assert " ".join(step["uci"] for step in sketch["steps"]) == plan


def test_a_review_counts_what_it_leaves_out_and_keeps_the_game_beside_the_users_moves():
    moves = "e2e4 e7e5 g1f3 d8g5 f1a6 g5e3"
    found = ask("review", fen=chess.STARTING_FEN, moves=moves, pgn=f"{OPEN_GAME} 1-0", top=1)
    assert (len(found["moments"]), found["left_out"]) == (1, 2)
    game = chess.pgn.read_game(io.StringIO(found["documents"][".pgn"]))
    assert " ".join(move.uci() for move in game.mainline_moves()) == moves
    assert game.headers["Result"] == "*"
    assert game.next().next().next().has_variation(chess.Move.from_uci("b8c6"))


def test_where_the_adviser_has_no_plan_its_best_move_is_drawn_beside_the_users(page):
    visit(page, "adviser", game="6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    expect(part(page, "advice")).to_contain_text("Ra8#")
    press(page, "Try your own plan")
    click(page, "g1", "f1")
    expect_plan(page, "Kg1–f1")
    press(page, "Done")
    expect(page.locator("#adviser .way")).to_have_class(["way tone-0", "way tone-own"])
