"""`chessroute route`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import click

from chessroute.api.routes import all_routes, route
from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, say, show, show_picture
from chessroute.model.errors import quoted
from chessroute.model.numbers import decimal_text
from chessroute.model.piece import Piece, has_costs
from chessroute.model.route import Route


@click.command("route", context_settings=options.NEGATIVE_SQUARES | {"allow_extra_args": True})
@click.argument("piece", type=options.PIECE)
@click.argument("start", type=options.WORD)
@click.argument("target", type=options.WORD)
@click.option("--all", "every_route", is_flag=True, help="List every shortest route.")
@click.option("--count", is_flag=True, help="Count the shortest routes.")
@click.option("--mod", metavar="M", help="Give the count modulo M.")
@click.option(
    "--exactly", metavar="K", help="Find, list or count walks of just K moves, which may revisit squares."
)
@options.board_options
@options.max_squares_option
@options.json_option
@options.output_option()
@click.pass_context
def command(
    ctx: click.Context,
    /,
    piece: str,
    start: str,
    target: str,
    every_route: bool,
    count: bool,
    mod: Any,
    exactly: Any,
    max_squares: int,
    as_json: bool,
    output: str | None,
    **board_flags: Any,
) -> None:
    """Find a route with the fewest moves, or with costs the cheapest.

    PIECE is a name, Betza, leaper:a,b or rider:a,b, or several joined by +, each with any weight, as in
    wazir@5+ferz@7. A square is e4, or x,y from 0.

    \b
    Example:
      chessroute route knight a1 h8
      chessroute route bishop+knight 0,0 -30,7 --board infinite
      chessroute route king a1 a1 --exactly 10 --count
    """
    # An unknown option after the squares is among the words left over, and `WORD` names it.
    if extra := [options.WORD.convert(word, None, ctx) for word in ctx.args]:
        ctx.fail(f"{quoted(' '.join(extra))} is too much: a route takes a piece, a start and a target.")
    board, (first, last) = options.board_and_squares([start, target], **board_flags)
    query = (piece, first, last)
    found = route(*query, board=board, count=count, mod=mod, exactly=exactly, max_squares=max_squares)
    tally = ""
    if found.count is not None:
        best = "cheapest" if has_costs(Piece.parse(piece), board) else "shortest"
        counted = f"{best} routes" if exactly is None else "walks"
        tally = f"\n{counted}{'' if mod is None else f' modulo {mod}'}: {decimal_text(found.count)}"
    if every_route and isinstance(found, Route):
        routes = all_routes(*query, board=board, exactly=exactly, max_squares=max_squares)
        _show_all(found, routes, as_json, output, tally)
        return
    show(found, as_json=as_json, output=output, text=f"{found}{tally}")
    if not found:
        ctx.exit(NO_ROUTE)


def _show_all(found: Route, routes: Iterator[Route], as_json: bool, output: str | None, tally: str) -> None:
    from chessroute.render.results.routes import drawable_routes

    drawn = drawable_routes(routes) if output or not as_json else []
    show_picture(drawn, as_json=as_json, output=output)
    if not as_json:
        say(found.headline + tally)
    for each in chain(drawn, routes):
        if as_json:
            show(replace(each, count=found.count), as_json=True)
        else:
            say(" ".join(map(str, each.squares)))
