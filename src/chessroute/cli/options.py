"""Options and argument types that several commands share."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from chessroute.files.guard import note_output
from chessroute.model.board import (
    WRAPS,
    Board,
    changed,
    is_size,
    parse_board,
    square_on,
    with_blocked,
    with_wrap,
)
from chessroute.model.limits import MAX_SQUARES
from chessroute.model.piece_names import NAMED_PIECES
from chessroute.model.square import Spelling, Square, spelled, split_squares

_Command = TypeVar("_Command", bound=Callable[..., Any])

NEGATIVE_SQUARES = {"ignore_unknown_options": True}
"""Context settings that let `-3,4` through as an argument. Give each argument the type `WORD`."""


class _Word(click.ParamType[str]):
    """An argument that names a mistyped option, which `NEGATIVE_SQUARES` would let pass."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if re.match(r"-[^0-9]", value):
            known = [name for each in ctx.command.params for name in each.opts] if ctx else []
            raise click.NoSuchOption(value.partition("=")[0], possibilities=known, ctx=ctx)
        return value


class _PieceWord(_Word):
    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        return click.Choice(NAMED_PIECES).shell_complete(ctx, param, incomplete)


WORD, PIECE = _Word(), _PieceWord()


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Several options as one decorator."""

    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def number_option(flag: str, help: str, *, least: int = 1, **settings: Any) -> Callable[[_Command], _Command]:
    return click.option(flag, type=click.IntRange(min=least), metavar="N", help=help, **settings)


def max_states_option(default: int, help: str) -> Callable[[_Command], _Command]:
    return number_option("--max-states", f"{help}  [default: {default}]", default=default)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
one_based_option = click.option("--one-based", is_flag=True, help="Typed and printed numbers count from 1.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="A text file's encoding, such as cp1250.  [default: detected]"
)
max_squares_option = number_option(
    "--max-squares", "The most squares to search.", default=MAX_SQUARES, show_default=True
)


def output_option(kinds: str = ".svg or .png", *, multiple: bool = False) -> Callable[[_Command], _Command]:
    def check_early(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> Any:
        """A name that cannot be written is refused before the work is done, not after."""
        if len(paths) > 1 and not multiple:
            raise click.UsageError("-o is given twice, and this command writes one file")
        if paths and not ctx.resilient_parsing:
            from chessroute.files.output import require_folder, suffix_among

            for path in paths:
                suffix_among(path, re.findall(r"\.[a-z]+", kinds))
                require_folder(path)
                note_output(path)
        return paths if multiple else next(iter(paths), None)

    return click.option(
        "-o",
        "--output",
        type=click.Path(),
        callback=check_early,
        metavar="FILE",
        multiple=True,
        help=f"Also write a {kinds} file.{' May repeat.' * multiple}",
    )


legend_options = together(
    click.option(
        "--walls", metavar="VALUES", help='The grid file\'s blocked values, as "17 18"; the rest are open.'
    ),
    click.option("--open", metavar="VALUES", help='Its open values, as "0" or ".K"; the rest are blocked.'),
)
grid_file_options = together(legend_options, encoding_option)
"""How a grid file is read. `chosen_board` takes the values."""

costs_option = click.option("--costs", is_flag=True, help="The grid file's numbers are costs; 0 is blocked.")


def _refuse_for_men(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value and not ctx.resilient_parsing:
        ctx.fail(f"--{param.name} is for one piece on a bare board: route, map, check, piece and batch.")


no_costs_or_wrap = together(
    click.option("--costs", is_flag=True, hidden=True, expose_value=False, callback=_refuse_for_men),
    click.option("--wrap", hidden=True, expose_value=False, callback=_refuse_for_men),
)
"""For the commands that take a board, but neither of these."""

board_options = together(
    click.option("--board", metavar="SIZE|FILE", help="8x8 (the default), 1000, infinite, or a grid file."),
    click.option(
        "--block", multiple=True, metavar="SQUARES", help='Blocked squares, as "c3 d4". May repeat.'
    ),
    click.option("--no-cut-corners", is_flag=True, help="A diagonal step needs both squares beside it open."),
    click.option(
        "--wrap",
        type=click.Choice(WRAPS),
        help="Join the first file to the last (x), the ranks (y), or both.",
    ),
    costs_option,
    click.option("--y-down", is_flag=True, help="The top line of a drawing is y = 0."),
    grid_file_options,
    one_based_option,
)


def chosen_board(
    *,
    board: str | None,
    block: Sequence[str],
    one_based: bool,
    no_cut_corners: bool = False,
    y_down: bool = False,
    wrap: str | None = None,
    **grid_flags: Any,
) -> Board:
    """The board that the values of `board_options` describe."""
    if board is None or is_size(board):
        if grid_flags.get("walls") is not None or grid_flags.get("open") is not None:
            raise click.UsageError("--walls and --open are for a grid file; --block names blocked squares.")
        if grid_flags.get("costs"):
            raise click.UsageError("--costs is for a grid file, which --board names.")
        chosen = parse_board(board or "8x8")
    else:
        from chessroute.files.grids.read import read_named_board

        chosen = read_named_board(board, y_down=y_down, **grid_flags)
    blocked = [square_on(chosen, word, one_based=one_based) for word in split_squares(" ".join(block))]
    chosen = with_wrap(with_blocked(chosen, blocked), wrap)
    return changed(chosen, cut_corners=not no_cut_corners, y_down=y_down or chosen.y_down)


def answer_as_typed(first_square: str, *, one_based: bool) -> None:
    """For the rest of the command, spell squares the way that this one was typed."""
    spelling = Spelling(letters=first_square.lstrip()[:1].isalpha(), one_based=one_based)
    click.get_current_context().with_resource(spelled(spelling))


def board_and_squares(words: Sequence[str], **board_flags: Any) -> tuple[Board, list[Square]]:
    """The chosen board, and the squares that were typed for it. The answer is spelt as the first one is."""
    board, one_based = chosen_board(**board_flags), board_flags["one_based"]
    answer_as_typed(words[0], one_based=one_based)
    return board, [square_on(board, word, one_based=one_based) for word in words]
