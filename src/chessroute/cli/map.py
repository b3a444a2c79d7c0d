"""`chessroute map`."""

from typing import Any

import click

from chessroute.api.surveys import distance_map
from chessroute.cli import options
from chessroute.cli.console import show
from chessroute.model.board import square_on
from chessroute.render.picture import fits_square_by_square


@click.command("map", context_settings=options.NEGATIVE_SQUARES)
@click.argument("piece", type=options.PIECE)
@click.argument("starts", type=options.WORD, nargs=-1, required=True, metavar="START...")
@click.option("--max-moves", type=click.IntRange(min=0), metavar="N", help="Stop after N moves.")
@click.option(
    "--radius",
    type=click.IntRange(min=0),
    metavar="N",
    help="Map only the squares within N of the starts.  [default on the infinite board: 10]",
)
@options.board_options
@options.max_squares_option
@options.json_option
@options.output_option(".svg, .png, .npy or .csv")
def command(
    piece: str,
    starts: tuple[str, ...],
    max_moves: int | None,
    radius: int | None,
    max_squares: int,
    as_json: bool,
    output: str | None,
    **board_flags: Any,
) -> None:
    """Give the distance to every square, from the nearest START.

    \b
    Example:
      chessroute map knight d4
      chessroute map zebra 0,0 --board infinite --radius 30 -o zebra.png
    """
    board, one_based = options.chosen_board(**board_flags), board_flags["one_based"]
    options.answer_as_typed(starts[0], one_based=one_based)
    squares = [square_on(board, start, one_based=one_based) for start in starts]
    found = distance_map(
        piece, *squares, board=board, max_moves=max_moves, radius=radius, max_squares=max_squares
    )
    shown = output or fits_square_by_square(found.window)
    hint = "" if shown else "\nThe map is too big to print: write it with -o, or map less with --radius."
    show(found, as_json=as_json, output=output, text=None if as_json else f"{found}{hint}")
