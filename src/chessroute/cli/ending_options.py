"""What `force` and `ending` share."""

import click

from chessroute.cli import options
from chessroute.cli.setups import define_option, setup_board_options
from chessroute.model.limits import MAX_ENDING_STATES

ending_options = options.together(
    setup_board_options,
    define_option,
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
