"""What all views share, in Chromium: failed requests, the record, links, touch, phones and contrast."""

import json
import re
from pathlib import Path
from urllib.parse import urljoin

import png
import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    LANDSCAPE,
    PHONE,
    centre,
    click,
    double_click,
    drag,
    expect_in_sight,
    labelled,
    middle_of,
    part,
    press,
    server_away,
    slide,
    square,
    tap,
    type_in,
    visit,
    without_advice,
)

pytestmark = pytest.mark.browser

RECORD_1 = Path(__file__).with_name("record_version_1.json").read_text(encoding="utf-8")
"""As the first release stored it, after ten puzzles and a change of theme."""
STORED = "JSON.parse(localStorage.chessroute)"
SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"


def views_of(page):
    return [tab.get_attribute("data-view") for tab in page.locator("nav a:visible").all()]


def solve_first_route(page):
    expect(labelled(page, "e7, white rook, selected")).to_be_attached()
    click(page, "b7", "b3")
    expect(part(page, "verdict")).to_contain_text("Solved at par")


def test_a_view_that_opens_while_the_server_is_away_loses_nothing(page):
    without_advice(page)
    links = {
        "training?kind=regroup&steps=a1-b3": "b3, white knight",
        "adviser?game=1.+a4": "a4, white pawn",
        "routes?walls=c3": "c3, wall",
    }
    page.goto("/#routes")
    expect(part(page, "moves")).to_have_text("6 moves")
    for link, label in links.items():
        with server_away(page, "**/_ui/{puzzle,game,route}*"):
            page.goto(f"/#{link}")
            expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
            assert page.url.endswith(link)
        expect(labelled(page, label)).to_be_attached()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_move_outlasts_a_server_that_is_away_or_fails(page):
    visit(page, "training", kind="regroup")
    expect(part(page, "par")).to_have_text("16")
    with server_away(page):
        drag(page, "a1", "b3")
        expect(page.get_by_role("alert")).to_be_visible()
    expect(part(page, "moves")).to_have_text("1")

    page.route("**/_ui/puzzle", lambda route: route.fulfill(status=500, json={"error": "it failed"}), times=2)
    page.reload()
    expect(part(page, "verdict")).to_contain_text("It failed")
    assert "a1-b3" in page.url
    press(page, "Try again")
    expect(labelled(page, "b3, white knight")).to_be_attached()


def test_the_first_releases_record_opens_whole_and_is_carried_forward(page):
    page.add_init_script(f"localStorage.chessroute ??= {json.dumps(RECORD_1)}")
    visit(page, "training", kind="regroup")
    old = json.loads(RECORD_1)
    titles = part(page, "results").locator("span:first-child")
    expect(titles).to_have_text([result["title"] for result in old["results"]])
    expect(part(page, "best")).to_have_text("Your best: 16 moves in 0:09.")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 21, 18)")

    press(page, "Clear results")
    expect(titles).to_have_count(0)
    assert page.evaluate(STORED)["results"] == []
    press(page, "Bring back my results")
    assert page.evaluate(STORED).items() >= (old | {"version": 3}).items()
    titles.last.click()
    expect(part(page, "best")).to_have_text("Your best: 2 moves in 0:02.")


def test_the_second_releases_record_keeps_its_results_help_and_clocks_and_tells_fairies_apart(page):
    record = Path(__file__).with_name("record_version_2.json").read_text(encoding="utf-8")
    page.add_init_script(f"localStorage.chessroute ??= {json.dumps(record)}")
    for piece, words in {"rook": "Your best", "tripper": "Your best", "threeleaper": None}.items():
        visit(page, "training", kind="route", level=1, piece=piece)
        expect(labelled(page, f"e7, white {piece}, selected")).to_be_attached()
        expect(part(page, "best")).to_have_text(re.compile(words or "^$"))
    press(page, "Hint")
    expect(part(page, "best")).to_contain_text("has had help")
    visit(page, "training", kind="route", level=1, piece="tripper")
    expect(part(page, "best")).to_have_text(re.compile(r"^Your best: 2 moves in 0:\d\d.$"))

    visit(page, "training", kind="route", level=1, piece="zebra", steps="e7-c4")
    expect(part(page, "best")).to_contain_text("has had help")
    assert part(page, "clock").text_content() >= "0:03"
    assert page.evaluate(STORED)["version"] == 3


