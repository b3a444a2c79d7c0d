"""`chessroute regroup`."""

from typing import Any

import click

from chessroute.api.puzzles import regroup
from chessroute.cli import options
from chessroute.cli.setups import setup_options, show_solution, solver_flags


@click.command("regroup")
@click.argument("setup")
@click.argument("goal", required=False)
@click.option("--alternate", is_flag=True, help="The sides move in turn, White first.")
@click.option("--no-attack", is_flag=True, help="No man may ever attack one of the other colour.")
@click.option("--runs", is_flag=True, help="Moves in a row by one man count as one.")
@setup_options
@options.output_option()
def command(setup: str, goal: str | None, as_json: bool, output: str | None, **flags: Any) -> None:
    """Rearrange men in the fewest moves, with no captures.

    SETUP and GOAL are diagrams such as n.n/.../N.N, or lists of men such as Nb1,nb8, with White in capitals.
    Without GOAL, White and Black change places.

    \b
    Example:
      chessroute regroup n.n/.../N.N
      chessroute regroup Ra1,Nb1 Rb1,Na1 --board 4
    """
    show_solution(regroup(setup, goal, **solver_flags(setup, **flags)), as_json=as_json, output=output)
