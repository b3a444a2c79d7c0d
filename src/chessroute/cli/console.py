"""What every command shares in talking to the terminal: answers, errors and progress."""

import os
import sys
from collections.abc import Sequence

from chessroute.cli.names import COMMANDS
from chessroute.cli.process import abandon
from chessroute.cli.progress_bar import clear_progress
from chessroute.model.betza import BetzaError
from chessroute.model.errors import ChessrouteError, LimitError
from chessroute.model.messages import Command, Message, Option, with_messages_worded, worded
from chessroute.model.printable import printable
from chessroute.model.result import Result

NO_ROUTE, BAD_INPUT, PAST_LIMIT = 1, 2, 3
# As a shell reports SIGINT and SIGPIPE.
INTERRUPTED, CLOSED_PIPE = 130, 141


def status_for(error: ChessrouteError) -> int:
    return PAST_LIMIT if isinstance(error, LimitError) else BAD_INPUT


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def flag_name(means: Option | Command) -> str | None:
    """What the command line calls a setting or a command. Some functions have no command."""
    if isinstance(means, Command):
        return f"`chessroute {means.name}`" if means.name in COMMANDS else None
    flag = f"--{'no-' * (means.value is False)}{means.name.replace('_', '-')}"
    return flag if means.value is None or isinstance(means.value, bool) else f"{flag} {means.value}"


def in_flags(text: str) -> str:
    return worded(text, flag_name)


def remark(notice: str) -> None:
    """Print a line beside the answers."""
    clear_progress()
    try:
        print(_printable_lines(in_flags(notice)), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def complain(error: ChessrouteError | str) -> None:
    """Print what has gone wrong, under the program's name."""
    remark(Message(error if isinstance(error, str) else error.message).about("chessroute"))
    if isinstance(error, BetzaError) and len(error.text) < 70:
        remark(f"  {error.text}\n  {' ' * error.index}^")


def say(text: str) -> None:
    """Print one answer, or one part of it."""
    _write(_printable_lines(text))


def _write(text: str) -> None:
    if sys.stdout.isatty():
        clear_progress()
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def show(result: Result, *, as_json: bool, output: str | None = None, text: str | None = None) -> None:
    """Draw the result into `output`, and print it: as JSON, or as its diagrams and then its words."""
    result = with_messages_worded(result, flag_name)
    show_picture(result, as_json=as_json, output=output)
    if as_json:
        from chessroute.api.serialize import json_line, to_json

        _write(json_line(to_json(result)))
    else:
        say(str(result) if text is None else text)


def show_picture(results: Result | Sequence[Result], *, as_json: bool, output: str | None) -> None:
    """Draw into `output`, and on the terminal unless the answer is JSON."""
    write_output(results, output)
    if not as_json:
        from chessroute.render.artists import picture_of
        from chessroute.render.text import picture_text

        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if diagrams := picture_text(picture_of(results), colour=colour):
            _write(f"{diagrams}\n")


def write_output(results: Result | Sequence[Result], output: str | None) -> None:
    """Write the file that `-o` names, if it names one."""
    if output is not None:
        from chessroute.api.drawing import draw

        draw(results, output)
