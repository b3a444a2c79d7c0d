"""What `force` and `ending` share."""

from chessroute.cli import options
from chessroute.cli.setups import define_option, setup_board_options
from chessroute.model.limits import MAX_ENDING_STATES

ending_options = options.together(
    setup_board_options,
    define_option,
    options.one_based_option,
    options.max_states_option(MAX_ENDING_STATES, "The most positions in one table."),
    options.json_option,
    options.output_option(),
)
