"""A short pass through each view in Firefox, by keys and mouse. Playwright drives only a build of its own."""

import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.conftest import PROGRAMS

pytestmark = pytest.mark.firefox

GAMES = '[White "First"]\n\n1. d4 *\n\n[White "Second"]\n\n1. c4 c5 *\n'


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """The element of the view in sight, once it is there and has the text."""

        def found(driver):
            element = driver.find_element(By.CSS_SELECTOR, f".view:not([hidden]) {selector}")
            return text in element.get_property("textContent") and element

        passing = (NoSuchElementException, StaleElementException)
        wait = Wait(self.driver, timeout=30, ignored_exceptions=passing)
        return wait.until(found, message=f"no {selector} with {text!r}")

    def part(self, name, text=""):
        return self.find(f"[data-part={name}]", text)

    def square(self, label):
        return self.find(f'[role=gridcell]:is([aria-label="{label}"], [aria-label^="{label}, "])')

    def drag(self, start, target):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=self.square(start)).pointer_down()
        mouse.pointer_move(0, 0, origin=self.square(target)).pointer_up().perform()

    def click(self, name):
        self.drag(name, name)

    def keyboard(self):
        return self.driver.actions.sequence("key", "keyboard")

    def type(self, keys):
        self.keyboard().send_keys(keys).perform()


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    program = next(filter(None, map(shutil.which, PROGRAMS["firefox"][1])))
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    driver = Marionette(
        bin=program, port=port, headless=True, prefs=prefs, gecko_log=str(tmp_path / "firefox.log")
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=900)
        yield Firefox(driver)
    finally:
        driver.cleanup()


# One test, since Firefox takes longer to start than to go through all the views.
def test_each_view_works(firefox, url, tmp_path):
    # The download comes last, as its panel takes the keys.
    uses = {
        "adviser": use_adviser,
        "endings": use_endings,
        "training": use_training,
        "practice": use_practice,
        "routes": use_routes,
    }
    for view, use in uses.items():
        firefox.driver.navigate(f"{url}#{view}")
        use(firefox, tmp_path)


def use_routes(firefox, folder):
    firefox.part("count", "108 shortest routes")
    firefox.drag("h8", "d4")
    firefox.part("summary", "knight from a1 to d4")
    firefox.find("[value=walls]").click()
    firefox.drag("b3", "d3")
    firefox.part("wallCount", "3 walls")
    firefox.part("clear").click()
    firefox.part("wallCount", "No walls")
    firefox.driver.go_back()
    firefox.square("c3, wall")
    firefox.part("png").click()
    picture = folder / "route.png"
    Wait(None, timeout=30).until(lambda _: picture.exists() and picture.read_bytes().startswith(b"\x89PNG"))


def use_adviser(firefox, _):
    firefox.square("d2, white knight")
    firefox.part("text").click()
    firefox.type(GAMES.replace("\n", Keys.RETURN) + Keys.TAB + Keys.RETURN)
    firefox.part("players", "First")
    firefox.part("text").click()
    firefox.keyboard().key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
    firefox.type(Keys.DOWN)
    firefox.square("c5, black pawn")
    firefox.type(Keys.LEFT)
    firefox.square("c7, black pawn")
    firefox.drag("g8", "f6")
    firefox.square("f6, black knight")
    firefox.part("players", "Second")
    firefox.part("advice", "Best move")


def use_endings(firefox, _):
    firefox.square("b4, white pawn")
    firefox.part("text").click()
    firefox.keyboard().key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
    firefox.type("Kf6,kh8" + Keys.RETURN)
    firefox.square("h8, black king")
    firefox.part("edit").click()
    mouse = firefox.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=firefox.find('[aria-label="white rook"]')).pointer_down()
    mouse.pointer_move(0, 0, origin=firefox.square("a1")).pointer_up().perform()
    firefox.square("a1, white rook")
    firefox.part("solve").click()
    firefox.part("verdict", "White mates in 2")
    firefox.drag("f6", "f7")
    firefox.square("h7, black king")


def use_training(firefox, _):
    firefox.find("[value=regroup]").click()
    firefox.part("par", "16")
    firefox.click("a1")
    firefox.click("b3")
    firefox.square("b3, white knight")
    firefox.type("h")
    firefox.part("verdict", "Try")
    firefox.driver.refresh()
    firefox.part("moves", "1")
    firefox.part("best", "has had help")


def use_practice(firefox, _):
    firefox.part("verdict", "Find a better move")
    firefox.drag("e2", "e7")
    firefox.part("verdict", "Not Qe7")
    firefox.type("n")
    firefox.part("verdict", "The pawn is running")
    firefox.driver.refresh()
    firefox.part("later", "1")
