"""The static site in Chromium: what is downloaded, and how soon the board, a route and advice show.

A cold visit is a new user's first. A warm one is in a new tab, with the site kept by the browser, and the
host away. Each asks a question that was not asked before.
"""

import shutil
import statistics
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import heading, row, wants_quick_run
from tests.conftest import PROGRAMS
from tests.web.driving import DESKTOP, part
from tests.web.hosting import hosted
from tools.site.build import site_files
from tools.site.folder import write_site

ROUNDS = 3
LINE_BITS_A_SECOND = 20e6
GAME = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 Nc6 d5 Nd8"
QUESTIONS = {
    "route": ("moves", "move", lambda number: f"routes?target=h{8 - number}"),
    "advice": (
        "advice",
        "Best move",
        lambda number: f"adviser?{urlencode({'game': GAME, 'ply': 26 - number})}",
    ),
}


def slow_line(bits_a_second):
    """All answers share it, one after another."""
    in_use = threading.Lock()

    def carry(size):
        with in_use:
            time.sleep(8 * size / bits_a_second)

    return carry


def visit(context, host, question, number):
    """The seconds until the board and until the answer, and the page."""
    name, words, link = QUESTIONS[question]
    page, began = context.new_page(), time.perf_counter()
    page.goto(f"{host.url}#{link(number)}", wait_until="commit")
    page.wait_for_selector(".view:not([hidden]) .board canvas")
    board = time.perf_counter() - began
    page.wait_for_function(
        "([element, words]) => element.textContent.includes(words)",
        arg=[part(page, name).element_handle(), words],
    )
    return board, time.perf_counter() - began, page


def cold_and_warm(playwright, folder, question, bits_a_second, number):
    program = next(filter(None, map(shutil.which, PROGRAMS["browser"][1])))
    with hosted(folder) as host, tempfile.TemporaryDirectory() as profile:
        if bits_a_second:
            host.carry = slow_line(bits_a_second)
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=["--disable-background-networking"], **DESKTOP
        )
        context.set_default_timeout(300_000)
        *cold, page = visit(context, host, question, 2 * number)
        expect(page.get_by_text("Works offline")).to_be_visible(timeout=300_000)
        page.close()
        host.is_away = True
        *warm, _ = visit(context, host, question, 2 * number + 1)
        context.close()
        return *cold, *warm, host.bytes_sent / 1e6


def main():
    is_quick = wants_quick_run(__doc__)
    files = site_files()
    heading("download", "MB")
    for path, data in files.items():
        if path.startswith("parts/"):
            row(path.removeprefix("parts/").rpartition("-")[0], f"{len(data) / 1e6:.2f}")
    row("the whole folder", f"{sum(map(len, files.values())) / 1e6:.1f}")

    heading("first", "line", "cold: board", "cold: answer", "warm: board", "warm: answer", "sent in all")
    lines = {"loopback": None} | (
        {} if is_quick else {f"{LINE_BITS_A_SECOND / 1e6:g} Mbit/s": LINE_BITS_A_SECOND}
    )
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder), files)
        for question in ["advice"] if is_quick else QUESTIONS:
            for line, speed in lines.items():
                runs = [
                    cold_and_warm(playwright, folder, question, speed, n)
                    for n in range(1 if is_quick else ROUNDS)
                ]
                *seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
                row(question, line, *(f"{each:.1f} s" for each in seconds), f"{megabytes:.1f} MB")


if __name__ == "__main__":
    main()
