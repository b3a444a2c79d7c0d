"""What `engine=` stands for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import chess
import chess.engine

from chessroute.engine.embedded import EmbeddedEngine
from chessroute.engine.installed import Engine, find_stockfish, running
from chessroute.engine.lines import Searcher
from chessroute.engine.uci import UciSearcher
from chessroute.files.text import PathLike
from chessroute.model.errors import InputError, quoted

EngineLike: TypeAlias = PathLike | chess.engine.SimpleEngine | Searcher | None


@contextmanager
def searcher_for(engine: EngineLike) -> Iterator[Searcher]:
    """What `engine=` stands for. Pass it as `engine=` in turn, so that one process serves many positions."""
    if engine == "auto":
        engine = os.environ.get("CHESSROUTE_ENGINE", "").strip() or "auto"
        engine = find_stockfish() if engine == "auto" else engine
    if isinstance(engine, UciSearcher):
        yield engine
    elif isinstance(engine, chess.engine.SimpleEngine):
        yield Engine(engine)
    elif engine is None or (isinstance(engine, str) and engine.lower() == "none"):
        from chessroute.engine.bundled import tell

        yield EmbeddedEngine(tell)
    elif isinstance(engine, str | os.PathLike) and os.fspath(engine):
        with running(os.fsdecode(engine)) as started:
            yield started
    else:
        raise InputError(
            f"{quoted(engine)} is not an engine; give auto, none, a path or an open SimpleEngine"
        )
