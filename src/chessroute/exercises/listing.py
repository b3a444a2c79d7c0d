"""The files of a class's folder or zip. A zip is listed as a folder, wherever it lies."""

import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from chessroute.exercises.sources import File
from chessroute.files.text import cause_of
from chessroute.model.errors import ChessrouteError, InputError, LimitError
from chessroute.model.limits import MAX_CLASS_BYTES, MAX_CLASS_FILES, MAX_INNER_ZIP_BYTES, MAX_ZIP_DEPTH

# What systems and tools leave among a pupil's files. Some of it would pass for a program.
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
    r"|venv|site-packages|activate_this\.py|node_modules|CMakeFiles|Feedback Attachment\(s\)",
    re.IGNORECASE,
)
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1

Names = tuple[str, ...]


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class Lister:
    """Lists folders and zips. Zipped files go into `scratch` under numbers, so no name can lead elsewhere."""

    def __init__(self, scratch: Path) -> None:
        self._free_paths = (scratch / str(number) for number in count())
        self._bytes_left, self._files_left = MAX_CLASS_BYTES, MAX_CLASS_FILES

    def files_in(self, path: Path) -> list[File]:
        """The files, by name. Each folder has a nameless one too, so that none is lost for being empty."""
        names = (str(path),)
        try:
            files = list(self._folder(path, names) if path.is_dir() else self._zip(path, names, depth=1))
        except ChessrouteError as error:
            raise type(error)(f"cannot read {path}: {error}") from None
        return sorted(files, key=lambda file: ([name.casefold() for name in file.names], file.names))

    def _entry(self, path: Path, names: Names, depth: int) -> list[File]:
        """One pupil's unreadable zip or folder is that pupil's fault, and the rest are marked."""
        try:
            if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
                return list(self._folder(path, names))
            if not os.path.isfile(path):  # noqa: PTH113
                raise InputError("it is neither a file nor a folder")
            return list(self._zip(path, names, depth + 1)) if is_zip(names[-1]) else [File(names, path)]
        except ChessrouteError as error:
            return [File((*names, ""), fault=f"cannot read {names[-1]}: {error}")]

    def _folder(self, folder: Path, names: Names) -> Iterator[File]:
        yield File((*names, ""))
        try:
            for path in folder.iterdir():
                leads_back = path.is_symlink() and any(
                    each.resolve().is_relative_to(os.path.realpath(path))
                    for each in path.parents[: len(names)]
                )
                if not (_CLUTTER.fullmatch(path.name) or leads_back):
                    yield from self._entry(path, (*names, path.name), depth=1)
        except OSError as error:
            raise InputError(cause_of(error)) from None

    def _zip(self, path: Path, names: Names, depth: int) -> Iterator[File]:
        if depth > MAX_ZIP_DEPTH:
            raise LimitError(f"it is past the limit of {MAX_ZIP_DEPTH} zips inside one another")
        yield File((*names, ""))
        try:
            with ZipFile(path) as archive:
                members: dict[Names, ZipInfo] = {}
                for member in archive.infolist():
                    *folders, name = parts = _parts(member)
                    kept = tuple(takewhile(lambda part: not _CLUTTER.fullmatch(part), parts))
                    if name and len(kept) == len(parts):
                        while (*names, *folders, name) in members:
                            name = f"_{name}"  # A zip can hold two files of one name.
                        members[(*names, *folders, name)] = member
                    else:
                        yield File((*names, *kept[: len(folders)], ""))
                self._take_room(list(members.values()), depth)
                unpacked = [(self._unpack(archive, member), inner) for inner, member in members.items()]
        except ChessrouteError:
            raise
        except Exception as error:  # Each decompressor has errors of its own.
            raise InputError(cause_of(error)) from None
        for copy, inner in unpacked:
            yield from self._entry(copy, inner, depth)

    def _take_room(self, members: list[ZipInfo], depth: int) -> None:
        """`zipfile` never gives more of a file than its stated size, so the sizes can be trusted."""
        size = sum(member.file_size for member in members)
        if depth > 1 and size > MAX_INNER_ZIP_BYTES:
            raise LimitError(f"unpacked, it is past the limit of {MAX_INNER_ZIP_BYTES >> 20} MB")
        if size > self._bytes_left or len(members) > self._files_left:
            limit = f"{MAX_CLASS_BYTES >> 20} MB and {MAX_CLASS_FILES:,} files for a class"
            raise LimitError(f"unpacked, it is past the limit of {limit}")
        self._bytes_left -= size
        self._files_left -= len(members)

    def _unpack(self, archive: ZipFile, member: ZipInfo) -> Path:
        if member.flag_bits & _ENCRYPTED:
            raise InputError("it needs a password")
        path = next(self._free_paths)
        with archive.open(member) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        return path


def _parts(member: ZipInfo) -> list[str]:
    """The folders and the name of a zipped file. A folder's own name is empty."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        # macOS writes UTF-8 without saying so. Windows writes its DOS code page, in Poland 852.
        with suppress(UnicodeError):
            written = name.encode("cp437")
            name = written.decode("cp852")
            name = written.decode("utf-8")
    *folders, last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return [*(folder for folder in folders if folder.strip(".")), last]
