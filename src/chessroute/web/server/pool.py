"""Worker processes, so that work can be stopped for certain while other requests are served."""

import asyncio
import pickle
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from chessroute.model.limits import MAX_REQUEST_SECONDS, MAX_WORKERS
from chessroute.web.messages import LENGTH, Call, Cancel, Progress, Reply, packed

# -P keeps the folder that the user happens to be in off the import path.
WORKER_COMMAND = (sys.executable, "-P", "-m", "chessroute.web.server.worker")

_WARM_WORKERS, _MOST_IDLE_WORKERS = 2, 4
_PATIENCE_SECONDS = 0.25
"""How long calls wait, with every worker busy, before one more is started."""
_GRACE_SECONDS = 0.5

OnProgress = Callable[[Progress], None]
_Outcome = TypeVar("_Outcome")


class _WorkerLostError(Exception):
    """The process has ended, perhaps at the hands of a system that was short of memory."""


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self.process, self._input, self._output = process, process.stdin, process.stdout

    @classmethod
    async def started(cls, command: Sequence[str]) -> "_Worker":
        """In a session of its own, since Ctrl-C is for the server to handle."""
        pipe = asyncio.subprocess.PIPE
        return cls(
            await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        )

    def send(self, message: Call | Cancel) -> None:
        self._input.write(packed(message))

    async def reply(self, on_progress: OnProgress | None = None) -> Reply:
        while True:
            try:
                (length,) = LENGTH.unpack(await self._output.readexactly(LENGTH.size))
                message: Reply | Progress = pickle.loads(await self._output.readexactly(length))
            except asyncio.IncompleteReadError:
                raise _WorkerLostError from None
            if isinstance(message, Reply):
                return message
            if on_progress:
                on_progress(message)

    async def end(self) -> None:
        """Asked first, so that it can end its engine. Failing that, an engine quits when its input closes."""
        self._input.close()
        with suppress(ProcessLookupError):
            self.process.terminate()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended(), _GRACE_SECONDS)
                return
            self.process.kill()
        await self._ended()

    async def _ended(self) -> None:
        await self._output.read()  # The loop reports the end only once the pipe is empty.
        await self.process.wait()


class Pool:
    """A few warm workers, and more while those are all busy. Use it in `async with`."""

    def __init__(self, command: Sequence[str] = WORKER_COMMAND, most: int = MAX_WORKERS) -> None:
        self._command, self._most = command, most
        self._workers: set[_Worker] = set()
        # The worker that was used last has the warmest caches.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._starting = 0
        self._last_freed = 0.0
        self._chores: set[asyncio.Task[Any]] = set()

    async def __aenter__(self) -> "Pool":
        for _ in range(min(_WARM_WORKERS, self._most)):
            self._start_worker()
        return self

    async def __aexit__(self, *_: object) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await asyncio.gather(*(worker.end() for worker in self._workers))

    async def answer(self, call: Call, deadline: float, on_progress: OnProgress | None = None) -> Reply:
        """The work stops if this is cancelled, or raises TimeoutError at the deadline, in the loop's time."""
        try:
            async with asyncio.timeout_at(deadline):
                worker = await self._idle_worker()
        except TimeoutError:
            return Reply.refusal("the server is busy; try again", 503)
        worker.send(call)
        work = self._do(self._finish(worker, on_progress))
        try:
            async with asyncio.timeout_at(deadline):
                return await asyncio.shield(work)
        finally:
            if not work.done():
                worker.send(Cancel())
                self._do(self._enforce_stop(worker, work, deadline))

    async def _idle_worker(self) -> _Worker:
        while True:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    worker = await self._idle.get()
            except TimeoutError:
                is_stuck = _now() - self._last_freed >= _PATIENCE_SECONDS
                if is_stuck and not self._starting and len(self._workers) < self._most:
                    self._start_worker()
                continue
            if worker.process.returncode is None:
                return worker
            self._replace(worker)

    async def _finish(self, worker: _Worker, on_progress: OnProgress | None) -> Reply:
        try:
            reply = await worker.reply(on_progress)
        except _WorkerLostError:
            self._replace(worker)
            return Reply.refusal("the work ended without an answer; the machine may be short of memory", 500)
        self._free(worker)
        return reply

    async def _enforce_stop(self, worker: _Worker, work: asyncio.Task[Reply], deadline: float) -> None:
        """Work that was dropped early still gets a request's time, as it may be Numba's one compile."""
        seconds = min(max(deadline - _now(), 0), MAX_REQUEST_SECONDS) + _GRACE_SECONDS
        await asyncio.wait([work], timeout=seconds)
        if not work.done():
            work.cancel()
            await asyncio.wait([work])
            await self._retire(worker)

    async def _retire(self, worker: _Worker) -> None:
        await worker.end()
        self._replace(worker)

    def _replace(self, worker: _Worker) -> None:
        self._workers.discard(worker)
        if len(self._workers) < _WARM_WORKERS:
            self._start_worker()

    def _start_worker(self) -> None:
        self._starting += 1
        self._do(self._admit_worker())

    async def _admit_worker(self) -> None:
        try:
            worker = await _Worker.started(self._command)
            self._workers.add(worker)
            await worker.reply()
            self._free(worker)
        except _WorkerLostError:
            self._workers.discard(worker)
        finally:
            self._starting -= 1

    def _free(self, worker: _Worker) -> None:
        self._last_freed = _now()
        if self._idle.qsize() < _MOST_IDLE_WORKERS:
            self._idle.put_nowait(worker)
        else:
            self._do(self._retire(worker))

    def _do(self, chore: Coroutine[Any, Any, _Outcome]) -> asyncio.Task[_Outcome]:
        """The loop holds tasks only weakly."""
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
        return task


def _now() -> float:
    return asyncio.get_running_loop().time()
