"""`chessroute check`."""

from typing import Any

import click

from chessroute.api.surveys import check_route
from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, show
from chessroute.model.square import parse_square, split_squares


@click.command("check", context_settings=options.NEGATIVE_SQUARES)
@click.argument("piece", type=options.PIECE)
@click.argument("squares", type=options.WORD, nargs=-1, required=True, metavar="SQUARE...")
@options.board_options
@options.max_squares_option
@options.json_option
@options.output_option()
def command(
    piece: str, squares: tuple[str, ...], max_squares: int, as_json: bool, output: str | None, **flags: Any
) -> None:
    """Say whether a route is legal, and shortest. If it is not both, the exit status is 1.

    \b
    Example:
      chessroute check knight a1 b3 c5
    """
    first, *rest = split_squares(" ".join(squares)) or [""]
    board, stops = options.board_and_squares([first], **flags)
    # A later square that is off the board is a fault of the route, and not of the question.
    stops += [parse_square(each, one_based=flags["one_based"]) for each in rest]
    verdict = check_route(piece, stops, board=board, max_squares=max_squares)
    show(verdict, as_json=as_json, output=output)
    if not verdict:
        raise SystemExit(NO_ROUTE)
