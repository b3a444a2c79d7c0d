"""Work past its time, or no longer wanted, really stops."""

import asyncio
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Thread

import chess
import httpx
import pytest
import uvicorn

from chessroute.web.messages import Call, Reply
from chessroute.web.server.app import make_app
from chessroute.web.server.listener import listen
from chessroute.web.server.long_calls import TICKET_PATH, LongCalls
from chessroute.web.server.pool import Pool
from tests.web.serving import ask_patiently

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are POSIX scripts")

QUICK = {"piece": "king", "start": "a1", "target": "h8"}
ENDLESS = QUICK | {"board": 5000, "target": "4000,0", "with_count": True}

# A worker whose calls are their own instructions. Every reply is its process id.
STAND_IN = """
import os, pickle, signal, sys
from chessroute.web.messages import *

def receive():
    return pickle.loads(sys.stdin.buffer.read(*LENGTH.unpack(sys.stdin.buffer.read(LENGTH.size))))

def send(message):
    os.write(1, packed(message))

while True:
    send(Reply.of(os.getpid()))
    path = receive().path
    if path == "die":
        os._exit(1)
    if path == "wait to be stopped":
        send(Progress("waiting", 0.5))
        receive()
    if path == "never stop":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.pause()
"""

# It passes the handshake, and then neither answers nor quits.
HUNG_ENGINE = """#!/bin/sh
echo $$ > "$0.pid"
while read -r word rest; do
  case $word in uci) echo uciok;; isready) echo readyok;; go) exec sleep 60;; esac
done
"""


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def with_one_worker(scenario):
    async def main():
        async with Pool([sys.executable, "-c", STAND_IN], most=1) as pool:

            async def ask(path, seconds=20):
                reply = await pool.answer(Call(path), asyncio.get_running_loop().time() + seconds)
                return json.loads(reply.body)

            await scenario(pool, ask, await ask("hello"))
            return await ask("hello")

    assert not is_running(asyncio.run(main()))


def test_a_worker_that_stops_when_asked_is_kept():
    async def scenario(_, ask, pid):
        with pytest.raises(TimeoutError):
            await ask("wait to be stopped", 0.1)
        assert await ask("hello") == pid

    with_one_worker(scenario)


def test_a_worker_that_will_not_stop_is_ended_and_replaced():
    async def scenario(_, ask, pid):
        with pytest.raises(TimeoutError):
            await ask("never stop", 0.1)
        assert "busy" in (await ask("hello", 0.05))["error"]
        assert await ask("hello") != pid
        assert not is_running(pid)

    with_one_worker(scenario)


def test_a_worker_that_dies_is_replaced():
    async def scenario(_, ask, pid):
        assert "without an answer" in (await ask("die"))["error"]
        assert await ask("hello") != pid

    with_one_worker(scenario)


def test_a_long_call_lasts_only_while_it_is_asked_for():
    async def scenario(pool, ask, pid):
        long_calls = LongCalls(pool, lapse_seconds=0.6)
        shares = [json.loads((await long_calls.answer(Call("wait to be stopped"))).body) for _ in range(4)]
        assert shares[-1] == {"progress": 0.5, "task": "waiting"}
        assert await ask("hello") == pid

    with_one_worker(scenario)


def test_a_call_with_a_file_is_repeated_by_its_ticket_for_as_long_as_it_lasts():
    async def scenario(pool, ask, pid):
        long_calls = LongCalls(pool, lapse_seconds=0.4)
        first = await long_calls.answer(Call("wait to be stopped", "number=1", b"a large file"))
        ticket = json.loads(first.body)["ticket"]
        again = Call(TICKET_PATH, f"ticket={ticket}")
        replies = [json.loads((await long_calls.answer(again)).body) for _ in range(3)]
        assert replies[-1] == {"progress": 0.5, "task": "waiting", "ticket": ticket}
        assert await ask("hello") == pid
        assert json.loads((await long_calls.answer(again)).body) == {"progress": None, "task": "working"}

    with_one_worker(scenario)


def test_a_long_call_that_is_hung_up_on_at_once_frees_its_worker():
    async def scenario(pool, ask, pid):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(LongCalls(pool, lapse_seconds=60).answer(Call("wait to be stopped")), 0.1)
        assert await ask("hello") == pid

    with_one_worker(scenario)


def test_few_calls_go_on_for_long_together_and_a_quick_one_never_waits_for_them():
    class StandInPool:
        async def answer(self, call, *_):
            await asyncio.sleep(0 if call.path == "quick" else 60)
            return Reply.of("done")

    async def main():
        long_calls = LongCalls(StandInPool(), short_seconds=0.05)
        slow = await asyncio.gather(*(long_calls.answer(Call(path)) for path in "abc"))
        return [json.loads(reply.body) for reply in (*slow, await long_calls.answer(Call("quick")))]

    *slow, quick = asyncio.run(main())
    assert sorted(each["task"] for each in slow) == ["waiting for other work to end", "working", "working"]
    assert quick == "done"


@pytest.fixture
def hurried_client(tmp_path, monkeypatch):
    """Of a server that allows a request three seconds, and whose engine hangs."""
    engine = tmp_path / "engine"
    engine.write_text(HUNG_ENGINE)
    engine.chmod(0o755)
    monkeypatch.setenv("CHESSROUTE_ENGINE", str(engine))
    monkeypatch.setenv("CHESSROUTE_KERNELS", "never")
    listener, address = listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(make_app(seconds=3, long_seconds=3), ws="none", log_config=None))
    thread = Thread(target=server.run, args=([listener],))
    thread.start()
    with httpx.Client(base_url=address.url, timeout=30, trust_env=False) as client:
        any(client.post("/api/route", json=QUICK).is_success for _ in range(10))  # Until a worker is up.
        yield client
    server.should_exit = True
    thread.join()


def comes_true(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_requests_past_their_time_stop_with_their_engine_while_others_are_served(hurried_client, tmp_path):
    post, pid_file = hurried_client.post, tmp_path / "engine.pid"
    with ThreadPoolExecutor() as clients:
        hung = clients.submit(ask_patiently, hurried_client, "advice", fen=chess.STARTING_FEN)
        assert comes_true(pid_file.exists, 3)
        assert post("/api/route", json=QUICK).json()["moves"] == 7
        assert not hung.done()
        endless = post("/api/route", json=ENDLESS)
    assert endless.status_code == 422
    assert all("limit of 3 seconds" in reply.json()["error"] for reply in (endless, hung.result()))
    # Well before the adviser's own patience with the engine would run out.
    assert comes_true(lambda: not is_running(int(pid_file.read_text())), 2.5)
    assert post("/api/route", json=QUICK).json()["moves"] == 7


def test_a_real_worker_gives_up_work_that_is_no_longer_wanted(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_KERNELS", "never")

    async def main():
        async with Pool(most=1) as pool:

            def ask(query, seconds, **options):
                call = Call("/api/route", body=json.dumps(query).encode())
                return pool.answer(call, asyncio.get_running_loop().time() + seconds, **options)

            under_way = asyncio.Event()
            work = asyncio.create_task(ask(ENDLESS, 60, on_progress=lambda _: under_way.set()))
            await asyncio.wait_for(under_way.wait(), 30)
            work.cancel()
            return await ask(QUICK, 5)

    assert asyncio.run(main()).status == 200
