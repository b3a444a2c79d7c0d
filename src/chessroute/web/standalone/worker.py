"""What the Worker's script calls: one call at a time, answered while the page still wants it."""

import json
import logging
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol

from chessroute.web.calls.engine import choose_engine
from chessroute.web.calls.watching import answer_watched, stop_unless
from chessroute.web.messages import Call, Reply
from chessroute.web.standalone.parts import PartFinder, PartNeeded

if TYPE_CHECKING:
    from chessroute.engine.lines import Searcher

_WAY_OUT = "The installed chessroute program can do more than this page"


class Host(Protocol):
    """What the Worker's script does for Python."""

    tell_engine: Callable[[str], str] | None
    """None until the engine's part is loaded."""

    def is_wanted(self) -> bool: ...

    def send_progress(self, task: str, share: float | None) -> None: ...


class Worker:
    def __init__(self, host: Host, parts_by_module: str) -> None:
        """`parts_by_module` is JSON: for each package that may be imported, the part that holds it."""
        self._host = host
        sys.meta_path.append(PartFinder(json.loads(parts_by_module)))
        # The page shows the notices that matter, and the console none.
        logging.lastResort = logging.NullHandler()
        choose_engine(lambda: nullcontext(self._engine()))

    def answer(self, name: str, query: str, body: memoryview) -> Reply | str:
        """The reply, or the name of a part that must be loaded first."""
        call, host = Call(f"/_ui/{name}", query, bytes(body)), self._host
        try:
            reply = answer_watched(
                call, host.is_wanted, lambda each: host.send_progress(*each), "the browser's console"
            )
        except PartNeeded as needed:
            return needed.part
        if reply.status == 422:
            refusal = json.loads(reply.body)
            reply = Reply.of(refusal | {"error": f"{refusal['error'].rstrip('.')}. {_WAY_OUT}"})
        # As over HTTP, a refused question is no failure.
        return reply._replace(status=200) if reply.status == 400 else reply

    def _engine(self) -> "Searcher":
        from chessroute.engine.embedded import EmbeddedEngine

        tell_engine = self._host.tell_engine
        if tell_engine is None:
            raise PartNeeded("stockfish")

        def tell(commands: str) -> str:
            stop_unless(self._host.is_wanted())
            return tell_engine(commands)

        return EmbeddedEngine(tell)
