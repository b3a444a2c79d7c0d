"""Running a program once, with limits on its time and output, and ending every process that it starts.

This guards against mistakes, not malice: the program keeps all the rights of the user.
"""

import ctypes
import math
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from chessroute.model.limits import MAX_PROGRAM_MEMORY, MAX_PROGRAM_OUTPUT

_GLANCE_SECONDS = 0.01
_PR_SET_CHILD_SUBREAPER = 36
# What a program needs in order to start. The teacher's other variables may hold secrets.
_PASSED_ON = re.compile(
    "PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|LANG|LC_ALL|LC_CTYPE|JAVA_HOME|(DY)?LD_LIBRARY_PATH"
)
_OWN_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


class Launch(NamedTuple):
    """How to start a program: its command, the variables to add, and the files to copy to where it runs."""

    command: Sequence[str]
    variables: Mapping[str, str] = {}
    data: Mapping[Path, Path] = {}


class Execution(NamedTuple):
    """What one run gave. `status` is negative for a signal, and None for a program that was stopped."""

    stdout: bytes
    stderr: bytes
    status: int | None
    seconds: float

    @property
    def flooded(self) -> bool:
        return max(len(self.stdout), len(self.stderr)) > MAX_PROGRAM_OUTPUT

    @property
    def timed_out(self) -> bool:
        return self.status is None and not self.flooded


def execute(launch: Launch, text: str, seconds: float, folder: Path | None = None) -> Execution:
    """Run in `folder` or else a new one, with `text` as the input. Raises `OSError` if it cannot start."""
    # The streams are files: a pipe could fill up, or be held open by a child that outlives the program.
    with (
        TemporaryDirectory(prefix="chessroute-", ignore_cleanup_errors=True) as scratch,
        TemporaryFile() as stdin,
        TemporaryFile() as stdout,
        TemporaryFile() as stderr,
        _ending_orphans(),
    ):
        stdin.write(text.encode())
        stdin.seek(0)
        for name, source in launch.data.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, scratch / name)
        inherited = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
        began = monotonic()
        process = subprocess.Popen(
            launch.command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder or scratch,
            env={**inherited, **dict.fromkeys(_OWN_FOLDERS, scratch), **launch.variables},
            start_new_session=True,
        )
        try:
            _set_limits(process.pid, seconds)
            while process.poll() is None and monotonic() < began + seconds:
                if max(os.fstat(each.fileno()).st_size for each in (stdout, stderr)) > MAX_PROGRAM_OUTPUT:
                    break
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_GLANCE_SECONDS)
            status, spent = process.poll(), monotonic() - began
        finally:
            _end_group(process)
        return Execution(_head(stdout), _head(stderr), status, spent)


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read(MAX_PROGRAM_OUTPUT + 1)


def _set_limits(pid: int, seconds: float) -> None:
    """Stop a search that never marks a square as seen from filling the memory before its time is up."""
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_DATA: MAX_PROGRAM_MEMORY, resource.RLIMIT_CORE: 0}
        if math.isfinite(seconds):
            # More than it can use in its time. This ends an endless loop even if the marker is killed.
            limits[resource.RLIMIT_CPU] = math.ceil(seconds) * (os.cpu_count() or 1) + 1
        for kind, most in limits.items():
            # The program may have ended already, or be under a stricter limit.
            with suppress(OSError, ValueError, OverflowError):
                resource.prlimit(pid, kind, (most, most))


def _end_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.kill()
    process.wait()


@contextmanager
def _ending_orphans() -> Iterator[None]:
    """On Linux, adopt the descendants that left the program's group, and end them after the block."""
    if sys.platform != "linux":
        yield
        return
    prctl, earlier = ctypes.CDLL(None).prctl, _children()
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        while orphans := _children() - earlier:
            for orphan in orphans:
                try:
                    os.kill(orphan, signal.SIGKILL)
                    os.waitpid(orphan, 0)
                except OSError:
                    earlier.add(orphan)
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _children() -> set[int]:
    """The ids of this process's own children. Most often there are none, which is quick to tell."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    children = set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            # The parent's id is the second field after the name, which is in brackets.
            if int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.add(int(folder.name))
    return children
