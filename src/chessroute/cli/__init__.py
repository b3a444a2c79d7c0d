"""The `chessroute` command: it finds the subcommand, and turns errors into one line and a status."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from chessroute.cli.console import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, complain, remark, status_for
from chessroute.cli.names import COMMANDS
from chessroute.cli.progress_bar import showing_progress
from chessroute.model.errors import ChessrouteError, LimitError
from chessroute.notices import listening


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"chessroute.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with showing_progress(), listening(remark):
                return super().invoke(ctx)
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
        except BrokenPipeError:
            # Python flushes once more as it exits, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(CLOSED_PIPE)
        except OSError as error:
            complain(error)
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="chessroute.plain")
    commands(prog_name="chessroute")
