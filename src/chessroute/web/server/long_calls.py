"""Work that outlasts one request. It goes on only while the page keeps repeating its question."""

import asyncio
import secrets

from chessroute.model.limits import MAX_LONG_CALL_SECONDS, MAX_LONG_CALLS, MAX_REQUEST_SECONDS
from chessroute.web.messages import Call, Progress, Reply
from chessroute.web.server.pool import Pool

TICKET_PATH = "/_ui/ticket"
"""A call that came with a file is repeated here, by the ticket that it was given and without the file."""

_ONE_FOR_EACH_CORE = "/_ui/practice-study"
"""The page sends these by the machine's size, and they wait for no place."""
_WAIT_SECONDS, _LAPSE_SECONDS = 0.5, 3.0
_BYTES_FOR_A_SECOND = 2 * 2**20
"""A call with a large file lapses later: the page may be slow to get over sending it, and again next time."""


class _Job:
    task: asyncio.Task[Reply]

    def __init__(self) -> None:
        self.progress = Progress("working", None)
        self.lapse: asyncio.TimerHandle | None = None
        self.times_asked = 0
        self.ticket = secrets.token_hex(8)

    def note(self, progress: Progress) -> None:
        self.progress = progress


class LongCalls:
    """Each call starts at once, and has `seconds` in all. Only a few go on past `short_seconds` together."""

    def __init__(
        self,
        pool: Pool,
        seconds: float = MAX_LONG_CALL_SECONDS,
        short_seconds: float = MAX_REQUEST_SECONDS,
        lapse_seconds: float = _LAPSE_SECONDS,
    ) -> None:
        self._pool = pool
        self._seconds, self._short_seconds, self._lapse_seconds = seconds, short_seconds, lapse_seconds
        self._jobs: dict[Call, _Job] = {}
        self._places = asyncio.Semaphore(MAX_LONG_CALLS)

    async def answer(self, call: Call) -> Reply:
        """The reply if it comes soon, and otherwise how far the work has got."""
        if call.path == TICKET_PATH:
            held = [each for each, job in self._jobs.items() if call.query == f"ticket={job.ticket}"]
            # An answer with no ticket has the page send its file again.
            return await self.answer(held[0]) if held else Progress("working", None).reply()
        job = self._jobs.get(call)
        if job is None:
            job = self._jobs[call] = _Job()
            job.task = asyncio.create_task(self._run(call, job))
        job.times_asked += 1
        if job.lapse:
            job.lapse.cancel()
        lapse_seconds = self._lapse_seconds + len(call.body) / _BYTES_FOR_A_SECOND
        job.lapse = asyncio.get_running_loop().call_later(lapse_seconds, self._drop, call, job)
        try:
            await asyncio.wait([job.task], timeout=min(_WAIT_SECONDS, self._lapse_seconds / 2))
        except asyncio.CancelledError:
            # Young work makes way for the next question at once. Older work outlasts a reload.
            if job.times_asked == 1:
                self._drop(call, job)
            raise
        if not job.task.done() or job.task.cancelled():
            return job.progress.reply(**{"ticket": job.ticket} if call.query else {})
        self._drop(call, job)
        return job.task.result()

    def _drop(self, call: Call, job: _Job) -> None:
        job.task.cancel()
        if self._jobs.get(call) is job:
            del self._jobs[call]

    async def _run(self, call: Call, job: _Job) -> Reply:
        if call.path == _ONE_FOR_EACH_CORE:
            return await self._work(call, job)
        work = asyncio.create_task(self._work(call, job))
        try:
            await asyncio.wait([work], timeout=self._short_seconds)
            if work.done():
                return work.result()
            must_wait = self._places.locked()
            if must_wait:
                work.cancel()
                job.note(Progress("waiting for other work to end", None))
            async with self._places:
                return await (self._work(call, job) if must_wait else work)
        finally:
            work.cancel()

    async def _work(self, call: Call, job: _Job) -> Reply:
        try:
            return await self._pool.answer(call, asyncio.get_running_loop().time() + self._seconds, job.note)
        except TimeoutError:
            limit = f"the limit of {self._seconds:g} seconds"
            return Reply.refusal(f"the work is past {limit}; the command line has no such limit", 422)
