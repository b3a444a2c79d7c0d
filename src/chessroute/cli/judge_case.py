"""`chessroute judge` on one case, which comes from standard input."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import islice

import click

from chessroute.cli.console import complain, say
from chessroute.exercises.marking import Exercise
from chessroute.files.text import read_lines
from chessroute.model.errors import ChessrouteError
from chessroute.notices import notify

_WAIT_FOR_MORE_SECONDS = 0.2


def answer_case(exercise: Exercise, pupil: str | None, prompts: bool, output: str | None) -> bool:
    """Answer the case on standard input, or mark the pupil's answer to it. False if that is wrong."""
    words = (word for line in read_lines("-") for word in line.split())
    is_typed = sys.stdin and sys.stdin.isatty()
    case: list[str] = []

    def ask(prompt: str, count: int) -> list[str]:
        if prompts or is_typed:
            click.echo(prompt, nl=False, err=exercise.prompts_on_stderr)
        case.extend(given := list(islice(words, count)))
        return given

    found = exercise.solve(ask)
    if output is not None and found is None:
        complain("there is no picture for invalid input")
    elif output is not None and found is not None:
        from chessroute.api.drawing import draw

        draw(found, output)
    fault = None if pupil is None else exercise.fault_in(pupil, " ".join(case), found)
    say(exercise.output(found) if pupil is None else f"wrong: {fault}" if fault else "correct")
    if not is_typed and _goes_on(words):
        notify("only the first case was read, and the rest of the input is ignored; give one case at a time")
    return not fault


def _goes_on(words: Iterator[str]) -> bool:
    """Whether standard input holds another word. A writer that keeps the pipe open is not waited for."""
    with ExitStack() as restore:
        with suppress(OSError, AttributeError):
            if not select.select([stdin := sys.stdin.fileno()], [], [], _WAIT_FOR_MORE_SECONDS)[0]:
                restore.callback(os.set_blocking, stdin, os.get_blocking(stdin))
                os.set_blocking(stdin, False)
        try:
            return next(words, None) is not None
        except ChessrouteError:
            return True
