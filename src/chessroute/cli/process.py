"""The command as a process: its standard streams, its threads, and the signals that end it."""

import codecs
import errno
import io
import os
import signal
import sys
from contextlib import suppress
from typing import TextIO

_PLAIN_SIGNS = {"–": "-", "—": "-", "×": "x", "→": "->", "…": "...", "’": "'", "·": "."}


def prepare_streams() -> None:
    """Make the standard streams safe to use, even if one is closed or cannot show every sign."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    codecs.register_error("chessroute.plain", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="chessroute.plain")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def keep_blas_to_one_thread() -> None:
    """Call this before NumPy loads. Our matrices are small, and on a busy machine more threads only spin."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def unwind_on_signals() -> None:
    """Let a request to end run the clean-ups, which stop engines and remove unfinished files."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def abandon(stream: TextIO) -> None:
    """Give up on a stream that has failed. Python flushes it once more as it exits, and would fail again."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end
