"""What a user does with the page. All of it goes through the browser's own input: keys, mouse and touch."""

import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

from playwright.sync_api import Locator, expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 740, "height": 340}}

_IS_IN_SIGHT = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const ends = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
  return left >= 0 && right <= innerWidth && ends.every((found) => element.contains(found));
}"""
_last_touch = WeakKeyDictionary()


def visit(page, view, **fields):
    page.goto(f"./#{view}?{urlencode(fields)}")


def part(page, name):
    return page.locator(f".view:not([hidden]) [data-part={name}]")


def square(page, name):
    labels = f'[aria-label="{name}"], [aria-label^="{name}, "]'
    return page.locator(f".view:not([hidden]) [role=gridcell]:is({labels})")


def labelled(page, label):
    """The square that has just this label."""
    return page.locator(".view:not([hidden]) [role=grid]").get_by_label(label, exact=True)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def centre(page, name):
    return middle_of(square(page, name))


def click(page, *names):
    for name in names:
        page.mouse.click(*centre(page, name))


def drag(page, start, target):
    """Each end is a square's name or a point."""
    first, last = (centre(page, end) if isinstance(end, str) else end for end in (start, target))
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=3)
    page.mouse.up()


def tap(page, *targets, after=1.0):
    """Each is a square's name, a locator or a point, and is tapped `after` so many seconds."""
    for target in targets:
        if isinstance(target, Locator):
            expect(target).to_be_enabled()
            target.wait_for()
            if not target.evaluate(_IS_IN_SIGHT):
                target.evaluate("element => element.scrollIntoView({ block: 'center' })")
            target = middle_of(target)
        slide(page, centre(page, target) if isinstance(target, str) else target, after=after)


def double_click(locator):
    locator.scroll_into_view_if_needed()
    locator.page.mouse.dblclick(*middle_of(locator), delay=50)


@contextmanager
def held_back(page, call):
    """The call's answers come only once the block is left, as from a slow server."""
    page.route(f"**/_ui/{call}", lambda route: None)
    yield
    page.unroute(f"**/_ui/{call}")  # This lets those that wait go on.


def without_advice(page):
    """For a test that reads no advice, which then never comes. Unlike a route, this keeps the cache."""
    page.context.new_cdp_session(page).send("Fetch.enable", {"patterns": [{"urlPattern": "*/_ui/advice"}]})
    return page


def slide(page, *points, after=1.0):
    """A finger lands on the first point, passes through the others, and lifts.

    The page tells a double tap by the events' stamps. They are set here, so the machine's pace has no say.
    """
    stamp = _last_touch[page] = _last_touch.get(page, time.time()) + after
    session = page.context.new_cdp_session(page)
    touches = [
        ("touchMove" if index else "touchStart", [{"x": x, "y": y}]) for index, (x, y) in enumerate(points)
    ]
    for kind, fingers in [*touches, ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": stamp})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_bytes()


def type_in(page, name, text):
    """Click a field, and type over what it holds."""
    part(page, name).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def paste(page, text):
    """Into whatever has the focus."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def choose(page, name, label):
    """Open a menu, and go down it to the first option that begins with `label`."""
    expect(part(page, name)).to_contain_text(label)
    labels = part(page, name).locator("option").all_text_contents()
    place = next(index for index, each in enumerate(labels) if each.startswith(label))
    part(page, name).click()
    for key in ("Home", *["ArrowDown"] * place, "Enter"):
        page.keyboard.press(key)


def drop_file(page, path):
    """As from a file manager, onto the board."""
    session = page.context.new_cdp_session(page)
    x, y = middle_of(part(page, "board"))
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


def reload_at(page, ending):
    """Reload, once the address has caught up."""
    page.wait_for_function("ending => location.hash.includes(ending)", arg=ending)
    page.reload()


def expect_in_sight(*locators):
    """From top to bottom, on the screen and under nothing else."""
    for locator in locators:
        expect(locator).to_be_visible()
        locator.page.wait_for_function(_IS_IN_SIGHT, arg=locator.element_handle())


@contextmanager
def server_away(page, pattern="**/_ui/*"):
    page.route(pattern, lambda route: route.abort("connectionrefused"))
    yield
    page.unroute(pattern)
