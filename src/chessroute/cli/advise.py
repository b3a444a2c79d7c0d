"""`chessroute advise`."""

from functools import partial
from typing import Any

import click

from chessroute.api.advice import advise
from chessroute.api.books import book_for
from chessroute.api.searchers import searcher_for
from chessroute.cli import options
from chessroute.cli.console import show
from chessroute.cli.handouts import gathering
from chessroute.cli.position_options import answers_for, pop_reading_choices, position_options

engine_option = click.option(
    "--engine",
    default="auto",
    metavar="PATH|none",
    help="A UCI engine, or none for the Stockfish that comes with chessroute."
    "  [default: CHESSROUTE_ENGINE, or an installed Stockfish, or none]",
)
book_option = click.option(
    "--book",
    metavar="GAMES|none",
    help="Draw schemes from these games.  [default: CHESSROUTE_BOOK, or the masters' games]",
)
thorough_option = click.option("--thorough", is_flag=True, help="Search every move far deeper.")


@click.command("advise")
@click.argument("position")
@click.option("--plan", metavar="ROUTE", help="Judge a plan of your own, such as Nd2-f1-g3, beside the best.")
@click.option("--start", metavar="SQUARE", help="Plans for this man only.")
@options.number_option("--top", "How many plans.  [default: 3]", default=3)
@options.number_option("--min-moves", "Only plans of N moves or more.", default=1)
@engine_option
@book_option
@position_options
@options.json_option
@options.output_option(".html, .pgn, .svg or .png")
def command(
    position: str, engine: str, book: str | None, as_json: bool, output: str | None, **flags: Any
) -> None:
    """Say which piece should go where, by what route, and why.

    POSITION is FEN, EPD, PGN or moves: as text, a file, or - for standard input. This is for study, analysis
    and games where help is agreed. Using it in a rated game is cheating. -o FILE.html or FILE.pgn
    makes a handout of every position in a list.

    In an ending the result comes first, if it can be proved: with up to four men, in many pawn endings, or
    from the Syzygy files in the folder that CHESSROUTE_SYZYGY names.

    \b
    Example:
      chessroute advise "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7"
      chessroute advise "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6" --plan "Nbd2-f1-g3"
      chessroute advise "8/5pk1/6p1/8/P7/6P1/1r3PK1/3R4 w" --min-moves 2 --engine none
    """
    reading = pop_reading_choices(flags)
    with searcher_for(engine) as searcher, gathering(output) as (answers, picture):
        adviser = partial(advise, engine=searcher, book=book_for(book), **reading, **flags)
        for advice in answers_for(position, adviser, as_json=as_json, output=picture, **reading):
            answers.append(advice)
            show(advice, as_json=as_json, output=picture)
