"""The command's standard streams and signals."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import types

import pytest

from chessroute.cli import process
from tests.support import ROOT

COMMAND = [sys.executable, "-m", "chessroute"]


@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize(
    ("question", "status", "answer"),
    [
        ("route knight a1 h8", 0, "6 moves"),
        ("route knight a1 h9", 2, ""),
        ("reach 8/8/8/8/8/8/8/N7 c5", 0, "2 moves"),
    ],
)
def test_a_stderr_that_takes_nothing_costs_no_answer(stderr, question, status, answer, shell):
    found, output = shell(f"chessroute {question} {stderr}")
    assert found == status
    assert answer in output if answer else not output


@pytest.mark.parametrize("stdout", [">&-", ">/dev/full"])
@pytest.mark.parametrize("question", ["route knight a1 h8", "--help", "--version", "route --help"])
def test_an_answer_that_cannot_be_written_is_one_line(stdout, question, shell):
    status, output = shell(f"PYTHONUNBUFFERED= chessroute {question} {stdout}")
    assert status == 2
    assert output.startswith("chessroute: cannot write the answer: ")
    assert output.count("\n") == 1


def test_a_closed_input_is_an_empty_one(shell):
    assert shell("chessroute reach - e4 <&-") == shell("chessroute reach - e4 </dev/null")


@pytest.mark.posix("signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_hung_engine_too(name, tmp_path):
    number = signal.Signals[name]
    engine, started = tmp_path / "engine", tmp_path / "started"
    os.mkfifo(started)
    engine.write_text(f"#!/bin/sh\nread greeting\necho $$ > {started}\nexec sleep 100\n")
    engine.chmod(0o755)
    with subprocess.Popen(
        [*COMMAND, "advise", "1. e4", "--engine", engine],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as command:
        engine_id = int(started.read_text())
        command.send_signal(number)
        assert command.wait() == 128 + number
    with pytest.raises(ProcessLookupError):
        os.kill(engine_id, 0)


@pytest.mark.posix("signals")
def test_a_signal_leaves_no_unfinished_file(tmp_path):
    program = (
        "import os, signal, numpy, chessroute.cli;"
        "numpy.savetxt = lambda *_, **__: os.kill(os.getpid(), signal.SIGTERM);"
        "chessroute.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "map", "king", "a1", "-o", "map.csv"], cwd=tmp_path)
    assert done.returncode == 143
    assert not list(tmp_path.iterdir())


@pytest.mark.posix("terminals")
def test_slow_work_shows_a_bar_on_a_terminal_and_clears_it():
    import termios

    program = (
        "import time; from chessroute.cli.progress_bar import showing_progress;"
        "from chessroute.progress import report\n"
        "with showing_progress():\n"
        "    time.sleep(0.6); report('searching', 1, 4); time.sleep(0.2); report('counting', 1234)"
    )
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-c", program], stderr=terminal, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "searching  25%" in shown
    assert "counting: 1,234" in shown
    assert shown.endswith(" \r")


def test_windows_gets_its_console_set_up_and_its_closed_pipes_known(monkeypatch):
    calls = []
    colorama = types.SimpleNamespace(just_fix_windows_console=lambda: calls.append("console"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    assert process.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == (sys.platform == "win32")
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), object())
    monkeypatch.setattr(process, "sys", types.SimpleNamespace(platform="win32", **streams))
    process.prepare_streams()
    assert calls == ["console"]
    assert process.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))


@pytest.mark.posix("shell scripts")
def test_run_py_installs_uv_where_pip_is_set_to_install_for_the_user(tmp_path):
    """A stand-in for pip refuses a target folder as the real one does then."""
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "pip.py").write_text(
        "import pathlib, sys\n"
        "assert '--no-user' in sys.argv, 'Can not combine --user and --target'\n"
        "uv = pathlib.Path(sys.argv[sys.argv.index('--target') + 1], 'bin', 'uv')\n"
        "uv.parent.mkdir(parents=True); uv.write_text('#!/bin/sh\\necho ran'); uv.chmod(0o755)\n"
    )
    assert subprocess.check_output([sys.executable, "run.py", "chessroute"], cwd=tmp_path) == b"ran\n"
