"""`chessroute regroup`."""

from functools import partial

import click

from chessroute.api.puzzles import regroup
from chessroute.cli import options
from chessroute.cli.setups import answer, board_for, setup_options


@click.command("regroup")
@click.argument("setup")
@click.argument("goal", required=False)
@click.option("--alternate", is_flag=True, help="The sides move in turn, White first.")
@click.option("--no-attack", is_flag=True, help="No man may ever attack one of the other colour.")
@click.option("--runs", is_flag=True, help="Moves in a row by one man count as one.")
@setup_options
@options.output_option()
def command(
    setup: str,
    goal: str | None,
    alternate: bool,
    no_attack: bool,
    runs: bool,
    board: str | None,
    block: tuple[str, ...],
    define: tuple[str, ...],
    one_based: bool,
    max_states: int,
    as_json: bool,
    output: str | None,
) -> None:
    """Rearrange men in the fewest moves, with no captures.

    SETUP and GOAL are diagrams such as n.n/.../N.N, or lists of men such as Nb1,nb8, with White in capitals.
    Without GOAL, White and Black change places.

    \b
    Example:
      chessroute regroup n.n/.../N.N
      chessroute regroup Ra1,Nb1 Rb1,Na1 --board 4
    """
    solve = partial(
        regroup,
        setup,
        goal,
        alternate=alternate,
        no_attack=no_attack,
        runs=runs,
        board=board_for(setup, define, board, block, one_based),
        define=define,
        max_states=max_states,
    )
    answer(solve, as_json=as_json, output=output)
