import shutil

import httpx
import pytest

from tests.conftest import PROGRAMS
from tests.web.driving import DESKTOP, PHONE
from tests.web.serving import running_server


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

    expect.set_options(timeout=20_000)
    program = next(filter(None, map(shutil.which, PROGRAMS["browser"][1])))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def new_page(browser, url):
    """It opens a new user's page. An error in its console, as from a request elsewhere, fails the test."""
    contexts, faults = [], []

    def note_error(message):
        is_staged = "ERR_CONNECTION_REFUSED" in message.text or "status of 500" in message.text
        if message.type == "error" and not is_staged:
            faults.append(message.text)

    def open_page(**device):
        context = browser.new_context(base_url=url, reduced_motion="reduce", **device or DESKTOP)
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
