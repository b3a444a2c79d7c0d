"""The command as a real process."""

import os
import shlex
import signal
import subprocess
import sys

import pytest

from chessroute.cli import commands
from tests.support import run

COMMAND = [sys.executable, "-m", "chessroute"]
ENDLESS = [*COMMAND, "route", "king", "0,0", "100,0", "--board", "infinite", "--all", "--json"]


def test_a_plain_route_loads_nothing_heavy():
    log = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "route", "knight", "a1", "h8"],
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {
        "numpy",
        "numba",
        "chess",
        "starlette",
        "uvicorn",
        "tqdm",
        "png",
        "xopen",
        "chardet",
        "jinja2",
    }


@pytest.mark.parametrize(
    "interrupt",
    [False, pytest.param(True, marks=pytest.mark.posix("signals"))],
    ids=["closed pipe", "ctrl-c"],
)
def test_stopping_gives_no_traceback(interrupt):
    def allow_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        ENDLESS,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=allow_interrupts if interrupt else None,
    ) as process:
        process.stdout.readline()
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == (130 if interrupt else 141)


def test_a_terminal_that_is_not_utf8_gets_plain_signs():
    arguments = ["reach", "8/8/8/8/8/8/8/N7 w - - 0 1", "c5"]
    output = subprocess.check_output([*COMMAND, *arguments], env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Na1-b3-c5" in output


def test_the_shell_completes_commands_and_pieces():
    def complete(words):
        request = {
            "_CHESSROUTE_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        return subprocess.check_output(COMMAND, env=os.environ | request, text=True).split()

    assert complete("chessroute ro") == ["plain,route"]
    assert complete("chessroute route knig") == ["plain,knight"]


@pytest.mark.usefixtures("shallow_endings")
@pytest.mark.parametrize("name", [name for name in commands.list_commands(None) if name != "serve"])
def test_each_commands_example_works(name, tmp_path, shell, monkeypatch):
    text = commands.get_command(None, name).help
    examples = [line.strip() for line in text.split("Example:")[1].split("\n\n")[0].strip().splitlines()]
    assert any(f"chessroute {name}" in example for example in examples)
    status, output = shell(examples[0])
    assert status == 0, output
    # One fresh process shows that the command loads, and the other examples are quicker in this one.
    monkeypatch.chdir(tmp_path)
    for example in examples[1:]:
        program, *arguments = shlex.split(example)
        result = run(*arguments)
        assert (program, result.exit_code) == ("chessroute", 0), result.stderr