@pytest.mark.both_forms
def test_the_page_can_be_added_to_a_home_screen(page):
    page.goto("./")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    parsed = manifest["manifest"]
    assert (manifest["errors"], parsed["startUrl"]) == ([], page.url.partition("#")[0])
    for icon in json.loads(manifest["data"])["icons"]:
        picture = png.Reader(bytes=page.request.get(urljoin(manifest["url"], icon["src"])).body())
        assert "{}x{}".format(*picture.read()) == icon["sizes"]


def test_with_large_text_every_tab_is_in_sight(phone):
    phone.goto("./")
    phone.add_style_tag(content="nav a { font-size: 24px !important }")
    expect_in_sight(*phone.locator("nav a").all())


def test_a_later_record_is_read_but_never_written(page):
    later = json.loads(RECORD_1) | {"version": 99}
    later["results"].pop()
    page.add_init_script(f"localStorage.chessroute ??= {json.dumps(json.dumps(later))}")
    visit(page, "training", kind="route", level=1)
    solve_first_route(page)
    expect(part(page, "total")).to_have_text("10 puzzles solved, 10 at par.")
    expect(part(page, "unsaved")).to_contain_text("A later version")
    assert page.evaluate(STORED) == later


FILL_STORAGE = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; )
    try { localStorage[`filler${key++}`] = "x".repeat(size) } catch { size /= 2 }
}"""


def test_a_full_store_and_a_second_tab_lose_nothing(page):
    visit(page, "training", kind="route", level=1)
    page.evaluate(FILL_STORAGE)
    solve_first_route(page)
    expect(part(page, "unsaved")).to_contain_text("full")

    other = page.context.new_page()
    visit(other, "training", kind="regroup")
    other.evaluate("localStorage.clear()")
    expect(part(other, "par")).to_have_text("16")
    press(other, "Hint")
    expect(part(other, "best")).to_contain_text("has had help")
    page.wait_for_function("() => localStorage.chessroute?.includes('Guarini')")

    press(page, "Switch between light and dark")
    expect(part(page, "unsaved")).to_be_hidden()
    expect(part(other, "total")).to_have_text("1 puzzle solved, 1 at par.")
    other.reload()
    expect(part(other, "best")).to_contain_text("has had help")
    expect(other.locator("body")).to_have_css("background-color", "rgb(22, 21, 18)")


def test_the_first_releases_links_open_whole_and_new_ones_have_a_version(page):
    without_advice(page)
    page.goto("/#routes?board=1000x1000&start=sg501&target=930,740")
    expect(part(page, "summary")).to_have_text("knight from 500,500 to 930,740")
    page.goto("/#adviser?ply=3&fork=2&own=f1c4&flip=1&start=g8&target=f6&game=1.+e4+e5+2.+Nf3")
    expect(part(page, "way")).to_contain_text("Ng8–f6")
    expect(part(page, "moves").locator("[aria-current]")).to_have_text("Bc4")
    page.goto("/#training?kind=regroup&steps=a1-b3+a3-c2&seconds=180&helped=1")
    expect(part(page, "moves")).to_have_text("2")
    expect(part(page, "clock")).to_contain_text("3:")
    expect(part(page, "best")).to_contain_text("has had help")
    page.wait_for_url("**/#training?v=2&kind=regroup&steps=a1-b3+a3-c2")

    page.goto("/#routes?v=99&target=b3&later=1")
    expect(part(page, "moves")).to_have_text("1 move")
    expect(page.get_by_role("alert")).to_contain_text("later version")
    assert page.url.endswith("v=99&target=b3&later=1")


def test_a_link_to_another_view_opens_at_its_top(phone):
    visit(phone, "routes")
    part(phone, "examples").scroll_into_view_if_needed()
    visit(phone, "practice")
    expect_in_sight(part(phone, "verdict"))


def test_a_double_click_downloads_once(page):
    visit(page, "routes")
    expect(part(page, "moves")).to_have_text("6 moves")
    names = []
    page.on("download", lambda download: names.append(download.suggested_filename))
    double_click(part(page, "svg"))
    with page.expect_download(lambda download: download.suggested_filename == "route.png"):
        press(page, "PNG")
    assert names == ["route.svg", "route.png"]


def test_a_tap_may_slide(phone):
    visit(phone, "routes")
    expect(part(phone, "moves")).to_have_text("6 moves")
    for name, distance in {"b3": 5, "d4": 17}.items():
        x, y = centre(phone, name)
        slide(phone, (x, y), (x + distance, y))
        expect(part(phone, "target")).to_have_value(name)
    x, y = centre(phone, "e5")
    drag(phone, (x, y), (x + 5, y + 5))
    expect(part(phone, "target")).to_have_value("e5")


def test_the_taps_that_open_and_close_the_promotion_box_do_nothing_else(phone):
    without_advice(phone)
    visit(phone, "adviser", game="8/P6k/8/8/8/8/8/K7 w - - 0 1")
    expect(labelled(phone, "a7, white pawn")).to_be_attached()
    flip = middle_of(part(phone, "flip"))
    tap(phone, "a7", "a8")
    tap(phone, "a8", after=0.15)
    expect(phone.get_by_role("dialog")).to_be_visible()
    tap(phone, flip)
    expect(phone.get_by_role("dialog")).to_have_count(0)
    tap(phone, "a8", phone.get_by_role("button", name="rook"))
    expect(labelled(phone, "a8, white rook")).to_be_attached()
    assert "flip" not in phone.url


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE], ids=["upright", "landscape"])
def test_on_a_phone_words_are_in_sight_with_their_field_and_the_board(new_page, device):
    page = new_page(**device)
    page.goto("/")
    for view in views_of(page):
        tap(page, page.locator(f"nav [data-view={view}]"))
        expect(page.locator(f"#{view} .stage")).to_be_visible()
        expect_in_sight(part(page, "board"))
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]

    visit(page, "routes")
    expect(square(page, "h8")).to_be_attached()
    tap(page, part(page, "play"))
    expect_in_sight(part(page, "board"), part(page, "caption"))
    for field, text, problem in [("target", "z99", "problem"), ("size", "big\n", "sizeProblem")]:
        type_in(page, field, text)
        expect_in_sight(part(page, problem), part(page, field), part(page, "board"))

    visit(page, "adviser", game=SCHOLARS_MATE, review=1)
    moment = part(page, "moments").get_by_role("button", name="Nf6??")
    tap(page, moment)
    expect_in_sight(part(page, "board"), moment)
    type_in(page, "text", "no game")
    tap(page, part(page, "load"))
    expect_in_sight(part(page, "problem"), part(page, "text"))


# The contrast of each piece of text with what lies behind it, as WCAG 2 defines it.
CONTRASTS = """() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (pixel.fillStyle of layers) pixel.fillRect(0, 0, 1, 1);
    const linear = [...pixel.getImageData(0, 0, 1, 1).data].map((part) => part / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const behind = (each) =>
    each ? [...behind(each.parentElement), getComputedStyle(each).backgroundColor] : [];
  const hasText = (each) => [...each.childNodes].some((node) => node.data?.trim());
  return [...document.querySelectorAll("body *")]
    .filter((each) => hasText(each) && each.checkVisibility() && !each.closest(".board, [aria-disabled]"))
    .map((each) => {
      const [ground, ink] = [behind(each), [...behind(each), getComputedStyle(each).color]].map(luminance);
      return [each.textContent, Math.max(ground / ink, ink / ground)];
    });
}"""


def test_all_text_has_enough_contrast_in_both_themes(page):
    page.goto("/")
    scenes = dict.fromkeys(views_of(page), ".stage") | {
        "routes?piece=knigt": ".problem:not([hidden])",
        f"adviser?game={SCHOLARS_MATE}&review=1&ply=5": ".moments [aria-current]",
        "endings?moves=d1-d2": ".verdict.bad",
        "endings?position=Ka1,Rh1,kh8": ".callout",
        "training?kind=route&level=1&steps=e7-b7+b7-b3": ".verdict.good",
    }
    for link, sign in scenes.items():
        page.goto(f"/#{link}")
        expect(page.locator(f"#{link.partition('?')[0]} {sign}")).to_be_visible()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            contrasts = page.evaluate(CONTRASTS)
            assert len(contrasts) > 10
            assert [each for each in contrasts if each[1] < 4.5] == []
