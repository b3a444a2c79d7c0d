import shutil

import httpx
import pytest

from tests.conftest import PROGRAMS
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
def page(browser, url):
    """The test fails if the console shows an error, or if the page asks any other server."""
    context = browser.new_context(
        base_url=url, viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
    )
    faults = []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda sent: sent.url.startswith((url, "blob:")) or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert faults == []
