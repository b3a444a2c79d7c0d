"""Work that outlasts one request. It goes on only while the page keeps repeating its question."""

import asyncio

from chessroute.model.limits import MAX_LONG_CALL_SECONDS, MAX_LONG_CALLS
from chessroute.web.messages import Call, Reply
from chessroute.web.server.pool import Pool

_WAIT_SECONDS, _LAPSE_SECONDS = 0.5, 3.0


class _Job:
    def __init__(self, pool: Pool, call: Call) -> None:
        self.share = 0.0
        self.lapse: asyncio.TimerHandle | None = None
        self.task = asyncio.create_task(self._run(pool, call))

    async def _run(self, pool: Pool, call: Call) -> Reply:
        deadline = asyncio.get_running_loop().time() + MAX_LONG_CALL_SECONDS
        try:
            return await pool.answer(call, deadline, self._note)
        except TimeoutError:
            return Reply.refusal(f"the work is past the limit of {MAX_LONG_CALL_SECONDS} seconds", 422)

    def _note(self, share: float) -> None:
        self.share = share


class LongCalls:
    def __init__(self, pool: Pool, lapse_seconds: float = _LAPSE_SECONDS) -> None:
        self._pool, self._lapse_seconds = pool, lapse_seconds
        self._jobs: dict[Call, _Job] = {}

    async def answer(self, call: Call) -> Reply:
        """The reply if it comes soon, and otherwise `{"progress": share}`."""
        job = self._jobs.get(call)
        if job is None:
            if sum(not each.task.done() for each in self._jobs.values()) >= MAX_LONG_CALLS:
                await asyncio.sleep(_WAIT_SECONDS)
                return Reply.of({"progress": 0})
            job = self._jobs[call] = _Job(self._pool, call)
        if job.lapse:
            job.lapse.cancel()
        job.lapse = asyncio.get_running_loop().call_later(self._lapse_seconds, self._drop, call)
        await asyncio.wait([job.task], timeout=min(_WAIT_SECONDS, self._lapse_seconds / 2))
        return job.task.result() if job.task.done() else Reply.of({"progress": job.share})

    def _drop(self, call: Call) -> None:
        self._jobs.pop(call).task.cancel()
