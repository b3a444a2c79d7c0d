"""`chessroute review`."""

from pathlib import Path

import click

from chessroute.api.drawing import draw
from chessroute.api.review import review
from chessroute.cli import options
from chessroute.cli.advise import engine_option
from chessroute.cli.console import say, show
from chessroute.cli.position_options import game_options
from chessroute.files.output import suffix_among, write_file
from chessroute.files.text import source_name
from chessroute.model.errors import InputError
from chessroute.model.step import Color


@click.command("review")
@click.argument("source", metavar="GAME")
@click.option("--side", type=click.Choice(("white", "black"), case_sensitive=False), help="Only this player.")
@click.option(
    "--top", type=click.IntRange(min=1), default=5, metavar="N", help="How many moments.  [default: 5]"
)
@engine_option
@game_options
@options.json_option
@options.output_option(".pgn, .svg or .png")
def command(
    source: str,
    side: Color | None,
    top: int,
    engine: str,
    game: int | None,
    language: str | None,
    encoding: str | None,
    as_json: bool,
    output: str | None,
) -> None:
    """Show where a game's moves differ most from the advice.

    GAME is PGN or moves: as text, a file, or - for standard input. -o FILE.pgn writes the game with the
    moments added as comments and arrows.

    \b
    Example:
      chessroute review "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#" --side black -o annotated.pgn
    """
    suffix = None if output is None else suffix_among(output, (".pgn", ".svg", ".png"))
    if output is not None and _is_same_file(source, output):
        raise InputError(f"-o would replace {source_name(source)}, which is being read; name a new file")
    result = review(
        source, side=side, top=top, engine=engine, number=game, language=language, encoding=encoding
    )
    if output is not None and suffix == ".pgn":
        write_file(output, result.pgn)
    elif output is not None:
        draw(result, output)
    if as_json:
        show(result, as_json=True)
        return
    say(result.title)
    for moment in result.moments:
        say("")
        show(moment, as_json=False)
    say(f"\n{result.footnote}")


def _is_same_file(source: str, output: str) -> bool:
    """The file's other games would be lost."""
    try:
        return Path(source).samefile(output)
    except (OSError, ValueError):
        return False
