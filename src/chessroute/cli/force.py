"""`chessroute force`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from chessroute.api.endings import diagram_size, force, is_setup
from chessroute.cli import options
from chessroute.cli.console import say, show, write_output
from chessroute.cli.position_options import answers_for, pop_reading_choices, position_options
from chessroute.cli.setups import ending_options
from chessroute.endings.results import Force
from chessroute.model.board import square_on


@click.command("force")
@click.argument("position")
@click.argument("goal", default="mate")
@click.option("--start", metavar="SQUARE", help="The man who is to get to the square, of either colour.")
@click.option(
    "--turn",
    type=click.Choice(["white", "black"], case_sensitive=False),
    help="Who moves first.  [default: as the position says, or white]",
)
@click.option("--corresponding", is_flag=True, help="Number the squares on which neither king wants to move.")
@click.option("--key-squares", is_flag=True, help="Mark the squares on which the attacking king always wins.")
@ending_options
@options.legend_options
@position_options
def command(
    position: str,
    goal: str,
    start: str | None,
    board: str | None,
    block: Sequence[str],
    one_based: bool,
    as_json: bool,
    output: str | None,
    **flags: Any,
) -> None:
    """Find the fewest moves against an opponent who moves.

    POSITION is FEN, EPD, PGN or moves, as for reach; or a list of men or a diagram, as for collect.
    GOAL is mate (the default), capture, promote, or a square for the man on --start.

    \b
    Example:
      chessroute force Kc3,Ra1,ke5
      chessroute force "8/8/8/4k3/8/8/1P6/1K6 w" promote
      chessroute force Kc1,Pb2,kc7 --key-squares
      chessroute force Na1,kd4 h8 --start a1
    """
    options.answer_as_typed("a1" if goal.isalpha() else goal, one_based=one_based)
    is_variant = bool(board or block or flags["define"])
    has_one_position = is_setup(position, is_variant=is_variant)
    if board is None and has_one_position and (drawn := diagram_size(position, flags["define"])):
        board = str(drawn)
    chosen = options.chosen_board(
        board=board,
        block=block,
        one_based=one_based,
        walls=flags.pop("walls"),
        open=flags.pop("open"),
        encoding=flags["encoding"],
    )
    flags["goal"] = goal if goal.strip().isalpha() else square_on(chosen, goal, one_based=one_based)
    flags["start"] = None if start is None else square_on(chosen, start, one_based=one_based)
    flags["board"] = chosen if is_variant else None
    if has_one_position or flags["turn"]:
        found = force(position, **flags)
        if not as_json:
            say(f"{found.state.turn.title()} to move")
        _show(found, as_json, output)
        return
    reading = pop_reading_choices(flags)
    for found in answers_for(
        position, lambda each: force(each, **flags), **reading, as_json=as_json, output=output
    ):
        _show(found, as_json, output)


def _show(found: Force, as_json: bool, output: str | None) -> None:
    """A file gets the whole line as diagrams, and the terminal only the first position."""
    write_output(found, output)
    show(found if as_json else replace(found, steps=()), as_json=as_json, text=str(found))
