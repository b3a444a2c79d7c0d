"""What the commands that take a POSITION or a GAME share."""

from collections.abc import Iterator

import click

from chessroute.api.reading import positions_or_errors
from chessroute.api.serialize import json_line
from chessroute.cli.console import BAD_INPUT, complain, say
from chessroute.cli.options import together
from chessroute.model.errors import InputError
from chessroute.positions.position import Position

game_options = together(
    click.option(
        "--game", type=click.IntRange(min=1), metavar="N", help="Which game of a file.  [default: 1]"
    ),
    click.option(
        "--language", metavar="NAME", help="The piece letters: en, de, pl, fr, es, it, nl, ru or uk."
    ),
)
"""Pass the values to `api.reading.game_from`, as `number` and `language`."""

position_options = together(
    game_options,
    click.option("--move", metavar="12w|12b", help="The position before this move.  [default: the last]"),
)
"""Pass the values to `chosen_positions`."""


def chosen_positions(
    position: str,
    *,
    game: int | None,
    move: str | None,
    language: str | None,
    as_json: bool = False,
    output: str | None = None,
) -> Iterator[Position]:
    """Each position to answer. Unless the answer is JSON, a line that says which it is has been printed.

    In a list of FENs a bad line is reported and the others still run; the command then ends as bad input.
    """
    failed = False
    for index, each in enumerate(positions_or_errors(position, game=game, move=move, language=language)):
        if isinstance(each, InputError):
            failed = True
            complain(each)
            if as_json:
                say(json_line({"error": str(each)}))
            continue
        if output is not None and game is None and (index or each.line_number):
            raise InputError("-o draws one position, but there are several; pick one with --game")
        if not as_json:
            say(f"\n{each}" if index else str(each))
        yield each
    if failed:
        click.get_current_context().exit(BAD_INPUT)
