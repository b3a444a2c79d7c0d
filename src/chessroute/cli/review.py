"""`chessroute review`."""

from typing import Any

import click

from chessroute.api.review import review
from chessroute.cli import options
from chessroute.cli.advise import book_option, engine_option, thorough_option
from chessroute.cli.console import flag_name, say, show, write_output
from chessroute.cli.position_options import game_options
from chessroute.model.messages import Command, Option, with_messages_worded


@click.command("review")
@click.argument("source", metavar="GAME")
@click.option("--side", type=click.Choice(("white", "black"), case_sensitive=False), help="Only this player.")
@options.number_option("--top", "How many moments.  [default: 5]", default=5)
@thorough_option
@engine_option
@book_option
@game_options
@options.json_option
@options.output_option(".html, .pgn, .svg or .png")
def command(source: str, game: int | None, as_json: bool, output: str | None, **flags: Any) -> None:
    """Show the moments of a game that have most to teach.

    GAME is PGN or moves: as text, a file, or - for standard input. -o FILE.html writes a handout, and
    -o FILE.pgn the game with comments, arrows and variations.

    \b
    Example:
      chessroute review "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#" --side black -o annotated.pgn
    """
    result = review(source, number=game, **flags)
    write_output(result, output)
    result = with_messages_worded(result, _flag_name)
    if as_json:
        show(result, as_json=True)
        return
    say(result.heading)
    for moment in result.moments:
        say("")
        show(moment, as_json=False)
    say("\n".join(["", *result.warnings, result.footnote]))


def _flag_name(means: Option | Command) -> str | None:
    """`flag_name` for this command, whose `--game` is `number` in Python, where `game` is the game itself."""
    return flag_name(Option("game") if means.name == "number" else means)
