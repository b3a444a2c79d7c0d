"""The `chessroute` command for the page's tests: its server does no work twice, and none ahead of need.

With the argument `worker`, it is one of that server's workers.
"""

import sys

from chessroute.files.cache import Cache
from chessroute.web.server.pool import Pool


class RememberingPool(Pool):
    """Every call only reads, so its answer holds for any later test."""

    def __init__(self):
        super().__init__([sys.executable, __file__, "worker"], most=2)
        self._replies = {}

    async def answer(self, call, *how):
        reply = self._replies.get(call) or await super().answer(call, *how)
        if reply.status == 200:
            self._replies[call] = reply
        return reply


def remembering(tell):
    """The searches are kept on disk, for every worker of the run."""
    kept = Cache("searches")

    def told(commands):
        if not (said := kept.load(commands)):
            kept.save(commands, said := tell(commands).encode())
        return said.decode()

    return told


def work():
    from chessroute.engine import bundled
    from chessroute.web.server import worker

    bundled.tell, worker.load_kernels = remembering(bundled.tell), lambda: None
    worker.main()


def serve():
    from chessroute.cli import main
    from chessroute.web.server import app, guards

    app.Pool = RememberingPool
    guards._HEADERS["Cache-Control"] = "max-age=3600"  # No file changes during a run.
    main()


if __name__ == "__main__":
    work() if sys.argv[1] == "worker" else serve()
