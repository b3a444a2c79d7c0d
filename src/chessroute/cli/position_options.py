"""What the commands that take a POSITION or a GAME share."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, Unpack

import click

from chessroute.api.serialize import json_line
from chessroute.cli.console import BAD_INPUT, complain, in_flags, say, status_for
from chessroute.cli.options import encoding_option, number_option, together
from chessroute.model.errors import InputError, LimitError
from chessroute.reading.position import BadLine, Position
from chessroute.reading.source_reader import ReadingChoices, SourceReader

_Answer = TypeVar("_Answer")

language_option = click.option(
    "--language", metavar="NAME", help="The piece letters: en, de, pl, fr, es, it, nl, ru or uk."
)

game_options = together(
    number_option("--game", "Which game of a file.  [default: 1]"),
    language_option,
    encoding_option,
)
"""Pass the values to `api.reading.game_from`, as `number`, `language` and `encoding`."""

position_options = together(
    game_options,
    click.option("--move", metavar="12w|12b", help="The position before this move.  [default: the last]"),
)
"""`pop_reading_choices` takes their values, for `answers_for`."""


def pop_reading_choices(flags: dict[str, Any]) -> dict[str, Any]:
    """Take the values of `position_options` out of a command's flags."""
    return {name: flags.pop(name) for name in ReadingChoices.__annotations__}


def answers_for(
    position: str,
    answer: Callable[[Position], _Answer],
    *,
    as_json: bool,
    output: str | None,
    **choices: Unpack[ReadingChoices],
) -> Iterator[_Answer]:
    """The answer for each position. Before each, unless it is to be JSON, a line says which position it is.

    In a list of FENs, a line that is bad or past a limit is reported, and the others still run. The command
    then ends with the status of such an error.
    """
    statuses = []
    for index, each in enumerate(SourceReader(position, **choices).positions_or_errors()):
        if output is not None and each.line_number:
            raise InputError("-o draws one position, but there are several; pick one with --game")
        try:
            found = each if isinstance(each, BadLine) else answer(each)
            status = BAD_INPUT
        except (InputError, LimitError) as error:
            if (number := each.line_number) is None:
                raise
            found, status = BadLine(number, error.message.about(f"line {number}")), status_for(error)
        if isinstance(found, BadLine):
            statuses.append(status)
            complain(found.error)
            if as_json:
                say(json_line(found._asdict() | {"error": in_flags(found.error)}))
            continue
        if not as_json:
            say(f"\n{each}" if index else str(each))
        yield found
    if statuses:
        click.get_current_context().exit(min(statuses))
