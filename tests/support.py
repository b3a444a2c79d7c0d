"""What tests of every layer share."""

import json
import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from chessroute.cli import commands

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def cases(name):
    """The lines of a file in ../shared/cases. Call it inside a test that is marked `outside`."""
    return [json.loads(line) for line in (SHARED / "cases" / name).read_text().splitlines()]


def arguments_of(line):
    """Those of a line of bash that is a lone command of ours. None if the line needs a shell."""
    line = line.replace("\\\n", "")
    program, *arguments = shlex.split(line, comments=True)
    needs_shell = re.search(r"[|&;<>$`*]", re.sub(r"""'[^']*'|"[^"$`]*"| #.*""", "", line))
    return arguments if program == "chessroute" and not needs_shell else None


def printed(done):
    """A command's output and then its remarks, but for one that only the first run on a machine makes."""
    return done.stdout + re.sub(r"chessroute is compiling .*\n", "", done.stderr)


def run(*arguments, stdin=None):
    """Run the command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(commands, [str(each) for each in arguments], stdin, catch_exceptions=False)
