import os
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest

from tests.conftest import PROGRAMS
from tests.web.driving import DESKTOP, PHONE
from tests.web.hosting import hosted
from tests.web.serving import running_server
from tools.errors import UnreachableError
from tools.site.build import site_files
from tools.site.folder import write_site

_playing = ExitStack()


def pytest_collection_modifyitems(items):
    """The browser's tests come together, so that it starts once."""
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """While Playwright runs, no other test can start an event loop."""
    if not nextitem or "browser" not in nextitem.fixturenames:
        _playing.close()


def pytest_itemcollected(item):
    """A test that opens a page needs the browser, whether or not it says so."""
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_forms"):
        metafunc.parametrize("form", ["server", pytest.param("site", marks=pytest.mark.site)])


@pytest.fixture
def form():
    """Which form of the page a browser test opens: the server's, or the static site."""
    return "server"


@pytest.fixture(scope="session")
def build_site(pytestconfig):
    """It builds the static site in a folder. What that takes from the registries is kept from run to run."""

    def build(folder):
        with pytest.MonkeyPatch.context() as patch:
            if hasattr(pytestconfig, "cache"):
                patch.setenv("CHESSROUTE_CACHE", str(pytestconfig.cache.mkdir("chessroute")))
            try:
                write_site(folder, site_files())
            except UnreachableError as error:
                give_up = pytest.fail if os.environ.get("CHESSROUTE_REQUIRE_PROGRAMS") else pytest.skip
                give_up(f"the static site needs the network once: {error}")
        return folder

    return build


@pytest.fixture(scope="session")
def site(build_site, tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as host:
        yield host.url


@pytest.fixture(scope="session")
def url():
    with running_server(module="tests.web.thrifty", cwd=Path(__file__).parents[2]) as server:
        yield server.url


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
        yield client


class Chromium:
    """One browser. `faults` has the errors in its pages' consoles, as from a request elsewhere."""

    def __init__(self):
        from playwright.sync_api import expect, sync_playwright

        expect.set_options(timeout=60_000)
        program = next(filter(None, map(shutil.which, PROGRAMS["browser"][1])))
        # Optimising the static site's WebAssembly takes longer than a test has to gain by it.
        flags = ["--disable-background-networking", "--disable-gpu", "--js-flags=--liftoff-only"]
        playwright = _playing.enter_context(sync_playwright())
        self._browser = playwright.chromium.launch(executable_path=program, args=flags)
        self.faults = []
        self.lasting_context = cache(self.new_context)

    def new_context(self, url, *, service_workers="block", **device):
        options = {"base_url": url, "reduced_motion": "reduce", "service_workers": service_workers}
        context = self._browser.new_context(**options, **device or DESKTOP)
        context.set_default_timeout(60_000)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("console", self._note_error)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        return context

    def _note_error(self, message):
        is_staged = "ERR_CONNECTION_REFUSED" in message.text or "status of 500" in message.text
        if message.type == "error" and not is_staged:
            self.faults.append(f"{message.text} {message.location['url']}")


@cache
def _chromium():
    _playing.callback(_chromium.cache_clear)
    return Chromium()


@pytest.fixture
def browser():
    """An error in a page's console fails the test."""
    chromium = _chromium()
    chromium.faults.clear()
    yield chromium
    assert chromium.faults == []


@pytest.fixture
def new_page(browser, form, request):
    """It opens a new user's page, in a context of its own."""
    url = request.getfixturevalue("site_url" if form == "site" else "url")
    with ExitStack() as contexts:
        yield lambda **options: contexts.enter_context(browser.new_context(url, **options)).new_page()


@pytest.fixture
def page(browser, new_page, form, request):
    """A new user's page. Of earlier tests, only the cache of the server's files is left."""
    if form == "site":
        yield new_page()
        return
    url = request.getfixturevalue("url")
    context = browser.lasting_context(url)
    opened = context.new_page()
    storage = {"origin": url.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
    context.new_cdp_session(opened).send("Storage.clearDataForOrigin", storage)
    yield opened
    for each in context.pages:
        each.close()


@pytest.fixture
def timed_page(new_page):
    """For a test that sets the clock, which belongs to the whole context."""
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)
