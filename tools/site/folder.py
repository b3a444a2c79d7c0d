"""Putting a build in a folder. Only files that an earlier build wrote are ever replaced or removed."""

import json
from contextlib import suppress
from pathlib import Path

from tools.errors import BuildError
from tools.site.archives import Files

RECORD = "chessroute-site.json"
"""It lists the files of the build that is in the folder."""
_FORMAT = 1
# They name the other files, so a visitor must not get them before those are there.
_LAST = ("document.html", "index.html", "licences.html", "service-worker.js")


def require_usable(folder: Path) -> None:
    """Hidden files, such as .git, do not make a folder someone else's."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is not a folder")
    others = sorted(path.name for path in folder.glob("[!.]*"))
    if others and not _built_in(folder):
        raise BuildError(f"{folder} holds {others[0]}, and no earlier build; name a new or empty folder")


def write_site(folder: Path, files: Files) -> None:
    """Write the files, and remove those of an earlier build that are no longer among them."""
    require_usable(folder)
    old = _built_in(folder)
    for path in files:
        if not _is_inside(folder, path) or (path not in old and (folder / path).exists()):
            raise BuildError(f"{folder / path} is in the way, and no earlier build wrote it; move it")
    # A build that is cut short must still know all its files the next time.
    _record(folder, old | files.keys())
    for path in sorted(files, key=lambda path: path in _LAST):
        _write(folder / path, files[path])
    for path in old - files.keys():
        (folder / path).unlink(missing_ok=True)
        with suppress(OSError):  # It is not empty.
            for parent in Path(path).parents[:-1]:
                (folder / parent).rmdir()
    _record(folder, set(files))


def _built_in(folder: Path) -> set[str]:
    if not (folder / RECORD).exists():
        return set()
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == _FORMAT:
            return {path for path in record["files"] if _is_inside(folder, path)}
    except (ValueError, LookupError, TypeError):
        pass
    raise BuildError(f"{folder / RECORD} is damaged, or from a later version; name a new or empty folder")


def _is_inside(folder: Path, path: str) -> bool:
    return folder.resolve() in (folder / path).resolve().parents


def _record(folder: Path, paths: set[str]) -> None:
    _write(folder / RECORD, json.dumps({"format": _FORMAT, "files": sorted(paths)}, indent=1).encode())


def _write(file: Path, data: bytes) -> None:
    """A file that has not changed keeps its date, so that it is neither uploaded nor downloaded again."""
    if not (file.is_file() and file.read_bytes() == data):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
