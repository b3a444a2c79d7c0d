"""`chessroute collect`."""

from typing import Any

import click

from chessroute.api.puzzles import collect
from chessroute.cli import options
from chessroute.cli.setups import setup_options, show_solution, solver_flags
from chessroute.model.board import parse_squares_on


@click.command("collect")
@click.argument("setup")
@click.argument("stars", metavar="STAR...", nargs=-1)
@click.option("--in-order", is_flag=True, help="The stars are plain squares, to visit in turn.")
@click.option("--drill", is_flag=True, help="Visit every safe square: right to left, from the top down.")
@setup_options
@options.output_option()
def command(setup: str, stars: tuple[str, ...], as_json: bool, output: str | None, **flags: Any) -> None:
    """Take all the stars in the fewest moves.

    SETUP is a list of men such as Nb1,Bd7,qd5, or a diagram such as r.../..#./N... with White in capitals.
    The black men stand still and cannot be taken, and no piece may stop where they attack.

    \b
    Example:
      chessroute collect Ra1 a5 e5 e8
      chessroute collect Nh8,qd5 --drill
    """
    if not stars and not flags["drill"]:
        raise click.UsageError("Name the stars after the setup, or use --drill.")
    one_based = flags["one_based"]
    options.answer_as_typed(stars[0] if stars else "a1", one_based=one_based)
    flags = solver_flags(setup, **flags)
    squares = parse_squares_on(flags["board"], " ".join(stars), one_based=one_based)
    show_solution(collect(setup, squares, **flags), as_json=as_json, output=output)
