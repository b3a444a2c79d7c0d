"""`chessroute check`."""

from typing import Any

import click

from chessroute.api.surveys import check_route
from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, show
from chessroute.model.board import square_on
from chessroute.model.square import parse_square, split_squares


@click.command("check", context_settings=options.NEGATIVE_SQUARES)
@click.argument("piece", type=options.PIECE)
@click.argument("squares", type=options.WORD, nargs=-1, required=True, metavar="SQUARE...")
@options.board_options
@options.max_squares_option
@options.json_option
@options.output_option()
@click.pass_context
def command(
    ctx: click.Context,
    /,
    piece: str,
    squares: tuple[str, ...],
    max_squares: int,
    as_json: bool,
    output: str | None,
    **board_flags: Any,
) -> None:
    """Say whether a route is legal, and shortest. If it is not both, the exit status is 1.

    \b
    Example:
      chessroute check knight a1 b3 c5
    """
    board, one_based = options.chosen_board(**board_flags), board_flags["one_based"]
    first, *rest = split_squares(" ".join(squares)) or [""]
    options.answer_as_typed(first, one_based=one_based)
    stops = [
        square_on(board, first, one_based=one_based),
        *(parse_square(each, one_based=one_based) for each in rest),
    ]
    verdict = check_route(piece, stops, board=board, max_squares=max_squares)
    show(verdict, as_json=as_json, output=output)
    if not verdict:
        ctx.exit(NO_ROUTE)
