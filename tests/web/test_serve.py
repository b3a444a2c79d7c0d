"""The `serve` command."""

import asyncio
import os
import signal
import socket
import subprocess
from contextlib import nullcontext
from queue import SimpleQueue

import httpx
import pytest
from starlette.responses import Response

from chessroute.web.server.guards import Guard
from chessroute.web.server.listener import Address
from tests.support import run
from tests.web.serving import running_server


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--no-browser")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"chessroute: port {port} is in use")


def test_the_users_book_is_read_before_the_board_opens(monkeypatch, tmp_path):
    monkeypatch.setenv("CHESSROUTE_BOOK", str(tmp_path / "missing.pgn"))
    result = run("serve", "--port", 0, "--no-browser")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "missing.pgn" in result.stderr


@pytest.mark.parametrize(("ip", "warns"), [("127.0.0.1", False), ("::1", False), ("0.0.0.0", True)])
def test_listening_beyond_loopback_is_announced(monkeypatch, ip, warns):
    opened = SimpleQueue()
    monkeypatch.setattr(
        "chessroute.web.server.listener.listen", lambda *_: (nullcontext(), Address(ip, ip, 8064))
    )
    monkeypatch.setattr("chessroute.web.server.listener.serve", lambda *_: None)
    monkeypatch.setattr("webbrowser.open", opened.put)
    result = run("serve", "--host", ip)
    assert ("WARNING" in result.stderr) == warns
    assert opened.get(timeout=10) in result.stdout


@pytest.mark.parametrize(
    ("address", "host", "status"),
    [
        (Address("127.0.0.1", "127.0.0.1", 8064), "192.0.2.7:8064", 403),
        (Address("Desk", "127.0.1.1", 8064), "desk:8064", 200),
        (Address("Desk", "127.0.1.1", 8064), "other.example", 403),
        (Address("Desk", "127.0.1.1", 8064), "192.0.2.7:8064", 403),
        (Address("büro", "127.0.1.1", 8064), "xn--bro-hoa:8064", 200),
        (Address("desk", "192.0.2.7", 8064), "192.0.2.7:8064", 200),
        (Address("desk", "192.0.2.7", 8064), "desk:8064", 200),
        (Address("desk", "192.0.2.7", 8064), "other.example", 403),
    ],
)
def test_the_given_name_is_served_and_beyond_loopback_any_address(address, host, status):
    in_process = httpx.ASGITransport(Guard(Response(), address.names, is_public=address.is_public))
    request = httpx.Request("GET", "http://localhost/", headers={"Host": host})
    assert asyncio.run(in_process.handle_async_request(request)).status_code == status


def test_the_printed_address_answers_when_its_name_stands_for_loopback():
    # The system reads this name as 127.0.0.1, with no entry in a hosts file. To the guard it is a name.
    with running_server(host="127.1") as server:
        assert httpx.get(server.url, timeout=30, trust_env=False).status_code == 200


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_no_worker_outlives_the_server(name, status, tmp_path):
    with running_server(stderr=subprocess.PIPE, cwd=tmp_path) as server:
        assert httpx.post(f"{server.url}_ui/choices", json={}, timeout=30, trust_env=False).status_code == 200
        server.send_signal(getattr(signal, name))
        # The workers share the pipe, so it closes only when the last of them has gone.
        _, errors = server.communicate(timeout=30)
    assert server.returncode == status
    assert "Traceback" not in errors
