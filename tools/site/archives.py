"""Sets of files, packed so that the same files always give the same bytes."""

import gzip
import hashlib
import io
import re
import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

Files: TypeAlias = dict[str, bytes]
"""Contents by path, with `/` between folders."""


def files_in(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    named = ((path.relative_to(folder), path) for path in paths)
    return {
        name.as_posix(): path.read_bytes()
        for name, path in named
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def with_plain_line_ends(files: Files) -> Files:
    """Git may take the carriage returns out of a file with no zero byte, and so change its hash."""
    return {path: data if b"\0" in data else re.sub(rb"\r+\n", b"\n", data) for path, data in files.items()}


def without(files: Files, names: Iterable[str]) -> Files:
    """The files, less each file or folder that has one of the names, at any depth."""
    unwanted = frozenset(names)
    return {path: data for path, data in files.items() if unwanted.isdisjoint(path.split("/"))}


def digest(files: Files) -> str:
    """A short name for just these contents."""
    total = hashlib.sha256()
    for path in sorted(files):
        total.update(path.encode() + hashlib.sha256(files[path]).digest())
    return total.hexdigest()[:12]


def tarred(files: Files) -> bytes:
    """A tar archive of the files. It is gzipped here, since a plain file server compresses nothing."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in sorted(files.items()):
            entry = tarfile.TarInfo(path)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0)


def untarred(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {entry.name: file.read() for entry in archive if (file := archive.extractfile(entry))}


def zipped(files: Files) -> bytes:
    """A zip archive of the files. It is not compressed, as it goes into a tar that is."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), data)
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}
