"""`chessroute map`."""

from typing import Any

import click

from chessroute.api.surveys import distance_map
from chessroute.cli import options
from chessroute.cli.console import show
from chessroute.render.picture import fits_square_by_square


@click.command("map", context_settings=options.NEGATIVE_SQUARES)
@click.argument("piece", type=options.PIECE)
@click.argument("starts", type=options.WORD, nargs=-1, required=True, metavar="START...")
@options.number_option("--max-moves", "Stop after N moves.", least=0)
@options.number_option(
    "--radius", "Map only the squares within N of the starts.  [default on the infinite board: 10]", least=0
)
@options.board_options
@options.max_squares_option
@options.json_option
@options.output_option(".svg, .png, .npy or .csv")
def command(piece: str, starts: tuple[str, ...], as_json: bool, output: str | None, **flags: Any) -> None:
    """Give the distance to every square, from the nearest START.

    \b
    Example:
      chessroute map knight d4
      chessroute map zebra 0,0 --board infinite --radius 30 -o zebra.png
    """
    limits = {name: flags.pop(name) for name in ("max_moves", "radius", "max_squares")}
    board, squares = options.board_and_squares(starts, **flags)
    found = distance_map(piece, *squares, board=board, **limits)
    shown = output or fits_square_by_square(found.window)
    hint = "" if shown else "\nThe map is too big to print: write it with -o, or map less with --radius."
    show(found, as_json=as_json, output=output, text=None if as_json else f"{found}{hint}")
