"""`POST /api/route`, and the guards on every address."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from chessroute.model.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from tests import plain
from tests.support import run
from tests.web.serving import ask_patiently

QUERY = {"piece": "knight", "start": "a1", "target": "h8"}


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"with_count": True, "blocked": ["c2"], "id": 7},
        {"piece": "bishop", "target": "a2"},
        {"board": str(10**18), "target": [10**18 - 1, "5"]},
    ],
)
def test_the_answer_is_that_of_batch(client, more):
    reply = client.post("/api/route", json=QUERY | more)
    assert reply.status_code == 200
    assert reply.json() == json.loads(run("batch", stdin=json.dumps(QUERY | more)).stdout)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_json_is_read_as_people_save_it(client, encoding):
    body = json.dumps(QUERY, indent=2).replace("\n", "\r\n").encode(encoding)
    assert client.post("/api/route", content=body).json()["moves"] == 6


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "one JSON object"),
        (b"[1]", 400, "one JSON object"),
        (b'{"piece": ', 400, "not valid JSON"),
        (b'{"piece": "\xff"}', 400, "not UTF-8"),
        (b'{"piece": "knight"}', 400, '"start" is missing'),
        (json.dumps(QUERY | {"piece": "nite\ud800"}), 400, "piece"),
        (json.dumps(QUERY | {"target": "h9"}), 400, "h9 is off the 8x8 board"),
        (json.dumps(QUERY | {"board": "9" * 101}), 422, "100 digits"),
        (json.dumps(QUERY | {"note": "x" * MAX_REQUEST_BYTES}), 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(client, body, status, cause):
    reply = client.post("/api/route", content=body)
    assert (reply.status_code, list(reply.json())) == (status, ["error"])
    assert cause in reply.json()["error"]
    assert "--" not in reply.json()["error"]


def test_what_opens_in_a_tab_has_its_error_as_a_page(client):
    sheet = client.get("/_ui/worksheet", params={"kind": "maze", "piece": "<b>"})
    missing = client.get("/nowhere", headers={"Accept": "text/html"})
    assert (sheet.status_code, missing.status_code) == (400, 404)
    assert all(each.headers["content-type"].startswith("text/html") for each in (sheet, missing))
    assert "&lt;b&gt;" in sheet.text


def test_a_body_of_unstated_length_is_limited_too(client):
    chunks = (b" " * 2**16 for _ in range(17))
    assert client.post("/api/route", content=chunks).status_code == 413


def test_a_file_of_games_may_be_far_larger_than_a_question(client):
    games = f'[White "Ann"]\n\n1. e4 {{{"long " * 4000}}} *\n\n' * 60
    assert len(games) > MAX_REQUEST_BYTES
    assert len(ask_patiently(client, "game", games, number=60).json()["titles"]) == 60
    assert "64 MB" in ask_patiently(client, "game", bytes(MAX_UPLOAD_BYTES + 1), number=1).json()["error"]


def test_no_request_names_a_file(client, tmp_path):
    grid, game = tmp_path / "grid.txt", tmp_path / "game.pgn"
    grid.write_text("........\n" * 8)
    game.write_text("1. e4 e5 *")
    assert "is not a board" in client.post("/api/route", json=QUERY | {"board": str(grid)}).json()["error"]
    assert "frames" not in ask_patiently(client, "game", str(game), number=1).json()
    assert "frames" in ask_patiently(client, "game", game.read_bytes(), number=1).json()


def test_no_request_names_an_engine(client, tmp_path):
    engine = tmp_path / "engine"
    engine.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    engine.chmod(0o755)
    advice = ask_patiently(client, "advice", fen="4k3/8/8/8/8/8/8/R3K3 w - - 0 1", engine=str(engine))
    assert advice.json()["checked_by"].endswith("WASM")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_sites_are_refused(client, headers):
    for reply in (
        client.post("/api/route", json=QUERY, headers=headers),
        client.get("/_ui/worksheet?kind=stars", headers=headers),
    ):
        assert (reply.status_code, list(reply.json())) == (403, ["error"])


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "[::1]:9000"])
def test_loopback_is_served_by_any_of_its_names(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/route", json=QUERY, headers=headers).status_code == 200


def test_a_link_from_another_site_opens_the_page_but_cannot_frame_it(client):
    reply = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert reply.status_code == 200
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("/api/route", 405), ("/static/%2e%2e/app.py", 404), ("/men/white-x.svg", 404), ("/fonts/x.otf", 404)],
)
def test_other_addresses_are_errors_in_json(client, path, status):
    reply = client.get(path)
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


def test_each_of_twenty_clients_gets_its_own_answers(client):
    expected = plain.explore(plain.ORTHODOX["knight"], plain.Grid(12, 12), (0, 0))

    def ask(target):
        answer = client.post("/api/route", json=QUERY | {"board": 12, "target": target, "with_count": True})
        return answer.json()["moves"], int(answer.json()["count"])

    targets = random.Random(1).sample(sorted(expected), 100)
    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(ask, targets)) == [expected[target] for target in targets]


def test_a_page_that_names_no_icon_gets_one(client):
    assert client.get("/favicon.ico", follow_redirects=True).headers["content-type"] == "image/svg+xml"
