"""`chessroute judge` on one case, which comes from standard input."""

import select
import sys
import time
from collections.abc import Iterator
from itertools import islice

import click

from chessroute.cli.console import complain, say, write_output
from chessroute.exercises.marking import Exercise
from chessroute.files.encodings import Decoder
from chessroute.files.text import decode_lines, read_chunks, source_name
from chessroute.model.errors import ChessrouteError
from chessroute.notices import notify

_WAIT_FOR_MORE_SECONDS = 0.2


def answer_case(exercise: Exercise, pupil: str | None, prompts: bool, output: str | None) -> bool:
    """Answer the case on standard input, or mark the pupil's answer to it. False if that is wrong."""
    chunks, is_solved = read_chunks("-", name := source_name("-")), False
    # Once the case is solved, a writer that keeps the pipe open is not waited for.
    arriving = iter(lambda: b"" if is_solved and _is_silent() else next(chunks, b""), b"")
    words = (word for line in decode_lines(arriving, Decoder(name)) for word in line.split())
    is_typed = sys.stdin and sys.stdin.isatty()
    case: list[str] = []

    def ask(prompt: str, count: int) -> list[str]:
        if prompts or is_typed:
            click.echo(prompt, nl=False, err=exercise.prompts_on_stderr)
        case.extend(given := list(islice(words, count)))
        return given

    found, is_solved = exercise.solve(ask), True
    if found is not None:
        write_output(found, output)
    elif output is not None:
        complain("there is no picture for invalid input")
    fault = None if pupil is None else exercise.fault_in(pupil, " ".join(case), found)
    say(exercise.output(found) if pupil is None else f"wrong: {fault}" if fault else "correct")
    if not is_typed and _goes_on(words):
        notify("only the first case was read, and the rest of the input is ignored; give one case at a time")
    return not fault


def _goes_on(words: Iterator[str]) -> bool:
    try:
        return next(words, None) is not None
    except ChessrouteError:
        return True


def _is_silent() -> bool:
    """Whether standard input is a pipe that stays open, and brings nothing for a moment."""
    try:
        if sys.platform == "win32":
            import _winapi
            import msvcrt

            # There `select` takes only sockets. This fails at once for a file or a closed pipe.
            pipe = msvcrt.get_osfhandle(sys.stdin.fileno())
            if not _winapi.PeekNamedPipe(pipe)[0]:
                time.sleep(_WAIT_FOR_MORE_SECONDS)
            return not _winapi.PeekNamedPipe(pipe)[0]
        return not select.select([sys.stdin], [], [], _WAIT_FOR_MORE_SECONDS)[0]
    except OSError:
        return False
