"""`chessroute piece`."""

from collections.abc import Sequence
from typing import Any

import click

from chessroute.api.serialize import json_line
from chessroute.api.surveys import describe_piece
from chessroute.cli import options
from chessroute.cli.console import say, show, show_picture
from chessroute.model.piece import Piece
from chessroute.model.piece_names import NAMED_PIECES, OTHER_NAMES


@click.command("piece")
@click.argument("pieces", type=options.PIECE, nargs=-1, metavar="[PIECE]...")
@options.board_options
@options.json_option
@options.output_option()
def command(pieces: tuple[str, ...], as_json: bool, output: str | None, **board_flags: Any) -> None:
    """Show how pieces move and how well they get about, side by side. With no PIECE, list the names.

    \b
    Example:
      chessroute piece knight camel WfF
    """
    if not pieces:
        if output is not None:
            raise click.UsageError("-o needs a PIECE to draw.")
        _list_names(as_json)
        return
    board, one_based = options.chosen_board(**board_flags), board_flags["one_based"]
    options.answer_as_typed("1,1" if one_based else "a1", one_based=one_based)
    reports = [describe_piece(piece, board=board) for piece in [Piece.parse(text) for text in pieces]]
    show_picture(reports, as_json=as_json, output=output)
    if as_json:
        for each in reports:
            show(each, as_json=True)
    else:
        columns = [each.rows() for each in reports]
        say(_table([[heading, *(column[heading] for column in columns)] for heading in columns[0]]))


def _list_names(as_json: bool) -> None:
    rows = [
        (name, notation, [other for other, meaning in OTHER_NAMES.items() if meaning == name])
        for name, notation in NAMED_PIECES.items()
    ]
    if as_json:
        say("\n".join(json_line({"piece": name, "betza": betza, "also": also}) for name, betza, also in rows))
    else:
        cells = [(name, betza, ", ".join(also)) for name, betza, also in rows]
        say(_table([("name", "moves", "also"), *cells]))


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
