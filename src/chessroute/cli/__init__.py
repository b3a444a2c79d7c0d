"""The `chessroute` command: it finds the subcommand, and turns errors into one line and a status."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from chessroute.cli.console import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, complain, remark, status_for
from chessroute.cli.names import COMMANDS
from chessroute.cli.process import (
    abandon,
    is_closed_pipe,
    keep_blas_to_one_thread,
    prepare_streams,
    unwind_on_signals,
)
from chessroute.cli.progress_bar import showing_progress
from chessroute.files.guard import guarding_inputs
from chessroute.model.errors import ChessrouteError, LimitError
from chessroute.notices import listening
from chessroute.routing.loading import allow_a_pause


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"chessroute.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_reported(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_reported(ctx), showing_progress(), listening(remark), guarding_inputs():
            return super().invoke(ctx)


@contextmanager
def _failures_reported(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        path = (error.ctx or ctx).command_path
        complain(f"{' '.join(error.format_message().split())} Try `{path} --help`.")
        ctx.exit(BAD_INPUT)
    except (ChessrouteError, MemoryError) as error:
        failure = error if isinstance(error, ChessrouteError) else LimitError("out of memory")
        complain(failure)
        ctx.exit(status_for(failure))
    except OSError as error:
        abandon(sys.stdout)
        if is_closed_pipe(error):
            ctx.exit(CLOSED_PIPE)
        complain(str(error) if error.filename else f"cannot write the answer: {error.strerror}")
        ctx.exit(BAD_INPUT)
    except KeyboardInterrupt:
        ctx.exit(INTERRUPTED)


@click.group("chessroute", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="chessroute", prog_name="chessroute")
def commands() -> None:
    """How does this piece get there in the fewest moves?

    \b
    Example:
      chessroute route knight a1 h8
    """


def main() -> None:
    # What is loaded by now is never garbage, and searching it for some takes a twelfth of a quick command.
    gc.freeze()
    prepare_streams()
    if not sys.stdout:
        complain("cannot write the answer: standard output is closed")
        sys.exit(BAD_INPUT)
    unwind_on_signals()
    keep_blas_to_one_thread()
    allow_a_pause()
    commands(prog_name="chessroute")
