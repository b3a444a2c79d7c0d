"""The one way to write a file: it is either complete or untouched, and is never a command's input."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from chessroute.files.guard import note_output
from chessroute.files.text import PathLike, cause_of, source_name
from chessroute.model.errors import InputError


def suffix_among(path: PathLike, suffixes: Collection[str]) -> str:
    """The path's suffix in lower case, which must be one of those given."""
    name, suffix = source_name(path), Path(path).suffix.lower()
    if suffix not in suffixes:
        raise InputError(f"cannot write {name}: its name must end in {' or '.join(suffixes)}")
    return suffix


def require_folder(path: PathLike) -> None:
    if not os.path.isdir(Path(path).parent):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        raise InputError(f"cannot write {source_name(path)}: there is no such folder")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose bytes take the file's place only once the block has succeeded."""
    note_output(path)
    draft = None
    try:
        final = Path(os.path.realpath(path))
        if final.exists() and not os.access(final, os.W_OK):
            raise PermissionError("permission denied")
        draft = final.with_name(f".chessroute-{os.urandom(6).hex()}.tmp")
        with draft.open("xb") as stream:
            yield stream
        with suppress(FileNotFoundError):
            draft.chmod(final.stat().st_mode)
        draft.replace(final)
    except OSError as error:
        raise InputError(f"cannot write {source_name(path)}: {cause_of(error)}") from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def write_file(path: PathLike, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
