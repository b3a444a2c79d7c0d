"""The one way to keep work between runs. Whatever goes wrong here costs only the time to do it again."""

import hashlib
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from chessroute.files.output import write_file
from chessroute.model.errors import InputError
from chessroute.model.limits import MAX_CACHE_BYTES

_ENTRY_NAME = re.compile(r"(\d+x\d+-)?[0-9a-f]{32}\.(cache|table|json\.gz)")
"""Of this release or an earlier one. Nothing else is ever deleted, since the user may choose the folder."""
_CHECKSUM_BYTES, _DISK_BLOCK = 4, 4096
_SPARE_SHARE = 1 / 16
"""Of the limit: the room that is made at a time, so that not every entry needs a look at all the others."""


def cache_folder() -> Path:
    """CHESSROUTE_CACHE, or the user's cache folder. It may not exist yet, and may not be writable."""
    chosen = os.path.expanduser(os.environ.get("CHESSROUTE_CACHE", ""))  # noqa: PTH111 (it never raises)
    return Path(chosen) if chosen else user_cache_path("chessroute", appauthor=False)


class Cache:
    """A folder of at most `max_bytes`, from which the entries that have gone unused for longest are dropped.

    A key is any value whose `repr` names all that the entry depends on, with the version of its format.
    """

    def __init__(self, name: str, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self.folder, self._max_bytes, self._room = cache_folder() / name, max_bytes, 0

    def load(self, key: object) -> bytes | None:
        """What was saved under the key; None if it is missing or damaged."""
        path = self._path(key)
        try:
            with path.open("rb") as stream:
                checksum, content = stream.read(_CHECKSUM_BYTES), stream.read()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return content if checksum == _checksum(path, content) else None

    def save(self, key: object, content: bytes) -> None:
        path, size = self._path(key), _on_disk(_CHECKSUM_BYTES + len(content))
        if size > self._max_bytes:
            return
        with suppress(OSError, InputError):
            self.folder.mkdir(parents=True, exist_ok=True)
            if size > self._room:
                self._make_room(max(size, int(_SPARE_SHARE * self._max_bytes)))
            self._room -= size
            write_file(path, _checksum(path, content) + content)

    def _path(self, key: object) -> Path:
        return self.folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.cache"

    def _make_room(self, size: int) -> None:
        entries = []
        for found in list(os.scandir(self.folder)):
            if _ENTRY_NAME.fullmatch(found.name):
                with suppress(FileNotFoundError):  # Another process may be making room too.
                    entries.append((found.stat(), found))
        total = self._room = size
        for status, found in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total += _on_disk(status.st_size)
            if total > self._max_bytes:
                with suppress(OSError):
                    Path(found).unlink()


def _on_disk(size: int) -> int:
    return -(-size // _DISK_BLOCK) * _DISK_BLOCK


def _checksum(path: Path, content: bytes) -> bytes:
    """It covers the name too, so a misplaced file is seen as a damaged one."""
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
