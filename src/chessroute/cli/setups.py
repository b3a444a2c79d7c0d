"""What the commands that take a setup share."""

from typing import Any

import click

from chessroute.api.serialize import json_line, to_json
from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, say, show
from chessroute.files.text import source_name
from chessroute.model.limits import MAX_ENDING_STATES, MAX_STATES
from chessroute.model.route import NoRoute
from chessroute.model.setup import parse_setup
from chessroute.notices import notify
from chessroute.puzzles.solution import Solution

_board_options = options.together(
    click.option("--board", metavar="SIZE|FILE", help="The board: 8x8 (the default), 10, or a grid file."),
    click.option(
        "--block", multiple=True, metavar="SQUARES", help='Missing squares, as "c3 d4". May repeat.'
    ),
    options.no_costs_or_wrap,
)
_define_option = click.option(
    "--define", multiple=True, metavar="A=BN", help="Name a fairy piece's letter. May repeat."
)
setup_options = options.together(
    _board_options,
    options.grid_file_options,
    _define_option,
    options.one_based_option,
    options.max_states_option(MAX_STATES, "The most states to search."),
    options.json_option,
)
ending_options = options.together(
    _board_options,
    _define_option,
    options.one_based_option,
    options.max_states_option(MAX_ENDING_STATES, "The most positions in one table."),
    options.json_option,
    options.output_option(),
)


def solver_flags(setup: str = "", **flags: Any) -> dict[str, Any]:
    """The flags as the library takes them, with the board made from its options or from a diagram's size."""
    if flags["board"] is None and "/" in setup:
        flags["board"] = str(parse_setup(setup, define=flags["define"]).board)
    board_flags = {
        name: flags.pop(name) for name in ("board", "block", "one_based", "walls", "open", "encoding")
    }
    return flags | {"board": options.chosen_board(**board_flags)}


def show_solution(found: Solution | NoRoute, *, as_json: bool, output: str | None) -> None:
    """Print and draw the solution, or say why there is none and end the command."""
    if found:
        show(found, as_json=as_json, output=output)
        return
    if output is not None:
        notify(f"there is no solution to draw, so {source_name(output)} is not written")
    say(json_line(to_json(found)) if as_json else str(found))
    raise SystemExit(NO_ROUTE)
