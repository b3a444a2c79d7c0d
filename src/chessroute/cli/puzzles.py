"""`chessroute puzzles`."""

from typing import Any

import click

from chessroute.api.puzzles import make_puzzles
from chessroute.cli import options
from chessroute.cli.console import say, show, write_output
from chessroute.cli.setups import setup_options, solver_flags
from chessroute.notices import notify
from chessroute.puzzles.tasks import SHEET_KINDS


@click.command("puzzles")
@click.argument("kind", type=click.Choice(SHEET_KINDS, case_sensitive=False))
@click.option(
    "--piece", metavar="P", help="A name or Betza.  [default: a rook, and more pieces at each level]"
)
@click.option("--level", metavar="1-5", help="From a first lesson to a club player.  [default: 2]")
@click.option("--number", metavar="N", help="How many puzzles.  [default: 6]")
@click.option("--seed", metavar="S", help="The same number gives the same puzzles again.")
@click.option("--file", metavar="FILE", help="Your own puzzles, one on each line: SETUP SQUARES | NAME.")
@click.option("--title", metavar="TEXT", help="The sheet's title.")
@click.option("--instructions", metavar="TEXT", help="The rules under the title, in any language.")
@click.option("--answers-title", metavar="TEXT", help="The heading of the answers.")
@setup_options
@options.output_option(".html worksheet, or an .svg or .png")
def command(kind: str, as_json: bool, output: str | None, **flags: Any) -> None:
    """Make puzzles, and worksheets to print.

    In a route puzzle one piece finds its way among walls. In a star puzzle it takes every star.
    In a maze it gives check without ever standing attacked.

    \b
    Example:
      chessroute puzzles stars --level 1 --seed 7
      chessroute puzzles maze --level 3 --number 12 -o mazes.html
    """
    sheet = make_puzzles(kind, encoding=flags["encoding"], **solver_flags(**flags))
    write_output(sheet, output)
    if as_json:
        if flags["seed"] is None and sheet.seed is not None:
            notify(f"--seed {sheet.seed} makes these puzzles again")
        for puzzle in sheet:
            show(puzzle, as_json=True)
    elif output is None:
        show(sheet, as_json=False)
    else:
        say(f"{sheet.headline}: {output}")
