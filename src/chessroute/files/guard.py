"""No output of a command replaces a file that the command has read, however either was named."""

import os
import stat
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar

from chessroute.model.context import set_within
from chessroute.model.errors import InputError
from chessroute.model.printable import printable


class _Files:
    def __init__(self) -> None:
        self.read: set[object] = set()
        self.piped: list[bytes] = []
        """How each pipe began. A file that is read through one, as with `cat`, is known only by that."""
        self.outputs: set[str] = set()


_files: ContextVar[_Files | None] = ContextVar("files", default=None)


def guarding_inputs() -> AbstractContextManager[None]:
    """For one command. A Python program may well mean to replace a file that it has read."""
    return set_within(_files, _Files())


def note_input(file: str | os.PathLike[str] | int, head: bytes = b"") -> None:
    """Tell of a file or a descriptor that is read, and begins with `head`. It may not be an output."""
    if files := _files.get():
        if identity := _identity(file):
            files.read.add(identity)
        elif head:
            files.piped.append(head)
        for path in files.outputs:
            note_output(path)


def note_output(path: str | os.PathLike[str]) -> None:
    """Refuse a file that has been read. If it is read later, that is refused, before the work is done."""
    if (files := _files.get()) and (identity := _identity(path)):
        if identity in files.read or any(_begins_with(path, head) for head in files.piped):
            name = printable(os.fspath(path))
            raise InputError(f"the output would replace {name}, which is being read; name a new file")
        files.outputs.add(os.fspath(path))


def _identity(file: str | os.PathLike[str] | int) -> object:
    """The same for every name of a regular file; None for anything else."""
    with suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
        if stat.S_ISREG(status.st_mode):
            if status.st_ino:
                return status.st_dev, status.st_ino
            # Some network drives number no file.
            return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return None


def _begins_with(path: str | os.PathLike[str], head: bytes) -> bool:
    with suppress(OSError), open(path, "rb") as stream:  # noqa: PTH123 (pathlib is slow to load)
        return stream.read(len(head)) == head
    return False
