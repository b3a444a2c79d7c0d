"""What tests of every layer share."""

import json
from pathlib import Path

from click.testing import CliRunner

from chessroute.cli import commands

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def cases(name):
    """The lines of a file in ../shared/cases. Call it inside a test that is marked `outside`."""
    return [json.loads(line) for line in (SHARED / "cases" / name).read_text().splitlines()]


def run(*arguments, stdin=None):
    """Run the command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(commands, [str(each) for each in arguments], stdin, catch_exceptions=False)
