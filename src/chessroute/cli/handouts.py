"""A handout of several positions, for `chessroute advise`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from chessroute.adviser.advice import Advice
from chessroute.api.drawing import draw


@contextmanager
def gathering(output: str | None) -> Iterator[tuple[list[Advice], str | None]]:
    """Gives a list for the answers, and `output` if that is a picture, which is left to the caller.

    A handout is written from the list once every position has been tried, even if some lines were bad.
    """
    answers: list[Advice] = []
    if output is None or Path(output).suffix.lower() not in (".html", ".pgn"):
        yield answers, output
        return
    try:
        yield answers, None
    except click.exceptions.Exit:
        if answers:
            draw(answers, output)
        raise
    draw(answers, output)
