"""What only the static site has to do. Starting Python takes seconds, so each test goes a long way."""

import json
import re
import shutil
import subprocess
import threading
from base64 import b64decode
from hashlib import sha256
from urllib.parse import urlencode

import chess
import pytest
from playwright.sync_api import expect

from chessroute.web.calls import answer
from chessroute.web.messages import Call
from tests.coaching.samples import HUNG_PIECES, games
from tests.web.driving import downloaded, drag, drop_file, labelled, part, type_in, visit
from tests.web.hosting import SUB_PATH, hosted
from tests.web.test_practice_view import expect_piles, give_up, saved, written
from tools.site import build
from tools.site.archives import files_in, untarred

pytestmark = [pytest.mark.browser, pytest.mark.site]

ENDLESS = {"piece": "nightrider", "board": "1000", "start": "a1", "target": "999,998", "walls": "b3"}
LONG_GAME = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 Nc6 d5 Nd8"
# NumPy's integers have 32 bits in a browser, unless more are asked for.
QUESTIONS = [
    ("count", {"piece": "king", "board": "100", "start": "a1", "target": "cv1", "walls": "c2"}),
    ("route", {"piece": "zebra", "board": "infinite", "start": "0,0", "target": "5000000000,7"}),
    ("reach", {"fen": chess.STARTING_FEN, "start": "g1", "safety": "exchange"}),
    ("hint", {"kind": "regroup", "classic": "ten-squares"}),
    ("puzzle", {"kind": "maze", "level": 3, "number": 77}),
]

_KEPT = """async () => {
  const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(lists)).flat().map((request) => request.url);
}"""
_ASK = """async ([name, fields]) => {
  const main = document.querySelector("script[type=module]").src;
  const { ask } = await import(new URL("shared/server.js", main));
  return ask(name, fields);
}"""


@pytest.fixture
def form():
    return "site"


def wait_until(page, condition):
    """`condition` is JavaScript, and may await."""
    pause = "await new Promise((resume) => setTimeout(resume, 100))"
    assert page.evaluate(f"async () => {{ for (let n = 600; n--; {pause}) if ({condition}) return true; }}")


def parts_asked(host):
    return sorted(re.findall(r"parts/(\S+)-\w+\.bin", " ".join(host.asked)))


def test_the_folder_is_small_and_has_each_licence_and_the_source(site):
    files = files_in(site)
    assert sum(map(len, files.values())) < 30e6
    page = files["licences.html"].decode()
    for name in ("Stockfish", "Pyodide", "Python", "numpy", "chess", "Source Sans", "zstd", "libffi"):
        licence = re.search(rf'<li>{name}\b[^<]*<a href="([^"]+)">licence</a>, <a href="[^"]+">source', page)
        assert len(files[licence[1]]) > 900
    assert set(re.findall(r'href="(licences/[^"]+)"', page)) <= files.keys()
    source = untarred(files["licences/chessroute-source.tar.gz"])
    for path in ("tools/site/build.py", "tools/fit_adviser/fit.py", "src/chessroute/api/routes.py"):
        assert f"chessroute/{path}" in source


@pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
def test_hashes_hold_when_git_converts_line_endings(build_site, tmp_path, monkeypatch):
    def as_on_windows(folder):
        return {path: data.replace(b"\n", b"\r\n") for path, data in files_in(folder).items()}

    monkeypatch.setattr(build, "files_in", as_on_windows)
    site = build_site(tmp_path / "site")
    for command in ("init -q", "add .", "checkout-index -a --prefix=../copy/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *command.split()], cwd=site, check=True)
    hashes = re.findall(r'"(\S+)": "sha256-(\S+)"', (site / "service-worker.js").read_text("utf-8"))
    published = files_in(tmp_path / "copy")
    wrong = [path for path, each in hashes if sha256(published[path]).digest() != b64decode(each)]
    # The pages at the top are known by the scripts that they name, and not by a hash.
    assert (len(hashes) > 100, [path for path in wrong if "/" in path]) == (True, [])


def test_a_first_visit_then_no_network_and_then_a_new_build(
    new_page, site, build_site, tmp_path, monkeypatch
):
    page = new_page(service_workers="allow")
    requests, may_send_python = [], threading.Event()
    page.context.on("request", lambda request: requests.append(request.url))
    with hosted(shutil.copytree(site, tmp_path / "site")) as host:
        host.before_answer = lambda path: "parts/pyodide" in path and may_send_python.wait(120)
        page.goto(host.url)
        expect(labelled(page, "a1, white knight")).to_be_attached()
        expect(page.locator("#loading")).to_have_text(re.compile(r"Downloading Python \(\d\.\d MB\)…"))
        drag(page, "h8", "b3")
        may_send_python.set()
        expect(part(page, "moves")).to_have_text("1 move")
        expect(page.locator("#loading")).to_be_hidden()
        expect(page.get_by_text("Works offline")).to_be_visible()
        assert len(parts_asked(host)) == len(set(parts_asked(host))) == len([*site.glob("parts/*.bin")])

        host.is_away = True
        page.goto("about:blank")
        page.goto(f"{host.url}#adviser")
        expect(part(page, "advice")).to_contain_text("Best move")
        expect(part(page, "advice")).to_contain_text("Stockfish")
        page.get_by_role("link", name="Licences and source").click()
        page.get_by_role("listitem").filter(has_text="zstd").get_by_role("link", name="licence").click()
        expect(page.locator("body")).to_contain_text("Meta Platforms")

        # The new build differs by a limit, which is past at once.
        monkeypatch.setattr(build, "MAX_BROWSER_SECONDS", 0.001)
        build_site(host.folder)
        host.is_away, host.asked = False, []
        page.goto("about:blank")
        page.goto(f"{host.url}#routes?{urlencode(ENDLESS)}")
        expect(part(page, "problem")).to_contain_text("the installed chessroute program is much faster")
        wait_until(page, "(await navigator.serviceWorker.ready).waiting")
        assert parts_asked(host) == []

        page.goto("about:blank")
        page.goto(f"{host.url}licences.html")
        wait_until(page, "(await caches.keys()).length === 1")
        kept = page.evaluate(_KEPT)
        (scripts,) = host.folder.glob("static-*")
        assert set(re.findall(r"static-\w+", " ".join(kept))) == {scripts.name}
    origin = host.url.removesuffix(SUB_PATH)
    assert [url for url in requests if not url.removeprefix("blob:").startswith(origin)] == []


def test_a_worksheets_tab_says_what_it_waits_for(phone):
    phone.route("**/parts/*", lambda route: None)
    phone.goto("./document.html#worksheet?kind=stars")
    expect(phone.get_by_text("Making the page to print…")).to_be_in_viewport()


def test_answers_are_the_servers_and_dropped_work_stops_without_a_restart(page):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    side = 10**30
    visit(page, "routes", board=side, target=f"{side - 1},{side - 8}")
    expect(part(page, "overview").locator("img")).to_have_count(3)
    assert downloaded(page, "PNG").startswith(b"\x89PNG")
    for name, fields in QUESTIONS:
        usual = json.loads(answer(Call(f"/_ui/{name}", body=json.dumps(fields).encode())).body)
        assert page.evaluate(_ASK, [name, fields]) == usual

    visit(page, "endings", position="8/8/8/4k3/8/8/8/4KBN1 w")
    expect(page.get_by_text("The installed chessroute program can do more")).to_be_visible()

    visit(page, "adviser", game=LONG_GAME, review="1")
    expect(part(page, "reviewCard").get_by_role("progressbar")).to_have_attribute("value", re.compile("."))
    page.get_by_role("link", name="Training").click()
    expect(part(page, "verdict")).to_contain_text("Your move")
    # A Worker that went on with the review would never get to this, since it would be ended.
    assert all(
        worker.evaluate("new Promise((resolve) => setTimeout(resolve, 0, true))") for worker in workers
    )


def test_links_and_progress_pass_between_the_forms_and_games_are_studied(
    page, new_page, url, site_url, tmp_path
):
    served = new_page()
    served.goto(f"{url}#practice")
    visit(page, "practice")
    for source, target, task, piles in [
        (served, page, "Find a better move", (0, 9, 1)),
        (page, served, "The pawn is running", (0, 8, 2)),
    ]:
        expect(part(source, "verdict")).to_contain_text(task)
        give_up(source)
        backup = saved(source, "Export progress", tmp_path)
        expect(part(target, "verdict")).to_be_visible()
        drop_file(target, backup)
        expect_piles(target, *piles)

    drop_file(page, written(tmp_path / "games.pgn", games(*HUNG_PIECES[:2])))
    expect(part(page, "studied")).to_have_text("2 games studied")
    assert b"Qg5" in downloaded(page, "Report")
    kept = page.evaluate(_KEPT)
    assert sum("/cache/games/" in address for address in kept) == 2

    served.get_by_role("link", name="Routes").click()
    type_in(served, "piece", "zebra")
    drag(served, "h8", "d3")
    expect(served).to_have_url(re.compile("target=d3"))
    page.goto(served.url.replace(url, site_url))
    expect(part(page, "summary")).to_have_text("zebra from a1 to d3")
