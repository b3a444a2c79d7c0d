import os
import shutil

import httpx
import pytest

from tests.conftest import PROGRAMS
from tests.web.driving import DESKTOP, PHONE
from tests.web.hosting import hosted
from tests.web.serving import running_server
from tools.errors import UnreachableError
from tools.site.build import site_files
from tools.site.folder import write_site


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
    with running_server() as server:
        yield server.url


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
        yield client


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    program = next(filter(None, map(shutil.which, PROGRAMS["browser"][1])))
    with sync_playwright() as playwright:
        # Optimising the static site's WebAssembly takes longer than a test has to gain by it.
        flags = ["--disable-background-networking", "--disable-gpu", "--js-flags=--liftoff-only"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def new_page(browser, form, request):
    """It opens a new user's page. An error in its console, as from a request elsewhere, fails the test."""
    contexts, faults = [], []
    url = request.getfixturevalue("site_url" if form == "site" else "url")

    def note_error(message):
        is_staged = "ERR_CONNECTION_REFUSED" in message.text or "status of 500" in message.text
        if message.type == "error" and not is_staged:
            faults.append(f"{message.text} {message.location['url']}")

    def open_page(*, service_workers="block", **device):
        options = {"base_url": url, "reduced_motion": "reduce", "service_workers": service_workers}
        context = browser.new_context(**options, **device or DESKTOP)
        context.set_default_timeout(60_000)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("console", note_error)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)
