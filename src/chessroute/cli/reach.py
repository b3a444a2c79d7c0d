"""`chessroute reach`."""

from typing import Any

import click

from chessroute.api.reach import reach_solver
from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, show
from chessroute.cli.position_options import answers_for, pop_reading_choices, position_options
from chessroute.model.limits import MAX_HELPERS, MAX_MANOEUVRE_STATES
from chessroute.positions.safety import SAFETY_LEVELS


@click.command("reach")
@click.argument("position")
@click.argument("target", required=False)
@click.option("--start", metavar="SQUARE", help="Only this man, of either colour.")
@click.option(
    "--safety",
    type=click.Choice(SAFETY_LEVELS, case_sensitive=False),
    default="exchange",
    show_default=True,
    help="Each stop is legal; or loses no material; or is not attacked at all.",
)
@click.option("--captures", is_flag=True, help="Allow captures on the way, not only at the end.")
@options.number_option(
    "--helpers", f"Let other men make up to N moves to help; {MAX_HELPERS} at most.", least=0, default=0
)
@position_options
@options.max_states_option(MAX_MANOEUVRE_STATES, "The most states to search for one man.")
@options.json_option
@options.output_option()
def command(position: str, target: str | None, as_json: bool, output: str | None, **flags: Any) -> None:
    """Find safe manoeuvres in a chess position.

    POSITION is FEN, EPD, PGN or moves: as text, a file, or - for standard input. TARGET is a square, check,
    mate or fork. Without one, --start gives that man's map of safe distances. The other side stands still.

    \b
    Example:
      chessroute reach "1. e4 e5 2. Nf3 Nc6 3. Bb5" d4
      chessroute reach "1. e4 e5" f5 --start b1 --helpers 1
      chessroute reach "4k3/8/2p5/8/8/8/8/1N2K3 w" --start b1
    """
    reading = pop_reading_choices(flags)
    solver, all_found = reach_solver(target, **flags), True
    for found in answers_for(position, solver, as_json=as_json, output=output, **reading):
        show(found, as_json=as_json, output=output)
        all_found = all_found and bool(found)
    if not all_found:
        raise SystemExit(NO_ROUTE)
