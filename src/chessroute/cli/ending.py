"""`chessroute ending`."""

from collections.abc import Sequence
from typing import Any

import click

from chessroute.api.endings import describe_ending
from chessroute.api.serialize import json_line
from chessroute.cli import options
from chessroute.cli.console import PAST_LIMIT, complain, in_flags, say, show, show_picture
from chessroute.cli.setups import ending_options
from chessroute.endings.material import parse_material
from chessroute.endings.results import EndingReport
from chessroute.model.errors import LimitError
from chessroute.model.setup import parse_letters


@click.command("ending")
@click.argument("materials", metavar="MATERIAL...", nargs=-1, required=True)
@ending_options
@options.grid_file_options
def command(
    materials: Sequence[str],
    define: Sequence[str],
    max_states: int,
    as_json: bool,
    output: str | None,
    **flags: Any,
) -> None:
    """Find the longest mate of an ending, and how often it is won.

    MATERIAL is White's men, a v, and Black's, such as KBNvK. White is to move. Several are compared.

    \b
    Example:
      chessroute ending KQvK KRvK
      chessroute ending KAvK --define A=archbishop --board 10
    """
    board = options.chosen_board(**flags)
    for material in materials:
        # A slip in the last is told before the first is solved.
        parse_material(material, parse_letters(define))
    reports = []
    for material in materials:
        try:
            reports.append(describe_ending(material, board=board, define=define, max_states=max_states))
        except LimitError as error:
            if len(materials) == 1:
                raise
            complain(error.about(material))
            if as_json:
                say(json_line({"material": material, "error": in_flags(error.message)}))
        else:
            if as_json:
                show(reports[-1], as_json=True)
    if reports:
        show_picture(reports if len(reports) > 1 else reports[0], as_json=as_json, output=output)
        if not as_json:
            say(_compared(reports) if len(reports) > 1 else str(reports[0]))
    if len(reports) < len(materials):
        click.get_current_context().exit(PAST_LIMIT)


def _compared(reports: Sequence[EndingReport]) -> str:
    rows = [("ending", "won", "longest mate", "from")]
    rows += [
        (each.material, each.won_percent, str(each.longest_mate or "none"), each.longest or "")
        for each in reports
    ]
    first, second, third = (max(len(row[column]) for row in rows) for column in range(3))
    lines = (
        f"{name:<{first}}  {won:>{second}}  {moves:>{third}}  {setup}".rstrip()
        for name, won, moves, setup in rows
    )
    return "\n".join([f"White to move, on {reports[0].board}", *lines])
