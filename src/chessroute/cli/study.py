"""`chessroute study`."""

from pathlib import Path
from typing import Any, get_args

import click

from chessroute.api.drawing import draw
from chessroute.api.study import study
from chessroute.cli import options
from chessroute.cli.advise import book_option, engine_option, thorough_option
from chessroute.cli.console import remark, say, show, show_picture
from chessroute.cli.position_options import language_option
from chessroute.reading.clocks import Speed

_LICHESS_CHAPTERS = 64


@click.command("study")
@click.argument("source", metavar="GAMES")
@click.option(
    "--player",
    metavar="NAME",
    multiple=True,
    help="Whose games. Repeat it for one person's other names.  [default: the name that is in every game]",
)
@click.option(
    "--speed",
    type=click.Choice(get_args(Speed), case_sensitive=False),
    multiple=True,
    help="Only the games of this speed. It may repeat.",
)
@thorough_option
@engine_option
@book_option
@language_option
@options.encoding_option
@options.json_option
@options.output_option(".html, .pgn, .json, .svg or .png", multiple=True)
def command(source: str, as_json: bool, output: tuple[str, ...], **flags: Any) -> None:
    """Find what recurs in one player's games, and make exercises of it.

    GAMES is PGN: as text, a file, or - for standard input. -o FILE.html writes a report to print, -o FILE.pgn
    a study for lichess, and -o FILE.json a deck to practise with. A game is searched only once, so a run
    that was interrupted goes on where it stopped.

    \b
    Example:
      chessroute study '[White "Ann"] [Black "Bo"] 1. e4 e5 2. Nf3 Qg5 3. Nxg5' --player Bo -o report.html
    """
    result = study(source, **flags)
    for path in output:
        draw(result, path)
        if Path(path).suffix.lower() == ".pgn" and len(result.cards) > _LICHESS_CHAPTERS:
            remark(f"a lichess study holds {_LICHESS_CHAPTERS} chapters; the most useful cards come first")
    if as_json:
        show(result, as_json=True)
        return
    say(result.overview)
    for finding in result.findings:
        say(f"\n{finding.title}. {finding.text}\n")
        show_picture(finding, as_json=False, output=None)
        say("\n".join(map(str, finding.examples)))
    for lesson in result.schemes:
        say(f"\n{lesson}")
    say(f"\n{result.stock}\n{result.footnote}")
