"""What `force` and `ending` share."""

import click

from chessroute.cli import options
from chessroute.model.limits import MAX_ENDING_STATES

ending_options = options.together(
    click.option("--board", metavar="SIZE|FILE", help="The board: 8x8 (the default), 10, or a grid file."),
    click.option(
        "--block", multiple=True, metavar="SQUARES", help='Missing squares, as "c3 d4". May repeat.'
    ),
    click.option("--define", multiple=True, metavar="A=BN", help="Name a fairy piece's letter. May repeat."),
    options.one_based_option,
    click.option(
        "--max-states",
        type=click.IntRange(min=1),
        default=MAX_ENDING_STATES,
        metavar="N",
        help=f"The most positions in one table.  [default: {MAX_ENDING_STATES}]",
    ),
    options.json_option,
    options.output_option(),
)
