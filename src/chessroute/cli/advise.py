"""`chessroute advise`."""

from typing import Any

import click

from chessroute.api.advice import advise, searcher_for
from chessroute.api.serialize import json_line
from chessroute.cli import options
from chessroute.cli.console import BAD_INPUT, complain, say, show
from chessroute.cli.position_options import chosen_positions, position_options
from chessroute.files.output import suffix_among
from chessroute.model.errors import InputError

engine_option = click.option(
    "--engine",
    default="auto",
    metavar="PATH|none",
    help="A UCI engine.  [default: CHESSROUTE_ENGINE, or Stockfish if it is installed]",
)


@click.command("advise")
@click.argument("position")
@click.option("--start", metavar="SQUARE", help="Plans for this man only.")
@click.option(
    "--top", type=click.IntRange(min=1), default=3, metavar="N", help="How many plans.  [default: 3]"
)
@click.option(
    "--min-moves", type=click.IntRange(min=1), default=1, metavar="N", help="Only plans of N moves or more."
)
@engine_option
@position_options
@options.json_option
@options.output_option()
def command(
    position: str,
    engine: str,
    game: int | None,
    move: str | None,
    language: str | None,
    as_json: bool,
    output: str | None,
    **flags: Any,
) -> None:
    """Say which piece should go where, by what route, and why.

    POSITION is FEN, EPD, PGN or moves: as text, a file, or - for standard input. This is for study, analysis
    and games where help is agreed. Using it in a rated game is cheating.

    \b
    Example:
      chessroute advise "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7"
      chessroute advise "8/5pk1/6p1/8/P7/6P1/1r3PK1/3R4 w" --min-moves 2 --engine none
    """
    if output is not None:
        suffix_among(output, (".svg", ".png"))
    failed = False
    with searcher_for(engine) as searcher:
        for each in chosen_positions(
            position, game=game, move=move, language=language, as_json=as_json, output=output
        ):
            try:
                show(advise(each, engine=searcher, move=move, **flags), as_json=as_json, output=output)
            except InputError as error:
                if each.line_number is None:
                    raise
                failed, message = True, f"line {each.line_number}: {error}"
                complain(message)
                if as_json:
                    say(json_line({"error": message}))
    if failed:
        click.get_current_context().exit(BAD_INPUT)
